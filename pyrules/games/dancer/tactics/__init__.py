"""How Dancer's fighters behave in a simulated fight."""

from collections.abc import Hashable, Sequence
from functools import cached_property, partial
from typing import ClassVar

from pyrules.common.tactics import Cache, remedy
from pyrules.common.worth import Harm
from pyrules.contracts import fight
from pyrules.contracts.fight import Move
from pyrules.contracts.rolling import Rolling
from pyrules.contracts.tactics import Intent, Planned, Stakes, Tactics
from pyrules.core.records import evolve, values_except
from pyrules.games.dancer.advice.turns import Loss
from pyrules.games.dancer.fight import attacks, moves
from pyrules.games.dancer.fight.state import Aim, Fighter, FightState, Strike
from pyrules.games.dancer.model.gear import Range
from pyrules.games.dancer.model.scenario import AttackOptions, DefencePlan, Pray, with_attack
from pyrules.games.dancer.roll import AttackRoll, start
from pyrules.games.dancer.rules import defence
from pyrules.games.dancer.rules.actions import FAST_POINTS, POINTS_A_ROUND
from pyrules.games.dancer.tactics.options import Health, exchange, health_of, profile
from pyrules.games.dancer.tactics.plans import CROWD, Plan, Planner
from pyrules.games.dancer.tactics.rolls import RollTree

# No attack can cost the GM more.
_DARKNESS_THAT_COUNTS = 3
_BANDS = list(Range)
_DEFENCES = (DefencePlan.NONE, DefencePlan.PARRY, DefencePlan.COUNTER)
_attack_values = values_except(AttackOptions)

# The harm to a blow's target and to its attacker, with each defence.
_Exchanges = dict[DefencePlan, tuple[Harm[Loss, Health], Harm[Loss, Health]]]


