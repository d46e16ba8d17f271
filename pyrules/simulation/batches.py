"""Playing a set number of fights in batches, which several processes may share."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from signal import SIG_IGN, SIGINT, signal

from pyrules.contracts.characters import Side
from pyrules.contracts.tactics import BaseTactics
from pyrules.core.errors import MalformedError
from pyrules.core.fields import Whole
from pyrules.simulate import Simulation
from pyrules.simulation.tally import DOWN, Tally
from pyrules.simulation.trial import Trial

MAX_FIGHTS = 1_000_000
# The most that Windows allows.
MAX_JOBS = 61
_BATCH = 50


def run(trial: Trial, fights: int, jobs: int) -> Iterator[Tally]:
    """The one tally, each time that it grows."""
    fights, jobs = _checked("fights", fights, MAX_FIGHTS), _checked("jobs", jobs, MAX_JOBS)
    batches = [range(first, min(fights, first + _BATCH)) for first in range(0, fights, _BATCH)]
    tally, jobs = Tally(), min(jobs, len(batches))
    # Only this process answers Ctrl+C.
    pool = ProcessPoolExecutor(jobs, initializer=signal, initargs=(SIGINT, SIG_IGN)) if jobs > 1 else None
    try:
        for batch in (pool.map if pool else map)(partial(_play, trial), batches):
            tally.absorb(batch)
            yield tally
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def counts(trial: Trial, tally: Tally) -> Simulation:
    characters = tuple({"name": each.name, DOWN: tally.fates[each.id, DOWN]} for each in trial.fighters)
    wins = (tally.winners[side] for side in (Side.PARTY, Side.ENEMY, None))
    return Simulation(tally.fights, next(wins), next(wins), next(wins), dict(sorted(tally.rounds.items())), characters)


def _checked(key: str, number: int, most: int) -> int:
    try:
        return Whole(key, 1, most).read(number)
    except MalformedError as error:
        raise error.within(key) from None


@lru_cache(maxsize=1)
def _tactics(trial: Trial) -> BaseTactics:
    return trial.tactics()


def _play(trial: Trial, numbers: range) -> Tally:
    tally = Tally()
    for _ in trial.play(numbers, tally, _tactics(trial)):
        pass
    return tally
