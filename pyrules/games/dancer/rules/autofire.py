"""Autofire: attacking open targets, suppressing an area, running out of ammunition, and soldiers under fire."""

from typing import TYPE_CHECKING

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact
from pyrules.core.records import evolve
from pyrules.games.dancer.model.gear import Autofire, Range
from pyrules.games.dancer.model.scenario import Action, DancerScenario, Rulings, SpendPlan
from pyrules.games.dancer.rules import darkness, health
from pyrules.games.dancer.text.notes import Note, Rule

if TYPE_CHECKING:
    from pyrules.contracts.fight import Suppression
    from pyrules.games.dancer.fight.state import Fighter, FightState, Strike
    from pyrules.games.dancer.model.character import Carried

# Attacking open targets

# [Source] The attack loses dice and gains damage, and loses more dice for each further target. Its author is still
# tuning this section, so its figures are in `Rulings`.

# [Base] Its action points. [Ruling] Suppressing costs the same, and the shots that it triggers are free.
POINTS = 3


def check(scenario: DancerScenario) -> None:
    """[Base] Forbid automatic fire without an automatic weapon, or past long range."""
    if not scenario.attack.action.is_automatic:
        return
    if scenario.is_melee:
        raise ImpossibleError("A melee weapon cannot fire.", "attack.action", Rule.AUTOFIRE)
    if scenario.weapon.autofire is None:
        raise ImpossibleError("This weapon has no autofire.", "attack.action", Rule.AUTOFIRE)
    if scenario.attack.range.bands_past(Range.LONG) > 0:
        raise ImpossibleError("Autofire reaches long range at most.", "attack.action", Rule.AUTOFIRE)


def dice_for_earlier_targets(scenario: DancerScenario) -> Fact:
    """Return the dice that automatic fire loses for the targets before this one."""
    earlier = scenario.attack.nth_target - 1 if scenario.attack.action.is_automatic else 0
    return Fact(Note.EARLIER_TARGETS, scenario.rulings.next_target_dice * earlier)


def extra_damage(scenario: DancerScenario) -> int:
    """Return the damage that autofire adds. [Source] Suppressing fire rolls the same dice, and adds nothing."""
    return scenario.rulings.autofire_damage if scenario.attack.action is Action.AUTOFIRE else 0


def check_stress(scenario: DancerScenario) -> None:
    """Forbid dealing damage as stress, except with [Source] automatic fire or [Base] a stun weapon."""
    if scenario.attack.spend is SpendPlan.STRESS and not (scenario.attack.action.is_automatic or scenario.weapon.stun):
        reason = "Only autofire, suppressing fire or a stun weapon can deal its damage as stress."
        raise ImpossibleError(reason, "attack.spend", Rule.STRESS)


def part_as_stress(scenario: DancerScenario, total: int, chosen: int | None) -> int:
    """Return how much of the damage is dealt as stress.

    [Source] Armour counts against both. [Ruling] It comes off `total`, before the split.
    """
    if scenario.weapon.stun:
        return total
    if chosen is None:
        return total if scenario.attack.spend is SpendPlan.STRESS else 0
    return min(chosen, total) if scenario.attack.action.is_automatic else 0


def earlier_targets(state: "FightState", strike: "Strike") -> int:
    """Return how many targets came before this one. [Ruling] Each has its own roll, and a held shot does not count."""
    fire = state.suppression_by(strike.attacker) if strike.triggered else None
    return fire.shots if fire else strike.nth


# Suppressing an area. [Ruling] It lasts until the shooter's next turn.


def _deal_stress(state: "FightState", fighter: "Fighter") -> None:
    """[Source] Deal the stress of a turn in the area. [Ruling] It comes as the turn starts, and on entering."""
    health.hurt(state, fighter, stress=state.rulings.suppression_stress)


def is_suppressed(state: "FightState", fighter: "Fighter") -> bool:
    """Return whether the fighter is in a suppressed area."""
    return any(fighter.id in fire.area for fire in state.scene.suppressions)


def start_turn(state: "FightState", fighter: "Fighter") -> None:
    """Deal the stress of suppression to a fighter who starts their turn in the area."""
    if state.scene.suppressions and is_suppressed(state, fighter):
        state.say(f"{fighter.name} is under suppressing fire")
        _deal_stress(state, fighter)


