"""The one function that says what an attack did. Rolls call it once, and odds for every possible roll."""

from collections.abc import Callable
from typing import NamedTuple

import attrs

from pyrules.core.facts import Fact, tally
from pyrules.games.excommunicatis.attack import Contestant, PreparedAttack
from pyrules.games.excommunicatis.rules import four_outcomes
from pyrules.games.excommunicatis.rules.absorbing import most_absorbed
from pyrules.games.excommunicatis.rules.invokes import INVOKE_BONUS
from pyrules.games.excommunicatis.text.notes import Note


class Choices(NamedTuple):
    """What the players do after the roll: the invokes taken as +2, and a shift traded for a boost."""

    attacker_invokes: int = 0
    target_invokes: int = 0
    trade_shift: bool = False


NO_CHOICES = Choices()


@attrs.frozen(kw_only=True)
class Outcome:
    """What an attack did. `_back` is what the target does to the attacker, or gains from them."""

    damage: int
    damage_back: int
    hit: bool
    hurt: bool
    tie: bool
    style: bool
    down: bool
    down_back: bool
    boost: bool
    boost_back: bool
    steps: tuple[Fact, ...] = attrs.field(eq=False)


# An outcome's figures, by their public names.
AMOUNTS: dict[str, Callable[[Outcome], int]] = {
    "damage": lambda it: it.damage,
    "damage_back": lambda it: it.damage_back,
}
CHANCES: dict[str, Callable[[Outcome], bool]] = {
    "hit": lambda it: it.hit,
    "hurt": lambda it: it.hurt,
    "tie": lambda it: it.tie,
    "style": lambda it: it.style,
    "down": lambda it: it.down,
    "down_back": lambda it: it.down_back,
}


def resolve(attack: PreparedAttack, dice: int, target_dice: int = 0, choices: Choices = NO_CHOICES) -> Outcome:
    """Return the outcome, given the totals of each side's dice alone, after any reroll."""
    scenario = attack.scenario
    total = side_total(Note.ATTACK_TOTAL, attack.attacker, dice, choices.attacker_invokes)
    against = side_total(Note.DEFENCE_TOTAL, attack.target, target_dice, choices.target_invokes)
    shifts = total.amount - against.amount
    hit = shifts > 0 or (shifts == 0 and four_outcomes.tie_hits(scenario))
    style = shifts >= four_outcomes.STYLE_SHIFTS
    traded = style and choices.trade_shift
    steps = [total, against, four_outcomes.verdict(scenario, shifts)]

    damage = damage_back = 0
    if hit:
        given_up = Fact(Note.TRADED, -four_outcomes.BOOST_SHIFTS if traded else 0)
        damage, working = attack.dealt_to_target(Fact(Note.SHIFTS, shifts), given_up)
        steps += [*working, Fact(Note.STRESS, damage)]
    elif shifts < 0 and scenario.is_melee:
        damage_back, working = attack.dealt_to_attacker(Fact(Note.SHIFTS, -shifts))
        steps += [*working, Fact(Note.STRESS_BACK, damage_back)]

    boost = traded or four_outcomes.boosts_attacker(shifts, damage)
    boost_back = four_outcomes.boosts_target(scenario, shifts, damage_back)
    down = damage > 0 and damage > attack.most_absorbed
    down_back = damage_back > 0 and damage_back > most_absorbed(scenario.attacker)
    results = (Note.BOOST, boost), (Note.BOOST_BACK, boost_back), (Note.DOWN, down), (Note.DOWN_BACK, down_back)
    steps += [Fact(note) for note, happened in results if happened]
    return Outcome(
        damage=damage,
        damage_back=damage_back,
        hit=hit,
        hurt=damage > 0,
        tie=shifts == 0,
        style=style,
        down=down,
        down_back=down_back,
        boost=boost,
        boost_back=boost_back,
        steps=tuple(steps),
    )


def side_total(note: Note, side: Contestant, dice: int, invokes: int) -> Fact:
    """Return one side's total: its dice, its bonus and its invokes."""
    return tally(note, Fact(Note.DICE, dice), *side.bonus.terms, Fact(Note.INVOKES, invokes * INVOKE_BONUS))
