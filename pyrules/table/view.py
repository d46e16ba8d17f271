"""The players' view of a fight. These records are the list of what everyone may see, so any other field is secret."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from random import Random
from typing import Annotated

import attrs

from pyrules.contracts.characters import UNNAMED, BaseCharacter, Side
from pyrules.contracts.fight import MAX_FIGHTERS, BaseState, Count, Fighter
from pyrules.core.fields import MAX_NAME, Choice, Flag, Many, Maybe, Text, Whole
from pyrules.core.records import Part, Record
from pyrules.fight import party, public, turns
from pyrules.fight.public import Standing
from pyrules.fight.running import Fight

MAX_RESULTS = 5
MAX_LINES = 200
_MAX_RESULT_LENGTH = 400
#: How far back the log is read for public lines, so that a long one costs no more.
_MAX_ENTRIES_READ = 30

Lines = Annotated[tuple[str, ...], Many(Text("Lines"), MAX_LINES)]


@attrs.frozen(kw_only=True)
class Token(Record):
    """One fighter in the order."""

    side: Annotated[Side, Choice("Side", Side)] = Side.ENEMY
    standing: Annotated[Standing, Choice("Standing", Standing)] = Standing.UNHURT
    acts: Annotated[bool, Flag("Acts")] = False
    is_next: Annotated[bool, Flag("Is next")] = False
    place: Annotated[str, Text("Place")] = ""
    conditions: Lines = ()
    # These two are given for the party, and for foes only if the GM shows their figures.
    health: Annotated[str, Text("Health")] = ""
    percent: Annotated[int | None, Maybe(Whole("Health left", high=100))] = None


@attrs.frozen(kw_only=True)
class Member(Record):
    """A saved character whom a player may pick."""

    id: Annotated[str, Text("Id")]


@attrs.frozen(kw_only=True)
class View(Record):
    """What everyone at the table sees. Round 0 is the time between fights."""

    round: Count = 0
    order: Annotated[tuple[Token, ...], Many(Part("Order", Token), MAX_FIGHTERS)] = ()
    # The zones and aspects.
    setting: Lines = ()
    # The latest first.
    results: Lines = ()
    members: Annotated[tuple[Member, ...], Many(Part("Party", Member), MAX_FIGHTERS)] = ()


def players_view(fight: Fight, *, shows_figures: bool = False) -> View:
    """Return the view of a fight, or of the party while there is none."""
    rules, members = fight.rules, dict(islice(party.members(fight.sheets.all()).items(), MAX_FIGHTERS))
    state = fight.state(Random(0))
    results = tuple(islice(public_lines(fight, state), MAX_RESULTS))
    if not state.scene.round:
        state = fight.state_at_rest(members, Random(0))
    seen = public.seen_state(rules, state)
    order = [each for each in turns.order(rules, state) if each.id in seen.fighters]
    following = _next_seen(fight, state, order) if state.scene.round else None

    def token(fighter: Fighter) -> Token:
        has_figures, standing = shows_figures or fighter.is_in_party, public.standing(rules, fighter)
        has_conditions = fighter.is_in_party or standing is not Standing.DOWN
        return Token(
            name=fighter.name[:MAX_NAME] or UNNAMED,
            side=fighter.side,
            standing=standing,
            acts=fighter.id == seen.scene.acting,
            is_next=fighter is following,
            place=rules.place_in_words(seen, fighter) if state.scene.round else "",
            conditions=tuple(map(str, rules.conditions(seen, seen.now(fighter)))) if has_conditions else (),
            health=rules.health_in_words(fighter) if has_figures else "",
            percent=max(0, min(100, round(100 * rules.health_left(fighter)))) if has_figures else None,
        )

    return View(
        round=state.scene.round,
        order=tuple(map(token, order)),
        setting=tuple(rules.setting(seen)) if state.scene.round else (),
        results=results,
        members=tuple(Member(id=key, name=name) for key, name in distinct_names(members).items()),
    )


def distinct_names(members: Mapping[str, BaseCharacter]) -> dict[str, str]:
    """Return each member's name by their id. Namesakes are told apart by their first weapon, and then by a number."""
    shared, seen, names = Counter(each.name for each in members.values()), Counter[str](), {}
    for key, each in members.items():
        name = each.name[:MAX_NAME] or UNNAMED
        if shared[each.name] > 1 and each.weapons and each.weapons[0].name:
            name += f", with {each.weapons[0].name[:MAX_NAME]}"
        seen[name] += 1
        names[key] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names


def _next_seen(fight: Fight, state: BaseState, order: list[Fighter]) -> Fighter | None:
    """Return who is next of those in view, so that no gap gives a hidden foe away."""
    standing = [each for each in order if not fight.rules.is_out(each)]
    waiting = (each for each in standing if each.ended < state.scene.round and each.id != state.scene.acting)
    return next(waiting, next(iter(standing), None))


def public_lines(fight: Fight, state: BaseState) -> Iterator[str]:
    """Yield what the players were told of the last actions, the latest first."""
    for entry in islice(fight.history(), _MAX_ENTRIES_READ):
        if (line := entry.public) and not public.names_unseen(state, line):
            yield line if len(line) <= _MAX_RESULT_LENGTH else f"{line[:_MAX_RESULT_LENGTH]}…"
