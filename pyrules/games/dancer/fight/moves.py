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
from pyrules.games.dancer.fight import attacks, first_aid
from pyrules.games.dancer.fight.skills import Skills
from pyrules.games.dancer.fight.state import NO_COVER, Fighter, FightState
from pyrules.games.dancer.model import presets
from pyrules.games.dancer.model.gear import Cover, Range
from pyrules.games.dancer.model.scenario import Action, AttackOptions, Combatant, DancerScenario, with_attack
from pyrules.games.dancer.roll import Escape
from pyrules.games.dancer.rules import autofire, cover, darkness, explosives, grappling, overwatch, shields
from pyrules.games.dancer.rules.actions import FAST_POINTS, POINTS_A_ROUND, RELOAD_POINTS, spend, why_unaffordable
from pyrules.games.dancer.rules.cover import Material
from pyrules.games.dancer.rules.critical_injuries import Trait, strain


@attrs.frozen(kw_only=True)
class Shelter(Record):
    """The form for taking cover."""

    cover: Annotated[Cover, Part("Cover", Cover, presets.COVERS)] = read_record(
        Cover, {"name": "Half covered", **presets.COVERS["Half covered"]}
    )
    material: Annotated[
        Material | None, Maybe(Choice("Made of", Material, hint="Cloth stops 0, furniture 1 and stone 2"), "As listed")
    ] = None


@attrs.frozen(kw_only=True)
class Distance(Record):
    """The form for the range of suppressing fire."""

    range: Annotated[Range, Choice("Range", Range)] = Range.SHORT


@attrs.frozen(kw_only=True)
class Deed(Record):
    """The form for an action that the rules do not list."""

    points: Annotated[int, Whole("Action points", high=POINTS_A_ROUND)] = 1


def moves(state: FightState, me: Fighter) -> Iterator[Move]:
    """Yield what the fighter can do now, other than attack."""
    if me.is_down:
        return
    if me.grappled:
        yield escape(state, me)
        return
    for place, weapon in enumerate(me.weapons):
        if weapon.uses == 0:
            continue
        if not weapon.held:
            yield draw(state, me, place)
        elif weapon.empty or weapon.jammed or weapon.fired:
            yield reload(state, me, place)
    for held in state.others(me):
        if held.holder == me.id:
            release = partial(_release, state, me, held)
            yield state.priced(me, 0, Move(f"Let go of {held.name}", release, key=f"let-go-{held.id}"))
    yield from _footwork(state, me)
    if state.scene.round:
        yield from _suppression(state, me)
        yield from _overwatch(state, me)
    yield from first_aid.moves(state, me)
    yield Skills(state).own_move(me)
    yield Move("Something else", partial(_improvise, state, me), form=Deed(), key="other")


def _simple(state: FightState, after: Fighter, cost: int, label: str, deed: str, *, key: str) -> Move:
    """Return a move that only costs points and leaves the fighter as `after`. `deed` is how the log tells it."""
    return state.priced(after, cost, Move(label, partial(_perform, state, after, cost, deed), key=key))


def _perform(state: FightState, after: Fighter, cost: int, deed: str) -> None:
    spend(state, state.put(after), cost)
    state.say(f"{after.name} {deed}")


def draw(state: FightState, me: Fighter, place: int) -> Move:
    """Return the move that draws a weapon, or picks up one that was dropped."""
    name, verb = me.weapons[place].noun, "Recover" if me.disarmed and me.dropped == place else "Draw"
    armed = evolve(me.holding(place), disarmed=False, dropped=None, aim=me.aim.armed_with(place))
    return _simple(state, armed, FAST_POINTS, f"{verb} {name}", f"{verb.lower()}s the {name}", key=f"draw-{place}")


