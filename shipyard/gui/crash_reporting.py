"""This module logs an unexpected exception and tells the GM, while the documents stay open."""

import sys
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from shipyard import __version__
from shipyard.gui import prompts
from shipyard.paths import user_folder


def _append_to_log(log: Path, details: str) -> None:
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("a", encoding="utf-8") as file:
        file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} Shipyard {__version__}\n{details}\n")


def report_exceptions(window: QWidget) -> None:
    """Install a hook that logs each distinct uncaught exception, and shows it to the GM."""
    shown: set[str] = set()

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if issubclass(kind, KeyboardInterrupt):
            QTimer.singleShot(0, window.close)
            return
        details = "".join(traceback.format_exception(kind, error, trace))
        if details in shown:  # a fault in painting would repeat for ever
            return
        shown.add(details)
        log = user_folder() / "shipyard.log"
        with suppress(OSError):
            _append_to_log(log, details)
        text = f"Something went wrong. Your documents are still open.\n\nThe details are in {log}."
        QTimer.singleShot(0, lambda: prompts.tell(window, text, details))

    sys.excepthook = hook
