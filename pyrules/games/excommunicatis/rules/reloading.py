"""Firearms, ammunition and reloading, with the heading under it: reload rolls."""

from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from pyrules.core.dice import Weights, fate, mapped, pairs
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact, tally
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.model.gear import Feed, Weapon
from pyrules.games.excommunicatis.model.scenario import MAX_POINTS, ExcommunicatisScenario, Fire
from pyrules.games.excommunicatis.rules import firing_modes
from pyrules.games.excommunicatis.rules.four_outcomes import passes
from pyrules.games.excommunicatis.rules.suppressing_fire import provoke
from pyrules.games.excommunicatis.rules.turns import ACTION, use_action
from pyrules.games.excommunicatis.text.notes import Note, Rule

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, FightState
    from pyrules.games.excommunicatis.model.character import Ammunition

QUICK_RELOAD_TN = 1  # [Source]
RELOADS_CARRIED = 4  # [Source] After so many failed reload rolls, the GM may call the character out of ammunition.


class Reloaded(Enum):
    """How many rounds a reload takes."""

    AT_ONCE = 0
    ONE_ROUND = 1
    TWO_ROUNDS = 2


def reload_tn(scenario: ExcommunicatisScenario) -> Fact:
    """Return the TN of the reload roll. [Source] It is the weapon's own, changed by the way that it was fired."""
    weapon, fire = scenario.weapon, scenario.attack.fire
    strained = fire is not Fire.NORMAL and not firing_modes.bears_heavy_fire(weapon)
    strain = scenario.rulings.heavy_fire_reload if strained else 0
    return tally(
        Note.RELOAD_TN,
        Fact(Note.WEAPON_RELOAD_TN, weapon.reload_tn),
        Fact(Note.HEAVY_FIRE, strain, "focus" if fire is Fire.FOCUS else "suppressing"),
        firing_modes.burst_relief(scenario),
    )


def must_reload(scenario: ExcommunicatisScenario, dice: int) -> bool:
    """Return whether the reload roll fails.

    [Source] Each round of firing ends with a roll of Shoot against the reload TN.
    """
    return not passes(scenario.attacker.shoot, dice, reload_tn(scenario).amount)


def reloads_quickly(weapon: Weapon) -> bool:
    """Return whether the weapon can be reloaded quickly.

    [Source] A magazine takes one round with no roll, or may be tried for free. Any other feed needs the roll.
    """
    return weapon.feed is Feed.MAGAZINE


def check(scenario: ExcommunicatisScenario) -> None:
    """Forbid a quick reload of a weapon that has no magazine."""
    if scenario.attack.quick_reload and not reloads_quickly(scenario.weapon):
        raise ImpossibleError("Only a magazine can be reloaded quickly.", "attack.quick_reload", Rule.RELOAD)


def quick_reload_penalty(scenario: ExcommunicatisScenario) -> Fact:
    """[Source] Return what a quick reload adds to the TN of a shot in the same round."""
    return Fact(Note.QUICK_RELOAD, QUICK_RELOAD_TN if scenario.attack.quick_reload else 0)


def time_taken(weapon: Weapon, shoot: int, dice: int) -> Reloaded:
    """Return how long a rolled reload takes.

    [Source] Failing the roll to reload costs one more round. [Ruling] It is against the weapon's own TN.
    """
    passed = passes(shoot, dice, weapon.reload_tn)
    if reloads_quickly(weapon):
        return Reloaded.AT_ONCE if passed else Reloaded.ONE_ROUND
    return Reloaded.ONE_ROUND if passed else Reloaded.TWO_ROUNDS


