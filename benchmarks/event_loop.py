"""These functions time what happens in a running window."""

import itertools
import time
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

MOST_REPAINTS_IN_A_STALL = 6


def until_repainted(change: Callable[[], object]) -> float:
    """Return the seconds from the start of a change until the window has painted it."""
    QTest.qWait(15)
    began = time.perf_counter()
    change()
    QApplication.processEvents()
    QApplication.processEvents()
    return time.perf_counter() - began


def wait_while(is_busy: Callable[[], object]) -> None:
    while is_busy():
        QApplication.processEvents()
    QApplication.processEvents()


def longest_stall(begin: Callable[[], object], is_busy: Callable[[], object] = bool) -> float:
    """Return the longest gap between two turns of the event loop, from an act to its result."""
    QTest.qWait(100)  # what came before is painted first
    beats = [time.perf_counter()]
    heart = QTimer()
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start(0)
    begin()
    wait_while(is_busy)
    QTest.qWait(100)
    heart.stop()
    return max(later - earlier for earlier, later in itertools.pairwise(beats))
