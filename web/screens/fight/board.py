"""Everyone at a glance: whose turn it is, who is next and who is nearly down. A tap takes aim."""

from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from pyrules.contracts.fight import BaseState, BaseStrike, Fighter
from pyrules.fight import roster, turns, volleys
from web.screens.fight.saved import SavedFight
from web.ui.commands import Command
from web.ui.icons import icon
from web.ui.widgets import bare_button

# Four rows on a phone. A longer board scrolls, and so begins with whoever acts.
MAX_IN_VIEW = 16
NEARLY_DOWN = Fraction(1, 3)


def board(fight: SavedFight, state: BaseState, strike: BaseStrike | None) -> h.Element:
    rules, scene = fight.rules, state.scene
    order, following = turns.order(rules, state), turns.next_up(rules, state)
    if len(order) > MAX_IN_VIEW:
        order = sorted(from_acting(state, order), key=rules.is_out)
    caught = volleys.also(rules, state, strike) if strike else ()
    may_aim = scene.acting in state.fighters and not (strike and strike.triggered)

    def token(fighter: Fighter) -> Markup:
        is_out, left = rules.is_out(fighter), rules.health_left(fighter)
        states = {
            "now": fighter.id == scene.acting,
            "next": following is not None and fighter.id == following.id != scene.acting,
            "out": is_out,
            "gone": scene.round <= fighter.ended,
            "low": not is_out and left <= NEARLY_DOWN,
            "caught": fighter.id in caught,
            "aimed": strike is not None and fighter.id == strike.target.id,
            fighter.side.value: True,
        }
        command: Command = "fight.target" if may_aim and not states["now"] else "fight.open"
        looks = tuple(status for status, holds in states.items() if holds)
        return _token(fighter.id, fighter.name, command, looks, fight.views.glance(state, fighter), round(100 * left))

    return h.div(".board", role="group", aria_label="Fighters in order")[[token(each) for each in order]]


def from_acting(state: BaseState, order: list[Fighter]) -> list[Fighter]:
    place = next((place for place, each in enumerate(order) if each.id == state.scene.acting), 0)
    return order[place:] + order[:place]


@lru_cache(maxsize=256)
def _token(number: int, name: str, command: Command, looks: Collection[str], glance: str, left: int) -> Markup:
    tag, stem = next((tag for tag in ("Now", "Next", "Out") if tag.lower() in looks), ""), roster.stem(name)
    glance = "" if "out" in looks else glance
    label = ", ".join(filter(None, (name, tag.lower(), "nearly down" * ("low" in looks), glance)))
    pressed = command == "fight.target" and str("aimed" in looks).lower()
    return Markup(
        bare_button(command, number, id=f"fighter-{number}", class_=[*looks], aria_label=label, aria_pressed=pressed)[
            # A long name is cut short, but never the number that tells copies apart.
            h.strong[h.span[stem], name.removeprefix(stem)],
            h.small[tag and h.b[tag], "low" in looks and icon("warning"), h.span[glance]],
            h.progress(value=str(left), max=100, aria_hidden="true"),
        ]
    )
