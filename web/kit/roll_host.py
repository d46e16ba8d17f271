"""The roll host: the sheets and commands by which any screen makes an attack or a move.

A screen calls `begin` or draws `move_buttons`, and draws `waiting` for each slot that it uses. The host asks the
move's questions, shows the dice and applies the result. The roll itself is in the store: see `pyrules.play.slots`.
"""

from pyrules.contracts.pending import Intent
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import write_record
from pyrules.fight import moves
from pyrules.fight.attacks import key_of
from pyrules.play import moves as named_moves
from pyrules.play.moves import AT_REST, IN_TURN, MoveName
from pyrules.play.pending import ONLY, PendingAction, PendingAttack
from pyrules.play.slots import ActionSlot
from pyrules.records.entries import Entry
from web.app.screen import Screen, Sheet, command
from web.app.session import Session
from web.kit.attack_view import CAUGHT, REPLY, TARGET, AttackView
from web.kit.fights import aiming_of, fight_of, forget_plan, report, state_of
from web.kit.move_question import MoveQuestion
from web.kit.roll_panel import Panel
from web.ui import html as h
from web.ui.moves import HOST
from web.ui.widgets import button

#: The slots for the roll of the fight, and for that of the party between fights.
FIGHT, REST = "fight", "rest"
_OVER = "That roll is over."
_WITHDRAWN = "That can no longer be done."


def host_of(session: Session) -> "RollHost":
    """Return the tab's roll host."""
    return session.screen_as(HOST, RollHost)


def _slots(session: Session) -> dict[str, ActionSlot]:
    return {}


