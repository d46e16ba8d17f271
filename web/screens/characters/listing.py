"""Characters as rows of a list."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice
from typing import TypeVar

import attrs
import htpy as h
from markupsafe import Markup

from pyrules.common.characters import recast
from pyrules.contracts.characters import UNNAMED, BaseCharacter, Side
from pyrules.core.fields import MAX_NAME
from pyrules.fight.roster import examples
from pyrules.records.kinds import CHARACTER
from pyrules.rulesets import ruleset
from web.app.session import Session
from web.games import game_views
from web.ui.commands import Command
from web.ui.controls import Control, text_field
from web.ui.phrases import summary
from web.ui.widgets import button, list_button

MAX_ROWS = 12

_SAVED = "saved "
_COPY = " (copy)"

T = TypeVar("T")


def recruit(session: Session, value: str) -> BaseCharacter | None:
    """The saved character or the template that a command's value names."""
    if key := saved_id(value):
        return session.records(CHARACTER).get(key)
    return next((group[value] for group in templates(session).values() if value in group), None)


def saved_id(value: str) -> str:
    """The id of the saved character that a command's value names, if it names one."""
    return value.removeprefix(_SAVED) if value.startswith(_SAVED) else ""


@cache
def _examples(game: str) -> dict[str, BaseCharacter]:
    return {f"example {name}": each for name, each in examples(ruleset(game)).items()}


def templates(session: Session) -> dict[str, dict[str, BaseCharacter]]:
    """What there is to start from, by heading and then by a command's value."""
    return {
        "Examples": _examples(session.game),
        "From the calculator": {f"calculator {side}": each for side, each in _from_calculator(session)},
    }


def _from_calculator(session: Session) -> Iterator[tuple[str, BaseCharacter]]:
    if scenario := session.scenario:
        shape = ruleset(session.game).characters().Character
        attacker = shape.of(scenario.attacker, scenario.weapon)
        target = shape.of(scenario.target, scenario.target_weapon)
        yield "attacker", attrs.evolve(attacker, name=attacker.name or "Attacker", side=Side.PARTY, player=True)
        yield "target", attrs.evolve(target, name=target.name or "Target")


def role(character: BaseCharacter) -> str:
    return "Player" if character.player and character.is_in_party else character.side.title()


def name_of_copy(name: str) -> str:
    return f"{(name or UNNAMED)[: MAX_NAME - len(_COPY)]}{_COPY}"


def capped(
    items: Mapping[str, T], command: Command, value: str = "", *, shows_all: bool
) -> tuple[dict[str, T], h.Node]:
    """The items of a list to show, and the button that shows the rest if it is long."""
    label = f"Show only {MAX_ROWS}" if shows_all else f"Show all {len(items)}"
    shown = dict(islice(items.items(), None if shows_all else MAX_ROWS))
    return shown, len(items) > MAX_ROWS and button(label, command, value, look="quiet")


def searched(
    to: str, name: str, query: str, characters: Mapping[str, BaseCharacter]
) -> tuple[Mapping[str, BaseCharacter], h.Node]:
    """Those whose names hold the query, and the field for it, which only a long list needs."""
    if len(characters) <= MAX_ROWS:
        return characters, None
    words = query.casefold().strip()
    found = {key: each for key, each in characters.items() if words in each.name.casefold()} if words else characters
    field = text_field(Control(to, name, f"Find among {len(characters)}"), query)
    return found, [h.form(data_edit=to)[field], not found and h.p(".note")["Nobody has that name."]]


def offers(
    session: Session, to: str, name: str, query: str, saved: Mapping[str, BaseCharacter], command: Command
) -> h.Node:
    """A few of these saved characters, to add. `name` is that of the search field."""
    found, search = searched(to, name, query, saved)
    shown = {_SAVED + key: each for key, each in islice(found.items(), MAX_ROWS)}
    return [
        bool(saved) and [h.h3["Your characters"], search, rows(session.game, shown, command)],
        len(found) > MAX_ROWS and h.p(".note")[f"And {len(found) - MAX_ROWS} more: find them by name."],
    ]


@lru_cache(maxsize=256)
def row(title: str, detail: str, command: Command, value: str) -> Markup:
    return Markup(list_button(title, detail, command, value))


def rows(game: str, characters: Mapping[str, BaseCharacter], command: Command) -> h.Element:
    listed = [row(each.name or UNNAMED, _detail(game, each), command, key) for key, each in characters.items()]
    return h.div(".list")[listed]


@lru_cache(maxsize=256)
def _detail(game: str, character: BaseCharacter) -> str:
    rules = ruleset(game).fight()
    is_named_foe = not (character.is_template or character.is_in_party)
    ailments = rules.ailments(recast(character, rules.fighter)) if is_named_foe else ()
    outline = game_views(game).sheet().outline(character)
    return summary(role(character), is_named_foe and "one of a kind", *outline, *ailments)


def headed_rows(game: str, groups: Mapping[str, Mapping[str, BaseCharacter]], command: Command) -> h.Node:
    return [[h.h3[heading], rows(game, group, command)] for heading, group in groups.items() if group]
