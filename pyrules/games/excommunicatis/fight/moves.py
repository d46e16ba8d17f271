"""The moves on offer to a fighter, other than attacking."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Annotated

import attrs

from pyrules.common.characters import holding_only, recast
from pyrules.contracts.fight import Move, Suppression, names, npcs
from pyrules.core.dice import FATE_DICE, roll_fate
from pyrules.core.facts import counted, signed
from pyrules.core.fields import Flag, Maybe, Whole
from pyrules.core.records import Part, Record, evolve, read_record
from pyrules.games.excommunicatis.fight import advantages, harm, mobs
from pyrules.games.excommunicatis.fight.skills import Skills
from pyrules.games.excommunicatis.fight.state import Fighter, FightState
from pyrules.games.excommunicatis.model import presets
from pyrules.games.excommunicatis.model.gear import Cover, Mode, Weapon
from pyrules.games.excommunicatis.model.scenario import (
    MAX_POINTS,
    Alignment,
    AttackOptions,
    Combatant,
    ExcommunicatisScenario,
    Fire,
)
from pyrules.games.excommunicatis.roll import Reloading
from pyrules.games.excommunicatis.rules import accessories, recovery, reloading, zones
from pyrules.games.excommunicatis.rules.suppressing_fire import provoke
from pyrules.games.excommunicatis.rules.turns import ACTION, FREE, defend, use_action


@attrs.frozen(kw_only=True)
class Shelter(Record):
    """The form for taking cover."""

    cover: Annotated[Cover, Part("Cover", Cover, presets.COVERS)] = read_record(
        Cover, {"name": "Overturned table", **presets.COVERS["Overturned table"]}
    )


@attrs.frozen(kw_only=True)
class Deed(Record):
    """The form for an action that the rules do not list."""

    free: Annotated[bool, Flag("Free", hint="It does not use the turn's action")] = False


@attrs.frozen(kw_only=True)
class ReloadRoll(Record):
    """The form for the real dice of the reload roll that suppressing fire needs."""

    dice: Annotated[int | None, Maybe(Whole("Real reload dice", -FATE_DICE, FATE_DICE), "Roll")] = None


@attrs.frozen(kw_only=True)
class GmPool(Record):
    """The form that sets the GM's fate points."""

    points: Annotated[int, Whole("Fate points", high=MAX_POINTS, hint="An NPC who takes a compel adds one")] = 0


def moves(state: FightState, me: Fighter) -> Iterator[Move]:
    """Yield what the fighter can do now, other than attack."""
    for each in () if me.out else _moves(state, me):
        yield evolve(each, affordable=False) if me.acted and each.cost == ACTION else each


def mishaps(state: FightState, me: Fighter) -> Iterator[Move]:
    """Yield what the GM can do to this fighter at any time."""
    yield from harm.other_ways(state, me)
    yield from _concessions(state, me)
    if others := _other_zones(state, me):
        yield Move("Put in a zone", partial(zones.put, state, me), among=others, key="put")
    yield from mobs.moves(state, me)
    yield from harm.corrections(state, me)


def scene_moves(state: FightState) -> Iterator[Move]:
    """Yield what the GM can do to the whole scene."""
    yield from advantages.scene_moves(state)
    if state.scene.round:
        pool = GmPool(points=state.scene.gm_points)
        yield Move("Set the GM's fate points", partial(_set_pool, state), form=pool, key="gm-points")
    yield from Skills(state).party_moves()


def _set_pool(state: FightState, pool: GmPool) -> None:
    state.set(gm_points=pool.points)
    state.say(f"The GM has {counted(pool.points, 'fate point')}")


def _moves(state: FightState, me: Fighter) -> Iterator[Move]:
    if others := _other_zones(state, me):
        costs = {zone: cost for zone in others if (cost := zones.cost(me, zone)) == FREE or not me.acted}
        among = {
            zone: f"{others[zone]} ({cost})" if state.scene.round else others[zone] for zone, cost in costs.items()
        }
        price = "one zone free" if FREE in costs.values() else ACTION
        yield Move("Move", partial(zones.move, state, me), price, among, affordable=bool(among), key="move")
    yield Move("Take cover", partial(_take_cover, state, me), FREE, form=Shelter(), key="cover")
    if state.scene.round:
        yield Move("Full defence", partial(defend, state, me), ACTION, key="defend")
    yield from advantages.moves(state, me)
    for place, weapon in enumerate(me.weapons):
        if weapon.uses == 0:
            continue
        if not weapon.held:
            yield Move(f"Draw {weapon.title}", partial(draw, state, me, place), FREE, key=f"draw-{place}")
        elif weapon.is_firearm:
            yield from _firearm_moves(state, me, place)
    yield Skills(state).own_move(me)
    yield Move("Something else", partial(_improvise, state, me), form=Deed(), key="improvise")
    yield from _concessions(state, me)


def _other_zones(state: FightState, me: Fighter) -> dict[int, str]:
    """Return the names of the other zones, the nearest first."""
    row = sorted(enumerate(state.scene.zones), key=lambda pair: abs(pair[0] - me.zone))
    return {zone: name for zone, name in row if zone != me.zone}


