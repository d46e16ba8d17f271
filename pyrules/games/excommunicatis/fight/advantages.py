"""The moves that make, build on and remove aspects."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, TypeVar

import attrs

from pyrules.contracts.characters import Side
from pyrules.contracts.fight import Move
from pyrules.contracts.rolling import BOTH, Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import Flag
from pyrules.core.records import Record, evolve
from pyrules.games.excommunicatis.fight.skills import Skills, Trial, attempt, pay_for_invokes
from pyrules.games.excommunicatis.fight.state import Fighter, Table
from pyrules.games.excommunicatis.roll import Attempt
from pyrules.games.excommunicatis.rules import aspects
from pyrules.games.excommunicatis.rules.aspects import Aspect
from pyrules.games.excommunicatis.rules.suppressing_fire import provoke
from pyrules.games.excommunicatis.rules.turns import ACTION, use_action


@attrs.frozen(kw_only=True)
class Advantage(Trial):
    """Its name is the new aspect."""

    risked: Annotated[bool, Flag("On a failure, do it anyway", hint="The other side gets the free invoke")] = False


@attrs.frozen(kw_only=True)
class NewAspect(Record):
    """Its name is all that it has."""


T = TypeVar("T", bound=Trial)


def moves(table: Table, me: Fighter) -> Iterator[Move]:
    places, known, made = _places(table), aspects.in_play(table), table.scene.aspects
    choices = Skills(table).choices([me])

    def rolled(
        label: str,
        key: str,
        among: dict[int, str],
        form: T,
        aspect_of: Callable[[int, T], Aspect | None],
        effect: Callable[[Aspect | None, T, Attempt], None],
    ) -> Move:
        def roll(picked: int, trial: T) -> Attempt:
            aspect = aspect_of(picked, trial)
            deed = f"tries to {label.lower()}" + (f": {aspect.name}" if aspect else "")
            return attempt(table, me, deed, trial, _opponent(table, me, aspect))

        def do(picked: int, trial: T, result: Attempt) -> None:
            use_action(table, me)
            effect(aspect_of(picked, trial), trial, result)
            provoke(table, me)

        automatic = frozenset({Who.TARGET}) if me.player else BOTH
        return Move(
            label,
            do,
            ACTION,
            among,
            False,
            form,
            roll,
            automatic,
            key=key,
            odds=lambda *it: roll(*it).odds(),
            choices=choices,
        )

    def new(picked: int, form: Advantage) -> Aspect:
        return evolve(places[picked], name=form.name or "An advantage")

    def gain(aspect: Aspect | None, form: Trial, result: Attempt) -> None:
        _settle(table, result)
        foe = _opponent(table, me, aspect) or _first_foe(table, me)
        risked = isinstance(form, Advantage) and form.risked
        aspects.create_advantage(table, me, aspect or Aspect(), result.outcome, foe, risked=risked)

    def get_past(aspect: Aspect | None, _: Trial, result: Attempt) -> None:
        overcome(table, me, aspect, result)

    yield rolled("Create an advantage", "advantage", _place_names(table), Advantage(), new, gain)
    if known:
        yield rolled("Build on an aspect", "build", _named(table, known), Trial(), lambda at, _: known[at], gain)
    obstacles = {len(made): "Get past something"} | {at: f"Remove {name}" for at, name in _named(table, made).items()}
    yield rolled("Overcome", "overcome", obstacles, Trial(), lambda at, _: (*made, None)[at], get_past)


def scene_moves(table: Table) -> Iterator[Move]:
    """The GM's word, which takes no roll."""

    def add(picked: int, form: NewAspect) -> None:
        if not form.name:
            raise ImpossibleError("Give the aspect a name.")
        aspects.add(table, evolve(_places(table)[picked], name=form.name))

    def remove(made: tuple[Aspect, ...], picked: int) -> None:
        aspects.remove(table, made[picked])

    yield Move("Add an aspect", add, among=_place_names(table), form=NewAspect(), key="add-aspect")
    if made := table.scene.aspects:
        yield Move("Remove an aspect", partial(remove, made), among=_named(table, made), key="remove-aspect")


def overcome(table: Table, me: Fighter, aspect: Aspect | None, roll: Attempt) -> None:
    _settle(table, roll)
    aspects.overcome(table, me, aspect, roll.outcome)


def _settle(table: Table, roll: Attempt) -> None:
    table.say(f"{roll.title}: {roll.outcome.lower()}")
    pay_for_invokes(table, roll)


def _opponent(table: Table, me: Fighter, aspect: Aspect | None) -> Fighter | None:
    bearer = table.fighters.get(aspect.fighter) if aspect else None
    return bearer if bearer and bearer.side is not me.side else None


def _first_foe(table: Table, me: Fighter) -> Fighter | None:
    """Return someone standing on another side, a neutral only if there is nobody else. Allies share free invokes."""
    foes = (each for each in table.fighters.values() if each.side is not me.side and not each.out)
    return min(foes, key=lambda each: each.side is Side.NEUTRAL, default=None)


def _places(table: Table) -> list[Aspect]:
    """An aspect without a name for each place that could have one."""
    zones = (Aspect(zone=zone) for zone in range(len(table.scene.zones)))
    return [Aspect(), *zones, *(Aspect(fighter=each.id) for each in table.fighters.values() if not each.out)]


def _place_names(table: Table) -> dict[int, str]:
    return {at: f"On {aspects.place_of(table, place)}" for at, place in enumerate(_places(table))}


def _named(table: Table, listed: tuple[Aspect, ...] | list[Aspect]) -> dict[int, str]:
    return {at: f"{each.name}, on {aspects.place_of(table, each)}" for at, each in enumerate(listed)}
