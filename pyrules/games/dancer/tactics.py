"""How Dancer's fighters behave in a simulated fight."""

from collections.abc import Mapping
from functools import cached_property, lru_cache, partial
from operator import attrgetter
from typing import ClassVar, NamedTuple

import attrs

from pyrules.common.moves import best_first
from pyrules.common.tactics import CHANGING_WEAPONS, Lottery, best_weapon, likeness, remedy
from pyrules.contracts import fight
from pyrules.contracts.fight import Move
from pyrules.contracts.measures import DAMAGE
from pyrules.contracts.rolling import Rolling, Who
from pyrules.contracts.tactics import Planned, Tactics
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import evolve
from pyrules.games.dancer.advice.figures import GOALS, STRESS, Toll, assess, tolls
from pyrules.games.dancer.advice.turns import moves as turns
from pyrules.games.dancer.advice.turns import turn
from pyrules.games.dancer.attack import throw_pool
from pyrules.games.dancer.fight import aims, attacks, moves
from pyrules.games.dancer.fight.state import Aim, Fighter, Strike, Table
from pyrules.games.dancer.model.gear import Range
from pyrules.games.dancer.model.scenario import (
    Action,
    AttackOptions,
    Combatant,
    DancerScenario,
    DefencePlan,
    Pray,
    SpendPlan,
    with_attack,
)
from pyrules.games.dancer.roll import AttackRoll, start
from pyrules.games.dancer.rules import defence
from pyrules.games.dancer.rules.actions import ATTACK_POINTS, FAST_POINTS, POINTS_A_ROUND
from pyrules.games.dancer.rules.spends import Spend

CROWD = 3
# What a defender would give to stay up, in points of damage.
STAYING_UP = 3
# No attack can cost the GM more.
_DARKNESS_THAT_COUNTS = 3

_BY_DAMAGE = next(goal for goal in GOALS if goal.key == "damage")
_BANDS = list(Range)
_blast = attrgetter("blast")
_IGNORED = ("hp", "mp", "gaps", "roll_offs", "raised", "raising", "points")
_like = likeness(Fighter, *_IGNORED)
# Only a defence brings in a target's weapons.
_like_target = likeness(Fighter, *_IGNORED, "weapons")


class _Luck:
    """A roll part of the way through, and each way that its next throw has gone."""

    def __init__(self, roll: AttackRoll) -> None:
        self.roll = roll
        self._next: dict[int, _Luck] = {}
        self._who = min(roll.waiting, default=None)
        self._sixes = Lottery(roll.hands[self._who].chances().items()) if self._who else None

    def followed(self, table: Table) -> "_Luck":
        """The end of one way through."""
        while self._who and self._sixes:
            sixes = self._sixes.draw(table.random)
            self = self._next.get(sixes) or self._next.setdefault(sixes, self._after(self._who, sixes))
        return self

    def _after(self, who: Who, sixes: int) -> "_Luck":
        roll = self.roll.enter(who, sixes)
        return _Luck(roll.with_hand(who, roll.hands[who].praying_as_planned()))

    @cached_property
    def with_injury(self) -> AttackRoll | None:
        """The roll with a critical injury bought, if one can be."""
        if not self.roll.outcome.crit_possible:
            return None
        try:
            return self.roll.buy(Who.ATTACKER, Spend.CRIT)
        except ImpossibleError:
            return None


@attrs.frozen(eq=False)
class _Plan:
    """The first attack of the best turn, and the harm of that whole turn. Without `luck` it is an explosive."""

    aim: Aim
    worth: float
    is_melee: bool
    is_hindered: bool
    luck: _Luck | None


class _Advice(NamedTuple):
    first: Action
    worth: float


