"""Suppressed areas, and coming out of cover to shoot."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import attrs

from pyrules.contracts.fight import Move, Suppression, names
from pyrules.core.fields import Choice
from pyrules.core.records import Record, changed
from pyrules.games.dancer.action_points import ATTACK_POINTS
from pyrules.games.dancer.fight import costs, health
from pyrules.games.dancer.fight.state import NO_COVER, Fighter, Table
from pyrules.games.dancer.legality import check
from pyrules.games.dancer.model.character import Carried
from pyrules.games.dancer.model.gear import PopOut, Range
from pyrules.games.dancer.model.scenario import Action, AttackOptions, DancerScenario

STRESS = 1


@attrs.frozen(kw_only=True)
class Lane(Record):
    range: Annotated[Range, Choice("Range", Range)] = Range.SHORT


def moves(table: Table, me: Fighter) -> Iterator[Move]:
    for place, weapon in enumerate(me.weapons):
        if _can_fire(me, weapon) and not (weapon.empty or me.is_stunned):
            suppress, lane = partial(_suppress, table, me, place), Lane(range=me.aim.attack.range)
            move = Move("Suppress an area", suppress, among=names(table.others(me)), several=True, form=lane)
            yield costs.priced(table, me, ATTACK_POINTS[Action.SUPPRESSING], move)
            break
    for fire in table.scene.suppressions:
        if fire.shooter != me.id:
            verb, cross = ("Leave", _leave) if me.id in fire.area else ("Enter", _enter)
            label = f"{verb} {table.fighters[fire.shooter].name}'s suppressed area"
            yield costs.priced(table, me, costs.FAST_POINTS, Move(label, partial(cross, table, me, fire)))


def _suppress(table: Table, me: Fighter, place: int, area: tuple[int, ...], lane: Lane) -> None:
    attack = AttackOptions(action=Action.SUPPRESSING, range=lane.range)
    check(DancerScenario(weapon=me.weapons[place], attack=attack))
    table.change(me, aim=changed(me.aim, "attack", range=lane.range))
    inside = ", ".join(table.fighters[each].name for each in area) or "nobody yet"
    costs.perform(table, me, ATTACK_POINTS[Action.SUPPRESSING], f"suppresses an area that holds {inside}")
    table.put_suppression(me.id, Suppression(shooter=me.id, weapon=place, area=area))
    costs.fire_a_round(table, me, place)
    expose(table, me, Action.SUPPRESSING)
    draw_fire(table, me)


def watching(table: Table, me: Fighter) -> list[Suppression]:
    """The suppressing fire that has yet to have its shot at the fighter."""
    return [fire for fire in table.scene.suppressions if me.id in fire.area and me.id not in fire.drawn]


def draw_fire(table: Table, me: Fighter) -> None:
    for fire in watching(table, me):
        table.draw_fire(fire, me)


def _enter(table: Table, me: Fighter, fire: Suppression) -> None:
    costs.perform(table, me, costs.FAST_POINTS, "enters the suppressed area", cover=NO_COVER)
    table.put_suppression(fire.shooter, attrs.evolve(fire, area=(*fire.area, me.id)))
    draw_fire(table, me)
    health.hurt(table, me, stress=STRESS)


def _leave(table: Table, me: Fighter, fire: Suppression) -> None:
    costs.perform(table, me, costs.FAST_POINTS, "leaves the suppressed area", cover=NO_COVER)
    table.put_suppression(fire.shooter, attrs.evolve(fire, area=tuple(each for each in fire.area if each != me.id)))


def expose(table: Table, me: Fighter, action: Action) -> None:
    """Whoever shoots from cover has popped out until their next turn. Autofire is as slow as an aimed shot."""
    me = table.now(me)
    if me.in_cover:
        longest = max(ATTACK_POINTS[action], ATTACK_POINTS[Action(me.cover.pop_out or action)])
        pop_out = next(each for each in PopOut if ATTACK_POINTS[Action(each)] == longest)
        table.change(me, cover=attrs.evolve(me.cover, pop_out=pop_out))


def start_turn(table: Table, fighter: Fighter) -> None:
    if is_under_fire(table, fighter):
        table.say(f"{fighter.name} is under suppressing fire")
        health.hurt(table, fighter, stress=STRESS)


def is_under_fire(table: Table, fighter: Fighter) -> bool:
    return any(fighter.id in fire.area for fire in table.scene.suppressions)


def settle(table: Table) -> None:
    """The fire stops when its shooter is stunned or grappled, or no longer holds a weapon that works."""
    for fire in table.scene.suppressions:
        shooter = table.fighters.get(fire.shooter)
        if shooter and (shooter.is_stunned or shooter.grappled or not _can_fire(shooter, shooter.carried(fire.weapon))):
            table.put_suppression(shooter.id, None)
            table.say(f"{shooter.name}'s suppressing fire stops")


def _can_fire(shooter: Fighter, weapon: Carried | None) -> bool:
    """Whether it is loaded is not asked: a weapon's last round of fire lasts as long as any other."""
    if weapon is None or weapon.is_melee or weapon.jammed or shooter.cannot_wield(weapon):
        return False
    return weapon.held and weapon.autofire is not None
