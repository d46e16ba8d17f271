"""The one function that says what an attack did. Rolls call it once, and odds for every possible roll."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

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


class Outcome(NamedTuple):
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
    shifts = _shifts(attack, dice, target_dice, choices)
    hit = shifts > 0 or (shifts == 0 and four_outcomes.tie_hits(scenario))
    given_up = _given_up(shifts, choices)
    damage = attack.hit.stress(shifts - given_up) if hit else 0
    damage_back = attack.hit_back.stress(-shifts) if _is_hit_back(attack, shifts) else 0
    return Outcome(
        damage=damage,
        damage_back=damage_back,
        hit=hit,
        hurt=damage > 0,
        tie=shifts == 0,
        style=shifts >= four_outcomes.STYLE_SHIFTS,
        down=damage > 0 and damage > attack.most_absorbed,
        down_back=damage_back > 0 and damage_back > most_absorbed(scenario.attacker),
        boost=given_up > 0 or four_outcomes.boosts_attacker(shifts, damage),
        boost_back=four_outcomes.boosts_target(scenario, shifts, damage_back),
    )


def steps_of(attack: PreparedAttack, dice: int, target_dice: int, choices: Choices) -> Iterator[Fact]:
    """Yield the steps that explain what `resolve` makes of those dice. The odds have no use for them."""
    outcome, shifts = resolve(attack, dice, target_dice, choices), _shifts(attack, dice, target_dice, choices)
    yield side_total(Note.ATTACK_TOTAL, attack.attacker, dice, choices.attacker_invokes)
    yield side_total(Note.DEFENCE_TOTAL, attack.target, target_dice, choices.target_invokes)
    yield four_outcomes.verdict(attack.scenario, shifts)
    if outcome.hit:
        yield from attack.hit.steps(Fact(Note.SHIFTS, shifts), Fact(Note.TRADED, -_given_up(shifts, choices)))
        yield Fact(Note.STRESS, outcome.damage)
    elif _is_hit_back(attack, shifts):
        yield from attack.hit_back.steps(Fact(Note.SHIFTS, -shifts))
        yield Fact(Note.STRESS_BACK, outcome.damage_back)
    results = {
        Note.BOOST: outcome.boost,
        Note.BOOST_BACK: outcome.boost_back,
        Note.DOWN: outcome.down,
        Note.DOWN_BACK: outcome.down_back,
    }
    yield from (Fact(note) for note, happened in results.items() if happened)


def _shifts(attack: PreparedAttack, dice: int, target_dice: int, choices: Choices) -> int:
    total = attack.attacker.total(dice, choices.attacker_invokes)
    return total - attack.target.total(target_dice, choices.target_invokes)


def _given_up(shifts: int, choices: Choices) -> int:
    """Return the shifts that are traded for a boost."""
    return four_outcomes.BOOST_SHIFTS if choices.trade_shift and shifts >= four_outcomes.STYLE_SHIFTS else 0


def _is_hit_back(attack: PreparedAttack, shifts: int) -> bool:
    return shifts < 0 and attack.scenario.is_melee


def side_total(note: Note, side: Contestant, dice: int, invokes: int) -> Fact:
    """Return one side's total with its terms: its dice, its bonus and its invokes."""
    return tally(note, Fact(Note.DICE, dice), *side.bonus.terms, Fact(Note.INVOKES, invokes * INVOKE_BONUS))
