"""An attack in a fight: what holds it up, its scenario, and what its result does to both fighters."""

from functools import partial

import attrs

from pyrules.common.characters import recast
from pyrules.contracts.fight import Hindrance, Move, Strike, Suppression, within_limit
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import changed
from pyrules.games.dancer.action_points import ATTACK_POINTS, DEFEND_POINTS
from pyrules.games.dancer.fight import costs, grapples, health, moves, suppression
from pyrules.games.dancer.fight.state import Aim, Fighter, Table
from pyrules.games.dancer.injuries import Trait
from pyrules.games.dancer.legality import check
from pyrules.games.dancer.model.gear import Weapon
from pyrules.games.dancer.model.scenario import (
    BARE_HANDS,
    MAX_POINTS,
    Action,
    AttackOptions,
    Combatant,
    DancerScenario,
    DefencePlan,
    Pray,
    Size,
)
from pyrules.games.dancer.roll import Done, Result
from pyrules.games.dancer.spend_table import RAISED_INITIATIVE
from pyrules.games.dancer.spends import Spend

_LYING_DOWN = {Size.LARGE: Size.NORMAL, Size.NORMAL: Size.SMALL, Size.SMALL: Size.SMALL}
_BLOW = Trait.STRENGTH, Trait.MELEE
_SHOT = Trait.AGILITY, Trait.RANGED


def traits_for(weapon: Weapon) -> tuple[Trait, Trait]:
    return _BLOW if weapon.is_melee else _SHOT


def triggered_aim(table: Table, fire: Suppression, target: Fighter) -> Aim:
    distance = table.fighters[fire.shooter].aim.attack.range
    return Aim(target=target.id, weapon=fire.weapon, attack=AttackOptions(action=Action.SUPPRESSING, range=distance))


def _burst(table: Table, strike: Strike) -> tuple[int, ...]:
    """The earlier targets of the autofire that this attack continues."""
    me: Fighter = strike.attacker
    continues = strike.aim.attack.action is Action.AUTOFIRE and me.autofired == table.scene.round
    return me.burst if continues and strike.aim.weapon == me.aim.weapon else ()


def cost_of(table: Table, strike: Strike) -> int:
    return 0 if strike.triggered or _burst(table, strike) else ATTACK_POINTS[strike.aim.attack.action]


def hindrance(table: Table, strike: Strike) -> Hindrance | None:
    me, target, action = strike.attacker, strike.target, strike.aim.attack.action
    burst, cost = _burst(table, strike), cost_of(table, strike)
    if me.is_down:
        return Hindrance(f"{me.name} is down.", ends_turn=True)
    if me.grappled:
        return _unless(f"{me.name} is grappled, and can only try to break the pin.", grapples.escape(table, me))
    if target.id in burst:
        return Hindrance(f"The burst has had its roll at {target.name}. Pick its next target, if any.", ends_turn=True)
    if (burst or me.points) and (unready := _unready(table, me, strike.aim.weapon, is_firing=bool(burst))):
        return unready
    if cost > me.points:
        return Hindrance(f"{me.name} is stunned." if me.dazed else costs.lacks(me, cost), ends_turn=True)
    if action is Action.PIN and not (target.grappled and target.holder in (me.id, 0)):
        return Hindrance(f"{me.name} must grapple {target.name} before a pin.")
    if suppression.watching(table, me):
        return _suppressed(table, strike)
    return None


def _suppressed(table: Table, strike: Strike) -> Hindrance:
    """Nobody is asked to draw fire for an attack that they could not then make."""
    me, action = strike.attacker, strike.aim.attack.action
    if reason := why_not(table, strike, action):
        return Hindrance(reason)
    remedy = Move("Break cover", partial(_break_cover, table, me, action))
    return Hindrance(f"{me.name} is suppressed: attacking draws a shot first.", (remedy,))


def why_not(table: Table, strike: Strike, action: Action) -> str:
    """Why the attack could not be made as that kind of action, if it could not."""
    strike = strike._replace(aim=changed(strike.aim, "attack", action=action))
    if (cost := cost_of(table, strike)) > strike.attacker.points:
        return costs.lacks(strike.attacker, cost)
    try:
        check(scenario(table, strike))
    except ImpossibleError as error:
        return error.reason
    return ""


def _unready(table: Table, me: Fighter, place: int | None, *, is_firing: bool) -> Hindrance | None:
    """A burst that empties the weapon still reaches all of its targets."""
    weapon = me.carried(place)
    if weapon is None or place is None:
        return None
    name = weapon.name or "weapon"
    if me.cannot_wield(weapon):
        return Hindrance(f"{me.name}'s injury rules out a two-handed weapon.")
    if not weapon.held:
        return _unless(f"The {name} is not in hand.", moves.draw(table, me, place))
    if weapon.jammed or (weapon.empty and not is_firing):
        return _unless(f"The {name} is {'jammed' if weapon.jammed else 'empty'}.", moves.reload(table, me, place))
    return None


def _unless(reason: str, remedy: Move) -> Hindrance:
    return Hindrance(reason, (remedy,)) if remedy.affordable else Hindrance(reason, ends_turn=True)


