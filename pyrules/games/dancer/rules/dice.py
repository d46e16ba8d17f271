"""The dice pool, its bigger dice, desperation rolls and prayer."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from pyrules.core.dice import SIX, Weights, Worths, mapped, pairs, total, total_with_reroll
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact, counted, tally
from pyrules.games.dancer.model.gear import Die
from pyrules.games.dancer.model.scenario import BigDice, Combatant, Pray
from pyrules.games.dancer.text.notes import Note, Rule

# [Base] With no dice left, roll this many d6s, which must all be sixes. [Ruling] That is one success.
DESPERATION_DICE = 2
# [Base] A prayer keeps the sixes and rerolls the rest, once. These are added if it was prepared, or made in a chapel.
# [Ruling] It keeps any die that shows a success, rerolls each of the others at its own size, and adds d6s.
PREPARED_DICE, CHAPEL_DICE = 1, 2
# [Ruling] The faces from which a die is worth one more success, by the `big_dice` switch.
STEPS = {BigDice.STEPS: (6, 8, 10, 12), BigDice.TEN: (6, 10), BigDice.SIX: (6,)}
# Exact odds weigh each count of one side's successes against each of the other's.
MAX_SUCCESSES = 120
_HIGHEST = itemgetter(-1)


class Term(NamedTuple):
    """Something that changes a pool. [Source] Of the dice that it adds, `big` are of the size `die`: with None, all."""

    fact: Fact
    die: Die
    big: int | None = None

    @property
    def big_sides(self) -> list[int]:
        """The size of each of its bigger dice."""
        if self.die is Die.D6:
            return []
        return [int(self.die)] * (self.fact.amount if self.big is None else min(self.big, self.fact.amount))


def skill(note: Note, level: int, d8s: int) -> Term:
    """Return a skill's part of a pool. [Source] Any of its dice may be d8s."""
    return Term(Fact(note, level), Die.D8, d8s)


def worth(face: int, scale: BigDice) -> int:
    """Return how many successes a face is worth."""
    return sum(face >= step for step in STEPS[scale])


@cache
def _worths(sides: int, scale: BigDice) -> Worths:
    return tuple(worth(face, scale) for face in range(1, sides + 1))


@lru_cache(maxsize=256)
def _pool_worths(sides: tuple[int, ...], scale: BigDice) -> tuple[Worths, ...]:
    return tuple(_worths(each, scale) for each in sides)


def scale_in_words(scale: BigDice) -> str:
    """Return what the faces are worth: "6 or more is 1 success, 10 or more is 2"."""
    first, *others = STEPS[scale]
    return ", ".join([f"{first} or more is 1 success", *(f"{face} is {count}" for count, face in enumerate(others, 2))])


def named(sides: Iterable[int]) -> str:
    """Return the dice as a player would ask for them: "5 dice", or "3d6 + 2d8"."""
    counts = Counter(sides)
    if set(counts) <= {SIX}:
        return counted(counts[SIX], "die", "dice")
    return " + ".join(f"{count}d{size}" for size, count in sorted(counts.items()))


class Pool(NamedTuple):
    """One side's dice. [Base] Each six is a success, and a bigger die's `sixes` are the successes that it shows.

    Animate armour takes away `cancelled` of them. `big` has the sides of each die that is no d6, smallest first.
    """

    size: Fact
    roller: Combatant
    cancelled: int = 0
    big: tuple[int, ...] = ()
    scale: BigDice = BigDice.STEPS
    # [Ruling] A blast is never a desperation roll, and nobody prays over it.
    is_blast: bool = False

    @classmethod
    def of(cls, note: Note, roller: Combatant, scale: BigDice, *terms: Fact | Term) -> "Pool":
        """Build a pool from its terms.

        [Source] Gather all that adds, then remove a die for each point of penalty. [Ruling] The smallest go first.
        """
        facts, big = [], []
        for term in terms:
            if isinstance(term, Term):
                facts.append(term.fact)
                big += term.big_sides
            else:
                facts.append(term)
        size = tally(note, *facts)
        return cls(size, roller, 0, tuple(sorted(big)[max(0, len(big) - size.amount) :]), scale)

    @property
    def is_desperate(self) -> bool:
        """Whether no dice are left, so that it is a desperation roll."""
        return self.size.amount <= 0 and not self.is_blast

    @property
    def dice(self) -> int:
        """How many dice are thrown."""
        return DESPERATION_DICE if self.is_desperate else self.size.amount

    @property
    def sides(self) -> tuple[int, ...]:
        """The size of each die, smallest first."""
        return (SIX,) * (self.dice - len(self.big)) + self.big

    @property
    def prayer_sides(self) -> tuple[int, ...]:
        """The dice that a prayer adds."""
        return (SIX,) * self.roller.prayer_bonus

    @property
    def dice_with_prayer(self) -> int:
        """How many dice there are once a prayer has added its own."""
        return self.dice + self.roller.prayer_bonus

    @property
    def stated(self) -> Fact:
        """Its size and what makes it up, naming the dice if they are not all d6s."""
        if not self.big:
            return self.size
        purpose = " to defend" if self.size.note is Note.DEFENCE_POOL else ""
        return self.size._replace(note=Note.MIXED_POOL, detail=named(self.sides) + purpose)

    def worths(self, sides: Iterable[int]) -> tuple[Worths, ...]:
        """Return what each face of each of these dice is worth."""
        return _pool_worths(tuple(sides), self.scale)

    def most_sixes(self, sides: Iterable[int]) -> int:
        """Return the most sixes that these dice can show."""
        return sum(map(_HIGHEST, self.worths(sides)))

    def check(self, key: str) -> None:
        """Forbid a pool that is too large for exact odds. `key` is the field to blame."""
        if self.most_sixes(self.sides) > MAX_SUCCESSES:
            reason = f"A pool may show at most {MAX_SUCCESSES} successes, and {named(self.sides)} could show more."
            raise ImpossibleError(reason, key, Rule.BIG_DICE)

    def rolled_successes(self, sixes: int) -> int:
        """Return the successes that these sixes make, before armour cancels any."""
        return int(sixes >= DESPERATION_DICE) if self.is_desperate else sixes

    def successes(self, sixes: int) -> int:
        """Return the successes that are left to spend."""
        return max(0, self.rolled_successes(sixes) - self.cancelled)

    def prays(self, sixes: int) -> bool:
        """Return whether the roller's plan is to pray over this first roll."""
        plan = self.roller.pray
        return plan is Pray.ALWAYS or (plan is Pray.ON_MISS and not self.successes(sixes))

    def final_sixes(self) -> Weights[int]:
        """Return the distribution of the sixes, after any planned prayer."""
        dice = self.worths(self.sides)
        if self.roller.pray is Pray.NEVER:
            return total(dice)
        kept_from = next((sixes for sixes in range(self.most_sixes(self.sides) + 1) if not self.prays(sixes)), None)
        return total_with_reroll(dice, self.worths(self.prayer_sides), kept_from)

    def chance(self) -> Fraction:
        """Return the chance of any success, after any planned prayer."""
        ends = self.final_sixes()
        return Fraction(sum(weight for sixes, weight in ends.items() if self.successes(sixes)), sum(ends.values()))


def chance_to_beat(ours: Pool, theirs: Pool) -> Fraction:
    """Return the chance of more successes than the other pool has, after any planned prayers."""
    rolls = pairs(ours.final_sixes(), theirs.final_sixes())
    ends = mapped(lambda sixes: ours.successes(sixes[0]) > theirs.successes(sixes[1]), rolls)
    return Fraction(ends.get(True, 0), sum(ends.values()))
