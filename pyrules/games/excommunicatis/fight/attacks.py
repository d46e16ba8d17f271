"""An attack in a fight: what holds it up, who picks the stances, its scenario, and what its result does."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import product

from pyrules.common.characters import recast
from pyrules.contracts.fight import Hindrance, Move, Reply, Spread, Suppression, within_limit
from pyrules.contracts.rolling import BOTH, Who
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.equilibrium import stance_mixes
from pyrules.games.excommunicatis.fight import moves
from pyrules.games.excommunicatis.fight.state import Aim, Fighter, FightState, Strike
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
from pyrules.games.excommunicatis.roll import Exchange, Limits, start
from pyrules.games.excommunicatis.rules import accessories, firing_modes, invokes, melee, reloading, turns, zones
from pyrules.games.excommunicatis.rules.absorbing import absorb
from pyrules.games.excommunicatis.rules.melee import has_picked_stance
from pyrules.games.excommunicatis.rules.multiple_weapons import wielding
from pyrules.games.excommunicatis.rules.suppressing_fire import fire_on, mode_of, provoke

_HANDS = evolve(recast(BARE_HANDS, Carried), held=True)


def triggered_aim(state: FightState, fire: Suppression, target: Fighter) -> Aim:
    """Return the aim of a shot from suppressing fire."""
    return Aim(target=target.id, weapon=fire.weapon, mode=mode_of(fire), fire=Fire.SUPPRESS)


def weapon_of(strike: Strike) -> Carried:
    """Return the strike's weapon, or else bare hands."""
    return strike.attacker.carried(strike.aim.weapon) or _HANDS


def _place(strike: Strike) -> int:
    """Return the place of a weapon that is known not to be bare hands."""
    return strike.aim.weapon or 0


def hindrance(state: FightState, strike: Strike) -> Hindrance | None:
    """Return what stops the attack from being made now, or None."""
    me, target, weapon = strike.attacker, strike.target, weapon_of(strike)
    if me.out:
        return Hindrance(f"{me.name} is out of the fight.", ends_turn=True)
    if me.acted:
        return Hindrance(f"{me.name} has used this turn's action.", ends_turn=True)
    if weapon.uses == 0:
        draws = (each for each in moves.moves(state, me) if each.key.startswith("draw-"))
        return Hindrance(f"The {weapon.title} is used up.", tuple(draws))
    if weapon.is_firearm and weapon.empty:
        remedies = tuple(moves.reloads(state, me, _place(strike)))
        return Hindrance(f"The {weapon.title} needs reloading.", remedies)
    if weapon.is_melee and not zones.is_in_reach(state, strike):
        label, cost = f"Move to {state.scene.zone_name(target.zone)}", zones.cost(me, target.zone)
        closer = Move(label, partial(zones.move, state, me, target.zone), cost, key="close-in")
        return Hindrance(f"{target.name} is out of reach.", (closer,) if target.zone != me.zone else ())
    return None


def spread(state: FightState, strike: Strike) -> Spread | None:
    """Return whom else an attack on a zone catches, or None for any other attack.

    [Base] Everyone in the zone defends against the one roll, friends too. [Ruling] The attacker is spared.
    """
    if not weapon_of(strike).hits_a_zone or strike.triggered:
        return None
    zone, pair = strike.target.zone, (strike.attacker.id, strike.target.id)
    there = (each for each in state.fighters.values() if each.zone == zone and each.id not in pair)
    exposed = tuple(each.id for each in there if not (each.out or each.cover.complete))
    return Spread(f"Also caught in {state.scene.zone_name(zone)}", exposed)


def aim_for(state: FightState, strike: Strike, advised: Scenario) -> Aim:
    """Return the strike's aim with the options of an advised attack."""
    if not isinstance(advised, ExcommunicatisScenario):
        return strike.aim
    if advised.is_melee:
        return evolve(strike.aim, stance=advised.attacker.stance, grip=advised.attacker.grip)
    return evolve(strike.aim, mode=advised.attack.mode, fire=advised.attack.fire)