def reload(state: FightState, me: Fighter, place: int) -> Move:
    """Return the move that reloads or unjams a weapon."""
    name, verb = me.weapons[place].noun, "Unjam" if me.weapons[place].jammed else "Reload"
    ready = me.with_weapon(place, me.weapons[place].reloaded())
    return _simple(state, ready, RELOAD_POINTS, f"{verb} {name}", f"{verb.lower()}s the {name}", key=f"reload-{place}")


def walk(state: FightState, me: Fighter) -> Move:
    """Return the plain move, which leaves any cover."""
    deed = "leaves cover" if me.in_cover else "moves"
    return _simple(state, evolve(me, cover=NO_COVER), FAST_POINTS, "Move", deed, key="move")


def _footwork(state: FightState, me: Fighter) -> Iterator[Move]:
    yield walk(state, me)
    take_cover = Move("Take cover", partial(_take_cover, state, me), form=Shelter(), key="take-cover")
    yield state.priced(me, FAST_POINTS, take_cover)
    label, deed, key = ("Stand up", "stands up", "stand") if me.prone else ("Drop prone", "drops prone", "prone")
    yield _simple(state, evolve(me, prone=not me.prone), FAST_POINTS, label, deed, key=key)
    for use, how in shields.USES.items():
        if me.shield and use is not me.shield_use:
            label, deed = f"Use the shield {how}", f"uses the shield {how}"
            yield _simple(state, evolve(me, shield_use=use), 0, label, deed, key=f"shield-{use or 'best'}")


def _take_cover(state: FightState, me: Fighter, shelter: Shelter) -> None:
    taken, name = shelter.cover, shelter.cover.name or "custom"
    if shelter.material:
        name = f"{name}, {shelter.material}"
        taken = evolve(taken, name=name, dr=cover.REDUCTION[shelter.material])
    _perform(state, evolve(me, cover=taken), FAST_POINTS, f"takes cover: {name}")


def _improvise(state: FightState, me: Fighter, deed: Deed) -> None:
    _perform(state, me, deed.points, f"spends {counted(deed.points, 'action point')}: {deed.name or 'something else'}")


def _suppression(state: FightState, me: Fighter) -> Iterator[Move]:
    for place, weapon in enumerate(me.weapons):
        if autofire.can_keep_firing(me, weapon) and not weapon.empty and weapon.uses != 0:
            do, form = partial(_suppress, state, me, place), Distance(range=me.aim.attack.range)
            move = Move("Suppress an area", do, among=names(state.others(me)), several=True, form=form, key="suppress")
            yield state.priced(me, autofire.POINTS, move)
            break
    for fire in state.scene.suppressions:
        if fire.shooter != me.id and not fire.watch:
            verb = "leave" if me.id in fire.area else "enter"
            label = f"{verb.title()} {state.fighters[fire.shooter].name}'s suppressed area"
            move = Move(label, partial(_cross, state, me, fire), key=f"{verb}-{fire.shooter}")
            yield state.priced(me, FAST_POINTS, move)


def _suppress(state: FightState, me: Fighter, place: int, area: tuple[int, ...], distance: Distance) -> None:
    attack = AttackOptions(action=Action.SUPPRESSING, range=distance.range)
    check(DancerScenario(weapon=me.weapons[place], attack=attack))
    inside = ", ".join(state.fighters[each].name for each in area) or "nobody yet"
    # The aim holds the area's range. It is on nobody, so that no pair's change of range moves the area.
    aiming = evolve(me, aim=with_attack(me.aim.turned_on(0), range=distance.range))
    _perform(state, aiming, autofire.POINTS, f"suppresses an area that holds {inside}")
    state.put_suppression(me.id, Suppression(shooter=me.id, weapon=place, area=area))
    for each in area:
        attacks.keep_range(state, me, state.fighters[each], distance.range)
    autofire.use_ammunition(state, me, place)
    explosives.use_up(state, me, place)
    cover.pop_out(state, me, Action.SUPPRESSING)
    autofire.draw_fire(state, me)


