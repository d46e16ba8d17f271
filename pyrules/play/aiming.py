"""The attack that comes next, while it is being lined up."""

from collections.abc import Sequence

import attrs

from pyrules.advice.ranking import best_move
from pyrules.contracts.adviser import AdvisedMove
from pyrules.contracts.fight import Aim, BaseRules, BaseState, BaseStrike, Fighter
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import JsonObject, read_record
from pyrules.fight import strikes


class AimEditor:
    """The `aim` of a triggered shot, or else the acting fighter's. It starts as their last, and anyone may set it."""

    def __init__(self, rules: BaseRules, state: BaseState, attacker: Fighter, owed: BaseStrike | None) -> None:
        self._rules, self._seen, self._attacker = rules, state.fighters, attacker.id
        self._basis = state.scene.round, attacker.id, attacker.aim, owed and owed.aim
        self._is_triggered = owed is not None
        self.first_aim = owed.aim if owed else strikes.remembered_aim(rules, state, attacker)
        self.aim = self.first_aim

    def follow(self, state: BaseState, attacker: Fighter, owed: BaseStrike | None) -> bool:
        """Catch up with the fight, and return whether the aim still holds: not if its target has just fallen."""
        self._follow_weapon(self._seen.get(attacker.id, attacker), attacker)
        before, self._seen = self._seen.get(self.aim.target), state.fighters
        target = state.fighters.get(self.aim.target)
        if target is None or (before and self._rules.is_out(target) and not self._rules.is_out(before)):
            return False
        return self._basis == (state.scene.round, attacker.id, attacker.aim, owed and owed.aim)

    def _follow_weapon(self, before: Fighter, now: Fighter) -> None:
        """Keep the weapon that was picked when another leaves the list."""
        if (place := self.aim.weapon) is not None and len(now.weapons) < len(before.weapons) and before.weapons[place:]:
            picked = before.weapons[place]
            self.aim = self.aim.armed_with(now.weapons.index(picked) if picked in now.weapons else None)

    def aim_at(self, state: BaseState, target: Fighter) -> None:
        """Turn the attack on that target."""
        if target.id != self.aim.target:
            aim = attrs.evolve(self.aim, also=None, target_switched=())
            self.aim = self._rules.aim_at(state, state.fighters[self._attacker], aim, target)

    def reach(self, fighters: Sequence[int]) -> None:
        """Pick whom the attack reaches besides its target."""
        self.aim = attrs.evolve(self.aim, also=tuple(each for each in fighters if each != self.aim.target))

    def aim_at_group(self, state: BaseState, group: Sequence[int]) -> None:
        """Aim at everyone in a group but the attacker."""
        if others := [each for each in group if each != self._attacker]:
            self.aim_at(state, state.fighters[self.aim.target if self.aim.target in others else others[0]])
            self.reach(group)

    def switch_talent(self, side: str, place: int) -> None:
        """Switch a talent of the "attacker" or the "target", on or off, for this attack alone."""
        if side == "attacker":
            self.aim = attrs.evolve(self.aim, switched=tuple(sorted({*self.aim.switched} ^ {place})))
        else:
            self.aim = attrs.evolve(self.aim, target_switched=tuple(sorted({*self.aim.target_switched} ^ {place})))

    def strike(self, state: BaseState) -> BaseStrike | None:
        """Return the attack as it is planned, or None if it has no target."""
        strike = strikes.planned_strike(state, state.fighters[self._attacker], self.aim)
        return strike and strike._replace(triggered=self._is_triggered)


def aim_editor_for(rules: BaseRules, state: BaseState, earlier: AimEditor | None = None) -> AimEditor | None:
    """Return the earlier editor if its aim still holds, or else a new one. None if nobody is acting."""
    owed = strikes.owed_strike(rules, state)
    attacker = owed.attacker if owed else state.fighters.get(state.scene.acting)
    if attacker is None:
        return None
    return earlier if earlier and earlier.follow(state, attacker, owed) else AimEditor(rules, state, attacker, owed)


def strike_of(rules: BaseRules, state: BaseState, aim: JsonObject) -> BaseStrike:
    """Return the attack that comes next, made with a saved aim. Raises PyrulesError if there is no such attack."""
    if aiming := aim_editor_for(rules, state):
        aiming.aim = read_record(type(aiming.aim), aim)
        if strike := aiming.strike(state):
            return strike
    raise ImpossibleError("There is nobody to attack.")


def best_turn(rules: BaseRules, state: BaseState, strike: BaseStrike) -> AdvisedMove[Scenario] | None:
    """Return the move that Advice ranks first. Against a secret choice there is none, as Advice takes it as known."""
    met = strikes.answered(rules, state, strike)
    return None if len(rules.secrets(state, met)) > 1 else best_move(rules.scenario_for_advice(state, met))


def aim_for(rules: BaseRules, state: BaseState, strike: BaseStrike, move: AdvisedMove[Scenario]) -> Aim | None:
    """Return the aim for the first of a move's attacks that the turn has room for, or None."""
    for attack in move.attacks:
        aim = rules.aim_for(state, strike, attack)
        hindrance = rules.hindrance(state, strike._replace(aim=aim))
        if not (hindrance and hindrance.ends_turn):
            return aim
    return None
