"""Long work is written as a generator that yields now and then, so that it can be paused.

The window runs such work in slices between its events. Anything else runs it to its end.
"""

from collections.abc import Generator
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
