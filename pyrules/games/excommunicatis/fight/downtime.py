"""Between fights: what ails a character, treating it, and letting time pass."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import attrs

from pyrules.common.characters import with_item
from pyrules.common.skills import NO_SKILL
from pyrules.contracts.fight import Move, Urgent, names, npcs
from pyrules.core.fields import Maybe, Signed
from pyrules.core.records import Record, evolve
from pyrules.games.excommunicatis.fight import advantages, harm
from pyrules.games.excommunicatis.fight.skills import RollOptions, Skills, attempt
from pyrules.games.excommunicatis.fight.state import Fighter, FightState
from pyrules.games.excommunicatis.model.character import Consequence
from pyrules.games.excommunicatis.roll import Attempt
from pyrules.games.excommunicatis.rules import invokes, recovery
from pyrules.games.excommunicatis.rules.absorbing import Extreme
from pyrules.games.excommunicatis.rules.aspects import Result
from pyrules.games.excommunicatis.rules.recovery import Span

# For each span: its move's label, when a consequence clears if the span has not begun, and when if it has.
_SPANS = {
    Span.SCENE: ("A scene passes", "after a whole scene", "after a whole scene"),
    Span.EVENING: ("Start an evening of play", "after the next whole evening", "at the end of this evening"),
    Span.SCENARIO: ("Start a new scenario", "after the next whole scenario", "at the end of this scenario"),
}


@attrs.frozen(kw_only=True)
class Treatment(Record):
    """The form for treating a consequence. With no rating, the healer rolls the skill on their sheet."""

    # A stored roll that names no rating was made at 1.
    skill: Annotated[int | None, Maybe(Signed("Healer's skill", hint="For another skill, give its rating"), "Lore")] = 1


def ailments(fighter: Fighter) -> Iterator[str]:
    """Yield what is wrong with the character, and when it clears."""
    if fighter.was_taken_out:
        yield "Was taken out"
    for each in fighter.used_consequences:
        _, after_next, after_this = _SPANS[recovery.span_of(each)]
        outlook = f"clears {after_this if each.waited else after_next}" if each.recovering else "untreated"
        yield f"{each.title}: {outlook}"
    if fighter.extreme is Extreme.UNNAMED:
        yield Urgent("Extreme consequence: it has yet to replace an aspect")
    elif fighter.extreme:
        yield "Extreme consequence: used, until a major milestone"
    if fighter.used_boxes:
        yield "Stressed, until a scene passes"


def party_moves(state: FightState) -> Iterator[Move]:
    """Yield the moves that let time pass, reach a milestone, or roll a skill."""

    def let_pass(span: Span) -> None:
        state.say(_SPANS[span][0] if span is Span.SCENE else f"A new {span.name.lower()} begins")
        for each in list(state.fighters.values()):
            recovery.pass_time(state, state.put(each.unstressed()), span)
        invokes.reset_gm_pool(state)

    for span, (label, _, _) in _SPANS.items():
        yield Move(label, partial(let_pass, span), key=span.name.lower())
    yield from harm.milestones(state)
    yield from Skills(state).party_moves()


def care(state: FightState, me: Fighter) -> Iterator[Move]:
    """Yield the moves that treat this character, or correct their stress track."""
    for place, each in enumerate(me.used_consequences):
        if not each.recovering:
            yield _treatment(state, me, place, each)
    if me.was_taken_out:
        yield Move("Clear “Was taken out”", partial(_bring_back, state, me), key="bring-back")
    yield from harm.corrections(state, me)


def _treatment(state: FightState, me: Fighter, place: int, consequence: Consequence) -> Move:
    def roll_for(healer: int, treatment: Treatment) -> Attempt:
        against = recovery.difficulty(consequence, is_own=healer == me.id)
        skill = recovery.HEALING_SKILL if treatment.skill is None else NO_SKILL
        options = RollOptions(skill=skill, modifier=treatment.skill or 0, against=against)
        return attempt(state, state.fighters[healer], f"treats {consequence.title}", options)

    def treat(healer: int, _: Treatment, roll: Attempt) -> None:
        advantages.overcome(state, state.fighters[healer], None, roll)
        if roll.outcome is not Result.FAILURE:
            taken = state.now(me).used_consequences
            state.change(me, used_consequences=with_item(taken, place, evolve(consequence, recovering=True)))
            state.say(f"{me.name} starts to recover")

    return Move(
        f"Treat {consequence.title}",
        treat,
        among={**names(state.others(me)), me.id: f"{me.name}, at {recovery.SELF_TREATMENT} harder"},
        form=Treatment(skill=None),
        roll=roll_for,
        automatic=npcs(me),
        odds=lambda *told: roll_for(*told).odds(),
        key=f"treat-{place}",
    )


def _bring_back(state: FightState, me: Fighter) -> None:
    state.change(me, was_taken_out=False)
    state.say(f"{me.name} is no longer marked as taken out")
