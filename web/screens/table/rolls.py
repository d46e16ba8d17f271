"""A roll in progress on the phone of each player who has a part in it.

An attack, and a move within a turn, use the GM's own slot, so the GM can take any step for anyone. A skill roll has a
slot of its own for each seat, so that several can be made at once.
"""

from collections.abc import Collection, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from pyrules.contracts.characters import UNNAMED
from pyrules.contracts.fight import Fighter
from pyrules.contracts.pending import Intent
from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.fight import public
from pyrules.play import moves as named_moves
from pyrules.play.moves import IN_TURN, MoveName
from pyrules.play.pending import ONLY, PendingAction, PendingAttack
from pyrules.play.slots import ActionSlot
from pyrules.table.prompts import Look, Menu, Offer
from web.contracts.table import DONE, ROLL, Roller
from web.kit.roll_host import FIGHT
from web.screens.table.seat import Seat, Stage


class _Part(NamedTuple):
    """A player's side in one line of a roll."""

    line: str
    who: Who
    opponent: str
    is_throw: bool = False

    @property
    def label(self) -> str:
        """What tells it from the player's other lines."""
        return "The throw" if self.is_throw else self.opponent


def own_slot(character: str) -> str:
    """Return the name of the slot for a seat's skill roll."""
    return f"seat-{character}"


