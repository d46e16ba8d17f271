"""An attack in a fight: what holds it up, its scenario, and what its result does to both fighters."""

from functools import partial

import attrs

from pyrules.common.characters import recast
from pyrules.contracts.fight import Hindrance, Move, Strike, Suppression, within_limit
from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.games.excommunicatis.fight import guns, invokes, moves, stress, zones
from pyrules.games.excommunicatis.fight.state import Aim, Fighter, Table, provoke, suppressing, use_action
from pyrules.games.excommunicatis.model.character import Carried
from pyrules.games.excommunicatis.model.gear import Mode, Stance, Weapon
from pyrules.games.excommunicatis.model.scenario import (
    BARE_HANDS,
    Alignment,
    AttackOptions,
    Combatant,
    ExcommunicatisScenario,
    Fire,
)
from pyrules.games.excommunicatis.roll import Exchange, Limits, Result
from pyrules.games.excommunicatis.text.notes import Rule

_HANDS = recast(BARE_HANDS, Carried, held=True)


def triggered_aim(table: Table, fire: Suppression, target: Fighter) -> Aim:
    mode = Mode.SEMI if fire.zone is None else Mode.AUTO
    return Aim(target=target.id, weapon=fire.weapon, mode=mode, fire=Fire.SUPPRESS)


def weapon_of(strike: Strike) -> Carried:
    return strike.attacker.carried(strike.aim.weapon) or _HANDS


def distance(strike: Strike) -> int:
    aim: Aim = strike.aim
    return abs(int(strike.attacker.zone) - int(strike.target.zone)) if aim.zones is None else aim.zones


def hindrance(table: Table, strike: Strike) -> Hindrance | None:
    me, target, weapon = strike.attacker, strike.target, weapon_of(strike)
    if me.out:
        return Hindrance(f"{me.name} is out of the fight.", ends_turn=True)
    if me.acted:
        return Hindrance(f"{me.name} has used this turn's action.", ends_turn=True)
    if weapon.is_firearm and weapon.empty:
        remedies = tuple(guns.reloads(table, me, strike.aim.weapon))
        return Hindrance(f"The {weapon.name or 'weapon'} needs reloading.", remedies)
    if weapon.is_melee and distance(strike) > _stride(table, strike):
        label, cost = f"Move to {table.scene.zone_name(target.zone)}", zones.cost(me, target.zone)
        closer = Move(label, partial(zones.move, table, me, target.zone), cost)
        return Hindrance(f"{target.name} is out of reach.", (closer,) if target.zone != me.zone else ())
    return None


def _stride(table: Table, strike: Strike) -> int:
    """A blow includes the free move into the next zone, unless that move would draw fire and so must come first."""
    me = strike.attacker
    stepped = attrs.evolve(me, zone=strike.target.zone)
    return int(not (me.moved or suppressing(table, me) or suppressing(table, stepped)))


def scenario(table: Table, strike: Strike) -> ExcommunicatisScenario:
    me, target, aim, weapon = strike.attacker, strike.target, strike.aim, weapon_of(strike)
    now = table.scene.round
    guard = next((each for each in target.weapons if each.held and each.is_melee), BARE_HANDS)
    still_aligned = weapon.alignment is Alignment.COMBAT and me.aligned == now
    return ExcommunicatisScenario(
        attacker=_combatant(table, me.wielding(weapon), aim.modifier, aim.stance),
        weapon=recast(weapon, Weapon),
        target=_combatant(table, target.wielding(guard), moves.FULL_DEFENCE * target.defending, aim.target_stance),
        target_weapon=recast(guard, Weapon),
        cover=target.cover,
        attack=AttackOptions(
            zones=0 if weapon.is_melee else distance(strike),
            tn=aim.tn,
            mode=aim.mode,
            fire=aim.fire,
            sustained=(me.autofired, me.autofired_at) == (now - 1, target.id),
            quick_reload=me.quick_reloaded == now and weapon.reloads_quickly,
            accessory_bonus=weapon.accessory_bonus,
            alignment=Alignment.ALIGNED if still_aligned else weapon.alignment,
        ),
        rulings=table.rulings,
    )


def has_picked_stance(table: Table, fighter: Fighter) -> bool:
    return fighter.stance_picked == table.scene.round


def _combatant(table: Table, fighter: Fighter, bonus: int, stance: Stance | None) -> Combatant:
    return recast(
        fighter,
        Combatant,
        modifier=within_limit(fighter.modifier + bonus),
        suppressed=fighter.suppressed or bool(suppressing(table, fighter)),
        stance=fighter.stance if stance is None or has_picked_stance(table, fighter) else stance,
    )


def limited(table: Table, strike: Strike, roll: Exchange) -> Exchange:
    sides = {Who.ATTACKER: strike.attacker, Who.TARGET: strike.target}
    return roll.within(
        Limits(
            invokes={who: invokes.affordable(fighter) for who, fighter in sides.items()},
            held_stances=frozenset(who for who, fighter in sides.items() if has_picked_stance(table, fighter)),
            has_rolled_reload=strike.triggered,
        )
    )


def apply(table: Table, strike: Strike, result: Result) -> None:
    me, target, outcome = strike.attacker, strike.target, result.outcome
    if not strike.triggered:
        _engage(table, strike, result.scenario)
    if not (outcome.damage or outcome.damage_back):
        table.say("A hit, but no stress" if outcome.hit else "A tie" if outcome.tie else "A miss")
    invokes.pay(table, me, result.attacker.invokes, strike.aim.payment, target)
    invokes.pay(table, target, result.target.invokes, strike.aim.payment, me)
    stress.absorb(table, target, outcome.damage, result.target.absorption, me)
    stress.absorb(table, me, outcome.damage_back, result.attacker.absorption, target)
    for fighter, boosted in ((me, outcome.boost), (target, outcome.boost_back)):
        if boosted:
            invokes.grant_boost(table, fighter)
    if result.alignment:
        guns.learn_alignment(table, me, strike.aim.weapon, result.alignment)
    # Suppressing fire has had its action and its reload roll already.
    if not strike.triggered:
        _use_turn(table, strike, result)


def _hold_stance(table: Table, fighter: Fighter, stance: Stance) -> None:
    if has_picked_stance(table, fighter) and stance is not fighter.stance:
        raise ImpossibleError(f"{fighter.name} holds {fighter.stance.title()} for the whole round.", rule=Rule.STANCES)
    table.change(fighter, stance=stance, stance_picked=table.scene.round)


def _engage(table: Table, strike: Strike, made: ExcommunicatisScenario) -> None:
    """What comes before the dice: the weapon, the step into reach, and the stances."""
    me, target = strike.attacker, strike.target
    if not weapon_of(strike).held:
        moves.draw(table, me, strike.aim.weapon)
    if made.is_melee:
        if distance(strike) and me.zone != target.zone:
            zones.move(table, me, me.zone + (1 if target.zone > me.zone else -1))
        _hold_stance(table, me, made.attacker.stance)
        _hold_stance(table, target, made.target.stance)
        table.change(me, aim=attrs.evolve(table.now(me).aim, stance=None, target_stance=None))


def _use_turn(table: Table, strike: Strike, result: Result) -> None:
    me, made = strike.attacker, result.scenario
    if made.weapon.is_firearm:
        if made.mode is Mode.AUTO:
            table.change(me, autofired=table.scene.round, autofired_at=strike.target.id)
        guns.after_firing(table, me, strike.aim.weapon, must_reload=bool(result.must_reload))
    use_action(table, me)
    provoke(table, me)
