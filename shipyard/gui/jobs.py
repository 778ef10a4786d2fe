"""Long work in short slices between events. A busy Python thread would stall every edit."""

import time
from collections.abc import Callable, Generator
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

T = TypeVar("T")
SLICE_SECONDS = 0.008
QUIET_SECONDS = 0.3  # work that ends sooner shows no progress dialog


class Job(QObject):
    """One piece of background work at a time. Starting another drops the first."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: tuple[Generator[None, None, Any], Callable[[Any], object]] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._slice)

    @property
    def running(self) -> bool:
        return self._work is not None

    def start(
        self, work: Generator[None, None, T], done: Callable[[T], object], after_ms: int = 0
    ) -> None:
        self._work = work, done
        self._timer.start(after_ms)

    def cancel(self) -> None:
        self._work = None
        self._timer.stop()

    def _slice(self) -> None:
        current, self._work = self._work, None
        if current is None:
            return
        until = time.perf_counter() + SLICE_SECONDS
        try:
            while time.perf_counter() < until:
                next(current[0])
        except StopIteration as finished:
            current[1](finished.value)
        else:
            self.start(*current)


def with_progress(parent: QWidget, text: str, work: Generator[None, None, T]) -> T | None:
    """None if the GM cancels."""
    dialog: QProgressDialog | None = None
    began = time.perf_counter()
    try:
        while dialog is None or not dialog.wasCanceled():
            until = time.perf_counter() + SLICE_SECONDS * 4
            while time.perf_counter() < until:
                next(work)
            if dialog:
                QApplication.processEvents()
            elif until - began > QUIET_SECONDS:
                dialog = QProgressDialog(text, "Cancel", 0, 0, parent)
                dialog.setWindowModality(Qt.WindowModality.WindowModal)
                dialog.show()
            else:  # the window still paints, and a click waits its turn
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    except StopIteration as finished:
        result: T = finished.value
        return result
    finally:
        if dialog:
            dialog.hide()
            dialog.deleteLater()
    return None
