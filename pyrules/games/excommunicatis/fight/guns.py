"""Firearms from round to round: suppressing, running dry, reloading, ammunition and accessories."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Annotated

import attrs

from pyrules.common.characters import recast, replaced
from pyrules.contracts.fight import Move, Suppression, names, npcs
from pyrules.core.dice import FATE_DICE, roll_fate
from pyrules.core.facts import signed
from pyrules.core.fields import Maybe, Whole
from pyrules.core.records import Record
from pyrules.games.excommunicatis import upkeep
from pyrules.games.excommunicatis.fight.state import ACTION, FREE, Fighter, Table, provoke, use_action
from pyrules.games.excommunicatis.firearms import reload_tn
from pyrules.games.excommunicatis.model.character import MAX_POINTS, Ammunition, Carried
from pyrules.games.excommunicatis.model.gear import Mode, Weapon
from pyrules.games.excommunicatis.model.scenario import (
    Alignment,
    AttackOptions,
    Combatant,
    ExcommunicatisScenario,
    Fire,
)
from pyrules.games.excommunicatis.roll import Reloading
from pyrules.games.excommunicatis.upkeep import Aligned, Reloaded

_ALIGNMENT_AFTER = {
    Aligned.MISALIGNED: (Alignment.MISALIGNED, "turns out to be misaligned"),
    Aligned.FOR_THE_ROUND: (Alignment.COMBAT, "is aligned for this round"),
    Aligned.FOR_GOOD: (Alignment.ALIGNED, "is aligned for good"),
}


@attrs.frozen(kw_only=True)
class ReloadRoll(Record):
    dice: Annotated[int | None, Maybe(Whole("Real reload dice", -FATE_DICE, FATE_DICE), "Roll")] = None


def _name(weapon: Carried) -> str:
    return weapon.name or "weapon"


def _alter(table: Table, me: Fighter, place: int, **changes: object) -> None:
    table.change(me, weapons=replaced(table.now(me).weapons, place, **changes))


def _firing(me: Fighter, place: int, options: AttackOptions) -> ExcommunicatisScenario:
    weapon = recast(me.weapons[place], Weapon)
    return ExcommunicatisScenario(attacker=recast(me, Combatant), weapon=weapon, attack=options)


def moves(table: Table, me: Fighter, place: int) -> Iterator[Move]:
    weapon = me.weapons[place]
    if weapon.empty:
        yield from reloads(table, me, place)
    elif table.scene.round:
        yield from _suppressions(table, me, place)
    swap, cost = partial(_swap, table, me, place), "then reload" if table.scene.round else ""
    for spare in weapon.spares:
        yield Move(f"Load {_kind(spare)}", partial(swap, spare), cost)
    whose = f"{_name(weapon)}'s " if sum(each.held and each.is_firearm for each in me.weapons) > 1 else ""
    yield Move(f"Swap {whose}ammunition", swap, cost, form=attrs.evolve(weapon.load, name=""))
    if weapon.alignment is Alignment.MISALIGNED:
        yield Move(f"Realign {_name(weapon)}'s accessory", partial(_realign, table, me, place), FREE)
        yield Move(f"Remove {_name(weapon)}'s accessory", partial(_remove_accessory, table, me, place), FREE)


def reloads(table: Table, me: Fighter, place: int) -> Iterator[Move]:
    weapon, finish = me.weapons[place], partial(_reload, table, me, place)
    roll, quickly = Reloading(_firing(me, place, AttackOptions())), weapon.reloads_quickly
    if quickly or not table.scene.round:
        yield Move(f"Reload {_name(weapon)}", partial(finish, Reloaded.ONE_ROUND), ACTION)
    if table.scene.round:
        label, cost = ("Quick reload", "free on a pass") if quickly else ("Reload", "1 or 2 rounds")
        yield Move(f"{label} {_name(weapon)}", finish, cost, roll=roll, automatic=npcs(me), affordable=not me.acted)


def _reload(table: Table, me: Fighter, place: int, reloaded: Reloaded) -> None:
    name = _name(me.weapons[place])
    if reloaded is Reloaded.AT_ONCE:
        table.say(f"{me.name} reloads the {name} at once, and may fire at +1 TN")
        table.change(me, quick_reloaded=table.scene.round)
    else:
        use_action(table, me)
        slow = reloaded is Reloaded.TWO_ROUNDS
        table.say(f"{me.name} {'needs next round too to reload' if slow else 'spends the round reloading'} the {name}")
        table.change(me, reloading=place if slow else None)
    _alter(table, me, place, empty=reloaded is Reloaded.TWO_ROUNDS)
    provoke(table, me)


def finish_reload(table: Table, me: Fighter) -> None:
    place = me.reloading
    table.change(me, reloading=None)
    if place is not None and (weapon := me.carried(place)) and weapon.empty:
        _reload(table, me, place, Reloaded.ONE_ROUND)


def after_firing(table: Table, me: Fighter, place: int, *, must_reload: bool) -> None:
    if not must_reload:
        return
    weapon = table.now(me).weapons[place]
    failures = table.change(me, failed_reloads=min(MAX_POINTS, table.now(me).failed_reloads + 1)).failed_reloads
    _alter(table, me, place, empty=True)
    table.say(f"{me.name} must reload the {_name(weapon)}")
    if failures >= upkeep.RELOADS_CARRIED:
        table.say(f"That is {failures} failed reload rolls: {me.name} may be out of ammunition")


def learn_alignment(table: Table, me: Fighter, place: int, aligned: Aligned) -> None:
    alignment, news = _ALIGNMENT_AFTER[aligned]
    _alter(table, me, place, alignment=alignment)
    table.change(me, aligned=table.scene.round if aligned is Aligned.FOR_THE_ROUND else 0)
    table.say(f"{me.name}'s accessory {news}")


def _suppressions(table: Table, me: Fighter, place: int) -> Iterator[Move]:
    """Foes are offered first, and zones by how many foes they hold."""
    modes = me.weapons[place].modes
    standing = sorted((each for each in table.others(me) if not each.out), key=lambda each: each.side is me.side)
    if Mode.AUTO in modes:
        foes = Counter(each.zone for each in standing if each.side is not me.side)
        zones = dict(sorted(enumerate(table.scene.zones), key=lambda pair: -foes[pair[0]]))
        yield Move("Suppress a zone", partial(_suppress, table, me, place, Mode.AUTO), ACTION, zones, form=ReloadRoll())
    if Mode.SEMI in modes and standing:
        suppress = partial(_suppress, table, me, place, Mode.SEMI)
        yield Move("Suppress one target", suppress, ACTION, names(standing), form=ReloadRoll())


def _suppress(table: Table, me: Fighter, place: int, mode: Mode, picked: int, roll: ReloadRoll) -> None:
    use_action(table, me)
    fire = Suppression(shooter=me.id, weapon=place)
    if mode is Mode.AUTO:
        table.put_suppression(me.id, attrs.evolve(fire, zone=picked))
        table.say(f"{me.name} suppresses {table.scene.zone_name(picked)}")
    else:
        table.put_suppression(me.id, attrs.evolve(fire, area=(picked,)))
        table.say(f"{me.name} suppresses {table.fighters[picked].name}")
    firing = _firing(me, place, AttackOptions(mode=mode, fire=Fire.SUPPRESS))
    dice = sum(roll_fate(table.random)) if roll.dice is None else roll.dice
    table.show_working(
        f"Reload roll: dice {signed(dice)}, Shoot {signed(me.shoot)}, against {reload_tn(firing).amount}"
    )
    after_firing(table, me, place, must_reload=upkeep.must_reload(firing, dice))
    provoke(table, me, returning=table.suppression_by(me))


def end_unarmed_suppression(table: Table, me: Fighter) -> None:
    """Suppressing fire lasts only while the shooter holds a weapon that can lay it."""
    if fire := table.suppression_by(me):
        weapon, mode = me.carried(fire.weapon), Mode.SEMI if fire.zone is None else Mode.AUTO
        if not (weapon and weapon.held and weapon.is_firearm and mode in weapon.modes):
            table.put_suppression(me.id, None)
            table.say(f"{me.name} stops suppressing, without the weapon for it in hand")


def _kind(load: Ammunition) -> str:
    figures = (load.piercing and f"piercing {load.piercing}", load.extra and f"{load.extra.type} {load.extra.rating}")
    return f"{load.name or 'ammunition'} ({', '.join([f'damage {load.damage}', *map(str, filter(None, figures))])})"


def _swap(table: Table, me: Fighter, place: int, load: Ammunition) -> None:
    swapped = attrs.evolve(me.weapons[place].loaded_with(load), empty=bool(table.scene.round))
    table.change(me, weapons=(*me.weapons[:place], swapped, *me.weapons[place + 1 :]))
    table.say(f"{me.name} swaps the {_name(swapped)} to {_kind(load)}")
    if swapped.empty:
        table.say("It must be reloaded before it fires")
    provoke(table, me)


def _realign(table: Table, me: Fighter, place: int) -> None:
    """In a fight, the secret roll comes with the next shot."""
    _alter(table, me, place, alignment=Alignment.COMBAT if table.scene.round else Alignment.ALIGNED)
    table.say(f"{me.name} realigns the accessory")
    provoke(table, me)


def _remove_accessory(table: Table, me: Fighter, place: int) -> None:
    _alter(table, me, place, alignment=Alignment.ALIGNED, accessory_bonus=0)
    table.say(f"{me.name} takes off the accessory")
    provoke(table, me)
