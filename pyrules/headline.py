"""An attack's answer in brief, which its link carries so that the page can show it before Python has started."""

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
    """The game's usual ones. Where a hit may do no harm, `hurt` goes first, and the one after `hit` makes room."""
    hit, *others = ruleset(game).headline
    return ["hurt", hit, *others[1:]] if "hurt" in chances_to_show(result) else [hit, *others]


def headline(scenario: Scenario) -> str:
    """Lines of text: who attacks whom with what, and then each figure.

    A figure is its label and how it reads, and for a chance its name and exact value, with tabs between them.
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
    """A headline's figures as they read, without the words around them, which a later version may change."""
    return [line.split("\t")[1] for line in text.split("\n") if "\t" in line]
