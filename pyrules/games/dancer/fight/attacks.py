"""An attack in a fight: aiming it, what holds it up, its scenario, and what its result does to both fighters."""

from functools import lru_cache, partial

from pyrules.common.advice import objection
from pyrules.common.characters import recast
from pyrules.contracts.fight import Hindrance, Move, Reply, Spread, Suppression, within_limit
from pyrules.contracts.rolling import Who
from pyrules.contracts.ruleset import Scenario
from pyrules.core.facts import counted
from pyrules.core.records import evolve
from pyrules.games.dancer.attack import check
from pyrules.games.dancer.fight import moves
from pyrules.games.dancer.fight.state import Aim, Fighter, FightState, Gap, Strike
from pyrules.games.dancer.model.character import BLOW, SHOT
from pyrules.games.dancer.model.gear import Range, Weapon
from pyrules.games.dancer.model.scenario import (
    BARE_HANDS,
    Action,
    AttackOptions,
    Combatant,
    DancerScenario,
    DefencePlan,
    FromBlast,
    Pray,
    with_attack,
)
from pyrules.games.dancer.roll import AttackRoll, Throw, start
from pyrules.games.dancer.rules import (
    actions,
    autofire,
    cover,
    darkness,
    defence,
    explosives,
    grappling,
    health,
    overwatch,
    spends,
)
from pyrules.games.dancer.rules.actions import FAST_POINTS
from pyrules.games.dancer.rules.critical_injuries import Trait, injure, strain

_DEFENCES = {
    DefencePlan.NONE: "No defence",
    DefencePlan.PARRY: "Parry",
    DefencePlan.COUNTER: "Counterattack",
    DefencePlan.COUNTER_CRIT: "Counterattack for a crit",
}
_PLACES = {FromBlast.CLOSE: "Close to it", FromBlast.SHORT: "At short range", FromBlast.BEYOND: "Clear of it"}


def known_range(fighter: Fighter, other: Fighter) -> Range | None:
    """Return the remembered range between the two, or None."""
    for gap in fighter.gaps:
        if gap.to == other.id:
            return gap.range
    return None


def keep_range(state: FightState, first: Fighter, second: Fighter, distance: Range) -> None:
    """Remember the range for the pair, whichever of them attacks next."""
    for fighter, other in ((state.now(first), second), (state.now(second), first)):
        if known_range(fighter, other) is not distance:
            aim, gaps = fighter.aim, [gap for gap in fighter.gaps if gap.to != other.id and gap.to in state.fighters]
            if aim.target == other.id and aim.attack.range is not distance:
                aim = with_attack(aim, range=distance)
            state.change(fighter, gaps=(*gaps, _gap(other.id, distance)), aim=aim)


@lru_cache(maxsize=256)
def _gap(to: int, distance: Range) -> Gap:
    return Gap(to=to, range=distance)


def aim_at(state: FightState, attacker: Fighter, aim: Aim, target: Fighter) -> Aim:
    """Return the aim at that target, at the pair's remembered range.

    A pair with none yet keeps the aim's range, or is at short range if the target is a new one.
    """
    turns = aim.target != target.id
    if turns or aim != attacker.aim:
        distance = known_range(attacker, target) or (Range.SHORT if turns else aim.attack.range)
        aim = with_attack(aim.turned_on(target.id), range=distance)
    if aim.attack.action is Action.PIN and not grappling.can_pin(attacker, target):
        return with_attack(aim.armed_with(attacker.in_hand), action=Action.NORMAL)
    return aim


def aim_for(state: FightState, strike: Strike, advised: Scenario) -> Aim:
    """Return the strike's aim with the options of an advised attack."""
    if not isinstance(advised, DancerScenario):
        raise TypeError(advised)
    options = advised.attack
    return with_attack(strike.aim, action=options.action, range=options.range, spend=options.spend)


