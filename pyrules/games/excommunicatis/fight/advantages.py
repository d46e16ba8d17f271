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
from pyrules.games.excommunicatis.fight.skills import RollOptions, Skills, attempt, pay_for_invokes
from pyrules.games.excommunicatis.fight.state import Fighter, FightState
from pyrules.games.excommunicatis.roll import Attempt
from pyrules.games.excommunicatis.rules import aspects
from pyrules.games.excommunicatis.rules.aspects import Aspect
from pyrules.games.excommunicatis.rules.suppressing_fire import provoke
from pyrules.games.excommunicatis.rules.turns import ACTION, use_action


@attrs.frozen(kw_only=True)
class Advantage(RollOptions):
    """The form for creating an advantage. Its name is the new aspect's."""

    risked: Annotated[bool, Flag("On a failure, do it anyway", hint="The other side gets the free invoke")] = False


@attrs.frozen(kw_only=True)
class NewAspect(Record):
    """The form that names an aspect which the GM adds."""


T = TypeVar("T", bound=RollOptions)


def moves(state: FightState, me: Fighter) -> Iterator[Move]:
    """Yield the moves that create an advantage, build on an aspect, and overcome."""
    places, known, made = _places(state), aspects.in_play(state), state.scene.aspects

    def rolled(
        label: str,
        key: str,
        among: dict[int, str],
        form: T,
        aspect_of: Callable[[int, T], Aspect | None],
        effect: Callable[[Aspect | None, T, Attempt], None],
    ) -> Move:
        def roll(picked: int, options: T) -> Attempt:
            aspect = aspect_of(picked, options)
            deed = f"tries to {label.lower()}" + (f": {aspect.name}" if aspect else "")
            return attempt(state, me, deed, options, _opponent(state, me, aspect))

        def do(picked: int, options: T, result: Attempt) -> None:
            use_action(state, me)
            effect(aspect_of(picked, options), options, result)
            provoke(state, me)

        automatic = frozenset({Who.TARGET}) if me.player else BOTH
        return Move(
            label,
            do,
            ACTION,
            among,
            form=form,
            roll=roll,
            automatic=automatic,
            key=key,
            odds=lambda picked, options: roll(picked, options).odds(),
            choices=lambda: Skills(state).choices([me]),
        )

    def new(picked: int, form: Advantage) -> Aspect:
        return evolve(places[picked], name=form.name or "An advantage")

    def gain(aspect: Aspect | None, form: RollOptions, result: Attempt) -> None:
        _settle(state, result)
        foe = _opponent(state, me, aspect) or _first_foe(state, me)
        risked = isinstance(form, Advantage) and form.risked
        aspects.create_advantage(state, me, aspect or Aspect(), result.outcome, foe, risked=risked)
        if form.opposed and (defender := _opponent(state, me, aspect)):
            aspects.defend_against_advantage(state, defender, result.shifts)

    def get_past(aspect: Aspect | None, _: RollOptions, result: Attempt) -> None:
        overcome(state, me, aspect, result)

    yield rolled("Create an advantage", "advantage", _place_names(state), Advantage(), new, gain)
    if known:
        yield rolled("Build on an aspect", "build", _named(state, known), RollOptions(), lambda at, _: known[at], gain)
    obstacles = {len(made): "Get past something"} | {at: f"Remove {name}" for at, name in _named(state, made).items()}
    yield rolled("Overcome", "overcome", obstacles, RollOptions(), lambda at, _: (*made, None)[at], get_past)


def scene_moves(state: FightState) -> Iterator[Move]:
    """Yield the moves by which the GM adds or removes an aspect, with no roll."""

    def add(picked: int, form: NewAspect) -> None:
        if not form.name:
            raise ImpossibleError("Give the aspect a name.")
        aspects.add(state, evolve(_places(state)[picked], name=form.name))

    def remove(made: tuple[Aspect, ...], picked: int) -> None:
        aspects.remove(state, made[picked])

    yield Move("Add an aspect", add, among=_place_names(state), form=NewAspect(), key="add-aspect")
    if made := state.scene.aspects:
        yield Move("Remove an aspect", partial(remove, made), among=_named(state, made), key="remove-aspect")


def overcome(state: FightState, me: Fighter, aspect: Aspect | None, roll: Attempt) -> None:
    """Carry out a finished roll to overcome, and remove the aspect if it succeeds."""
    _settle(state, roll)
    aspects.overcome(state, me, aspect, roll.outcome)


def _settle(state: FightState, roll: Attempt) -> None:
    state.say(f"{roll.title}: {roll.outcome.lower()}")
    pay_for_invokes(state, roll)


def _opponent(state: FightState, me: Fighter, aspect: Aspect | None) -> Fighter | None:
    bearer = state.fighters.get(aspect.fighter) if aspect else None
    return bearer if bearer and bearer.side is not me.side else None


def _first_foe(state: FightState, me: Fighter) -> Fighter | None:
    """Return someone standing on another side, a neutral only if there is nobody else. Allies share free invokes."""
    foes = (each for each in state.fighters.values() if each.side is not me.side and not each.out)
    return min(foes, key=lambda each: each.side is Side.NEUTRAL, default=None)


def _places(state: FightState) -> list[Aspect]:
    """Return a nameless aspect for each place that could have one."""
    zones = (Aspect(zone=zone) for zone in range(len(state.scene.zones)))
    return [Aspect(), *zones, *(Aspect(fighter=each.id) for each in state.fighters.values() if not each.out)]


def _place_names(state: FightState) -> dict[int, str]:
    return {at: f"On {aspects.place_of(state, place)}" for at, place in enumerate(_places(state))}


def _named(state: FightState, listed: tuple[Aspect, ...] | list[Aspect]) -> dict[int, str]:
    return {at: f"{each.name}, on {aspects.place_of(state, each)}" for at, each in enumerate(listed)}
