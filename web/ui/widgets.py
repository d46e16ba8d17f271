"""Buttons, cards, folds and the other pieces that are not form controls."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache

from pyrules.core.facts import Line, Words
from pyrules.core.odds import percent
from pyrules.rulesets import ruleset
from web.ui import chat
from web.ui import html as h
from web.ui.commands import Command
from web.ui.icons import icon

_GLUE = "\N{NO-BREAK SPACE}"
_BEFORE_A_FIGURE = re.compile(r" (?=[-+−]?\d|·)")


def with_figures_attached(text: str) -> str:
    """Return the text with each figure glued to the word before it, so that no line starts with one."""
    return _BEFORE_A_FIGURE.sub(_GLUE, text)


def dotted(details: Iterable[str]) -> str:
    """Join details with dots. A line may break between two, but not within one."""
    return f"{_GLUE}· ".join(detail.replace(" ", _GLUE) for detail in details)


def bare_button(command: Command, value: object = "", **attributes: h.Attribute) -> h.Element:
    """Draw a button with no look of its own, which sends a command."""
    return h.button(type="button", data_command=command, value=str(value), **attributes)


def command_form(command: Command, **attributes: h.Attribute) -> h.Element:
    """Draw a form that sends a command when it is submitted."""
    return h.form(data_command=command, **attributes)


def button(
    label: h.Node, command: Command, value: object = "", *, look: str = "", symbol: str = "", **attributes: h.Attribute
) -> h.Element:
    """Draw an ordinary button. `look` is any of primary, quiet, danger and wide."""
    return bare_button(command, value, class_=f"button {look}".strip(), **attributes)[symbol and icon(symbol), label]


def icon_button(symbol: str, label: str, command: Command, value: object = "", **attributes: h.Attribute) -> h.Element:
    return bare_button(command, value, class_="icon-button", aria_label=label, title=label, **attributes)[icon(symbol)]


def copy_button(label: str, text: str, look: str = "") -> h.Element:
    """Return a button that copies text for a chat, or a numbered one for each part of a text too long for a message."""
    parts = chat.messages(text)
    whole = "\n".join(parts)
    if len(parts) <= 1:
        return verbatim_copy_button(label, whole, look)
    buttons = [
        h.button(".button", type="button", data_copy=part, aria_label=f"Copy part {number}")[number]
        for number, part in enumerate(parts, 1)
    ]
    return h.div(".copy-parts", role="group", aria_label=label)[
        h.small[f"{label}: {len(parts)} parts for a chat, or all at once"],
        h.div[buttons, verbatim_copy_button("All", whole)],
    ]


def verbatim_copy_button(label: str, text: str, look: str = "") -> h.Element:
    """Return a button that copies exactly this text. Anything with users' words in it needs `copy_button`."""
    return h.button(class_=["button", look], type="button", data_copy=text)[icon("copy"), label]


def file_button(label: str, command: Command, accept: str, most_bytes: int, look: str = "") -> h.Element:
    picker = h.input(type="file", accept=accept, data_command=command, data_max_bytes=most_bytes)
    return h.label(class_=["button", "file", look])[icon("upload"), label, picker]


def switch(label: str, command: Command, options: Mapping[str, str], current: str) -> h.Element:
    """Draw a segmented row of buttons, for a choice of view. `options` maps each value to its label."""
    buttons = (bare_button(command, key, aria_pressed=str(key == current).lower())[options[key]] for key in options)
    return h.div(".switch", role="group", aria_label=label)[buttons]


def brand(heading: h.Element, edition: str) -> h.Element:
    """Return the logo with an edition's title or, if there is none, with ours."""
    name = h.b[edition] if edition else h.span["pyrules"]
    return heading(class_={"brand": True, "edition-title": bool(edition)})[icon("logo"), name]


def card(title: h.Node, *content: h.Node) -> h.Element:
    return h.section(".card.stack")[title and h.h2[title], content]


def sheet_foot(*buttons: h.Node) -> h.Element:
    """Draw a sheet's main buttons, which stay in view. It goes last in the sheet."""
    return h.div(".actions.sheet-foot")[buttons]


def fold(element_id: str, title: h.Node, *content: h.Node, opened: bool = False) -> h.Element:
    return h.details(".fold", id=element_id, open=opened)[h.summary[title], h.div(".stack")[content]]


def list_button(title: h.Node, detail: h.Node, command: Command, value: object = "", symbol: str = "") -> h.Element:
    """Draw a row of a `.list`, which is tapped as a whole."""
    return bare_button(command, value, class_="list-row")[
        symbol and icon(symbol), h.span[h.strong[title], detail and h.small[detail]], icon("next")
    ]


def empty_state(symbol: str, title: str, text: h.Node, *actions: h.Node) -> h.Element:
    return h.section(".empty.stack")[icon(symbol), h.h2[title], h.p[text], h.div(".actions")[actions]]


def table(label: str, heads: Iterable[h.Node], rows: Iterable[Iterable[h.Node]]) -> h.Element:
    """Draw a table that scrolls within itself. Each row's first cell is its heading."""
    body = (h.tr[h.th(scope="row")[heading], [h.td[cell] for cell in cells]] for heading, *cells in rows)
    return h.div(".table", role="group", aria_label=label, tabindex="0")[
        h.table[h.thead[h.tr[(h.th(scope="col")[head] for head in heads)]], h.tbody[body]]
    ]


def entries(items: Iterable[tuple[str, str]]) -> h.Element:
    """Return a short list of names, each with a line about it."""
    return h.div(".entries")[[h.p[h.strong[name], " ", about != name and h.small[about]] for name, about in items]]


def tile(label: str, figure: h.Node) -> h.Element:
    """Draw one figure of a `dl.tiles`."""
    return h.div[h.dt[label], h.dd[figure]]


def chance(name: str, value: Fraction) -> h.Element:
    return h.span(data_chance=name, data_exact=str(value))[percent(value)]


@lru_cache(maxsize=128)
def rule_link(game: str, words: Words) -> h.Element:
    """Draw words that lead to their rule, if the game has a reference."""
    link = bare_button("rules.show", f"{game}/{words.rule}", class_="rule") if ruleset(game).reference else h.span
    return link[words.text]


def explanation(game: str, lines: Iterable[Line]) -> h.Element:
    """Draw steps or factors, each part of which leads to its rule."""
    return h.ul(".explanation")[
        (h.li[spaced(rule_link(game, words) for words in (line.head, *line.terms))] for line in lines)
    ]


def spaced(nodes: Iterable[h.Node]) -> h.Element:
    """Return the nodes with a space between each two."""
    return h.fragment[[[place > 0 and " ", node] for place, node in enumerate(nodes)]]
