"""Long work done a slice at a time, and kept once it is done."""

from collections.abc import Callable, Iterator
from time import monotonic
from typing import Generic, TypeVar, cast

from pyrules.core.work import Work

T = TypeVar("T")

#: The longest that a tap should wait behind long work.
SLICE_SECONDS = 0.05


class Job(Generic[T]):
    def __init__(self, work: Work[T]) -> None:
        self._work = work
        self.progress = 0.0
        self.result: T | None = None

    def advance(self, until: float) -> None:
        """Work until that time, and for one step at least."""
        try:
            while self.result is None:
                self.progress = next(self._work)
                if monotonic() >= until:
                    return
        except StopIteration as end:
            self.result = end.value


class Jobs:
    """Advances the jobs that the latest view asked for. Any other that is unfinished is dropped, to free its memory."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job[object]] = {}
        self._wanted: list[str] = []

    def new_view(self) -> None:
        self._wanted.clear()

    def want(self, key: str, start: Callable[[], Work[T]], *, at_once: bool = False) -> Job[T]:
        """Return the job with that key, started if need be. `at_once` runs its first slice, usually its only one."""
        if key not in self._jobs:
            self._jobs[key] = Job[object](start())
            if at_once:
                self._advance(key, monotonic() + SLICE_SECONDS)
        self._wanted.append(key)
        return cast(Job[T], self._jobs[key])

    def slices(self) -> Iterator[None] | None:
        """Return one slice of the work that is wanted, or None if none is left. The next view asks again."""
        self._jobs = {key: job for key, job in self._jobs.items() if key in self._wanted or job.result is not None}
        waiting = [key for key in self._wanted if self._jobs[key].result is None]
        return self._slice(waiting) if waiting else None

    def _slice(self, waiting: list[str]) -> Iterator[None]:
        until = monotonic() + SLICE_SECONDS
        for key in waiting:
            self._advance(key, until)
            if monotonic() >= until:
                break
        yield

    def _advance(self, key: str, until: float) -> None:
        # A job that fails is forgotten, so that it can be tried afresh.
        job = self._jobs.pop(key)
        job.advance(until)
        self._jobs[key] = job
