"""Which of the attack's options the rules forbid, found by asking them."""

from collections.abc import Iterable

from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import Choice
from pyrules.core.records import evolve
from pyrules.rulesets import ruleset
from web.games import game_views
from web.ui.draft import Draft, slots_of


def forbidden_options(scenario: Scenario, keys: Iterable[str]) -> dict[str, str]:
    """Return why each value of these options is forbidden, by a key such as "attack.action=aimed"."""
    check, reasons = ruleset(scenario.ruleset).check, {}
    for key in keys:
        choice = slots_of(type(scenario.attack))[key].kind
        for value in choice.options if isinstance(choice, Choice) else ():
            try:
                check(evolve(scenario, attack=evolve(scenario.attack, **{key: value})))
            except ImpossibleError as error:
                if error.key == f"attack.{key}":
                    reasons[f"{error.key}={value}"] = error.reason
    return reasons


def fit_to_weapon(draft: Draft[Scenario]) -> list[str]:
    """Put back to its default each tactic that makes the attack impossible. Gives the reasons."""
    reasons: list[str] = []
    while draft.record:
        try:
            ruleset(draft.record.ruleset).check(draft.record)
        except ImpossibleError as error:
            tactics = game_views(draft.record.ruleset).attack().layout(draft.record).tactics
            if error.key in tactics and draft.value(error.key) != draft.slots[error.key].default:
                draft.set(error.key, draft.slots[error.key].default)
                reasons.append(error.reason)
                continue
        break
    return reasons
