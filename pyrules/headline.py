"""The short summary of an attack's odds that a link carries, so that the page can show it before Python starts."""

from functools import lru_cache

from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError
from pyrules.core.odds import Odds, average, chances_to_show, main_amount, percent
from pyrules.core.text import shorten
from pyrules.rulesets import TITLES, ruleset
from pyrules.scenario import odds

#: The page wants the same odds twice on every tap: for the screen, and for the link in its address.
latest_odds = lru_cache(maxsize=1)(odds)


def leading_chances(game: str, result: Odds) -> list[str]:
    """Return the keys of the chances to show first. If a hit may do no harm, `hurt` leads and displaces one."""
    hit, *others = ruleset(game).headline
    return ["hurt", hit, *others[1:]] if "hurt" in chances_to_show(result) else [hit, *others]


def headline(scenario: Scenario) -> str:
    """Return the summary as lines of text: who attacks whom with what, and then one line for each figure.

    A figure's line has its label and its text, and for a chance also its key and exact value, separated by tabs.
    """
    game = scenario.ruleset
    attacker, target = shorten(scenario.attacker.name) or "Someone", shorten(scenario.target.name) or "a target"
    weapon = f" with {shorten(scenario.weapon.name)}" if scenario.weapon.name else ""
    title = " ".join(f"{shorten(scenario.name) or TITLES[game]}: {attacker} attacks {target}{weapon}".split())
    try:
        result = latest_odds(scenario)
    except ImpossibleError:
        return f"{title}, which the rules forbid"
    labels, amount, chances = ruleset(game).labels, main_amount(result), result.chances
    figures = [(labels[key], percent(chances[key]), key, str(chances[key])) for key in leading_chances(game, result)]
    mean = f"Avg {labels[amount].lower()}", average(result.mean(amount))
    return "\n".join([title, *map("\t".join, figures), "\t".join(mean)])


def figures_in(text: str) -> list[str]:
    """Return the figures of a headline without their labels, which a later version may word differently."""
    return [line.split("\t")[1] for line in text.split("\n") if "\t" in line]
