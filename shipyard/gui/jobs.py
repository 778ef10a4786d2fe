"""Long work in short slices between events. A busy Python thread would stall every edit."""

import gc
import time
from collections.abc import Callable, Generator
from functools import cache
from typing import Any, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

T = TypeVar("T")
SLICE_SECONDS = 0.008
QUIET_SECONDS = 0.3  # work that ends sooner shows no progress dialog
BRIEF, SELDOM, NEVER = (10_000, 1), 300, 2**30  # the garbage collector's thresholds


_running = WeakSet[object]()


@cache
def collect_garbage_briefly() -> None:
    """From now on, and never again among what start-up has made."""
    gc.freeze()
    gc.set_threshold(*BRIEF, SELDOM)


def _note(work: object, is_running: bool) -> None:
    """A full collection of garbage waits for all work to end: it can take a quarter of a second."""
    (_running.add if is_running else _running.discard)(work)
    gc.set_threshold(*gc.get_threshold()[:2], NEVER if _running else SELDOM)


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
        _note(self, True)
        self._timer.start(after_ms)

    def cancel(self) -> None:
        self._work = None
        _note(self, False)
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
        finally:
            _note(self, self.running)


def with_progress(parent: QWidget, text: str, work: Generator[None, None, T]) -> T | None:
    """None if the GM cancels."""
    dialog: QProgressDialog | None = None
    began = time.perf_counter()
    _note(work, True)
    try:
        while dialog is None or not dialog.wasCanceled():
            until = time.perf_counter() + SLICE_SECONDS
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
        _note(work, False)
        if dialog:
            dialog.hide()
            dialog.deleteLater()
    return None