class Supply(NamedTuple):
    """The ammunition of a shooter who fires whenever they can, as it stands at the start of a round."""

    failed_rolls: int = 0
    rounds_reloading: int = 0
    quick_reload: bool = False

    @property
    def is_spent(self) -> bool:
        """Whether they have used every reload that they carry."""
        return self.failed_rolls >= RELOADS_CARRIED

    @property
    def can_fire(self) -> bool:
        """Whether the weapon is loaded in time for this round's shot."""
        return not (self.is_spent or self.rounds_reloading)

    def after_waiting(self) -> "Supply":
        """Return the supply after a round without a shot."""
        return self._replace(rounds_reloading=max(0, self.rounds_reloading - 1))

    def after_firing(self, scenario: ExcommunicatisScenario) -> "Weights[Supply]":
        """Return the weighted supplies after a shot, its reload roll, and the quickest try at any reload."""

        def after(totals: tuple[int, int]) -> Supply:
            firing, loading = totals
            if not must_reload(scenario, firing):
                return Supply(self.failed_rolls)
            reloaded = time_taken(scenario.weapon, scenario.attacker.shoot, loading)
            return Supply(self.failed_rolls + 1, reloaded.value, reloaded is Reloaded.AT_ONCE)

        return mapped(after, pairs(fate(), fate()))


class ReloadOption(NamedTuple):
    """One way to reload. `takes` is its time, or None if a roll decides that."""

    verb: str
    cost: str
    takes: Reloaded | None = None


def options(weapon: Weapon, *, in_fight: bool) -> list[ReloadOption]:
    """Return the ways to reload the weapon. Between fights, no reload needs a roll."""
    unrolled = ReloadOption("Reload", ACTION, Reloaded.ONE_ROUND)
    if not in_fight:
        return [unrolled]
    if reloads_quickly(weapon):
        return [unrolled, ReloadOption("Quick reload", "free on a pass")]
    return [ReloadOption("Reload", "1 or 2 rounds")]


def reload(state: "FightState", me: "Fighter", place: int, reloaded: Reloaded) -> None:
    """Reload the weapon at that place, in that much time."""
    weapon, slow = me.weapons[place], reloaded is Reloaded.TWO_ROUNDS
    if reloaded is Reloaded.AT_ONCE:
        state.say(f"{me.name} reloads the {weapon.title} at once, and may fire at +{QUICK_RELOAD_TN} TN")
        state.change(me, quick_reloaded=state.scene.round)
    else:
        use_action(state, me)
        deed = "needs next round too to reload" if slow else "spends the round reloading"
        state.say(f"{me.name} {deed} the {weapon.title}")
        state.change(me, reloading=place if slow else None)
    state.put_weapon(me, place, evolve(weapon, empty=slow))
    provoke(state, me)


def finish_reload(state: "FightState", me: "Fighter") -> None:
    """Spend a slow reload's second round, if one is due."""
    if me.reloading is None:
        return
    state.change(me, reloading=None)
    if (weapon := me.carried(me.reloading)) and weapon.empty:
        reload(state, me, me.reloading, Reloaded.ONE_ROUND)


def run_dry(state: "FightState", me: "Fighter", place: int) -> None:
    """Empty the weapon after [Source] a failed reload roll.

    [Ruling] Failures count for the character, fight by fight.
    """
    me = state.change(me, failed_reloads=min(MAX_POINTS, state.now(me).failed_reloads + 1))
    state.put_weapon(me, place, evolve(me.weapons[place], empty=True))
    state.say(f"{me.name} must reload the {me.weapons[place].title}")
    if may_be_out_of_ammunition(me):
        state.say(f"That is {me.failed_reloads} failed reload rolls: {me.name} may be out of ammunition")


def may_be_out_of_ammunition(fighter: "Fighter") -> bool:
    """Return whether they have failed so many reload rolls that the GM may rule their ammunition spent."""
    return Supply(fighter.failed_reloads).is_spent


def swap(state: "FightState", me: "Fighter", place: int, load: "Ammunition") -> None:
    """Load other ammunition. [Ruling] In a fight, the weapon must then be reloaded."""
    swapped = evolve(me.weapons[place].loaded_with(load), empty=bool(state.scene.round))
    state.put_weapon(me, place, swapped)
    state.say(f"{me.name} swaps the {swapped.title} to {load}")
    if swapped.empty:
        state.say("It must be reloaded before it fires")
    provoke(state, me)
