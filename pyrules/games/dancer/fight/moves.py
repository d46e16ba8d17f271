"""What a fighter can do other than attack."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import attrs

from pyrules.common.characters import recast
from pyrules.contracts.fight import Move, Suppression, names, npcs, within_limit
from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.core.fields import Choice, Maybe, Whole
from pyrules.core.records import Part, Record, evolve, read_record
from pyrules.games.dancer.attack import check
from pyrules.games.dancer.fight import first_aid
from pyrules.games.dancer.fight.skills import Skills
from pyrules.games.dancer.fight.state import NO_COVER, Fighter, Table
from pyrules.games.dancer.model import presets
from pyrules.games.dancer.model.gear import Cover, Range
from pyrules.games.dancer.model.scenario import Action, AttackOptions, Combatant, DancerScenario, with_attack
from pyrules.games.dancer.roll import Escape
from pyrules.games.dancer.rules import autofire, cover, darkness, explosives, grappling, overwatch, shields
from pyrules.games.dancer.rules.actions import FAST_POINTS, POINTS_A_ROUND, RELOAD_POINTS, lacks, spend
from pyrules.games.dancer.rules.cover import Material
from pyrules.games.dancer.rules.critical_injuries import Trait, strain


@attrs.frozen(kw_only=True)
class Shelter(Record):
    cover: Annotated[Cover, Part("Cover", Cover, presets.COVERS)] = read_record(
        Cover, {"name": "Half covered", **presets.COVERS["Half covered"]}
    )
    material: Annotated[
        Material | None, Maybe(Choice("Made of", Material, hint="Cloth stops 0, furniture 1 and stone 2"), "As listed")
    ] = None


@attrs.frozen(kw_only=True)
class Distance(Record):
    range: Annotated[Range, Choice("Range", Range)] = Range.SHORT


@attrs.frozen(kw_only=True)
class Deed(Record):
    points: Annotated[int, Whole("Action points", high=POINTS_A_ROUND)] = 1


def moves(table: Table, me: Fighter) -> Iterator[Move]:
    if me.is_down:
        return
    if me.grappled:
        yield escape(table, me)
        return
    for place, weapon in enumerate(me.weapons):
        if weapon.uses == 0:
            continue
        if not weapon.held:
            yield draw(table, me, place)
        elif weapon.empty or weapon.jammed or weapon.fired:
            yield reload(table, me, place)
    for held in table.others(me):
        if held.holder == me.id:
            release = partial(_release, table, me, held)
            yield table.priced(me, 0, Move(f"Let go of {held.name}", release, key=f"let-go-{held.id}"))
    yield from _footwork(table, me)
    if table.scene.round:
        yield from _suppression(table, me)
        yield from _overwatch(table, me)
    yield from first_aid.moves(table, me)
    yield Skills(table).own_move(me)
    yield Move("Something else", partial(_improvise, table, me), form=Deed(), key="other")


def _simple(table: Table, after: Fighter, cost: int, label: str, deed: str, *, key: str) -> Move:
    """A move that only costs points and leaves the fighter as `after`. `deed` is how the log tells it."""
    return table.priced(after, cost, Move(label, partial(_perform, table, after, cost, deed), key=key))


def _perform(table: Table, after: Fighter, cost: int, deed: str) -> None:
    spend(table, table.put(after), cost)
    table.say(f"{after.name} {deed}")


def draw(table: Table, me: Fighter, place: int) -> Move:
    name, verb = me.weapons[place].noun, "Recover" if me.disarmed and me.dropped == place else "Draw"
    armed = evolve(me.holding(place), disarmed=False, dropped=None, aim=me.aim.armed_with(place))
    return _simple(table, armed, FAST_POINTS, f"{verb} {name}", f"{verb.lower()}s the {name}", key=f"draw-{place}")


def reload(table: Table, me: Fighter, place: int) -> Move:
    name, verb = me.weapons[place].noun, "Unjam" if me.weapons[place].jammed else "Reload"
    ready = me.with_weapon(place, me.weapons[place].reloaded())
    return _simple(table, ready, RELOAD_POINTS, f"{verb} {name}", f"{verb.lower()}s the {name}", key=f"reload-{place}")


def walk(table: Table, me: Fighter) -> Move:
    deed = "leaves cover" if me.in_cover else "moves"
    return _simple(table, evolve(me, cover=NO_COVER), FAST_POINTS, "Move", deed, key="move")


def _footwork(table: Table, me: Fighter) -> Iterator[Move]:
    yield walk(table, me)
    take_cover = Move("Take cover", partial(_take_cover, table, me), form=Shelter(), key="take-cover")
    yield table.priced(me, FAST_POINTS, take_cover)
    label, deed, key = ("Stand up", "stands up", "stand") if me.prone else ("Drop prone", "drops prone", "prone")
    yield _simple(table, evolve(me, prone=not me.prone), FAST_POINTS, label, deed, key=key)
    for use, how in shields.USES.items():
        if me.shield and use is not me.shield_use:
            label, deed = f"Use the shield {how}", f"uses the shield {how}"
            yield _simple(table, evolve(me, shield_use=use), 0, label, deed, key=f"shield-{use or 'best'}")


def _take_cover(table: Table, me: Fighter, shelter: Shelter) -> None:
    taken, name = shelter.cover, shelter.cover.name or "custom"
    if shelter.material:
        name = f"{name}, {shelter.material}"
        taken = evolve(taken, name=name, dr=cover.REDUCTION[shelter.material])
    _perform(table, evolve(me, cover=taken), FAST_POINTS, f"takes cover: {name}")


def _improvise(table: Table, me: Fighter, deed: Deed) -> None:
    _perform(table, me, deed.points, f"spends {counted(deed.points, 'action point')}: {deed.name or 'something else'}")


def _suppression(table: Table, me: Fighter) -> Iterator[Move]:
    for place, weapon in enumerate(me.weapons):
        if autofire.can_keep_firing(me, weapon) and not weapon.empty and weapon.uses != 0:
            do, form = partial(_suppress, table, me, place), Distance(range=me.aim.attack.range)
            move = Move("Suppress an area", do, among=names(table.others(me)), several=True, form=form, key="suppress")
            yield table.priced(me, autofire.POINTS, move)
            break
    for fire in table.scene.suppressions:
        if fire.shooter != me.id and not fire.watch:
            verb = "leave" if me.id in fire.area else "enter"
            label = f"{verb.title()} {table.fighters[fire.shooter].name}'s suppressed area"
            move = Move(label, partial(_cross, table, me, fire), key=f"{verb}-{fire.shooter}")
            yield table.priced(me, FAST_POINTS, move)


def _suppress(table: Table, me: Fighter, place: int, area: tuple[int, ...], distance: Distance) -> None:
    attack = AttackOptions(action=Action.SUPPRESSING, range=distance.range)
    check(DancerScenario(weapon=me.weapons[place], attack=attack))
    inside = ", ".join(table.fighters[each].name for each in area) or "nobody yet"
    aiming = evolve(me, aim=with_attack(me.aim, range=distance.range))
    _perform(table, aiming, autofire.POINTS, f"suppresses an area that holds {inside}")
    table.put_suppression(me.id, Suppression(shooter=me.id, weapon=place, area=area))
    autofire.use_ammunition(table, me, place)
    explosives.use_up(table, me, place)
    cover.pop_out(table, me, Action.SUPPRESSING)
    autofire.draw_fire(table, me)


def _cross(table: Table, me: Fighter, fire: Suppression) -> None:
    verb, cross = ("leaves", autofire.leave) if me.id in fire.area else ("enters", autofire.enter)
    _perform(table, evolve(me, cover=NO_COVER), FAST_POINTS, f"{verb} the suppressed area")
    cross(table, me, fire)


def _overwatch(table: Table, me: Fighter) -> Iterator[Move]:
    place = next((place for place, weapon in enumerate(me.weapons) if overwatch.can_watch(me, weapon)), None)
    if place is not None and not table.suppression_by(me):
        cost = f"{counted(overwatch.POINTS, 'action point')}, keeping {overwatch.KEPT_POINTS}"
        has_points = me.points >= overwatch.POINTS + overwatch.KEPT_POINTS
        yield Move("Overwatch", partial(_watch, table, me, place), cost, affordable=has_points, key="overwatch")


def _watch(table: Table, me: Fighter, place: int) -> None:
    if me.points < (needed := overwatch.POINTS + overwatch.KEPT_POINTS):
        raise ImpossibleError(lacks(me, needed))
    _perform(table, me, overwatch.POINTS, "goes on overwatch")
    table.put_suppression(me.id, Suppression(shooter=me.id, weapon=place, watch=True))


def interruptions(table: Table) -> Iterator[Move]:
    """A shot from each overwatch of another side, before the action of whoever has the turn."""
    if (acting := table.fighters.get(table.scene.acting)) and not acting.is_down:
        for fire in table.scene.suppressions:
            if fire.watch and not fire.owed and (watcher := table.fighters[fire.shooter]).side is not acting.side:
                shoot = partial(table.draw_fire, evolve(fire, drawn=()), acting)
                yield Move(f"{watcher.name} shoots first", shoot, "overwatch", key=f"overwatch-{watcher.id}")


def escape(table: Table, me: Fighter) -> Move:
    label, holder = "Break the pin", table.fighters.get(me.holder)
    if holder is None:
        return _simple(table, evolve(me, grappled=False), grappling.POINTS, label, "breaks free", key="escape")
    (breaker, force), (holding, holder_force) = _wrestler(table, me), _wrestler(table, holder)
    roll = Escape.between(breaker, holding, force=force, holder_force=holder_force)
    move = Move(
        label,
        partial(_struggle, table, me, holder),
        roll=roll,
        automatic=npcs(me, holder),
        key="escape",
        odds=lambda: {"Breaks free": roll.chance()},
    )
    return table.priced(me, grappling.POINTS, move)


def _wrestler(table: Table, fighter: Fighter) -> tuple[Combatant, int]:
    """The combatant and their Force, with each skill lowered by its own injuries."""
    melee = within_limit(fighter.melee + fighter.dice_for(Trait.STRENGTH, Trait.MELEE))
    force = fighter.force + fighter.dice_for(Trait.STRENGTH, Trait.FORCE)
    pray = darkness.affordable_prayer(fighter, table.scene.darkness)
    return recast(fighter, Combatant, melee=melee, modifier=0, pray=pray), force


def _struggle(table: Table, me: Fighter, holder: Fighter, roll: Escape) -> None:
    deed = f"{'breaks' if roll.freed else 'fails to break'} {holder.name}'s pin"
    _perform(table, evolve(me, grappled=not roll.freed), grappling.POINTS, deed)
    if roll.prayed(Who.ATTACKER):
        darkness.pay_for_prayer(table, me)
    strain(table, me)
    strain(table, holder)


def _release(table: Table, me: Fighter, held: Fighter) -> None:
    table.change(held, grappled=False)
    table.say(f"{me.name} lets go of {held.name}")