def scenario(state: FightState, strike: Strike) -> ExcommunicatisScenario:
    """Return the strike as a scenario, from both fighters as they are now."""
    me, target, aim, weapon = strike.attacker, strike.target, strike.aim, weapon_of(strike)
    now = state.scene.round
    guard = melee.guard(*(each for each in target.weapons if each.held))
    still_aligned = weapon.alignment is Alignment.COMBAT and me.aligned == now
    full_defence = turns.FULL_DEFENCE if target.defending else 0
    defender = _combatant(state, wielding(target, guard), full_defence, aim.target_stance)
    if isinstance(strike.lead, Exchange):
        return evolve(strike.lead.scenario, target=defender, cover=target.cover)
    attacker = _combatant(state, wielding(me, weapon), aim.modifier, aim.stance)
    return ExcommunicatisScenario(
        attacker=evolve(attacker, grip=aim.grip) if aim.grip else attacker,
        weapon=recast(weapon, Weapon),
        target=defender,
        target_weapon=recast(guard, Weapon),
        cover=target.cover,
        attack=AttackOptions(
            zones=0 if weapon.is_melee else zones.distance(strike),
            tn=aim.tn,
            mode=aim.mode,
            fire=aim.fire,
            sustained=firing_modes.is_sustained(state, me, target),
            quick_reload=me.quick_reloaded == now and reloading.reloads_quickly(weapon),
            accessory_bonus=weapon.accessory_bonus,
            alignment=Alignment.ALIGNED if still_aligned else weapon.alignment,
        ),
        rulings=state.rulings,
    )


def _combatant(state: FightState, fighter: Fighter, bonus: int, stance: Stance | None) -> Combatant:
    return recast(
        fighter,
        Combatant,
        modifier=within_limit(fighter.modifier + bonus),
        suppressed=fighter.suppressed or bool(fire_on(state, fighter)),
        stance=melee.stance_of(state, fighter, stance),
    )


def roll(state: FightState, strike: Strike) -> Exchange:
    """Return the strike's roll before any dice."""
    return start(scenario(state, strike), limits(state, strike))


def limits(state: FightState, strike: Strike) -> Limits:
    """Return what the fight has settled for this roll: the means to invoke, any fixed stances, and a shared roll."""
    me, target, lead = strike.attacker, strike.target, strike.lead if isinstance(strike.lead, Exchange) else None
    purses = {Who.TARGET: invokes.purse(state, target, me, strike.aim.payment)}
    if not lead:
        purses[Who.ATTACKER] = invokes.purse(state, me, target, strike.aim.payment)
    # An NPC's stance is shown with the dice, so nobody may answer it. Two players pick theirs in the roll.
    held = BOTH
    if me.player and target.player:
        held = frozenset(
            who for who, each in zip(Who, (me, target), strict=True) if melee.has_picked_stance(state, each)
        )
    return Limits(purses, held, strike.triggered or strike.nth > 0, lead)


def apply(state: FightState, strike: Strike, result: Exchange) -> None:
    """Carry out a finished roll: its invokes, stress, boosts and reload."""
    me, target, outcome = strike.attacker, strike.target, result.outcome
    if not (strike.triggered or strike.nth):
        _engage(state, strike, result.scenario)
    if not (outcome.damage or outcome.damage_back):
        verdict = "A hit, but no stress" if outcome.hit else "A tie" if outcome.tie else "A miss"
        state.say(verdict)
        if not target.hidden:
            state.announce(verdict)
    invokes.pay(state, me, result.hand(Who.ATTACKER).paid)
    invokes.pay(state, target, result.hand(Who.TARGET).paid)
    if outcome.damage:
        absorb(state, target, outcome.damage, result.absorption(Who.TARGET), me)
    if outcome.damage_back:
        absorb(state, me, outcome.damage_back, result.absorption(Who.ATTACKER), target)
    for fighter, boosted in ((me, outcome.boost), (target, outcome.boost_back)):
        if boosted:
            invokes.grant_boost(state, fighter)
    if strike.nth:
        return
    use_up(state, strike)
    if result.alignment:
        accessories.record_alignment(state, me, _place(strike), result.alignment)
    # Suppressing fire has had its action and its reload roll already.
    if not strike.triggered:
        _use_turn(state, strike, result)


