"""An attack's leading figures, as tiles and in words."""

from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError
from pyrules.core.odds import Odds, average, main_amount, percent
from pyrules.links import latest_odds, leading_chances
from pyrules.rulesets import ruleset
from web.ui import html as h
from web.ui.widgets import chance, tile


def in_words(game: str, odds: Odds) -> str:
    """Return the leading chances and the average in one line."""
    labels, amount = ruleset(game).labels, main_amount(odds)
    figures = [f"{labels[name]} {percent(odds.chances[name])}" for name in leading_chances(game, odds)]
    return ", ".join([*figures, f"average {labels[amount].lower()} {average(odds.mean(amount))}"])


def brief_answer(scenario: Scenario) -> h.Element:
    """Return an attack's tiles, or why the rules forbid it."""
    try:
        return tiles(scenario.ruleset, latest_odds(scenario))
    except ImpossibleError as error:
        return h.p[f"Not possible. {error.reason}"]


def tiles(game: str, odds: Odds) -> h.Element:
    """Return a tile for each leading chance, and one for the average."""
    labels, amount = ruleset(game).labels, main_amount(odds)
    return h.dl(".tiles")[
        [tile(labels[name], chance(name, odds.chances[name])) for name in leading_chances(game, odds)],
        tile(f"Avg {labels[amount].lower()}", average(odds.mean(amount))),
    ]