def _concessions(state: FightState, me: Fighter) -> Iterator[Move]:
    if state.scene.round and not me.out:
        yield Move("Concede", partial(recovery.concede, state, me), key="concede")


def _firearm_moves(state: FightState, me: Fighter, place: int) -> Iterator[Move]:
    weapon = me.weapons[place]
    if weapon.empty:
        yield from reloads(state, me, place)
    elif state.scene.round:
        yield from _suppressions(state, me, place)
    swap, cost = partial(reloading.swap, state, me, place), "then reload" if state.scene.round else ""
    for number, spare in enumerate(weapon.spares):
        yield Move(f"Load {spare}", partial(swap, spare), cost, key=f"load-{place}-{number}")
    whose = f"{weapon.title}'s " if sum(each.held and each.is_firearm for each in me.weapons) > 1 else ""
    yield Move(f"Swap {whose}ammunition", swap, cost, form=evolve(weapon.load, name=""), key=f"swap-{place}")
    if weapon.alignment is Alignment.MISALIGNED:
        for verb, do in (("realign", accessories.realign), ("remove", accessories.take_off)):
            label = f"{verb.title()} {weapon.title}'s accessory"
            yield Move(label, partial(do, state, me, place), FREE, key=f"{verb}-{place}")


def reloads(state: FightState, me: Fighter, place: int) -> Iterator[Move]:
    """Yield the moves that reload the weapon at that place."""
    weapon, finish = me.weapons[place], partial(reloading.reload, state, me, place)
    for verb, cost, takes in reloading.options(weapon, in_fight=state.scene.round > 0):
        label = f"{verb} {weapon.title}"
        if takes is None:
            roll, key = Reloading(_firing(state, me, place, AttackOptions())), f"roll-reload-{place}"
            yield Move(label, finish, cost, roll=roll, automatic=npcs(me), affordable=not me.acted, key=key)
        else:
            yield Move(label, partial(finish, takes), cost, key=f"reload-{place}")


def _firing(state: FightState, me: Fighter, place: int, options: AttackOptions) -> ExcommunicatisScenario:
    weapon = recast(me.weapons[place], Weapon)
    return ExcommunicatisScenario(attacker=recast(me, Combatant), weapon=weapon, attack=options, rulings=state.rulings)


def _suppressions(state: FightState, me: Fighter, place: int) -> Iterator[Move]:
    """Offer suppressing fire: at foes first, and at zones by how many foes they hold."""
    standing = sorted((each for each in state.others(me) if not each.out), key=lambda each: each.side is me.side)
    foes = Counter(each.zone for each in standing if each.side is not me.side)
    row = dict(sorted(enumerate(state.scene.zones), key=lambda pair: -foes[pair[0]]))
    for mode, what, among in ((Mode.AUTO, "a zone", row), (Mode.SEMI, "one target", names(standing))):
        if mode in me.weapons[place].modes and among:
            do = partial(_suppress, state, me, place, mode)
            yield Move(f"Suppress {what}", do, ACTION, among, form=ReloadRoll(), key=f"suppress-{mode}-{place}")


def _suppress(state: FightState, me: Fighter, place: int, mode: Mode, picked: int, roll: ReloadRoll) -> None:
    """Lay the fire. [Ruling] Its one reload roll is made as it starts."""
    use_action(state, me)
    zone, area = (picked, ()) if mode is Mode.AUTO else (None, (picked,))
    fire = Suppression(shooter=me.id, weapon=place, zone=zone, area=area)
    state.put_suppression(me.id, fire)
    state.say(f"{me.name} suppresses {state.fighters[picked].name if area else state.scene.zone_name(picked)}")
    firing = _firing(state, me, place, AttackOptions(mode=mode, fire=Fire.SUPPRESS))
    dice, tn = sum(roll_fate(state.random)) if roll.dice is None else roll.dice, reloading.reload_tn(firing)
    state.show_working(f"Reload roll: dice {signed(dice)}, Shoot {signed(me.shoot)}, against {tn.amount}")
    if reloading.must_reload(firing, dice):
        reloading.run_dry(state, me, place)
    provoke(state, me, returning=fire)


def draw(state: FightState, me: Fighter, place: int) -> None:
    """Put the weapon at that place in the fighter's hand."""
    me = state.now(me)
    aim = me.aim if me.aim.weapon == place else me.aim.armed_with(place)
    state.change(me, weapons=holding_only(me.weapons, place), aim=aim)
    state.say(f"{me.name} draws the {me.weapons[place].title}")
    provoke(state, me)


def _take_cover(state: FightState, me: Fighter, shelter: Shelter) -> None:
    state.change(me, cover=shelter.cover)
    state.say(f"{me.name} takes cover: {shelter.cover.name or 'custom'}")


def _improvise(state: FightState, me: Fighter, deed: Deed) -> None:
    if not deed.free:
        use_action(state, me)
    state.say(f"{me.name}: {deed.name or 'something else'}")
    provoke(state, me)