def triggered_aim(state: FightState, fire: Suppression, target: Fighter) -> Aim:
    """Return the aim of a shot from suppressing fire or overwatch."""
    shooter = state.fighters[fire.shooter]
    if fire.watch:
        attack = AttackOptions(range=known_range(shooter, target) or Range.SHORT)
    else:
        attack = AttackOptions(action=Action.SUPPRESSING, range=shooter.aim.attack.range)
    return Aim(target=target.id, weapon=fire.weapon, attack=attack)


def spread(state: FightState, strike: Strike) -> Spread | None:
    """Return how a blast or autofire reaches others, or None for any other attack."""
    if strike.attacker.wielding(strike.aim.weapon).explodes:
        return Spread("Also in the blast", has_throw=True)
    return Spread("Further targets") if strike.aim.attack.action is Action.AUTOFIRE else None


def replies(state: FightState, strike: Strike) -> list[Reply[Aim]]:
    """Return the defences against a blow, or the places where a blast may find its victim.

    [Ruling] A stray blast catches nobody, unless the GM says so.
    """
    aim, weapon = strike.aim, strike.attacker.wielding(strike.aim.weapon)
    if weapon.explodes and strike.nth:
        strays = isinstance(strike.lead, Throw) and not strike.lead.lands
        places = reversed(_PLACES) if strays else iter(_PLACES)
        return [Reply(_PLACES[place], with_attack(aim, from_blast=place)) for place in places]
    # An NPC's defence is the GM's to choose with the attack, unless a player made that on their own.
    if not (weapon.is_melee and (strike.target.player or aim.from_phone)) or defence.why_not(state, strike):
        return []
    price = counted(FAST_POINTS, "action point")
    return [
        Reply(_DEFENCES[plan], with_attack(aim, defence=plan), "" if plan is DefencePlan.NONE else price)
        for plan in sorted(_DEFENCES, key=lambda plan: plan is not aim.attack.defence)
    ]


def traits_for(weapon: Weapon) -> tuple[Trait, Trait]:
    """Return the attribute and skill that attack with this weapon."""
    return BLOW if weapon.is_melee else SHOT


def cost_of(state: FightState, strike: Strike) -> int:
    """Return the action points that the strike costs."""
    if strike.triggered:
        return overwatch.cost_of_shot(state, strike.attacker) if overwatch.kept_by(state, strike.attacker) else 0
    return 0 if strike.nth else actions.ATTACK_POINTS[strike.aim.attack.action]


def hindrance(state: FightState, strike: Strike) -> Hindrance | None:
    """Return what stops the attack from being made now, or None."""
    me, target, action = strike.attacker, strike.target, strike.aim.attack.action
    cost = cost_of(state, strike)
    if me.is_down:
        return Hindrance(f"{me.name} is down.", ends_turn=True)
    if me.grappled:
        return _unless(f"{me.name} is grappled, and can only try to break the pin.", moves.escape(state, me))
    if me.points and (obstacle := unready(state, me, strike.aim.weapon)):
        return obstacle
    if cost > me.points:
        return Hindrance(f"{me.name} is stunned." if me.dazed else actions.why_unaffordable(me, cost), ends_turn=True)
    if action is Action.PIN and not grappling.can_pin(me, target):
        return Hindrance(f"{me.name} must grapple {target.name} before a pin.")
    if state.scene.suppressions and autofire.pending_shots(state, me):
        return _suppressed(state, strike)
    return None


def _suppressed(state: FightState, strike: Strike) -> Hindrance:
    """Return the hindrance of suppression, with an offer to break cover if the attack could then be made."""
    me, action = strike.attacker, strike.aim.attack.action
    if reason := why_not(state, strike, action):
        return Hindrance(reason)
    remedy = Move("Break cover", partial(_break_cover, state, me, action), key="break-cover")
    return Hindrance(f"{me.name} is suppressed: attacking draws a shot first.", (remedy,))


def why_not(state: FightState, strike: Strike, action: Action) -> str:
    """Return why the attack cannot be made as that kind of action, or an empty string."""
    strike = strike._replace(aim=with_attack(strike.aim, action=action))
    if (cost := cost_of(state, strike)) > strike.attacker.points:
        return actions.why_unaffordable(strike.attacker, cost)
    error = objection(check, scenario(state, strike))
    return error.reason if error else ""


