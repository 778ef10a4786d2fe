"""The window runs long work in short slices between events.

It uses no thread for this, because one busy Python thread would stall every edit.
"""

import gc
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar
from weakref import WeakSet

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QLabel, QProgressDialog, QWidget

from shipyard.pausable_work import Work

T = TypeVar("T")
SLICE_SECONDS = 0.008
QUIET_SECONDS = 0.3  # work that ends sooner shows no progress dialog

# The garbage collector's thresholds, from its youngest generation to its full collection.
YOUNG_THRESHOLD = 10_000
MIDDLE_THRESHOLD = 1
FULL_SELDOM = 300
FULL_NEVER = 2**30

_running: WeakSet[object] = WeakSet()


@cache
def collect_garbage_briefly() -> None:
    """Tune Python's garbage collector for short pauses, and exempt all objects made so far."""
    gc.freeze()
    gc.set_threshold(YOUNG_THRESHOLD, MIDDLE_THRESHOLD, FULL_SELDOM)


def _note_running(work: object, is_running: bool) -> None:
    """Hold off full garbage collections while any work runs, since one can take 0.25 s."""
    if is_running:
        _running.add(work)
    else:
        _running.discard(work)
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, FULL_NEVER if _running else FULL_SELDOM)


def _run_a_slice(work: Work[object]) -> None:
    """Advance a background generator for one short time slice. Raise StopIteration if it ends."""
    until = time.perf_counter() + SLICE_SECONDS
    while time.perf_counter() < until:
        next(work)


class BackgroundTask(QObject):
    """This object runs one piece of work in the background. Starting another drops the first."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._next_slice: Callable[[], None] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._go_on)

    @property
    def running(self) -> bool:
        return self._next_slice is not None

    def start(self, work: Work[T], done: Callable[[T], object], after_ms: int = 0) -> None:
        """Run a generator in the background after a delay, and pass its result to `done`."""

        def next_slice() -> None:
            try:
                _run_a_slice(work)
            except StopIteration as finished:
                done(finished.value)
            else:
                self.start(work, done)

        self._next_slice = next_slice
        _note_running(self, True)
        self._timer.start(after_ms)

    def cancel(self) -> None:
        self._next_slice = None
        _note_running(self, False)
        self._timer.stop()

    def _go_on(self) -> None:
        next_slice = self._next_slice
        self._next_slice = None
        try:
            if next_slice:
                next_slice()
        finally:
            _note_running(self, self.running)


def _plain_label(text: str) -> QLabel:
    """Make a centred label in which a file's name is never read as markup."""
    return QLabel(text, textFormat=Qt.TextFormat.PlainText, alignment=Qt.AlignmentFlag.AlignCenter)


def with_progress(parent: QWidget, text: str, work: Work[T]) -> T | None:
    """Run the work behind a progress dialog, and return its result, or None if the GM cancels."""
    dialog: QProgressDialog | None = None
    began = time.perf_counter()
    _note_running(work, True)
    try:
        while dialog is None or not dialog.wasCanceled():
            _run_a_slice(work)
            if dialog:
                QApplication.processEvents()
            elif time.perf_counter() - began > QUIET_SECONDS:
                dialog = QProgressDialog("", "Cancel", 0, 0, parent)
                dialog.setLabel(_plain_label(text))
                dialog.setWindowModality(Qt.WindowModality.WindowModal)
                dialog.show()
            else:  # the window still paints, and a click waits its turn
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    except StopIteration as finished:
        if time.perf_counter() - began > SLICE_SECONDS:  # showing the result is a slice of its own
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        result: T = finished.value
        return result
    finally:
        _note_running(work, False)
        if dialog:
            dialog.hide()
            dialog.deleteLater()
    return None
