"""The one function that says what an attack did. Rolls call it once, and odds for every possible roll."""

from typing import NamedTuple

import attrs

from pyrules.core.facts import Fact, tally
from pyrules.games.excommunicatis.attack import Attack, Side
from pyrules.games.excommunicatis.text.notes import Note

AMOUNTS = ("damage", "damage_back")
CHANCES = ("hit", "tie", "style", "down", "down_back")
STYLE_SHIFTS = 3
INVOKE_BONUS = 2


class Choices(NamedTuple):
    """What the players do after the roll: the invokes taken as +2, and a shift traded for a boost."""

    attacker_invokes: int = 0
    target_invokes: int = 0
    trade_shift: bool = False


NO_CHOICES = Choices()


@attrs.frozen(kw_only=True)
class Outcome:
    """`_back` is what the target does to the attacker, or gains from them."""

    damage: int
    damage_back: int
    hit: bool
    tie: bool
    style: bool
    down: bool
    down_back: bool
    boost: bool
    boost_back: bool
    steps: tuple[Fact, ...] = attrs.field(eq=False)


def resolve(attack: Attack, dice: int, target_dice: int = 0, choices: Choices = NO_CHOICES) -> Outcome:
    """`dice` and `target_dice` are the totals of the dice alone, after any reroll."""
    scenario = attack.scenario
    total = side_total(Note.ATTACK_TOTAL, attack.attacker, dice, choices.attacker_invokes)
    against = side_total(Note.DEFENCE_TOTAL, attack.target, target_dice, choices.target_invokes)
    shifts = total.amount - against.amount
    hit = shifts > 0 or (shifts == 0 and attack.tie_hits)
    style = shifts >= STYLE_SHIFTS
    traded = style and choices.trade_shift
    steps = [total, against, _verdict(attack, shifts)]

    damage = damage_back = 0
    if hit:
        damage, harm = attack.harm_to_target(Fact(Note.SHIFTS, shifts), Fact(Note.TRADED, -traded))
        steps += [*harm, Fact(Note.STRESS, damage)]
    elif shifts < 0 and scenario.is_melee:
        damage_back, harm = attack.harm_to_attacker(Fact(Note.SHIFTS, -shifts))
        steps += [*harm, Fact(Note.STRESS_BACK, damage_back)]

    defended_with_style = attack.target.rolls and shifts <= -STYLE_SHIFTS
    results = {
        Note.BOOST: traded or (shifts >= 0 and not damage),
        Note.BOOST_BACK: defended_with_style or (shifts < 0 and scenario.is_melee and not damage_back),
        Note.DOWN: scenario.target.is_taken_out_by(damage),
        Note.DOWN_BACK: scenario.attacker.is_taken_out_by(damage_back),
    }
    return Outcome(
        damage=damage,
        damage_back=damage_back,
        hit=hit,
        tie=shifts == 0,
        style=style,
        down=results[Note.DOWN],
        down_back=results[Note.DOWN_BACK],
        boost=results[Note.BOOST],
        boost_back=results[Note.BOOST_BACK],
        steps=(*steps, *(Fact(note) for note, happened in results.items() if happened)),
    )


def side_total(note: Note, side: Side, dice: int, invokes: int) -> Fact:
    return tally(note, Fact(Note.DICE, dice), *side.bonus.terms, Fact(Note.INVOKES, invokes * INVOKE_BONUS))


def _verdict(attack: Attack, shifts: int) -> Fact:
    if shifts > 0:
        return Fact(Note.STYLE if shifts >= STYLE_SHIFTS else Note.HIT, shifts)
    if shifts == 0:
        return Fact(Note.TIE_HITS if attack.tie_hits else Note.TIE)
    return Fact(Note.TARGET_WINS if attack.scenario.is_melee else Note.MISS, -shifts)