@lru_cache(maxsize=64)
def kinds_of_attack(weapon: Weapon) -> tuple[Action, ...]:
    """Return the actions that the weapon allows against a plain target. Suppressing is a move, and not an attack."""
    plain = (DancerScenario(weapon=weapon, attack=AttackOptions(action=each)) for each in Action)
    legal = (each.attack.action for each in plain if not objection(check, each))
    return tuple(each for each in legal if each is not Action.SUPPRESSING)


def unready(state: FightState, me: Fighter, place: int | None) -> Hindrance | None:
    """Return why the weapon cannot be used yet, or None if it can."""
    weapon = me.carried(place)
    if weapon is None or place is None:
        return None
    if me.cannot_wield(weapon):
        return Hindrance(f"{me.name}'s injury rules out a two-handed weapon.")
    if weapon.uses == 0:
        return Hindrance(f"The {weapon.noun} is used up: pick another weapon.")
    if not weapon.held:
        return _unless(f"The {weapon.noun} is not in hand.", moves.draw(state, me, place))
    if weapon.jammed or weapon.empty:
        return _unless(
            f"The {weapon.noun} is {'jammed' if weapon.jammed else 'empty'}.", moves.reload(state, me, place)
        )
    return None


def _unless(reason: str, remedy: Move) -> Hindrance:
    return Hindrance(reason, (remedy,)) if remedy.affordable else Hindrance(reason, ends_turn=True)


def _break_cover(state: FightState, me: Fighter, action: Action) -> None:
    state.say(f"{me.name} breaks cover to attack")
    cover.pop_out(state, me, action)
    autofire.draw_fire(state, me)


def scenario(state: FightState, strike: Strike) -> DancerScenario:
    """Return the strike as a scenario, from both fighters as they are now."""
    me, target, aim = strike.attacker, strike.target, strike.aim
    weapon = recast(me.wielding(aim.weapon), Weapon)
    if strike.nth or strike.triggered:
        # Its use was taken when the fire began.
        weapon = evolve(weapon, uses=None)
    guard = next(
        (each for each in target.weapons if each.held and each.is_melee and not target.cannot_wield(each)), None
    )
    defends = weapon.is_melee and aim.attack.defence is not DefencePlan.NONE and not defence.why_not(state, strike)
    # An NPC's reaction is paid for first, then each NPC's planned reroll in turn.
    points = state.scene.darkness - 1 if defends and not target.player else state.scene.darkness
    left = points if me.player or me.pray is Pray.NEVER else points - 1
    return DancerScenario(
        attacker=_combatant(me, me.dice_for(*traits_for(weapon)) + aim.modifier, points),
        weapon=weapon,
        target=_combatant(target, target.dice_for(*BLOW), left),
        target_weapon=recast(guard or BARE_HANDS, Weapon),
        cover=target.cover,
        attack=evolve(
            aim.attack,
            # Only the throw has a range, and this one forbids nothing.
            range=Range.SHORT if strike.nth and weapon.explodes else aim.attack.range,
            braced=aim.attack.braced or me.in_cover or me.prone,
            nth_target=within_limit(autofire.earlier_targets(state, strike) + 1),
            defence=aim.attack.defence if defends else DefencePlan.NONE,
        ),
        rulings=state.rulings,
    )


def scenario_for_advice(state: FightState, strike: Strike) -> DancerScenario:
    """Return the scenario with what is left of both sides' points, once the weapon has been made ready."""
    me, target = strike.attacker, strike.target
    spent = actions.POINTS_A_ROUND - me.points
    if weapon := me.carried(strike.aim.weapon):
        spent += 0 if weapon.held else actions.FAST_POINTS
        spent += actions.RELOAD_POINTS if weapon.jammed or weapon.empty else 0
    attack = with_attack(scenario(state, strike), points_spent=max(0, spent))
    defences = target.points // actions.FAST_POINTS
    if not target.player:
        defences = min(defences, state.scene.darkness)
    is_short = attack.is_melee and 0 < defences < actions.POINTS_A_ROUND
    return with_attack(attack, defences=defences) if is_short else attack


