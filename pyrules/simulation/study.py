"""An estimate that sharpens until it is good enough, and what it would be with more or fewer of a foe."""

from collections.abc import Callable, Iterator
from functools import cached_property

from pyrules.contracts.characters import Side
from pyrules.contracts.fight import MAX_FIGHTERS, Fighter
from pyrules.core.records import evolve
from pyrules.fight import roster
from pyrules.rulesets import ruleset
from pyrules.simulation.fight import side_of
from pyrules.simulation.tally import Tally
from pyrules.simulation.trial import Trial

MARGIN = 0.03
# Even a foregone fight is played so often, for the chances of each character.
LEAST_FIGHTS = 300
ROUGH_MARGIN = 0.08
MOST_FOES = 40
_LEAST_FOR_A_GUESS = 15


class Study:
    """Each piece of work pauses after every turn. It can be dropped, and goes on from its last whole fight."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self.tally = trial, Tally()
        #: The fewest fights that will do.
        self.least = LEAST_FIGHTS
        self._tactics = trial.tactics()
        self._others: dict[tuple[str, int], Tally] = {}

    @property
    def is_sharp(self) -> bool:
        return self.tally.fights >= self.least and self.tally.margin <= MARGIN

    @property
    def progress(self) -> float:
        """About how much of the estimate is done, from 0 to 1."""
        tally = self.tally
        return min(1, tally.fights / self.least, (MARGIN / tally.margin) ** 2) if tally.fights else 0

    def estimate(self) -> Iterator[object]:
        return self._play(self.trial, self.tally, lambda: self.is_sharp)

    @cached_property
    def kinds(self) -> dict[str, list[Fighter]]:
        """The enemies who stand, by their name without its number: the most numerous first."""
        rules = ruleset(self.trial.game).fight()
        kinds: dict[str, list[Fighter]] = {}
        for each in self.trial.fighters:
            if side_of(each) is Side.ENEMY and not rules.is_out(each):
                kinds.setdefault(roster.stem(each.name), []).append(each)
        return dict(sorted(kinds.items(), key=lambda kind: -sum(map(self._tactics.heads, kind[1]))))

    def present(self, kind: str) -> int:
        return sum(map(self._tactics.heads, self.kinds[kind]))

    def numbers(self, kind: str) -> range:
        """How many of that foe there could be."""
        present = self.present(kind)
        room = MAX_FIGHTERS - len(self.trial.fighters)
        return range(len(self.kinds) == 1, min(max(MOST_FOES, present + 1), present + room) + 1)

    def known(self, kind: str) -> dict[int, Tally]:
        """The estimates that are worth showing, by the number of that foe."""
        tried = self._tried(kind).items()
        return {number: tally for number, tally in tried if tally.margin <= ROUGH_MARGIN or tally is self.tally}

    def _tried(self, kind: str) -> dict[int, Tally]:
        found = {number: tally for (of, number), tally in self._others.items() if of == kind}
        found[self.present(kind)] = self.tally
        return {number: found[number] for number in sorted(found) if found[number].fights >= _LEAST_FOR_A_GUESS}

    def what_if(self, kind: str, wanted: float) -> Iterator[object]:
        """Try one fewer and one more, and then look for the most of them that leave the party the wanted chance."""
        present, numbers = self.present(kind), self.numbers(kind)
        for number in (present - 1, present + 1):
            if number in numbers:
                yield from self._try(kind, number)
        while True:
            low, high = self._bounds(kind, wanted)
            rough = [each for each in (low, high) if each in numbers and each not in self.known(kind)]
            if high - low > 1:
                yield from self._try(kind, min((low + high) // 2, max(2 * low, 1)), wanted)
            elif rough:
                yield from self._try(kind, rough[0])
            else:
                return

    def most(self, kind: str, wanted: float) -> int | None:
        """What `what_if` found. None if even the fewest are too many."""
        low, _ = self._bounds(kind, wanted)
        return low if low in self.numbers(kind) else None

    def _bounds(self, kind: str, wanted: float) -> tuple[int, int]:
        """The most that are known to be few enough, and the fewest that are known to be too many."""
        numbers, tried = self.numbers(kind), self._tried(kind)
        high = min((number for number, tally in tried.items() if tally.chance < wanted), default=numbers.stop)
        return max((number for number in tried if number < high), default=numbers.start - 1), high

    def _try(self, kind: str, number: int, wanted: float | None = None) -> Iterator[object]:
        tally = self._others.setdefault((kind, number), Tally())

        def is_known() -> bool:
            if tally.fights < _LEAST_FOR_A_GUESS:
                return False
            return tally.margin <= max(ROUGH_MARGIN, 0 if wanted is None else abs(tally.chance - wanted))

        return self._play(self._with(kind, number), tally, is_known)

    def _play(self, trial: Trial, tally: Tally, is_known: Callable[[], bool]) -> Iterator[object]:
        while not is_known():
            yield from trial.play(range(tally.fights, tally.fights + 1), tally, self._tactics)
            yield None

    def _with(self, kind: str, number: int) -> Trial:
        """The trial with that many of a foe. The last ones leave, or the healthiest is copied."""
        tactics, members, fighters = self._tactics, self.kinds[kind], self.trial.fighters
        model = max(members, key=ruleset(self.trial.game).fight().health_left)
        kept, last_id = [], max(self.trial.scene.last_id, *(each.id for each in fighters))
        for each in members[:-1]:
            if number:
                kept.append(tactics.grown(each, min(number, tactics.heads(each))))
                number -= tactics.heads(kept[-1])
        following = members[-1]
        while number:
            kept.append(tactics.grown(following, number))
            number -= tactics.heads(kept[-1])
            following = evolve(model, id=(last_id := last_id + 1), name=f"{kind} {len(kept) + 1}")
        everyone = sorted([each for each in fighters if each not in members] + kept, key=lambda each: each.id)
        return evolve(self.trial, fighters=tuple(everyone))
