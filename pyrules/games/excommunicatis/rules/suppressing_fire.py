"""Suppressing fire. What it adds to the reload TN is in `reloading`."""

from typing import TYPE_CHECKING

from pyrules.core.facts import Fact
from pyrules.games.excommunicatis.model.gear import Mode
from pyrules.games.excommunicatis.model.scenario import Combatant, ExcommunicatisScenario, Fire, Rulings
from pyrules.games.excommunicatis.text.notes import Note

if TYPE_CHECKING:
    from pyrules.contracts.fight import Suppression
    from pyrules.games.excommunicatis.fight.state import Fighter, FightState


def shooter_penalty(scenario: ExcommunicatisScenario) -> Fact:
    """[Source] Return what laying suppressing fire adds to the shooter's TN."""
    return Fact(Note.SUPPRESSING, scenario.rulings.suppress_tn if scenario.attack.fire is Fire.SUPPRESS else 0)


def suppressed_penalty(fighter: Combatant, rulings: Rulings) -> int:
    """[Source] Return what being suppressed adds to a TN, however many fire.

    [Ruling] In melee it comes off the roll.
    """
    return rulings.suppressed_tn if fighter.suppressed else 0


def mode_of(fire: "Suppression") -> Mode:
    """Return the fire's mode. [Source] Automatic fire suppresses a zone, and semi-automatic fire one target."""
    return Mode.SEMI if fire.zone is None else Mode.AUTO


def fire_on(state: "FightState", fighter: "Fighter") -> "list[Suppression]":
    """Return the suppressing fire that covers the fighter.

    [Source] Fire covers its one target, or every opponent in its zone. [Ruling] Until the shooter's next turn.
    """
    return [
        fire
        for fire in state.scene.suppressions
        if fighter.id in fire.area
        or (fire.zone == fighter.zone and state.fighters[fire.shooter].side is not fighter.side)
    ]


def provoke(state: "FightState", fighter: "Fighter", returning: "Suppression | None" = None) -> None:
    """Give each shooter who suppresses the fighter their attack.

    [Source] Anything but defending or returning suppressing fire draws one. [Ruling] It comes after the deed.
    """
    if not state.scene.suppressions:
        return
    fighter = state.now(fighter)
    for fire in fire_on(state, fighter):
        shooter = state.fighters[fire.shooter]
        if not (fighter.id in fire.drawn or fighter.out or shooter.out or returning in fire_on(state, shooter)):
            state.draw_fire(fire, fighter)


def end_if_unarmed(state: "FightState", me: "Fighter") -> None:
    """End the fighter's suppressing fire, [Ruling] unless they hold a weapon that can lay it."""
    if fire := state.suppression_by(me):
        weapon = me.carried(fire.weapon)
        if not (weapon and weapon.held and weapon.is_firearm and mode_of(fire) in weapon.modes):
            state.put_suppression(me.id, None)
            state.say(f"{me.name} stops suppressing, without the weapon for it in hand")
