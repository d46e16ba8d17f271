"""One fight played to its end by the game's tactics, through the same actions as the Fight screen's."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from operator import itemgetter
from random import Random
from typing import NamedTuple, Protocol

from pyrules.common import worth
from pyrules.contracts.characters import Side
from pyrules.contracts.fight import Aim, BaseRules, BaseState, BaseStrike, Fighter, Move, Scene
from pyrules.contracts.rolling import Rolling
from pyrules.contracts.tactics import BaseTactics, Intent, Planned
from pyrules.core.work import Work
from pyrules.fight import attacks, moves, strikes, turns

MAX_ROUNDS = 30
# More than any turn can hold, in case a step should lead nowhere.
_MAX_STEPS = 8

Action = Callable[[BaseState], None]
_WORTH = itemgetter(0)


class Playable(Protocol):
    """A fight's state, or a running fight."""

    @property
    def scene(self) -> Scene: ...

    @property
    def fighters(self) -> Mapping[int, Fighter]: ...


class Ending(NamedTuple):
    """How a fight went. `down` is whoever went down at any time, and `harm` what each dealt."""

    winner: Side | None
    rounds: int
    down: Collection[int]
    harm: Mapping[int, int]
    fighters: Mapping[int, Fighter]


def side_of(fighter: Fighter) -> Side:
    return Side.PARTY if fighter.is_in_party else fighter.side


