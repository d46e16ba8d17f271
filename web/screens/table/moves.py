"""A player's moves and skills on their phone.

Moves are offered from the fight as the players know it, so that no choice names a secret, and made on the real one.
"""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

import attrs

from pyrules.contracts.fight import Aim, BaseState, Fighter, Move
from pyrules.contracts.pending import Intent
from pyrules.core.errors import PyrulesError
from pyrules.core.odds import percent
from pyrules.core.records import Record, fields_of, write_record
from pyrules.fight import moves, party, public
from pyrules.play import moves as named_moves
from pyrules.table.prompts import Look, Menu, Offer
from web.screens.table.questions import Questions, Wording
from web.screens.table.rolls import Rolls
from web.screens.table.seat import Seat, Stage

_SKILLS_IN_VIEW = 6


class _Draft(NamedTuple):
    """A move whose questions a player is answering."""

    intent: Intent
    #: The round and the turn in which it was begun. It ends with them, unless it is a skill roll.
    turn: tuple[int, int]
    #: The picks are those of the move as the player sees it.
    picked: tuple[int, ...]
    form: Record | None


class Moves:
    def __init__(self, stage: Stage, rolls: Rolls) -> None:
        self._stage, self._rules, self._rolls = stage, stage.rules, rolls
        self._drafts: dict[str, _Draft] = {}
        self._skills: dict[Seat, tuple[object, Menu]] = {}

    def own(self, seat: Seat, state: BaseState, me: Fighter) -> Iterator[Offer]:
        """Yield what a fighter may do in their turn, other than attack."""
        for move in self._rules.moves(public.seen_state(self._rules, state), me):
            yield self.offer(seat, f"own {me.id} {move.key}", move)

    def out_of_turn(self, seat: Seat) -> Menu | None:
        """Return the choices that are a player's at any time, such as a shot from overwatch."""
        if (me := self._stage.fighter(seat)) is None:
            return None
        state, keys = self._stage.state, self._stage.views.MISHAPS
        acting = state.fighters.get(state.scene.acting)
        # Once dice are down it is too late to act first, and doing so would throw them away.
        may_interrupt = acting and public.is_seen(state.scene, acting) and not self._rolls.is_busy
        interruptions = self._rules.interruptions(state) if may_interrupt else ()
        offers = [
            self.offer(seat, f"interruption 0 {each.key}", each) for each in interruptions if each.concerns == me.id
        ]
        mishaps = self._rules.mishaps(state, me) if keys else ()
        offers += (self.offer(seat, f"mishap {me.id} {each.key}", each) for each in mishaps if each.key in keys)
        menu = Menu("You may", (state.scene.round, state.scene.acting if interruptions else 0), is_due=True)
        menu.add("", Look.ACTIONS, offers)
        return menu if offers else None

    def skills(self, seat: Seat) -> Menu | None:
        """Return a character's skills, the best first."""
        fight = self._stage.fight
        version = self._stage.fighter(seat) or fight.sheets.get(seat.character), fight.rulings
        if seat in self._skills and self._skills[seat][0] == version:
            return self._skills[seat][1]
        name = f"skill {seat.character}"
        state = public.seen_state(self._rules, named_moves.state_for(fight, name, Random(0)))
        me = party.fighter_of(state, seat.character)
        listed = self._rules.skills(state, me) if me else ()
        if not (skills := sorted(listed, key=lambda each: (not each.roll.affordable, -each.level))):
            return None
        offers = [
            self.offer(seat, f"{name} {each.roll.key}", each.roll)._replace(detail=each.roll.cost or each.figure)
            for each in skills
        ]
        asking = self.offer(seat, f"{name} {skills[0].with_options.key}", skills[0].with_options)
        menu = Menu("Skills")
        menu.add("", Look.ACTIONS, offers[:_SKILLS_IN_VIEW])
        rest = *offers[_SKILLS_IN_VIEW:], asking._replace(label="With a modifier, help or opposition")
        menu.add("", Look.ACTIONS, rest, fold="All skills")
        self._skills[seat] = version, menu
        return menu

    def offer(self, seat: Seat, name: str, move: Move, aim: Aim | None = None) -> Offer:
        """Return the option that begins the move of that name."""
        intent = Intent(move=name, aim=write_record(aim) if aim else None)
        deed = self._stage.deed(self._ask if move.asks else self._make, seat, intent, move)
        return Offer(move.label, deed if move.affordable else None, move.cost)

    def _ask(self, seat: Seat, intent: Intent, move: Move) -> None:
        scene, picked = self._stage.fight.scene, () if move.several else tuple(move.among or ())[:1]
        self._drafts[seat.character] = _Draft(intent, (scene.round, scene.acting), picked, move.form)

    def _make(self, seat: Seat, intent: Intent, move: Move) -> None:
        stage = self._stage
        if move.roll:
            self._rolls.begin(seat, intent)
        else:
            sheet = stage.fight.sheets.get(seat.character)
            entry = named_moves.make(stage.fight, intent, stage.random)
            name = sheet.name if sheet else "Someone"
            stage.announce(entry, move.label if move.label.startswith(f"{name} ") else f"{name}: {move.label}")
        self._drafts.pop(seat.character, None)

    def question(self, seat: Seat) -> Menu | None:
        """Return the picks and the form of the move that a player has begun, while it is still on offer."""
        draft, scene = self._drafts.get(seat.character), self._stage.fight.scene
        if draft and (draft.turn == (scene.round, scene.acting) or draft.intent.move.startswith("skill")):
            try:
                state = named_moves.state_for(self._stage.fight, draft.intent.move, Random(0))
                real, _ = named_moves.find(self._rules, state, draft.intent)
                seen, _ = named_moves.find(self._rules, public.seen_state(self._rules, state), draft.intent)
                return self._question(seat, draft, seen, real)
            except PyrulesError:
                pass
        self._drafts.pop(seat.character, None)
        return None

    def _question(self, seat: Seat, draft: _Draft, seen: Move, real: Move) -> Menu:
        stage, menu = self._stage, Menu(seen.label, is_due=True)
        keys = _real_keys(seen, real)
        picked = tuple(each for each in draft.picked if each in keys)

        def keep(new: _Draft) -> None:
            stage.revision += 1
            self._drafts[seat.character] = new

        def pick(key: int, label: str) -> Offer:
            toggled = tuple(each for each in keys if (each in picked) != (each == key))
            new = draft._replace(picked=toggled if seen.several else (key,))
            return Offer(label, stage.deed(keep, new), chosen=key in picked)

        menu.add("", Look.CHOICES, (pick(key, label) for key, label in (seen.among or {}).items() if key in keys))
        if form := draft.form:
            naming = stage.fight_views.NAMES.get(type(form), "")
            wording = Wording({**stage.fight_views.LABELS, "name": naming}, stage.fight_views.OFFERED, seen.choices())
            questions = Questions(menu, form, lambda new: keep(draft._replace(form=new)), wording)
            for key in fields_of(type(form)):
                if naming or key != "name":
                    questions.ask(key)
        answers = moves.Answers(tuple(keys[each] for each in picked), form)
        intent = attrs.evolve(draft.intent, picked=answers.picked, form=write_record(form) if form else None)
        make = stage.deed(self._make, seat, intent, seen)
        menu.add(
            "", Look.MAIN, [Offer(seen.label, make if real.affordable else None, seen.cost)], note=_odds(real, answers)
        )
        menu.add("", Look.ACTIONS, [Offer("Cancel", stage.deed(partial(self._drafts.pop, seat.character, None)))])
        return menu


def _real_keys(seen: Move, real: Move) -> dict[int, int]:
    """Return the real move's key for each choice that the player sees. A list with secrets in it numbers them anew."""
    among = real.among or {}
    by_label = {label: key for key, label in among.items()}
    shown = ((key, label) for key, label in (seen.among or {}).items() if label in by_label)
    return {key: key if among.get(key) == label else by_label[label] for key, label in shown}


def _odds(move: Move, answers: moves.Answers) -> str:
    try:
        chances = move.odds(*moves.given(move, answers)) if move.odds else {}
    except PyrulesError:
        return ""
    return " · ".join(f"{name} {percent(chance)}" for name, chance in chances.items())