def pending_shots(state: "FightState", fighter: "Fighter") -> "list[Suppression]":
    """Return the suppressing fire that has yet to have its shot at the fighter. [Ruling] It has one at each person."""
    return [fire for fire in state.scene.suppressions if fighter.id in fire.area and fighter.id not in fire.drawn]


def draw_fire(state: "FightState", fighter: "Fighter") -> None:
    """[Source] Give the shooter their shot, before the action of someone who enters the area or attacks from it."""
    for fire in pending_shots(state, fighter):
        state.draw_fire(fire, fighter)


def enter(state: "FightState", fighter: "Fighter", fire: "Suppression") -> None:
    """Put the fighter in the suppressed area, which draws a shot and deals stress."""
    state.put_suppression(fire.shooter, evolve(fire, area=(*fire.area, fighter.id)))
    draw_fire(state, fighter)
    _deal_stress(state, fighter)


def leave(state: "FightState", fighter: "Fighter", fire: "Suppression") -> None:
    """Take the fighter out of the suppressed area."""
    area = tuple(each for each in fire.area if each != fighter.id)
    state.put_suppression(fire.shooter, evolve(fire, area=area))


def can_keep_firing(shooter: "Fighter", weapon: "Carried | None") -> bool:
    """Return whether the shooter can keep up suppressing fire.

    [Ruling] They must be free to fire, and hold a weapon that works. Its last load lasts the whole round.
    """
    return weapon is not None and weapon.autofire is not None and shooter.can_fire(weapon)


def settle(state: "FightState") -> None:
    """End any suppressing fire that its shooter can no longer keep up."""
    for fire in state.scene.suppressions:
        shooter = state.fighters.get(fire.shooter)
        if shooter and not fire.watch and not can_keep_firing(shooter, shooter.carried(fire.weapon)):
            state.put_suppression(shooter.id, None)
            state.say(f"{shooter.name}'s suppressing fire stops")


# Running out of ammunition


def rounds_of_fire(load: Autofire | None, rulings: Rulings) -> int | None:
    """[Source] Return the rounds of fire before a reload, or None for never. [Ruling] Only automatic fire counts."""
    return rulings.rounds_s if load is Autofire.S else rulings.rounds_m if load is Autofire.M else None


def use_ammunition(state: "FightState", shooter: "Fighter", place: int | None) -> None:
    """Count a round of automatic fire, which may empty the weapon."""
    shooter = state.now(shooter)
    weapon = shooter.wielding(place)
    if place is not None and (load := rounds_of_fire(weapon.autofire, state.rulings)):
        fired = min(load, weapon.fired + 1)
        state.put(shooter.with_weapon(place, evolve(weapon, fired=fired, empty=fired == load)))
        if fired == load:
            state.say(f"{shooter.name}'s {weapon.noun} is empty")


def empty_or_jam(state: "FightState", owner: "Fighter", place: int, *, jam: bool) -> None:
    """[Source] Empty or jam a weapon of any class, for a Darkness Point."""
    state.put(owner.with_weapon(place, evolve(owner.weapons[place], empty=not jam, jammed=jam)))
    state.say(f"{owner.name}'s {owner.weapons[place].noun} is {'jammed' if jam else 'empty'}")
    darkness.spend(state, "that")
    if (fire := state.suppression_by(owner)) and fire.weapon == place:
        state.put_suppression(owner.id, None)


# Soldiers resist the stress

# [Source] A soldier's talent takes this off stress from bullet fire, down to a minimum. A martyr's takes more.
SOLDIER_RESISTANCE = 2
LEAST_STRESS = 1


def resistance(scenario: DancerScenario) -> int:
    """Return the target's stress resistance. [Ruling] It counts against any shot but a stun weapon's."""
    return 0 if scenario.is_melee or scenario.weapon.stun else scenario.target.stress_resistance


def resisted(stress: int, talent: int) -> int:
    """Return how much of a shot's stress the talent takes off. [Ruling] It applies once, to the whole."""
    return min(talent, max(0, stress - LEAST_STRESS))