class DancerTactics(Tactics[FightState, Fighter, Aim, Plan]):
    habits = (
        "Closing in takes one move from short range, and a whole turn for each band beyond.",
        "Autofire is at one target. Successes beyond those that break the target buy a critical injury.",
    )
    resources = (
        "Players pray on a miss, or always if their sheets say so. NPCs reroll as their sheets say.",
        "They defend in melee when that is worth more than the action point. NPCs need Darkness Points.",
        f"A grenade is weighed like any other weapon. It catches up to {CROWD} foes, and is never thrown into a melee.",
    )
    left_out = "surrender, retreat, suppression, overwatch, taking cover, manoeuvres and first aid"
    fates: ClassVar = {"injured": "Critical injury", "dying": "Dying"}
    resourcefulness = "They pray, defend and throw grenades"
    distances = tuple(Range)
    usual_distance = Range.SHORT

    @cached_property
    def _planner(self) -> Planner:
        return Planner(Range(self.distance), throws=self.resourceful)

    @cached_property
    def _exchanges(self) -> Cache[_Exchanges]:
        return Cache()

    @cached_property
    def _rolls(self) -> Cache[RollTree]:
        return Cache() if self.reuses_rolls else Cache(size=0)

    def ready(self, fighter: Fighter) -> Fighter:
        if not self.resourceful:
            return evolve(fighter, pray=Pray.NEVER)
        return evolve(fighter, pray=Pray.ON_MISS) if fighter.player and fighter.pray is Pray.NEVER else fighter

    def can_act(self, fighter: Fighter) -> bool:
        return fighter.points > 0

    def harm(self, roll: Rolling) -> tuple[int, int]:
        if not isinstance(roll, AttackRoll):
            return 0, 0
        outcome = roll.outcome
        return outcome.damage + outcome.stress, outcome.damage_back + outcome.stress_back

    def fates_suffered(self, before: Fighter, after: Fighter) -> list[str]:
        is_dying = after.dead or after.dies_in is not None
        happened = {"injured": len(after.injuries) > len(before.injuries), "dying": is_dying}
        return [fate for fate, is_so in happened.items() if is_so]

    def intents(
        self, state: FightState, me: Fighter, foes: Sequence[Fighter], stakes: Stakes
    ) -> list[Intent[Fighter, Plan]]:
        return self._planner.intents(state, me, foes, stakes)

    def step(
        self, state: FightState, me: Fighter, target: Fighter, plan: Plan, stakes: Stakes
    ) -> Planned[FightState, Fighter, Aim] | Move | None:
        if me.grappled:
            return remedy(attacks.hindrance(state, Strike(me, target, me.aim)))
        if plan.range is not plan.start:
            if plan.start is not Range.SHORT and me.points < POINTS_A_ROUND:
                return None
            return Move("Close in", partial(self._close_in, state, me, target, plan.start), key="close-in")
        if not plan.is_ready:
            return remedy(attacks.unready(state, me, plan.weapon))
        if plan.action is None or (
            me.points == FAST_POINTS and self._keeps_last_point(state, me, target, plan, stakes)
        ):
            return None
        aim, weapon = plan.aim(me, target), me.wielding(plan.weapon)
        if weapon.explodes:
            caught = tuple(each.id for each in self._planner.caught(state, target))
            return Planned(fight.Strike(me, target, evolve(aim, also=caught)), spreads=True)
        roll = partial(self._roll_blow, stakes) if weapon.is_melee else self._roll
        return Planned(fight.Strike(me, target, aim), roll)

    def _range(self, me: Fighter, target: Fighter) -> Range:
        return attacks.known_range(me, target) or self._planner.apart

    def _close_in(self, state: FightState, me: Fighter, target: Fighter, distance: Range) -> None:
        """Come one band nearer: to the target alone from short range, and to every foe from further off."""
        nearer = _BANDS[_BANDS.index(distance) - 1]
        for _ in range(1 if nearer is Range.CLOSE else POINTS_A_ROUND):
            moves.walk(state, state.now(me)).do()
        foes = (each for each in state.others(me) if each.side is not me.side)
        for foe in [target] if nearer is Range.CLOSE else foes:
            if self._range(me, foe).bands_past(nearer) > 0:
                attacks.keep_range(state, me, foe, nearer)
        state.say(f"{me.name} is at {nearer} range of {target.name}")

    def _keeps_last_point(self, state: FightState, me: Fighter, foe: Fighter, plan: Plan, stakes: Stakes) -> bool:
        """Return whether their last point is worth more in defence against that foe's coming blow than in the plan."""
        if plan.range is not Range.CLOSE or foe.ended == state.scene.round:
            return False
        theirs = self._planner.in_melee(state, foe, me, foe.points)
        if theirs.action is None:
            return False
        blow = fight.Strike(foe, me, theirs.aim(foe, me))
        if not self._may_defend(state, blow):
            return False
        losses = self._losses(state, blow, stakes)
        return losses[DefencePlan.NONE] - min(losses.values()) > stakes[foe.id] * plan.now

    def _may_defend(self, state: FightState, strike: Strike) -> bool:
        if not (self.resourceful and strike.target.points):
            return False
        return strike.attacker.wielding(strike.aim.weapon).is_melee and not defence.why_not(state, strike)

    def _losses(self, state: FightState, blow: Strike, stakes: Stakes) -> dict[DefencePlan, float]:
        """Return what the blow would cost its target with each defence, less what it would cost the attacker."""
        me, foe = blow.target, blow.attacker
        situation = _situation(state, blow, is_defended=True)
        exchanges = self._exchanges.get(situation) or self._exchanges.keep(situation, _exchanges(state, blow))
        own, theirs = health_of(me), health_of(foe)
        return {
            reply: stakes[me.id] * taken.share_of(own) - stakes[foe.id] * dealt.share_of(theirs)
            for reply, (taken, dealt) in exchanges.items()
        }

    def _best_defence(self, state: FightState, blow: Strike, stakes: Stakes) -> DefencePlan:
        me, foe, losses = blow.target, blow.attacker, self._losses(state, blow, stakes)
        best, price = min(losses, key=losses.__getitem__), 0.0
        if me.ended < state.scene.round:
            kept = self._planner.in_melee(state, me, foe, me.points)
            spent = self._planner.in_melee(state, me, foe, me.points - FAST_POINTS)
            price = stakes[foe.id] * (kept.worth - spent.worth)
        return best if losses[best] + price < losses[DefencePlan.NONE] else DefencePlan.NONE

    def _roll_blow(self, stakes: Stakes, state: FightState, blow: Strike) -> tuple[Strike, Rolling]:
        reply = self._best_defence(state, blow, stakes) if self._may_defend(state, blow) else DefencePlan.NONE
        if reply is DefencePlan.NONE:
            return self._roll(state, blow)
        return self._roll(state, _defended(blow, reply), is_defended=True)

    def _roll(self, state: FightState, strike: Strike, *, is_defended: bool = False) -> tuple[Strike, Rolling]:
        situation, target = _situation(state, strike, is_defended=is_defended), strike.target
        tree = self._rolls.get(situation) or self._rolls.keep(situation, _roll_tree(state, strike))
        end = tree.rolled(state.random)
        spare = end.with_injury
        return strike, spare if spare and target.is_broken_by(spare.outcome.damage, spare.outcome.stress) else end.roll


def _situation(state: FightState, strike: Strike, *, is_defended: bool) -> Hashable:
    """Return all that a strike's dice depend on. Only a defence brings in the target's weapons."""
    me, foe, aim = strike.attacker, strike.target, strike.aim
    own, theirs = profile(me), profile(foe)
    darkness = min(state.scene.darkness, _DARKNESS_THAT_COUNTS) if own.buys_rerolls or theirs.buys_rerolls else 0
    return own.armed, theirs.armed if is_defended else theirs.body, aim.weapon, _attack_values(aim.attack), darkness


def _defended(strike: Strike, reply: DefencePlan) -> Strike:
    return fight.Strike(strike.attacker, strike.target, with_attack(strike.aim, defence=reply))


def _exchanges(state: FightState, blow: Strike) -> _Exchanges:
    return {reply: exchange(attacks.scenario(state, _defended(blow, reply))) for reply in _DEFENCES}


def _roll_tree(state: FightState, strike: Strike) -> RollTree:
    return RollTree(start(attacks.scenario(state, strike)))
