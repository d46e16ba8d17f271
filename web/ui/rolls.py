"""What each game builds its rolls' views from."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pyrules.contracts.rolling import Who
from pyrules.core.facts import Line
from pyrules.core.text import printable
from web.ui import html as h
from web.ui.commands import Command
from web.ui.widgets import bare_button, button, fold

Step = tuple[object, ...]


class Keys(NamedTuple):
    """Makes the buttons of one roll. Each sends the panel's command, with the roll's place and a step in words."""

    command: Command
    place: int
    automatic: frozenset[Who]
    #: Whether the roll stands over a foot that asks for the dice that are due.
    has_foot: bool = False

    def id(self, *words: object) -> str:
        return "-".join(map(str, (self.command.replace(".", "-"), self.place, *words)))

    def due(self, who: Who) -> str:
        """Return the id of the card for that side's further dice, such as an injury or a reload roll."""
        return self.id(who, "due")

    def value(self, *step: object) -> str:
        return " ".join(map(str, (self.place, *step)))

    def button(self, label: h.Node, *step: object, look: str = "", symbol: str = "") -> h.Element:
        return button(label, self.command, self.value(*step), look=look, symbol=symbol)

    def bare(self, step: Step, **attributes: h.Attribute) -> h.Element:
        return bare_button(self.command, self.value(*step), **attributes)

    def choice(self, label: str, step: Step, options: Mapping[str, object], chosen: object, look: str) -> h.Element:
        """Draw buttons that each add their own key to the step."""
        buttons = (
            self.bare((*step, key), aria_pressed=str(key == str(chosen)).lower())[str(text)]
            for key, text in options.items()
        )
        return h.div(class_=look, role="group", aria_label=label)[buttons]

    def counter(self, title: str, note: str, count: int, less: Step, more: Step, *, barred: str = "") -> h.Element:
        """Draw a count with its − and +. `barred` holds the sign of each that is refused: a tap on it says why."""

        def side(step: Step, sign: str, verb: str) -> h.Element:
            return self.bare(step, aria_label=f"{verb}: {title}", aria_disabled=sign in barred and "true")[sign]

        return h.div(class_={"tally": True, "held": count > 0, "barred": not count and "+" in barred})[
            h.span[h.strong[title], h.small[note]],
            h.div(".stepper")[side(less, "−", "Less"), h.b[count], side(more, "+", "More")],
        ]

    def entry(self, name: str, title: str, *content: h.Node, opened: bool) -> h.Element:
        """Draw a fold for real dice. The shell keeps a fold's state by its id, so the id changes to open or shut it."""
        return fold(self.id(name, "open" if opened else "shut"), title, *content, opened=opened)


def tray(name: str, score: h.Node, dice: h.Node, *content: h.Node, element_id: str | None = None) -> h.Element:
    """Draw one roller's dice, and what can be done with them."""
    return h.section(".card.stack.tray", id=element_id, aria_label=f"{name}: dice")[
        h.div(".felt")[h.div(".roller")[h.h3[name], h.p[score]], dice], content
    ]


def as_text(headline: str, lines: Sequence[Line]) -> str:
    """Return a roll for a chat: its result in one line, and then its steps."""
    return "\n".join(map(printable, [headline, *(f"• {line}" for line in lines)]))
