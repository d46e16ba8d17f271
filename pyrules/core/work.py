"""Long work as a generator, so that a page can show its progress and set it aside between two steps."""

from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")

# Yields the share that is done, from 0 to 1, and returns the result.
Work = Generator[float, None, T]


def map_in_steps(function: Callable[[T], U], items: Sequence[T]) -> Work[list[U]]:
    """Apply the function to every item, one item to a step, and return the results."""
    results = []
    for done, item in enumerate(items):
        yield done / len(items)
        results.append(function(item))
    return results


def finish(work: Work[T]) -> T:
    """Run the work to its end, and return its result."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result