def _break_cover(table: Table, me: Fighter, action: Action) -> None:
    table.say(f"{me.name} breaks cover to attack")
    suppression.expose(table, me, action)
    suppression.draw_fire(table, me)


def why_no_defence(table: Table, strike: Strike) -> str:
    """Why the target cannot react to a blow, if they cannot."""
    target: Fighter = strike.target
    reasons = {
        "is down": target.is_down,
        "is unaware": target.unaware,
        "is grappled": target.grappled or strike.aim.attack.action is Action.PIN,
        "has no action point left": target.points < DEFEND_POINTS,
        "is an NPC, and the GM has no Darkness Point": not (target.player or table.scene.darkness),
    }
    return next((f"{target.name} {reason}." for reason, holds in reasons.items() if holds), "")


def scenario(table: Table, strike: Strike) -> DancerScenario:
    me, target, aim = strike.attacker, strike.target, strike.aim
    weapon = recast(me.carried(aim.weapon) or BARE_HANDS, Weapon)
    guard = next(
        (each for each in target.weapons if each.held and each.is_melee and not target.cannot_wield(each)), None
    )
    defends = weapon.is_melee and aim.attack.defence is not DefencePlan.NONE and not why_no_defence(table, strike)
    fire = table.suppression_by(me) if strike.triggered else None
    earlier = fire.shots if fire else len(_burst(table, strike))
    # An NPC's reaction is paid for first, then each NPC's planned reroll in turn.
    darkness = table.scene.darkness - (defends and not target.player)
    left = darkness - (not me.player and me.pray is not Pray.NEVER)
    return DancerScenario(
        attacker=_combatant(me, me.dice_for(*traits_for(weapon)) + aim.modifier, darkness),
        weapon=weapon,
        target=_combatant(target, target.dice_for(*_BLOW), left),
        target_weapon=recast(guard or BARE_HANDS, Weapon),
        cover=target.cover,
        attack=attrs.evolve(
            aim.attack,
            braced=aim.attack.braced or me.in_cover or me.prone,
            nth_target=within_limit(earlier + 1),
            defence=aim.attack.defence if defends else DefencePlan.NONE,
        ),
        rulings=table.rulings,
    )


def _combatant(fighter: Fighter, modifier: int, darkness: int) -> Combatant:
    return recast(
        fighter,
        Combatant,
        hp=fighter.hit_points,
        mp=fighter.mind_points,
        modifier=within_limit(modifier),
        size=_LYING_DOWN[fighter.size] if fighter.prone else fighter.size,
        unaware=fighter.unaware or fighter.is_unconscious,
        pray=costs.affordable_prayer(fighter, darkness),
    )


def apply(table: Table, strike: Strike, result: Result) -> None:
    me, target, outcome = strike.attacker, strike.target, result.outcome
    if not (outcome.damage or outcome.stress):
        table.say("A hit, but no damage" if outcome.hit else "A miss")
    health.hurt(table, target, outcome.damage, outcome.stress)
    health.hurt(table, me, outcome.damage_back, outcome.stress_back)
    if not strike.triggered:
        _pay_for_attack(table, strike, result.scenario)
    if result.scenario.is_defended:
        costs.spend(table, target, DEFEND_POINTS)
        if not target.player:
            costs.spend_darkness(table, f"{target.name}'s defence")
        health.strain(table, target)
    if result.scenario.is_melee:
        health.strain(table, me)
    for fighter in (me, target):
        table.change(fighter, unaware=False)
    # A player's prayer comes first, as its Darkness Point may pay for an NPC's.
    praying = [fighter for fighter, done in ((me, result.attacker), (target, result.target)) if done.prayed]
    for fighter in sorted(praying, key=lambda each: not each.player):
        costs.pay_for_prayer(table, fighter)
    _follow_through(table, me, target, result.attacker)
    _follow_through(table, target, me, result.target)


def _pay_for_attack(table: Table, strike: Strike, made: DancerScenario) -> None:
    me, action, burst = strike.attacker, made.attack.action, _burst(table, strike)
    costs.spend(table, me, cost_of(table, strike))
    if action is Action.AUTOFIRE:
        table.change(me, burst=(*burst, strike.target.id), autofired=table.scene.round)
        if not burst:
            costs.fire_a_round(table, me, strike.aim.weapon)
    if not made.is_melee:
        suppression.expose(table, me, action)


def _follow_through(table: Table, me: Fighter, other: Fighter, done: Done) -> None:
    """One side's manoeuvres, and the injury that it suffers."""
    for _ in range(done.bought[Spend.DISARM]):
        health.disarm(table, other)
    if done.bought[Spend.KNOCK_DOWN]:
        health.knock_down(table, other)
    if done.bought[Spend.KNOCK_BACK]:
        table.say(f"{other.name} is knocked back")
    if done.bought[Spend.GRAPPLE]:
        table.change(other, grappled=True, holder=me.id)
        table.say(f"{me.name} grapples {other.name}")
    if raises := done.bought[Spend.RAISE_INITIATIVE] * RAISED_INITIATIVE:
        table.change(me, raising=min(MAX_POINTS, table.now(me).raising + raises))
        table.say(f"{me.name}'s initiative rises by {raises} from next round")
    if done.wound:
        health.injure(table, me, done.wound)
