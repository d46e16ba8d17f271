"""How many dice each side rolls, and what their sixes are worth."""

from collections.abc import Iterator
from typing import NamedTuple

from pyrules.core.dice import Weights, sixes
from pyrules.core.facts import Fact, tally
from pyrules.games.dancer.model.gear import PopOut, Range
from pyrules.games.dancer.model.scenario import Action, Combatant, DancerScenario, Pray, ShieldUse, Size
from pyrules.games.dancer.text.notes import Note

DESPERATION_DICE = 2
ACTION_DICE = {
    Action.QUICK: -2,
    Action.NORMAL: 0,
    Action.AIMED: 2,
    Action.AUTOFIRE: -2,
    Action.SUPPRESSING: -2,
    Action.PIN: 2,
}
RANGE_DICE = {Range.CLOSE: -3, Range.SHORT: 0, Range.LONG: -1, Range.EXTREME: -2}
SIZE_DICE = {Size.SMALL: -1, Size.NORMAL: 0, Size.LARGE: 1}
POP_OUT_PENALTY = {PopOut.QUICK: 3, PopOut.NORMAL: 2, PopOut.AIMED: 1}
POINT_BLANK_DICE = 3
PAST_RANGE_DICE = -3
BRACED_DICE = 1
UNARMED_DEFENCE_DICE = -2


class Pool(NamedTuple):
    size: Fact
    roller: Combatant
    against_animate: bool = False

    @property
    def is_desperate(self) -> bool:
        return self.size.amount <= 0

    @property
    def dice(self) -> int:
        return DESPERATION_DICE if self.is_desperate else self.size.amount

    def rolled_successes(self, sixes: int) -> int:
        return int(sixes >= DESPERATION_DICE) if self.is_desperate else sixes

    def successes(self, sixes: int) -> int:
        """The successes that are left to spend."""
        return max(0, self.rolled_successes(sixes) - self.against_animate)

    def prays(self, sixes: int) -> bool:
        """Whether the roller's plan is to pray over this first roll."""
        plan = self.roller.pray
        return plan is Pray.ALWAYS or (plan is Pray.ON_MISS and not self.successes(sixes))

    def final_sixes(self) -> Weights[int]:
        """The final number of sixes, after any planned prayer."""
        # Whoever prays over a roll would pray over a worse one, so the count is a threshold.
        threshold = sum(map(self.prays, range(self.dice + 1)))
        return sixes(self.dice, reroll_below=threshold, extra_dice=self.roller.prayer_bonus)


def attack_pool(scenario: DancerScenario) -> Pool:
    attacker, options = scenario.attacker, scenario.attack
    if scenario.is_melee:
        ability = Fact(Note.STRENGTH, attacker.strength), Fact(Note.MELEE, attacker.melee)
    else:
        ability = Fact(Note.AGILITY, attacker.agility), Fact(Note.RANGED, attacker.ranged)
    size = tally(
        Note.POOL,
        *ability,
        Fact(Note.WEAPON_BONUS, scenario.weapon.bonus),
        Fact(Note.ACTION, ACTION_DICE[options.action], options.action),
        *(() if scenario.is_melee else _shot_modifiers(scenario)),
        Fact(Note.MODIFIER, attacker.modifier),
    )
    return Pool(size, attacker, scenario.target.armour.animate)


def _shot_modifiers(scenario: DancerScenario) -> Iterator[Fact]:
    options, target = scenario.attack, scenario.target
    if options.action.is_automatic:
        yield Fact(Note.EARLIER_TARGETS, 1 - options.nth_target)
    if options.range is Range.CLOSE and target.unaware:
        yield Fact(Note.POINT_BLANK, POINT_BLANK_DICE)
    else:
        yield Fact(Note.RANGE, RANGE_DICE[options.range], options.range)
    if options.range.bands_past(scenario.weapon.range) > 0:
        yield Fact(Note.PAST_RANGE, PAST_RANGE_DICE)
    yield Fact(Note.SIZE, SIZE_DICE[target.size], target.size)
    if options.braced and options.action is not Action.QUICK:
        yield Fact(Note.BRACED, BRACED_DICE)
    yield _cover_penalty(scenario)


def _cover_penalty(scenario: DancerScenario) -> Fact:
    cover, shield = scenario.cover, scenario.target.shield_for(ShieldUse.COVER)
    note, penalty = Note.COVER, cover.penalty
    if shield and shield.penalty > penalty:
        note, penalty = Note.SHIELD, shield.penalty
    if cover.pop_out and (cover.complete or penalty > POP_OUT_PENALTY[cover.pop_out]):
        note, penalty = Note.POPPING_OUT, POP_OUT_PENALTY[cover.pop_out]
    return Fact(note, -penalty)


def defence_pool(scenario: DancerScenario) -> Pool:
    target, weapon = scenario.target, scenario.defending_weapon
    shield = target.shield_for(ShieldUse.ACTIVE)
    outmatched = weapon.unarmed and not scenario.weapon.unarmed and shield is None
    size = tally(
        Note.DEFENCE_POOL,
        Fact(Note.STRENGTH, target.strength),
        Fact(Note.MELEE, target.melee),
        Fact(Note.WEAPON_BONUS, weapon.bonus),
        Fact(Note.SHIELD, shield.defence if shield else 0),
        Fact(Note.UNARMED, UNARMED_DEFENCE_DICE if outmatched else 0),
        Fact(Note.MODIFIER, target.modifier),
    )
    return Pool(size, target)