class SimulatedFight:
    """`act` carries out an action on the `fight`. The `spreading` sides share out their attacks.

    Fights that start alike may share one dictionary of `stakes`, which the first of them fills.
    """

    def __init__(
        self,
        rules: BaseRules,
        tactics: BaseTactics,
        spreading: Collection[Side],
        fight: Playable,
        act: Callable[[Action], object],
        stakes: dict[int, float] | None = None,
    ) -> None:
        self._rules, self._tactics, self._fight, self._act = rules, tactics, fight, act
        self._sides = {number: side_of(each) for number, each in fight.fighters.items()}
        # Who stands on each side, in the order that settles ties among targets.
        self._standing: dict[Side, dict[int, None]] = {side: {} for side in Side}
        self._party, self._enemy = self._standing[Side.PARTY], self._standing[Side.ENEMY]
        # For each fighter, those who stand on their side.
        self._friends = {number: self._standing[side] for number, side in self._sides.items()}
        self._stakes = {} if stakes is None else stakes
        self._spreading = spreading
        # Whom each fighter has gone for in this round.
        self._targets: dict[int, int] = {}
        self._down: set[int] = set()
        self._harm = dict.fromkeys(fight.fighters, 0)
        # Whose turn it is, and whom their latest step may have changed.
        self._due = 0
        self._touched: list[int] = []

    def play(self, random: Random) -> Work[Ending]:
        """Play on from wherever the fight stands, with a pause after each turn."""
        fight, rounds = self._fight, 0
        # Ties go by lot, among targets and in a new fight's order. By the list, they would favour whoever is first.
        drawn = sorted(fight.fighters, key=lambda _: random.random())
        lots = {number: -number if fight.scene.round else random.random() for number in drawn}
        self._act(self._take_over)
        self._look_at(drawn)
        if self._is_on and not self._stakes:
            yield from self._weigh_fighters()
        while self._is_on and rounds < MAX_ROUNDS:
            if rounds or not self._waiting():
                self._act(self._start_round)
                self._look_at(fight.fighters)
            rounds += 1
            self._targets.clear()
            for number in self._in_order(lots):
                if self._is_on and number in self._friends[number]:
                    self._take_turn(number)
                    yield rounds / MAX_ROUNDS
        winner = None if self._is_on else next((side for side in _FOES if self._standing[side]), None)
        return Ending(winner, rounds, self._down, self._harm, fight.fighters)

    @property
    def _is_on(self) -> bool:
        return bool(self._party and self._enemy)

    def _waiting(self) -> list[Fighter]:
        now, friends = self._fight.scene.round, self._friends
        return [each for number, each in self._fight.fighters.items() if number in friends[number] and each.ended < now]

    def _look_at(self, numbers: Collection[int]) -> None:
        has_fallen, fighters, is_out = False, self._fight.fighters, self._rules.is_out
        for number in numbers:
            standing = self._friends[number]
            if not is_out(fighters[number]):
                standing[number] = None
                continue
            self._down.add(number)
            if number in standing:
                has_fallen = True
                del standing[number]
        # Of all that tactics do, only this leaves anything to tidy up.
        if has_fallen:
            self._act(partial(turns.settle, self._rules))

    def _weigh_fighters(self) -> Iterator[float]:
        """Set each fighter's stake, by what their turn is worth against all their foes alike. It pauses after each."""
        state = self._working_copy()
        # Bystanders, and any who are down but may get up, keep this even stake.
        stakes = dict.fromkeys(state.fighters, 1 / len(state.fighters))
        for side, other in _FOES.items():
            foes = [state.fighters[number] for number in sorted(self._standing[other])]
            alike = {number: float(number in self._standing[other]) for number in state.fighters}
            threats = {}
            for number in sorted(self._standing[side]):
                intents = self._tactics.intents(state, state.fighters[number], foes, alike)
                threats[number] = sum(map(_WORTH, intents))
                yield 0
            stakes |= worth.stakes(threats)
        self._stakes.update(stakes)

    def _in_order(self, lots: Mapping[int, float]) -> list[int]:
        state, precedence = self._working_copy(), self._rules.precedence
        acting = state.scene.acting
        ranks = {each.id: (each.id == acting, precedence(each, state), lots[each.id]) for each in self._waiting()}
        return sorted(ranks, key=ranks.__getitem__, reverse=True)

    def _working_copy(self) -> BaseState:
        seen: list[BaseState] = []
        self._act(seen.append)
        return seen[0]

    def _take_over(self, state: BaseState) -> None:
        state.say("The fight is played out")
        turns.settle(self._rules, state)

    def _start_round(self, state: BaseState) -> None:
        self._end_turn(state)
        turns.start_round(self._rules, state)

    def _end_turn(self, state: BaseState) -> None:
        if acting := state.fighters.get(state.scene.acting):
            turns.end_turn(state, acting)

    def _give_turn(self, state: BaseState) -> None:
        if state.scene.acting != self._due:
            self._end_turn(state)
        turns.give_turn(self._rules, state, state.fighters[self._due])

    def _take_turn(self, number: int) -> None:
        self._due = number
        self._act(self._give_turn)
        if (other := _FOES.get(self._sides[number])) is None:
            return
        own, foes, steps = self._friends[number], self._standing[other], 0
        while foes and number in own and steps < _MAX_STEPS and self._tactics.can_act(self._fight.fighters[number]):
            self._touched, steps = [], steps + 1
            self._act(self._step)
            if not self._touched:
                return
            self._look_at(self._touched)

    def _least_attacked(self, me: Fighter, intents: list[Intent[Fighter, object]]) -> list[Intent[Fighter, object]]:
        """Return the useful plans against the foes who have the fewest attackers, or all if none is useful."""
        if not (useful := list(filter(_WORTH, intents))):
            return intents
        attackers = Counter(target for attacker, target in self._targets.items() if attacker != me.id)
        fewest = min(attackers[foe.id] for _, foe, _ in useful)
        return [(gain, foe, plan) for gain, foe, plan in useful if attackers[foe.id] == fewest]

    def _step(self, state: BaseState) -> None:
        """Carry out the next step of the plan that is worth most to the fighter whose turn it is."""
        number, fighters = self._due, state.fighters
        me, side = fighters[number], self._sides[number]
        foes = [fighters[each] for each in self._standing[_FOES[side]]]
        intents = self._tactics.intents(state, me, foes, self._stakes)
        gain, target, plan = max(self._least_attacked(me, intents) if side in self._spreading else intents, key=_WORTH)
        if not gain or (step := self._tactics.step(state, me, target, plan, self._stakes)) is None:
            return
        self._targets[number] = target.id
        self._touched.append(number)
        if isinstance(step, Move):
            moves.make(state, step, moves.Answers())
            # A struggle can hurt whoever holds them.
            self._touched += state.fighters if step.roll else ()
        else:
            self._attack(state, step)

    def _attack(self, state: BaseState, attack: Planned[BaseState, Fighter, Aim]) -> None:
        rules, (strike, roller, spreads) = self._rules, attack
        if roller and not spreads:
            strike, roll = roller(state, strike)
            strikes.play(rules, state, strike, roll)
            self._count(strike, roll)
        else:
            rolled = partial(_rolled_by, roller) if roller else attacks.automatic
            for result in attacks.play(rules, state, attacks.of(rules, state, strike), rolled):
                self._count(result.strike, result.roll)

    def _count(self, strike: BaseStrike, roll: Rolling | None) -> None:
        dealt, back = self._tactics.harm(roll) if roll else (0, 0)
        if dealt:
            self._harm[strike.attacker.id] += dealt
        if back:
            self._harm[strike.target.id] += back
        self._touched.append(strike.target.id)


def _rolled_by(
    roll: Callable[[BaseState, BaseStrike], tuple[BaseStrike, Rolling]],
    _: BaseRules,
    state: BaseState,
    strike: BaseStrike,
) -> tuple[BaseStrike, Rolling]:
    return roll(state, strike)


_FOES = {Side.PARTY: Side.ENEMY, Side.ENEMY: Side.PARTY}
