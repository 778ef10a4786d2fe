"""Long work is written as a generator that yields now and then, so that it can be paused.

The window runs such work in slices between its events. Anything else runs it to its end.
"""

from collections.abc import Callable, Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Work: TypeAlias = Generator[None, None, T]  # `Work[Route]` ends by returning a route


def finish(work: Work[T]) -> T:
    """Run a pausable task, which is a generator, straight to its end and return its result."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result


def in_a_thread(step: Callable[[], T]) -> Work[T]:
    """Run one long step that cannot be cut into slices, and pause until it has ended."""
    from concurrent.futures import ThreadPoolExecutor, wait  # which start-up does not need

    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(step)
        while not wait([running], timeout=0.005).done:
            yield
    return running.result()