class RollHost(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._question: MoveQuestion | None = None
        #: The slot and the intent of the roll whose sheet was last opened, and the key of its line in view.
        self._shown, self._intent, self._line = "", Intent(), ""

    def slot(self, name: str) -> ActionSlot:
        """Return the open game's slot with that name."""
        slots = self.session.shared(_slots)
        if name not in slots:
            slots[name] = ActionSlot(fight_of(self.session), name)
        return slots[name]

    # Beginning.

    @command
    def move(self, name: str) -> None:
        """Begin the move with that name. One on the whole scene starts with the named fighter picked."""
        source, who, _ = MoveName.read(name)
        plan = aiming_of(self.session, state_of(self.session)) if source == "remedy" else None
        picked = (int(who),) if source == "scene" and who.isdecimal() and int(who) else ()
        intent = Intent(move=name, picked=picked, aim=write_record(plan.aim) if plan else None)
        self.ask(intent, REST if source in AT_REST else FIGHT)

    def ask(self, intent: Intent, slot: str = FIGHT, step: str = "") -> None:
        """Ask a move's questions, or begin it if it has none. Its roll then starts with that step, as in `begin`."""
        fight = fight_of(self.session)
        move, _ = named_moves.find(fight.rules, named_moves.state_for(fight, intent.move, self.session.random), intent)
        if move.asks:
            self._close()
            self._question = MoveQuestion(self.session, intent, move, slot, step)
            self.session.open_sheet(Sheet(move.label, self._question.view))
        else:
            self.begin(intent, slot, step)

    def begin(self, intent: Intent, slot: str = FIGHT, step: str = "") -> None:
        """Open the dice of an attack or an answered move, with a first step such as "roll". With no dice, make it."""
        session, fight = self.session, fight_of(self.session)
        if intent.move:
            state = named_moves.state_for(fight, intent.move, session.random)
            if moves.roll_of(*named_moves.find(fight.rules, state, intent)) is None:
                self._report(intent, named_moves.make(fight, intent, session.random))
                self._close_all()
                return
        earlier = self.slot(slot).load()
        players = session.table.rolling() if session.table and slot == FIGHT else []
        if players and earlier and earlier.record.intent != intent:
            text = f"{' and '.join(players)} must finish a roll first. To drop it, open it, clear it and close it."
            session.notify(text, "Open", "host.resume", slot)
            return
        pending = self.slot(slot).begin(intent, session.random)
        self.resume(slot)
        if pending is not earlier and step and self._line in pending.progress:
            self.dice(step)
        if earlier and pending is not earlier:
            session.offer_undo("This is a new roll. The last one was never applied.")

    @command
    def resume(self, slot: str) -> None:
        """Open the sheet of a slot's roll."""
        if pending := self.slot(slot).load():
            self._close()
            self._shown, self._intent, self._line = slot, pending.record.intent, _only_line(pending)
            self.slot(slot).set_open(is_open=True)
            self.session.open_sheet(Sheet(pending.record.name, self._sheet))
            if isinstance(pending, PendingAttack) and (plan := aiming_of(self.session, state_of(self.session))):
                plan.aim = pending.strike.aim

    def waiting(self, name: str) -> h.Node:
        """Keep the sheets in step with a slot, and draw the way back to its roll. A page calls this as it is drawn."""
        session, slot = self.session, self.slot(name)
        self._follow_question()
        record, pending = slot.record, slot.load()
        if pending is None:
            if self._shown == name:
                self._close()
            if record:
                slot.save(None)
                session.add_to_notice(
                    f"“{record.name or 'A roll'}” was not applied, and no longer fits. It is dropped."
                )
            return None
        if self._shown == name and not session.is_open(self._sheet):
            self._shown = ""
            if not pending.is_begun:
                slot.save(None)
                return None
            slot.set_open(is_open=False)
        elif self._shown == name and self._intent != pending.record.intent:
            self.resume(name)  # An undo, or someone else, has put another roll there.
        elif pending.record.is_open and not session.sheets:
            self.resume(name)  # A reload has closed its sheet.
        return h.div(".quote.row.waiting")[
            h.p(".grow")[f"Not yet applied: {pending.record.name}."], button("Open", "host.resume", name)
        ]

    def withdraw(self, *starts: str) -> None:
        """Close the question of a move whose key starts in one of these ways, as the page no longer offers it."""
        if self._question and self._question.name.key.startswith(starts):
            self._close()
            self.session.add_to_notice(_WITHDRAWN)

    # Answering and rolling.

    def edit(self, name: str, value: object) -> None:
        if self._question:
            self._question.edit(name, value)
        elif name.startswith(REPLY):
            self._save(self._attack().with_reply(name.removeprefix(REPLY), str(value)))
        elif name.startswith(TARGET):
            self._save(self._attack().with_target(name.removeprefix(TARGET), self._fighter(value)))
        elif name.startswith(CAUGHT) and value and name.removeprefix(CAUGHT) in self._attack().lines:
            self._save(self._attack().with_victim(name.removeprefix(CAUGHT), self._fighter(value)))

    @command
    def group(self, name: str) -> None:
        if self._question:
            self._question.pick_group(name)

    @command
    def reply(self, value: str) -> None:
        """Take a defender's reply, as "<key> <label>"."""
        key, _, label = value.partition(" ")
        self._save(self._attack().with_reply(key, label))

    @command
    def roll_all(self) -> None:
        self._save(self._attack().declared(roll_all=self.session.random))

    @command
    def line(self, key: str) -> None:
        """Open one strike's roll: the one with that key, or else the next that needs a player's dice."""
        if not (attack := self._attack()).record.is_declared:
            self._save(attack := attack.declared())
        if line := attack.lines.get(key) or attack.waiting:
            self._line = line.key
            self.session.open_sheet(Sheet(line.title, self._line_sheet))
            self.session.reopen_by("host.line", line.key)  # By then, the next that needs dice may be another.

    @command
    def dice(self, step: str) -> None:
        """Take a step of the roll that is in view."""
        slot, pending = self.slot(self._shown), self._pending()
        if pending is None or self._line not in pending.progress:
            return
        before = Panel(slot, pending, self._line, "host.dice")
        slot.take_step(pending, self._line, step, self.session.random)
        if (after := slot.load()) and self._line in after.progress:
            Panel(slot, after, self._line, "host.dice").announce(self.session, before, step)

    # Applying.

    @command
    def confirm(self, last_step: str) -> None:
        """Make the move whose questions are answered, or apply the roll after one last step."""
        if self._question:
            self.begin(self._question.answered(), self._question.slot, self._question.step)
        elif self._pending():
            if last_step:
                self.dice(last_step)
                self.session.effects.clear()
            self.apply(self._shown)
            self._close_all()

    def apply(self, slot: str) -> None:
        """Play a slot's roll on the fight. It needs no open sheet."""
        intent = record.intent if (record := self.slot(slot).record) else Intent()
        self._report(intent, self.slot(slot).apply(self.session.random))
        if not intent.move:
            forget_plan(self.session)

    def _report(self, intent: Intent, entry: Entry | None) -> None:
        is_on_turn_card = not intent.move or MoveName.read(intent.move).source in IN_TURN
        report(self.session, entry, notify=not (is_on_turn_card and fight_of(self.session).scene.round))

    # The sheets.

    def _sheet(self) -> h.Node:
        slot, pending = self.slot(self._shown), self._pending()
        if isinstance(pending, PendingAttack):
            return AttackView(slot, pending).view()
        return Panel(slot, pending, ONLY, "host.dice").in_sheet() if pending else h.p(".note")[_OVER]

    def _line_sheet(self) -> h.Node:
        if isinstance(pending := self._pending(), PendingAttack):
            return AttackView(self.slot(self._shown), pending).line_view(self._line)
        return h.p(".note")[_OVER]

    def _follow_question(self) -> None:
        if (question := self._question) and not self.session.is_open(question.view):
            self._question = None
        elif question and not question.is_on_offer:
            self._close()
            self.session.add_to_notice(_WITHDRAWN)

    def _close(self) -> None:
        """Close the host's own sheets."""
        if self._question:
            self.session.close_view(self._question.view)
        if self._shown:
            self.slot(self._shown).set_open(is_open=False)
        self.session.close_view(self._sheet)
        self._question, self._shown = None, ""

    def _close_all(self) -> None:
        self._close()
        self.session.close_sheets()

    def _pending(self) -> PendingAction | None:
        return self.slot(self._shown).load() if self._shown else None

    def _attack(self) -> PendingAttack:
        if isinstance(pending := self._pending(), PendingAttack):
            return pending
        raise ImpossibleError(_OVER)

    def _save(self, attack: PendingAttack) -> None:
        self.slot(self._shown).save(attack)

    def _fighter(self, number: object) -> int:
        return named_moves.fighter_named(state_of(self.session), str(number)).id


def _only_line(pending: PendingAction) -> str:
    """Return the key of a roll's one line, or nothing for a list of several."""
    if isinstance(pending, PendingAttack):
        return key_of(pending.strike) if pending.is_single else ""
    return ONLY


SCREEN = RollHost
