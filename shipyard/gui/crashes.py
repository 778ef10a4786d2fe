"""An unexpected exception is logged and shown, and the documents stay open."""

import sys
import traceback
from contextlib import suppress
from datetime import datetime
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from shipyard import __version__
from shipyard.gui import prompts
from shipyard.paths import user_folder


def report_exceptions(window: QWidget) -> None:
    shown: set[str] = set()

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if issubclass(kind, KeyboardInterrupt):
            QTimer.singleShot(0, window.close)
            return
        details, log = (
            "".join(traceback.format_exception(kind, error, trace)),
            user_folder() / "shipyard.log",
        )
        if details in shown:  # a fault in painting would repeat for ever
            return
        shown.add(details)
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8") as file:
                file.write(
                    f"{datetime.now():%Y-%m-%d %H:%M:%S} Shipyard {__version__}\n{details}\n"
                )
        text = f"Something went wrong. Your documents are still open.\n\nThe details are in {log}."
        QTimer.singleShot(0, lambda: prompts.tell(window, text, details))

    sys.excepthook = hook