def _cross(state: FightState, me: Fighter, fire: Suppression) -> None:
    verb, cross = ("leaves", autofire.leave) if me.id in fire.area else ("enters", autofire.enter)
    _perform(state, evolve(me, cover=NO_COVER), FAST_POINTS, f"{verb} the suppressed area")
    if me.id not in fire.area:
        shooter = state.fighters[fire.shooter]
        attacks.keep_range(state, shooter, me, shooter.aim.attack.range)
    cross(state, me, fire)


def _overwatch(state: FightState, me: Fighter) -> Iterator[Move]:
    place = next((place for place, weapon in enumerate(me.weapons) if overwatch.can_watch(me, weapon)), None)
    if place is not None and not state.suppression_by(me):
        cost = f"{counted(overwatch.POINTS, 'action point')}, keeping {overwatch.KEPT_POINTS}"
        has_points = me.points >= overwatch.POINTS + overwatch.KEPT_POINTS
        yield Move("Overwatch", partial(_watch, state, me, place), cost, affordable=has_points, key="overwatch")


def _watch(state: FightState, me: Fighter, place: int) -> None:
    if me.points < (needed := overwatch.POINTS + overwatch.KEPT_POINTS):
        raise ImpossibleError(why_unaffordable(me, needed))
    _perform(state, me, overwatch.POINTS, "goes on overwatch")
    state.put_suppression(me.id, Suppression(shooter=me.id, weapon=place, watch=True))


def interruptions(state: FightState) -> Iterator[Move]:
    """Yield a shot from each opposing overwatch, which comes before the acting fighter's action."""
    if (acting := state.fighters.get(state.scene.acting)) and not acting.is_down:
        for fire in state.scene.suppressions:
            if fire.watch and not fire.owed and (watcher := state.fighters[fire.shooter]).side is not acting.side:
                shoot = partial(state.draw_fire, evolve(fire, drawn=()), acting)
                label, key = f"{watcher.name} shoots first", f"overwatch-{watcher.id}"
                yield Move(label, shoot, "overwatch", key=key, concerns=watcher.id)


def escape(state: FightState, me: Fighter) -> Move:
    """Return the move that tries to break a pin."""
    label, holder = "Break the pin", state.fighters.get(me.holder)
    if holder is None:
        return _simple(state, evolve(me, grappled=False), grappling.POINTS, label, "breaks free", key="escape")
    (breaker, force), (holding, holder_force) = _wrestler(state, me), _wrestler(state, holder)
    roll = Escape.between(breaker, holding, force=force, holder_force=holder_force)
    move = Move(
        label,
        partial(_struggle, state, me, holder),
        roll=roll,
        automatic=npcs(me, holder),
        key="escape",
        concerns=holder.id,
        odds=lambda: {"Breaks free": roll.chance()},
    )
    return state.priced(me, grappling.POINTS, move)


def _wrestler(state: FightState, fighter: Fighter) -> tuple[Combatant, int]:
    """Return the combatant and their Force, with each skill lowered by its own injuries."""
    melee = within_limit(fighter.melee + fighter.dice_for(Trait.STRENGTH, Trait.MELEE))
    force = fighter.force + fighter.dice_for(Trait.STRENGTH, Trait.FORCE)
    pray = darkness.affordable_prayer(fighter, state.scene.darkness)
    return recast(fighter, Combatant, melee=melee, modifier=0, pray=pray), force


def _struggle(state: FightState, me: Fighter, holder: Fighter, roll: Escape) -> None:
    deed = f"{'breaks' if roll.freed else 'fails to break'} {holder.name}'s pin"
    _perform(state, evolve(me, grappled=not roll.freed), grappling.POINTS, deed)
    if roll.prayed(Who.ATTACKER):
        darkness.pay_for_prayer(state, me)
    strain(state, me)
    strain(state, holder)


def _release(state: FightState, me: Fighter, held: Fighter) -> None:
    state.change(held, grappled=False)
    state.say(f"{me.name} lets go of {held.name}")