class Rolls:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._shared = stage, ActionSlot(stage.fight, FIGHT)
        self._slots: dict[str, ActionSlot] = {}
        #: By character: the steps of their lines when they said that they were done, and the line that they opened.
        self._done: dict[str, object] = {}
        self._opened: dict[str, str] = {}

    def _own_slot(self, character: str) -> ActionSlot:
        if character not in self._slots:
            self._slots[character] = ActionSlot(self._stage.fight, own_slot(character))
        return self._slots[character]

    @property
    def is_busy(self) -> bool:
        """Whether the GM's slot holds dice that a new roll would throw away."""
        pending = self._shared.load()
        return pending is not None and pending.is_begun

    def begin(self, seat: Seat, intent: Intent, *steps: str) -> None:
        """Start a player's roll, and take these steps of its first line."""
        is_skill = MoveName.read(intent.move).source == "skill"
        if self.is_busy and not is_skill:
            raise ImpossibleError("The GM has a roll to finish first.")
        slot = self._own_slot(seat.character) if is_skill else self._shared
        pending = slot.begin(intent, self._stage.random)
        if pending.refusal:
            raise pending.refusal
        if isinstance(pending, PendingAttack) and not (pending.record.is_declared or pending.defenders()):
            slot.save(pending := pending.declared())
        self._opened.pop(seat.character, None)
        for part in self._parts(seat.character, pending)[:1]:
            self._take(seat, slot, part, *steps)

    # Who has a part in it.

    def _parts(self, character: str, pending: PendingAction) -> list[_Part]:
        """Return the lines in which a character has dice or choices, or may come to have."""
        if not isinstance(pending, PendingAttack):
            return list(self._part_in_move(character, pending))
        scene, parts = self._stage.fight.scene, []
        for key, line in pending.lines.items():
            attacker, target = line.strike.attacker, line.strike.target
            if key not in pending.progress:
                continue
            if attacker.origin == character and public.is_seen(scene, target):
                parts.append(_Part(key, Who.ATTACKER, target.name, pending.is_throw(line)))
            elif target.origin == character:
                parts.append(_Part(key, Who.TARGET, public.name_of(scene, attacker)))
        return [each for each in parts if each.who not in pending.progress[each.line].automatic]

    def _part_in_move(self, character: str, pending: PendingAction) -> Iterator[_Part]:
        source, who, _ = MoveName.read(pending.record.intent.move)
        if source == "skill" and pending is self._own_slot(character).load():
            yield _Part(ONLY, Who.ATTACKER, "The opposition")
        elif source in IN_TURN:
            # Any other roll is the GM's own, and may be a secret one.
            state = self._stage.state
            mover = named_moves.fighter_named(state, who)
            other = state.fighters.get(named_moves.find(self._stage.rules, state, pending.record.intent)[0].concerns)
            if mover.origin == character:
                yield _Part(ONLY, Who.ATTACKER, public.name_of(state.scene, other) if other else "The opposition")
            elif other and other.origin == character:
                yield _Part(ONLY, Who.TARGET, public.name_of(state.scene, mover))

    def _ask(self, menu: Menu, seat: Seat, slot: ActionSlot, pending: PendingAction, part: _Part) -> bool:
        """Add a line's dice and choices to a menu, and return whether the player still owes something there."""
        stage = self._stage
        steps = partial(stage.deed, self._take, seat, slot, part)
        roller = Roller(part.who, steps, part.opponent, stage.is_public, seat.shows_figures)
        return stage.views.ask(menu, pending.progress[part.line].rolls[0], roller)

    def _asked(self, seat: Seat, slot: ActionSlot, pending: PendingAction) -> dict[_Part, bool]:
        """Return the parts in which a player has any say, and for each whether they still owe something."""
        asked = {}
        for part in self._parts(seat.character, pending):
            owes = self._ask(trial := Menu(""), seat, slot, pending, part)
            if owes or trial.dice or trial.has_options:
                asked[part] = owes
        return asked

    # Menus.

    def own(self, seat: Seat) -> Menu | None:
        """Return the menu of a player's skill roll."""
        return self._menu(seat, self._own_slot(seat.character), None)

    def in_fight(self, seat: Seat) -> Menu | None:
        """Return a player's part in the fight's roll: a reply to make before it, or their dice and choices."""
        pending, me = self._shared.load(), self._stage.fighter(seat)
        if isinstance(pending, PendingAttack) and me and not pending.record.is_declared:
            return self._before_the_dice(pending, me)
        return self._menu(seat, self._shared, self._stage.fight.done) if me else None

    def _before_the_dice(self, attack: PendingAttack, me: Fighter) -> Menu | None:
        stage = self._stage
        if line := attack.defenders().get(str(me.id)):
            attacker = public.name_of(stage.fight.scene, line.strike.attacker)
            menu, key = Menu(f"{attacker} attacks you", stage.fight.done, is_due=True), str(me.id)
            chosen = attack.reply_to(line.strike)
            replies = (
                Offer(each.label, stage.deed(self._reply, key, each.label), each.cost, chosen=each.label == chosen)
                for each in stage.rules.replies(line.state, line.strike)
            )
            menu.add("How do you meet it?", Look.CHOICES if chosen else Look.ACTIONS, replies)
            return menu
        if attack.strike.attacker.id != me.id:
            return None
        menu = Menu("Your attack", stage.fight.done, is_due=True)
        menu.lines.append(f"Waiting to hear how {public.name_of(stage.fight.scene, attack.strike.target)} meets it.")
        menu.add("", Look.ACTIONS, [Offer("Cancel", stage.deed(self._shared.save, None))])
        return menu

    def _reply(self, key: str, label: str) -> None:
        if isinstance(attack := self._shared.load(), PendingAttack):
            self._shared.save(attack.with_reply(key, label))

    def _menu(self, seat: Seat, slot: ActionSlot, moment: object) -> Menu | None:
        pending, stage = slot.load(), self._stage
        if pending is None or not (asked := self._asked(seat, slot, pending)):
            return None
        owed = [part for part, owes in asked.items() if owes]
        opened = [part for part in asked if part.line == self._opened.get(seat.character)]
        part = (opened or owed or list(asked))[0]
        menu = Menu(self._title(pending, part), moment, is_due=True)
        if len(asked) > 1:
            open_line = partial(stage.deed, self._opened.__setitem__, seat.character)
            lines = (
                Offer(each.label, open_line(each.line), "to roll" if owes else "", each == part)
                for each, owes in asked.items()
            )
            menu.add("Each roll", Look.CHOICES, lines)
        self._ask(menu, seat, slot, pending, part)
        if others := " ".join(self._other_results(seat, slot, pending, asked)):
            menu.lines.append(others)
        if not asked[part] and owed:
            menu.add("", Look.MAIN, [Offer("Next roll", stage.deed(self._opened.pop, seat.character, None))])
        if owed and part.who is Who.ATTACKER and self._has_several_in_view(pending):
            menu.add("", Look.ACTIONS, [Offer("Roll the rest", stage.deed(self._roll_the_rest, seat))])
        if not owed:
            self._ending(menu, seat, slot, pending, part)
        if part.who is Who.ATTACKER and not pending.is_begun:
            menu.add("", Look.ACTIONS, [Offer("Cancel", stage.deed(slot.save, None))])
        return menu

    def _other_results(
        self, seat: Seat, slot: ActionSlot, pending: PendingAction, asked: Collection[_Part]
    ) -> Iterator[str]:
        """Yield how the lines went in which a player has no say, as when one roll meets everyone in a zone."""
        for part in self._parts(seat.character, pending):
            if part not in asked:
                self._ask(told := Menu(""), seat, slot, pending, part)
                if told.lines:
                    yield f"{part.opponent}: {' '.join(told.lines)}"

    def _has_several_in_view(self, pending: PendingAction) -> bool:
        lines = pending.lines.values() if isinstance(pending, PendingAttack) else ()
        return sum(public.is_seen(line.state.scene, line.strike.target) for line in lines) > 1

    def _title(self, pending: PendingAction, part: _Part) -> str:
        if part.is_throw:
            return f"Your throw at {part.opponent}"
        if isinstance(pending, PendingAttack):
            return f"You attack {part.opponent}" if part.who is Who.ATTACKER else f"{part.opponent} attacks you"
        return pending.record.name if part.who is Who.ATTACKER else f"You resist {part.opponent}"

    def _ending(self, menu: Menu, seat: Seat, slot: ActionSlot, pending: PendingAction, part: _Part) -> None:
        if self._is_done(seat.character, pending):
            menu.lines.append(f"Waiting for {'the others' if self._undecided(pending) else 'the GM'}.")
        else:
            menu.add("", Look.MAIN, [Offer("Done", self._stage.deed(self._take, seat, slot, part, DONE))])

    # Steps.

    def _take(self, seat: Seat, slot: ActionSlot, part: _Part, *steps: str) -> None:
        for words in steps:
            if (pending := slot.load()) is None:
                raise ImpossibleError("That roll is over.")
            if words == DONE:
                self._finish(seat, slot, pending)
                continue
            step = f"{ROLL} {part.who}" if words == ROLL else f"0 {words}"
            slot.take_step(pending, part.line, step, self._stage.random)
            self._opened[seat.character] = part.line
        self._roll_the_rest(seat, unseen_only=True)

    def _roll_the_rest(self, seat: Seat, *, unseen_only: bool = False) -> None:
        """Throw an attacker's dice in each further line. Those against a hidden fighter are thrown unasked."""
        tried: set[str] = set()
        while isinstance(attack := self._shared.load(), PendingAttack) and (line := attack.waiting):
            is_seen = public.is_seen(line.state.scene, line.strike.target)
            if line.key in tried or line.strike.attacker.origin != seat.character or (unseen_only and is_seen):
                return
            tried.add(line.key)
            # Another player's dice stay theirs to throw.
            for words in (f"{ROLL} {Who.ATTACKER}",) if line.strike.target.player else (ROLL, "finish"):
                self._shared.take_step(self._shared.load() or attack, line.key, words, self._stage.random)

    def _steps_of(self, character: str, pending: PendingAction) -> object:
        return pending.record.seed, [pending.record.steps.get(each.line) for each in self._parts(character, pending)]

    def _is_done(self, character: str, pending: PendingAction) -> bool:
        return self._done.get(character) == self._steps_of(character, pending)

    def _undecided(self, pending: PendingAction) -> list[str]:
        """Return the seated characters who have a say in the fight's roll, and have not had it."""
        if isinstance(pending, PendingAttack) and not pending.record.is_declared:
            lines = (line.strike for line in pending.defenders().values() if not pending.reply_to(line.strike))
            return [each.target.origin for each in lines if each.target.origin in self._stage.seated]
        seats = (Seat(each, False) for each in sorted(self._stage.seated) if not self._is_done(each, pending))
        return [seat.character for seat in seats if self._asked(seat, self._shared, pending)]

    def _finish(self, seat: Seat, slot: ActionSlot, pending: PendingAction) -> None:
        """Note that a player is done. Their own action is applied once everyone in it is. The GM applies others."""
        stage = self._stage
        self._done[seat.character] = self._steps_of(seat.character, pending)
        self._opened.pop(seat.character, None)  # So that a further attack on them comes into view.
        if not pending.is_ready or (slot is self._shared and (self._undecided(pending) or self._needs_gm(pending))):
            return
        mover = self._mover(pending) if slot is self._shared else stage.fight.sheets.get(seat.character)
        entry = slot.apply(stage.random)
        if mover and not isinstance(pending, PendingAttack):
            result = stage.views.result(pending.progress[ONLY].rolls[0].finished(Random(0)))
            stage.announce(entry, told := f"{mover.name}, {pending.record.name}: {result}")
            if slot is not self._shared:
                stage.news.append(f"{told}.")

    def _mover(self, pending: PendingAction) -> Fighter | None:
        """Return whose action the fight's roll is, unless it is one of the GM's own."""
        if isinstance(pending, PendingAttack):
            return pending.strike.attacker
        source, who, _ = MoveName.read(pending.record.intent.move)
        return named_moves.fighter_named(self._stage.state, who) if source in IN_TURN else None

    def _needs_gm(self, pending: PendingAction) -> bool:
        """Return whether the roll is not a seated player's, or has a blast whose victims the GM must place."""
        mover = self._mover(pending)
        if mover is None or mover.origin not in self._stage.seated:
            return True
        lines = pending.lines.values() if isinstance(pending, PendingAttack) else ()
        return any(line.strike.nth and self._stage.rules.replies(line.state, line.strike) for line in lines)

    def taking_part(self) -> list[str]:
        """Return the names of the seated characters whose action the fight's roll is, or who have a say in it."""
        if (pending := self._shared.load()) is None:
            return []
        stage, mover = self._stage, self._mover(pending)
        return [
            sheet.name or UNNAMED
            for key in sorted(stage.seated)
            if (sheet := stage.fight.sheets.get(key))
            and ((mover and mover.origin == key) or self._asked(Seat(key, False), self._shared, pending))
        ]

    def pending(self) -> tuple[list[str], bool]:
        """Return, for the GM, what each seated player is rolling or choosing, and whether a player waits for the GM."""
        stage, doing, awaits_gm = self._stage, [], False
        if pending := self._shared.load():
            names = [each.name for key in self._undecided(pending) if (each := stage.fight.sheets.get(key))]
            mover = self._mover(pending)
            has_part = any(self._is_done(each, pending) for each in stage.seated)
            awaits_gm = not names and (has_part or (mover is not None and mover.origin in stage.seated))
            if names or awaits_gm:
                doing.append(f"{pending.record.name}: waiting for {', '.join(names) or 'you'}")
        for character in sorted(stage.seated):
            if (own := self._own_slot(character).load()) and (sheet := stage.fight.sheets.get(character)):
                doing.append(f"{sheet.name} is rolling {own.record.name}")
        return doing, awaits_gm