class DancerTactics(Tactics[Table, Fighter, Aim]):
    habits = (
        "Each fighter makes the turn that Advice ranks first by damage. Autofire is at one target.",
        "Successes beyond those that break the target buy a critical injury.",
        CHANGING_WEAPONS,
        "A fighter who has nothing in range closes in: one move from short range, a whole turn for each band beyond.",
    )
    resources = (
        "They pray as their sheets say.",
        "They defend in melee when that does more than the action point would in attack. NPCs need Darkness Points.",
        f"A grenade is thrown at {CROWD} foes who are not in melee, if it would do more.",
    )
    left_out = "surrender, suppression, overwatch, taking cover, manoeuvres and first aid"
    fates: ClassVar = {"injured": "Critical injury", "dying": "Dying"}
    resourcefulness = "They pray, defend and throw grenades"
    distances = tuple(Range)
    usual_distance = Range.SHORT

    @cached_property
    def _apart(self) -> Range:
        return Range(self.distance)

    def ready(self, fighter: Fighter) -> Fighter:
        return fighter if self.resourceful else evolve(fighter, pray=Pray.NEVER)

    def can_act(self, fighter: Fighter) -> bool:
        return fighter.points > 0

    def endurance(self, fighter: Fighter) -> int:
        return fighter.hit_points

    def by_reach(self, table: Table, me: Fighter, foes: list[int]) -> list[int]:
        if not (me.gaps and me.wielding(me.aim.weapon).is_melee):
            return foes
        near = {gap.to for gap in me.gaps if gap.range is Range.CLOSE}
        return sorted(foes, key=near.__contains__, reverse=True)

    def harm(self, roll: Rolling) -> tuple[int, int]:
        if not isinstance(roll, AttackRoll):
            return 0, 0
        outcome = roll.outcome
        return outcome.damage + outcome.stress, outcome.damage_back + outcome.stress_back

    def befell(self, before: Fighter, after: Fighter) -> list[str]:
        is_dying = after.dead or after.dies_in is not None
        return ["injured"] * (len(after.injuries) > len(before.injuries)) + ["dying"] * is_dying

    def step(self, table: Table, me: Fighter, target: Fighter) -> Planned[Table, Fighter, Aim] | Move | None:
        distance = self._range(me, target)
        crowd = self._crowd(table, target, distance) if any(map(_blast, me.weapons)) else ()
        plan = self._plan(table, me, target, distance, len(crowd))
        if me.grappled:
            return remedy(attacks.hindrance(table, Strike(me, target, me.aim)))
        if distance is not Range.CLOSE and (plan.is_melee if plan else me.points == POINTS_A_ROUND):
            return Move("Close in", partial(self._close_in, table, me, target, distance), key="close-in")
        if plan is None:
            return None
        strike = fight.Strike(me, target, evolve(plan.aim, target=target.id, also=None if plan.luck else crowd))
        if plan.is_hindered:
            return remedy(attacks.hindrance(table, strike))
        return Planned(strike, partial(self._roll, plan)) if plan.luck else Planned(strike, spreads=True)

    def _range(self, me: Fighter, target: Fighter) -> Range:
        return aims.known_range(me, target) or self._apart

    def _crowd(self, table: Table, target: Fighter, distance: Range) -> tuple[int, ...]:
        """The target and those beside them whom a blast would catch. Nobody, if it would catch a friend."""

        def is_apart(fighter: Fighter) -> bool:
            near = (table.fighters.get(gap.to) for gap in fighter.gaps if gap.range is Range.CLOSE)
            return not (fighter.is_down or any(each and not each.is_down for each in near))

        if Range.CLOSE in (distance, self.distance) or not is_apart(target):
            return ()
        beside = (each for each in table.others(target) if each.side is target.side and is_apart(each))
        return (target.id, *(each.id for each, _ in zip(beside, range(CROWD - 1), strict=False)))

    def _close_in(self, table: Table, me: Fighter, target: Fighter, distance: Range) -> None:
        nearer = _BANDS[_BANDS.index(distance) - 1]
        for _ in range(1 if nearer is Range.CLOSE else me.points):
            moves.walk(table, table.now(me)).do()
        if nearer is Range.CLOSE or me.points == POINTS_A_ROUND:
            foes = (each for each in table.others(me) if each.side is not me.side)
            for foe in [target] if nearer is Range.CLOSE else foes:
                if self._range(me, foe).bands_past(nearer) > 0:
                    aims.keep_range(table, me, foe, nearer)
            table.say(f"{me.name} is at {nearer} range of {target.name}")

    def _plan(self, table: Table, me: Fighter, target: Fighter, distance: Range, caught: int) -> _Plan | None:
        darkness, spend = min(table.scene.darkness, _DARKNESS_THAT_COUNTS), me.aim.attack.spend
        situation = _like(me), me.points, _like_target(target), distance, caught, darkness, spend
        return self.remembered(situation, self._best, table, me, target, distance, caught)[0]

    def _best(self, table: Table, me: Fighter, target: Fighter, distance: Range, caught: int) -> tuple[_Plan | None]:
        grenades = [place for place, each in enumerate(me.weapons) if each.explodes and each.uses is not None]
        throws = self.resourceful and caught >= (CROWD if len(grenades) < len(me.weapons) else 1)

        def advised(place: int | None, points: int) -> tuple[Strike, _Advice]:
            weapon = me.wielding(place)
            attack = AttackOptions(range=Range.CLOSE if weapon.is_melee else distance, spend=_spend(me))
            strike = Strike(me, target, Aim(weapon=place, attack=attack))
            is_far = weapon.is_melee and distance.bands_past(Range.SHORT) > 0
            if weapon.uses == 0 or (place in grenades and not throws) or is_far or me.cannot_wield(weapon):
                return strike, _USELESS
            first, worth = _advised(_plain(attacks.scenario(table, strike)), points)
            return strike, _Advice(first, worth * (caught if weapon.explodes else 1))

        worths = {place: advised(place, POINTS_A_ROUND)[1].worth for place in range(len(me.weapons))}
        place = best_weapon(worths, [*grenades, *(place for place, each in enumerate(me.weapons) if each.held)])
        weapon = me.wielding(place)
        is_ready = (weapon.held or place is None) and not (weapon.empty or weapon.jammed)
        is_ready &= distance is Range.CLOSE or not weapon.is_melee
        # What readies it can be done with too few points to attack.
        strike, (first, worth) = advised(place, me.points if is_ready else POINTS_A_ROUND)
        if not worth:
            return (None,)
        strike = strike._replace(aim=(aim := with_attack(strike.aim, action=first)))
        luck = None if weapon.explodes else _Luck(start(attacks.scenario(table, strike)))
        return (_Plan(aim, worth, weapon.is_melee, attacks.hindrance(table, strike) is not None, luck),)

    def _roll(self, plan: _Plan, table: Table, strike: Strike) -> tuple[Strike, Rolling]:
        luck, target = plan.luck, strike.target
        if plan.is_melee and self.resourceful and target.points and not defence.why_not(table, strike):
            has_acted = target.ended == table.scene.round
            state = target.points, target.hit_points, target.mind_points, target.aim.attack.spend, has_acted
            situation = plan, _like(target), state
            reply, luck = self.remembered(situation, self._defence, plan, table, strike, has_acted)
            strike = strike._replace(aim=with_attack(strike.aim, defence=reply))
        assert luck
        end = luck.followed(table)
        spare = end.with_injury
        return strike, spare if spare and target.is_broken_by(spare.outcome.damage, spare.outcome.stress) else end.roll

    def _defence(self, plan: _Plan, table: Table, strike: Strike, has_acted: bool) -> tuple[DefencePlan, _Luck | None]:
        target, price = strike.target, 0.0
        if not has_acted and (own := self._plan(table, target, strike.attacker, Range.CLOSE, 0)):
            price = own.worth / target.points * FAST_POINTS

        def scenario(reply: DefencePlan) -> DancerScenario:
            return attacks.scenario(table, strike._replace(aim=with_attack(strike.aim, defence=reply)))

        def loss(reply: DefencePlan) -> float:
            taken, dealt = _tolls(_plain(scenario(reply)))
            down, damage, stress, _ = taken.figures(target)
            _, damage_back, stress_back, _ = dealt.figures(target)
            paid = 0 if reply is DefencePlan.NONE else price
            return float(damage + stress + STAYING_UP * down - damage_back - stress_back) + paid

        reply = min((DefencePlan.NONE, DefencePlan.PARRY, DefencePlan.COUNTER), key=loss)
        return reply, plan.luck if reply is DefencePlan.NONE else _Luck(start(scenario(reply)))


