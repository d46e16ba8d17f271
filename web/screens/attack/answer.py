"""The calculator's answer: the headline that stays in view, and the breakdown behind it."""

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Words
from pyrules.core.odds import Odds, average, chances_to_show, cumulative, lines_of, main_amount, percent
from pyrules.links import leading_chances
from pyrules.rulesets import ruleset
from web.contracts.attack import Layout
from web.ui import html as h
from web.ui.charts import bar_chart, spark
from web.ui.controls import Control
from web.ui.form import Form
from web.ui.icons import icon
from web.ui.odds import tiles
from web.ui.widgets import (
    bare_button,
    button,
    card,
    chance,
    explanation,
    fold,
    rule_link,
    switch,
    table,
    tile,
    with_figures_attached,
)

EXACTLY = "exactly"
_CHART_MODES = {EXACTLY: "Exactly", "at-least": "At least"}


def headline(game: str, odds: Odds, chips: h.Node, roll: str, *, stale: bool, is_example: bool) -> h.Element:
    """Draw the odds card. `roll` labels the button that rolls the attack, if there is one."""
    reason = "Waiting for the number that you are typing" if stale else str(lines_of(odds)[0])
    return h.div(class_={"headline": True, "stale": stale})[
        tiles(game, odds),
        h.div(".headline-foot")[
            bare_button("app.focus", "why", class_="why")[
                spark(odds.amounts[main_amount(odds)]),
                h.span[is_example and h.strong["Example attack"], with_figures_attached(reason)],
            ],
            roll and button(roll, "attack.roll", look="primary"),
        ],
        chips,
    ]


def impossible(game: str, error: ImpossibleError, form: Form) -> h.Element:
    """Draw why the attack is forbidden, with a button that resets the field at fault, or else leads to it."""
    path, way_out = error.key, None
    if slot := form.draft.slots.get(path):
        reset = button(f"Reset {form.label(path).lower()}", "attack.reset", path)
        way_out = _show_me(form, path) if form.draft.value(path) == slot.default else reset
    return _refusal("Not possible", rule_link(game, Words(error.reason, error.rule)), way_out)


def malformed(form: Form, path: str) -> h.Element:
    where = form.label(path.partition(".")[0])
    return _refusal(f"Check the {where.lower()}", f"{form.label(path)}: {form.errors[path]}.", _show_me(form, path))


def _show_me(form: Form, path: str) -> h.Element:
    return button("Show me", "app.focus", Control(form.to, path, "").id)


def _refusal(title: str, reason: h.Node, action: h.Node) -> h.Element:
    return h.div(".headline.refusal")[h.h2[icon("warning"), title], h.p[reason], action]


def breakdown(game: str, odds: Odds, layout: Layout, chart_mode: str) -> h.Node:
    labels, main = ruleset(game).labels, main_amount(odds)
    leading = leading_chances(game, odds)
    others = [
        tile(labels[name], chance(name, value))
        for name, value in chances_to_show(odds).items()
        if (value or name in layout.minor) and name not in leading
    ]
    amounts = [main, *(name for name, distribution in odds.amounts.items() if max(distribution) and name != main)]
    return [
        card(
            [h.span("#why")["Why"], bool(ruleset(game).reference) and h.small["Tap any part for its rule"]],
            explanation(game, lines_of(odds)),
            bool(others) and h.dl(".tiles.minor")[others],
        ),
        [_amount(name, labels[name], odds, chart_mode) for name in amounts],
    ]


def _amount(name: str, label: str, odds: Odds, chart_mode: str) -> h.Element:
    exactly = odds.amounts[name]
    at_least = cumulative(exactly)
    rows = [(str(amount), percent(value), percent(at_least[amount])) for amount, value in exactly.items()]
    return card(
        [label, h.small[f"{average(odds.mean(name))} on average"]],
        switch(f"{label}: chart", "attack.chart", _CHART_MODES, chart_mode),
        bar_chart(exactly, label) if chart_mode == EXACTLY else bar_chart(at_least, f"{label}, at least"),
        fold(f"{name}-table", "As a table", table(label, (label, "Exactly", "At least"), rows)),
    )
