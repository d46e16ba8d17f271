"""The attack that comes next, while it is being lined up."""

from collections.abc import Sequence

import attrs

from pyrules.advice.ranking import best_move
from pyrules.contracts.adviser import AdvisedMove
from pyrules.contracts.fight import Aim, BaseRules, BaseState, BaseStrike, Fighter
from pyrules.contracts.ruleset import Scenario
from pyrules.fight import strikes
from web.app.session import Session
from web.ui.nested import NestedDraft

PLAN = "plan"
WEAPON = "weapon-in-use"


class Plan:
    """An aim as it is edited: that of a triggered shot, or else the acting fighter's, which starts as their last."""

    def __init__(self, rules: BaseRules, state: BaseState, attacker: Fighter, owed: BaseStrike | None) -> None:
        self._rules, self._seen = rules, state.fighters
        self._attacker, self.is_triggered = attacker.id, owed is not None
        self._basis = state.scene.round, attacker.id, attacker.aim, owed and owed.aim
        self.take(owed.aim if owed else strikes.remembered_aim(rules, state, attacker))

    def follow(self, state: BaseState, attacker: Fighter, owed: BaseStrike | None) -> bool:
        """Catch up with the fight, and say whether the plan still holds. It does not if its target has just fallen."""
        self._follow_weapon(self._seen.get(attacker.id, attacker), attacker)
        before, self._seen = self._seen.get(self.aim.target), state.fighters
        target = state.fighters.get(self.aim.target)
        if target is None or (before and self._rules.is_out(target) and not self._rules.is_out(before)):
            return False
        return self._basis == (state.scene.round, attacker.id, attacker.aim, owed and owed.aim)

    def _follow_weapon(self, before: Fighter, now: Fighter) -> None:
        """The weapon that was picked stays picked when another leaves the list."""
        if (place := self.aim.weapon) is not None and len(now.weapons) < len(before.weapons) and before.weapons[place:]:
            picked = before.weapons[place]
            self.take(self.aim.armed_with(now.weapons.index(picked) if picked in now.weapons else None))

    def take(self, aim: Aim) -> None:
        self.aim, self.draft = aim, NestedDraft.holding(PLAN, aim)

    def edit(self, session: Session, name: str, value: object) -> None:
        if name == WEAPON:
            self.take(self.aim.armed_with(int(str(value)) if value else None))
        else:
            session.edit_draft(self.draft, name, value)
            self.aim = self.draft.inner or self.aim

    def turn_on(self, state: BaseState, target: Fighter) -> None:
        if target.id != self.aim.target:
            aim = attrs.evolve(self.aim, also=None, target_switched=())
            self.take(self._rules.aim_at(state, state.fighters[self._attacker], aim, target))

    def reach(self, fighters: Sequence[int]) -> None:
        """Pick whom the attack reaches besides its target."""
        self.take(attrs.evolve(self.aim, also=tuple(each for each in fighters if each != self.aim.target)))

    def cover(self, state: BaseState, group: Sequence[int]) -> None:
        """Aim at everyone in a group."""
        if others := [each for each in group if each != self._attacker]:
            self.turn_on(state, state.fighters[self.aim.target if self.aim.target in others else others[0]])
            self.reach(group)

    def switch_talent(self, side: str, place: int) -> None:
        def switched(places: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(sorted({*places} ^ {place}))

        if side == "attacker":
            self.take(attrs.evolve(self.aim, switched=switched(self.aim.switched)))
        else:
            self.take(attrs.evolve(self.aim, target_switched=switched(self.aim.target_switched)))

    def strike(self, state: BaseState) -> BaseStrike | None:
        strike = strikes.planned_strike(state, state.fighters[self._attacker], self.aim)
        return strike and strike._replace(triggered=self.is_triggered)


def scenario_of(rules: BaseRules, state: BaseState, strike: BaseStrike) -> Scenario:
    """The attack as the calculator would hold it, with both fighters' first choices."""
    return rules.scenario(state, strikes.answered(rules, state, strike))


def best(rules: BaseRules, state: BaseState, strike: BaseStrike) -> AdvisedMove[Scenario] | None:
    """The move that Advice ranks first. Against a secret choice there is none, as Advice takes that as known."""
    met = strikes.answered(rules, state, strike)
    return None if len(rules.secrets(state, met)) > 1 else best_move(rules.scenario_for_advice(state, met))


def aim_for(rules: BaseRules, state: BaseState, strike: BaseStrike, move: AdvisedMove[Scenario]) -> Aim | None:
    """The aim for the first of a move's attacks that the turn has room for."""
    for attack in move.attacks:
        aim = rules.aim_for(state, strike, attack)
        hindrance = rules.hindrance(state, strike._replace(aim=aim))
        if not (hindrance and hindrance.ends_turn):
            return aim
    return None