def _combatant(fighter: Fighter, modifier: int, darkness_points: int) -> Combatant:
    return recast(
        fighter,
        Combatant,
        hp=fighter.hit_points,
        mp=fighter.mind_points,
        modifier=within_limit(modifier),
        size=fighter.exposed_size,
        unaware=fighter.unaware or fighter.is_unconscious,
        pray=darkness.affordable_prayer(fighter, darkness_points),
    )


def roll(state: FightState, strike: Strike) -> AttackRoll | Throw:
    """Return the strike's roll before any dice: the throw of an explosive, or else an attack roll."""
    attack = scenario(state, strike)
    return Throw.of(attack) if attack.weapon.explodes and not strike.nth else start(attack)


def apply(state: FightState, strike: Strike, result: AttackRoll | Throw) -> None:
    """Carry out a finished roll: its costs, wounds, manoeuvres and injuries."""
    if isinstance(result, AttackRoll):
        _land(state, strike, result)
        return
    state.say(result.verdict)
    if not strike.target.hidden:
        state.announce(result.verdict)
    _pay(state, strike, result.scenario)
    if result.prayed(Who.ATTACKER):
        darkness.pay_for_prayer(state, strike.attacker)


def foresee(state: FightState, strike: Strike) -> None:
    """Pay for the attack and for any defence against it, without rolling."""
    _pay(state, strike, scenario(state, strike))


def _pay(state: FightState, strike: Strike, attack: DancerScenario) -> None:
    """Take what the attack and its defence cost, and remember the range between the two."""
    me, action, is_melee = strike.attacker, attack.attack.action, attack.is_melee
    if strike.triggered and action is Action.SUPPRESSING:
        return
    if not (strike.nth and attack.weapon.explodes):
        keep_range(state, me, strike.target, Range.CLOSE if is_melee else attack.attack.range)
    if strike.nth:
        return
    actions.spend(state, me, cost_of(state, strike))
    explosives.use_up(state, me, strike.aim.weapon)
    if strike.triggered:
        state.put_suppression(me.id, None)
    if action is Action.AUTOFIRE:
        autofire.use_ammunition(state, me, strike.aim.weapon)
    if not is_melee:
        cover.pop_out(state, me, action)
    elif attack.is_defended:
        actions.spend(state, strike.target, actions.FAST_POINTS)
        if not strike.target.player:
            darkness.spend(state, f"{strike.target.name}'s defence")


def _land(state: FightState, strike: Strike, result: AttackRoll) -> None:
    me, target, outcome, attack = strike.attacker, strike.target, result.outcome, result.scenario
    if not outcome.hurt:
        verdict = "A hit, but no damage" if outcome.hit else "No harm" if result.attack.pool.is_blast else "A miss"
        state.say(verdict)
        if not (target.hidden or result.attack.pool.is_blast):
            state.announce(verdict)
    else:
        health.hurt(state, target, outcome.damage, outcome.stress)
    health.hurt(state, me, outcome.damage_back, outcome.stress_back)
    _pay(state, strike, attack)
    if attack.is_melee:
        if attack.is_defended:
            strain(state, target)
        strain(state, me)
        overwatch.end(state, target)
    for fighter in (me, target):
        if fighter.unaware:
            state.change(fighter, unaware=False)
    if result.praying:
        # A player's prayer comes first, as its Darkness Point may pay for an NPC's.
        praying = [me if who is Who.ATTACKER else target for who in result.praying]
        for fighter in sorted(praying, key=lambda each: not each.player):
            darkness.pay_for_prayer(state, fighter)
    if result.only_harms:
        return
    fighters = {Who.ATTACKER: me, Who.TARGET: target}
    for who, fighter in fighters.items():
        spends.manoeuvre(state, fighter, fighters[who.other], result.bought(who))
        if wound := result.inflicted(who.other):
            injure(state, fighter, wound)
            if not fighter.hidden:
                state.announce(f"Critical injury: {wound.injury.name}")
