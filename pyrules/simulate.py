"""`pyrules.simulate`: playing a whole fight many times."""

from collections.abc import Mapping
from typing import NamedTuple

from pyrules.core.records import JsonObject

FIGHTS = 1000


class Simulation(NamedTuple):
    """Counts of fights. `rounds` is by their length, and `characters` has a `name` and a `down` for each fighter."""

    fights: int
    party_wins: int
    enemy_wins: int
    draws: int
    rounds: Mapping[int, int]
    characters: tuple[JsonObject, ...]

    def to_json(self) -> JsonObject:
        """Return what `pyrules simulate --json` prints."""
        rounds = {str(length): count for length, count in self.rounds.items()}
        return self._asdict() | {"rounds": rounds, "characters": list(self.characters)}


def simulate(
    fight: Mapping[str, object] | str | bytes,
    *,
    fights: int = FIGHTS,
    seed: int | None = None,
    range: str | None = None,
    jobs: int = 1,
) -> Simulation:
    """Play a set's `party` against its `enemy` side, or against its one encounter. The set is JSON, or its text.

    `range` is Dancer's distance between the sides. One seed gives one answer, however many `jobs` share the work.
    Raises MalformedError for a bad set or option, and ImpossibleError if a side is empty.
    """
    # The first screen imports this package, and has no use for these.
    from pyrules.simulation import batches, reading

    trial = reading.read(fight, seed, range)
    *_, tally = batches.run(trial, fights, jobs)
    return batches.counts(trial, tally)
