"""How Excommunicatis's fighters behave in a simulated fight."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import ClassVar, NamedTuple

from pyrules.common.tactics import Cache, Lottery, remedy
from pyrules.contracts import fight
from pyrules.contracts.fight import Move
from pyrules.contracts.rolling import Rolling
from pyrules.contracts.tactics import Intent, Planned, Stakes, Tactics
from pyrules.core.fields import LIMIT
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.equilibrium import stance_mixes
from pyrules.games.excommunicatis.fight import attacks
from pyrules.games.excommunicatis.fight.state import Aim, Fighter, FightState, Strike
from pyrules.games.excommunicatis.model.gear import Stance
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario, with_attacker, with_target
from pyrules.games.excommunicatis.roll import Exchange, start
from pyrules.games.excommunicatis.rules import melee, zones
from pyrules.games.excommunicatis.tactics.options import Option, profile
from pyrules.games.excommunicatis.tactics.plans import Plan, Planner, lately
from pyrules.games.excommunicatis.tactics.rolls import MOST_INVOKES, CachedExchange, cached, with_invokes


class _Prepared(NamedTuple):
    """An attack that is ready to roll, in any like situation."""

    aim: Aim
    scenario: ExcommunicatisScenario
    # Each side's mix of stances, in melee.
    mixes: tuple[Lottery[Stance], ...]
    # The roll before any dice, by the two stances.
    rolls: dict[tuple[Stance, ...], CachedExchange]


class ExcommunicatisTactics(Tactics[FightState, Fighter, Aim, Plan]):
    habits = (
        "Time lost to reloading counts against a gun, and they try a quick reload when they run dry.",
        "In melee, stances follow the equilibrium mix. They put a shield aside if the free hand is worth more.",
        "Stress is absorbed in the cheapest way.",
    )
    resources = (
        f"Boosts, free invokes and fate points, up to {MOST_INVOKES} on a roll, turn a miss into a hit that hurts, or "
        "keep a fighter from being taken out. NPCs draw on the GM's pool.",
        "A grenade is weighed like any other weapon. Harm to friends and bystanders counts double against it.",
    )
    left_out = "conceding, retreat, suppression, advantages, taking cover, full defence and running out of ammunition"
    resourcefulness = "They spend fate points and throw grenades"
    fates: ClassVar = {"consequence": "Consequence"}

    @cached_property
    def _planner(self) -> Planner:
        return Planner(throws=self.resourceful)

    @cached_property
    def _prepared(self) -> Cache[_Prepared]:
        return Cache() if self.reuses_rolls else Cache(size=0)

    def ready(self, fighter: Fighter) -> Fighter:
        """As in Advice, a grip that the rules forbid is given up."""
        has_hands_full = fighter.other_hand or sum(each.held for each in fighter.weapons) > 1
        return evolve(fighter, grip=None) if fighter.grip and has_hands_full else fighter

    def heads(self, fighter: Fighter) -> int:
        return fighter.mob

    def grown(self, fighter: Fighter, heads: int) -> Fighter:
        return evolve(fighter, mob=min(heads, LIMIT)) if fighter.mob > 1 else fighter

    def can_act(self, fighter: Fighter) -> bool:
        return not (fighter.acted or fighter.out)

    def harm(self, roll: Rolling) -> tuple[int, int]:
        outcome = roll.outcome if isinstance(roll, Exchange) else None
        return (outcome.damage, outcome.damage_back) if outcome else (0, 0)

    def fates_suffered(self, before: Fighter, after: Fighter) -> list[str]:
        return ["consequence"] if len(after.used_consequences) > len(before.used_consequences) else []

    def intents(
        self, state: FightState, me: Fighter, foes: Sequence[Fighter], stakes: Stakes
    ) -> list[Intent[Fighter, Plan]]:
        return self._planner.intents(state, me, foes, stakes)

    def step(
        self, state: FightState, me: Fighter, target: Fighter, plan: Plan, stakes: Stakes
    ) -> Planned[FightState, Fighter, Aim] | Move | None:
        if plan.advance:
            return Move("Close in", partial(zones.move, state, me, plan.zone(me, target)), key="close-in")
        if plan.frees_hand:
            return Move("Free a hand", partial(_free_hand, state, me), key="free-hand")
        if (option := plan.option) is None:
            return None
        away, made = abs(me.zone - target.zone), option.scenario
        way = plan.weapon, made.attack.mode, made.attack.fire, made.attacker.grip
        situation = profile(me).armed, profile(target).armed, away, lately(state, me, target), way
        if (prepared := self._prepared.get(situation)) is None:
            prepared = self._prepared.keep(situation, _prepare(state, me, target, plan.weapon, option))
        strike = fight.Strike(me, target, evolve(prepared.aim, target=target.id))
        if hindrance := attacks.hindrance(state, strike):
            return remedy(hindrance)
        return Planned(strike, partial(self._roll, prepared), made.weapon.hits_a_zone)

    def _roll(self, prepared: _Prepared, state: FightState, strike: Strike) -> tuple[Strike, Exchange]:
        pair = strike.attacker, strike.target
        stances: tuple[Stance, ...] = ()
        if prepared.mixes:
            drawn = zip(pair, prepared.mixes, strict=True)
            stances = tuple([melee.stance_of(state, each, mix.draw(state.random)) for each, mix in drawn])
        fresh = cached(attacks.roll(state, strike)) if strike.nth else prepared.rolls.get(stances)
        if fresh is None:
            scenario = prepared.scenario
            if stances:
                scenario = with_target(with_attacker(scenario, stance=stances[0]), stance=stances[1])
            fresh = prepared.rolls[stances] = cached(start(scenario))
        roll = evolve(fresh, fighters=pair, limits=attacks.limits(state, strike)).played(state.random)
        return strike, with_invokes(roll, strike) if self.resourceful else roll


def _prepare(state: FightState, me: Fighter, target: Fighter, weapon: int | None, option: Option) -> _Prepared:
    strike = Strike(me, target, Aim(weapon=weapon))
    aim = evolve(attacks.aim_for(state, strike, option.scenario), stance=None)
    scenario = attacks.scenario(state, strike._replace(aim=aim))
    mixes = stance_mixes(scenario) if scenario.is_melee else ()
    return _Prepared(aim, scenario, tuple(map(Lottery, mixes)), {})


def _free_hand(state: FightState, me: Fighter) -> None:
    state.change(me, other_hand=None)
    state.say(f"{me.name} frees their other hand")
