"""The characters on offer to a fight, an encounter or the party: saved ones, examples and the calculator's."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice

import attrs

from pyrules.common.characters import recast
from pyrules.contracts.characters import BaseCharacter, Side
from pyrules.fight.roster import examples
from pyrules.records.kinds import CHARACTER
from pyrules.rulesets import ruleset
from web.app.session import Session
from web.games import game_views
from web.kit.collection import row, search
from web.ui import html as h
from web.ui.commands import Command
from web.ui.phrases import summary

MAX_OFFERED = 12

_SAVED = "saved "


def recruit(session: Session, value: str) -> BaseCharacter | None:
    """Return the saved character or the starter that a command's value names."""
    if key := saved_id(value):
        return session.records(CHARACTER).get(key)
    return _examples(session.game).get(value) or dict(_from_calculator(session)).get(value)


def saved_id(value: str) -> str:
    """Return the id of the saved character that a command's value names, if it names one."""
    return value.removeprefix(_SAVED) if value.startswith(_SAVED) else ""


def offers(
    session: Session, to: str, name: str, query: str, saved: Mapping[str, BaseCharacter], command: Command
) -> h.Node:
    """Return a few of these saved characters as rows. `name` is that of the search field."""
    found, field = search(to, name, query, saved)
    shown = {_SAVED + key: each for key, each in islice(found.items(), MAX_OFFERED)}
    return [
        bool(saved) and [h.h3["Your characters"], field, _rows(session.game, shown, command)],
        len(found) > MAX_OFFERED and h.p(".note")[f"And {len(found) - MAX_OFFERED} more: find them by name."],
    ]


def starters(session: Session, command: Command, *, only_foes: bool = False) -> Iterator[h.Node]:
    """Yield the rows of what there is to start from, under their headings."""
    groups = {"Examples": _examples(session.game), "From the calculator": dict(_from_calculator(session))}
    for heading, group in groups.items():
        if shown := {value: each for value, each in group.items() if not (only_foes and each.is_in_party)}:
            yield [h.h3[heading], _rows(session.game, shown, command)]


def role(character: BaseCharacter) -> str:
    """Return "Player", or else the character's side."""
    return "Player" if character.player and character.is_in_party else character.side.title()


@lru_cache(maxsize=256)
def outline(game: str, character: BaseCharacter) -> str:
    """Return the line under a character's name."""
    rules = ruleset(game).fight()
    is_named_foe = not (character.is_template or character.is_in_party)
    ailments = rules.ailments(recast(character, rules.fighter)) if is_named_foe else ()
    facts = game_views(game).sheet().outline(character)
    return summary(role(character), is_named_foe and "one of a kind", *facts, *ailments)


def _rows(game: str, characters: Mapping[str, BaseCharacter], command: Command) -> h.Element:
    return h.div(".list")[[row(each.name, outline(game, each), command, key) for key, each in characters.items()]]


@cache
def _examples(game: str) -> dict[str, BaseCharacter]:
    return {f"example {name}": each for name, each in examples(ruleset(game)).items()}


def _from_calculator(session: Session) -> Iterator[tuple[str, BaseCharacter]]:
    """Yield each side that is somebody: one with a name, who is not saved already."""
    calculator, shape = session.calculator, CHARACTER.type_in(session.game)
    if scenario := session.scenario:
        attacker = attrs.evolve(shape.of(scenario.attacker, scenario.weapon), side=Side.PARTY, player=True)
        for side, each in (("attacker", attacker), ("target", shape.of(scenario.target, scenario.target_weapon))):
            if each.name and not calculator.sides.on(calculator.draft, side):
                yield f"calculator {side}", each