def foresee(state: FightState, strike: Strike) -> None:
    """Use the attacker's action and draw any suppressing fire, without rolling."""
    if not (strike.triggered or strike.nth):
        turns.use_action(state, strike.attacker)
        provoke(state, strike.attacker)


def _engage(state: FightState, strike: Strike, made: ExcommunicatisScenario) -> None:
    """Do what comes before the dice: draw the weapon, step into reach, and take the stances."""
    me, target = strike.attacker, strike.target
    if not weapon_of(strike).held:
        moves.draw(state, me, _place(strike))
    if made.is_melee:
        if zones.distance(strike) and me.zone != target.zone:
            zones.move(state, me, me.zone + (1 if target.zone > me.zone else -1))
        melee.hold_stance(state, me, made.attacker.stance)
        melee.hold_stance(state, target, made.target.stance)
        if strike.aim.stance or strike.aim.target_stance:
            state.change(me, aim=evolve(state.now(me).aim, stance=None, target_stance=None))


def use_up(state: FightState, strike: Strike) -> None:
    """[Ruling] Each attack takes one of a weapon's uses. After the last, the next is made with another weapon."""
    me = state.now(strike.attacker)
    if (weapon := me.carried(strike.aim.weapon)) and weapon.uses:
        left = weapon.uses - 1
        state.put_weapon(me, _place(strike), evolve(weapon, uses=left, held=weapon.held and left > 0))
        state.say(f"{weapon.title}: {left or 'none'} left")
        if not left:
            usable = (place for place, each in enumerate(state.now(me).weapons) if each.uses != 0)
            state.change(me, aim=me.aim.armed_with(next(usable, None)))


def _use_turn(state: FightState, strike: Strike, result: Exchange) -> None:
    me, made = strike.attacker, result.scenario
    if made.weapon.is_firearm and made.mode is Mode.AUTO:
        state.change(me, autofired=state.scene.round, autofired_at=strike.target.id)
    if result.must_reload:
        reloading.run_dry(state, me, _place(strike))
    turns.use_action(state, me)
    provoke(state, me)


def replies(state: FightState, strike: Strike) -> Sequence[Reply[Aim]]:
    """Return a player's three stances against an NPC's blow, their last one first.

    Two players pick unseen, in the roll.
    """
    target = strike.target
    if strike.attacker.player or not (target.player and weapon_of(strike).is_melee) or has_picked_stance(state, target):
        return ()
    first = strike.aim.target_stance or target.stance
    stances = sorted(Stance, key=lambda stance: stance is not first)
    return [Reply(f"{stance.title()} stance", evolve(strike.aim, target_stance=stance)) for stance in stances]


def secrets(state: FightState, strike: Strike) -> Sequence[tuple[Aim, Fraction]]:
    """Return each pair of stances that the NPCs may secretly take, with its chance.

    [Ruling] Unless the GM names it, an NPC's stance is drawn from the mix that cannot be exploited.
    """
    aim, sides = strike.aim, ((strike.attacker, strike.aim.stance), (strike.target, strike.aim.target_stance))
    drawn = [not (fighter.player or named or has_picked_stance(state, fighter)) for fighter, named in sides]
    if not (any(drawn) and weapon_of(strike).is_melee):
        return ()
    try:
        mixes = stance_mixes(scenario(state, strike))
    except ImpossibleError:
        return ()  # A forbidden attack has no secret. Its odds and its roll say why it is forbidden.
    choices = (
        mix if is_drawn else ((named, Fraction(1)),)
        for mix, is_drawn, (_, named) in zip(mixes, drawn, sides, strict=True)
    )
    return [
        (evolve(aim, stance=own, target_stance=theirs), share * their_share)
        for (own, share), (theirs, their_share) in product(*choices)
    ]