_USELESS = _Advice(Action.NORMAL, 0)


def _spend(me: Fighter) -> SpendPlan:
    """On damage, unless they last went for critical injuries."""
    return SpendPlan.CRIT if me.aim.attack.spend is SpendPlan.CRIT else SpendPlan.DAMAGE


def _plain(scenario: DancerScenario) -> DancerScenario:
    """Without names or wounds, so that what is worked out for it serves many."""

    def plain(fighter: Combatant) -> Combatant:
        return evolve(fighter, name="", hp=None, mp=None)

    weapon = scenario.weapon
    return evolve(
        scenario,
        attacker=plain(scenario.attacker),
        target=plain(scenario.target),
        weapon=evolve(weapon, uses=None) if weapon.uses else weapon,
    )


@lru_cache(maxsize=1024)
def _tolls(scenario: DancerScenario) -> tuple[Toll, Toll]:
    return tolls([scenario])


def _advised(scenario: DancerScenario, points: int) -> _Advice:
    """The best turn that the points allow."""
    return next((advice for cost, advice in _ranked(scenario).items() if cost <= points), _USELESS)


@lru_cache(maxsize=1024)
def _ranked(scenario: DancerScenario) -> Mapping[int, _Advice]:
    """The turn that Advice ranks first by damage at each cost, the best first. An explosive is thrown once."""
    try:
        whole = turns(scenario)
    except ImpossibleError:
        return {}
    singles = map(turn, {attack.attack.action: attack for each in whole for attack in each.attacks}.values())
    ranked: dict[int, _Advice] = {}
    options = map(assess, singles if scenario.weapon.explodes else (*whole, *singles))
    for move, figures in best_first(options, _BY_DAMAGE):
        first, worth = move.attacks[0], float(figures[DAMAGE] + figures[STRESS])
        if first.weapon.explodes:
            worth *= float(throw_pool(first).chance()) if first.attack.action is Action.NORMAL else 0
        if worth:
            cost = sum(ATTACK_POINTS[each.attack.action] for each in move.attacks)
            ranked.setdefault(cost, _Advice(first.attack.action, worth))
    return ranked
