"""A page that shows one saved character's sheet, and makes its moves through the roll host."""

from typing import ClassVar

from pyrules.contracts.fight import BaseState, Fighter
from pyrules.contracts.pending import Intent
from pyrules.core.fields import Flag, Text
from pyrules.fight import party
from pyrules.play import moves
from pyrules.records.entries import Entry
from pyrules.records.kinds import CHARACTER, FIGHTER, Address, address_of
from web.app.pages import TABS
from web.app.screen import Screen, command
from web.app.session import Session
from web.games import game_views
from web.kit.character_sheet import CharacterSheet, SheetCommands
from web.kit.fights import fight_of, in_brief, notify_with_undo, undo
from web.kit.roll_host import host_of
from web.ui import html as h
from web.ui.commands import Command
from web.ui.widgets import button, card, icon_button, switch

_REAL_DICE = "app/real-dice"
_DICE = {"app": "Roll for me", "real": "I roll real dice"}


def chosen_id(session: Session, page: str, game: str) -> str:
    """Return the id of the character whom that page shows, or nothing if there is none or they have been deleted."""
    chosen = session.store.get(f"app/{page}/{game}", Text("Character").read) or ""
    return chosen if session.store.of(CHARACTER, game).get(chosen) else ""


def keep_chosen(session: Session, page: str, game: str, record_id: str) -> None:
    """Have that page show the character with this id from now on or, with none, ask again."""
    session.store.put(f"app/{page}/{game}", record_id or None)


class SheetScreen(Screen):
    """A subclass names its commands, and says what stands at the end of the sheet and in place of a missing one."""

    #: The screen's key. It also names the preference that holds the character's id, and the slot for their roll.
    key: ClassVar[str]
    sheet_commands: ClassVar[SheetCommands]
    dice_command: ClassVar[Command]
    undo_command: ClassVar[Command]

    def way_out(self, me: Fighter) -> h.Node:
        """Return the button at the end of the sheet."""
        raise NotImplementedError

    def nobody(self) -> h.Node:
        """Return the page while no character is chosen."""
        raise NotImplementedError

    @property
    def _id(self) -> str:
        return chosen_id(self.session, self.key, self.session.game)

    @property
    def _picked_key(self) -> str:
        """The preference that holds the character's weapon and manner of attack in view."""
        return f"app/in-view/{self.session.game}/{self._id}"

    @property
    def _has_real_dice(self) -> bool:
        return bool(self.session.store.get(_REAL_DICE, Flag("Real dice").read))

    @property
    def keeps_awake(self) -> bool:
        return bool(self._id)

    def reveal(self, address: Address) -> None:
        self.choose(address.id)

    @command
    def choose(self, record_id: str) -> None:
        """Show the character with this id from now on or, with none, ask again."""
        keep_chosen(self.session, self.key, self.session.game, record_id)
        self.session.show(self.key)
        if self.key in TABS:
            self.session.store.put("app/page", self.key)  # The next visit opens on it, as after a tap on its tab.

    @command
    def pick(self, value: str) -> None:
        self.session.store.put(self._picked_key, value)

    @command
    def dice(self, whose: str) -> None:
        self.session.store.put(_REAL_DICE, whose == "real" or None)

    @command
    def undo(self, value: str) -> None:
        """Take back the last action. Everyone shares one log, so ask first if it was not this character's alone."""
        last = next(fight_of(self.session).history(), None)
        if last and not self._is_own(last):
            notify_with_undo(self.session, f"Undo this? {in_brief(last)}", "Undo it")
        else:
            undo(self.session, value)

    def _is_own(self, entry: Entry) -> bool:
        state = moves.state_for(fight_of(self.session), f"sheet {self._id}", self.session.random)
        if (me := party.fighter_of(state, self._id)) is None:
            return False
        changed = {each.id for each in map(address_of, entry.changes) if each.kind in (CHARACTER, FIGHTER)}
        return changed <= {self._id, str(me.id)} and entry.facts[0].startswith(me.name)

    @command
    def move(self, key: str) -> None:
        """Make one of the sheet's moves. Unless the player has real dice, any that it needs are thrown at once."""
        intent = Intent(move=f"sheet {self._id} {key}")
        host_of(self.session).ask(intent, self.key, "" if self._has_real_dice else "roll")

    def view(self) -> h.Node:
        session, fight, record_id = self.session, fight_of(self.session), self._id
        waiting = self._settle_roll()
        state = moves.state_for(fight, f"sheet {record_id}", session.random)
        if not (record_id and (me := party.fighter_of(state, record_id))):
            return self.nobody()
        picked = session.store.get(self._picked_key, Text("Attack").read) or ""
        sheet = CharacterSheet(session.game, state, me, self.sheet_commands, picked)
        tools = [
            icon_button("undo", "Undo", self.undo_command, disabled=not fight.can_undo, data_repeats=True),
            icon_button("edit", "Edit", "characters.open", record_id),
        ]
        more = card(
            None,
            switch("Whose dice", self.dice_command, _DICE, "real" if self._has_real_dice else "app"),
            h.div(".actions")[button("Log", "fight.log", disabled=not fight.can_undo), self.way_out(me)],
        )
        at_table = session.table.controls(record_id) if session.table else None
        if at_table and at_table.is_fight_running:
            host_of(session).withdraw(*game_views(session.game).own_sheet().ACTIONS)
        in_fight = self._in_fight(state, me)
        return [waiting, sheet.view(tools=tools, in_fight=in_fight, more=None if at_table else more, at_table=at_table)]

    def _settle_roll(self) -> h.Node:
        """Apply a finished roll whose sheet has been closed, so that no shot goes uncounted. Draw any that waits."""
        host = host_of(self.session)
        waiting, pending = host.waiting(self.key), host.slot(self.key).load()
        if pending and pending.is_ready and not (pending.record.is_open or pending.refusal):
            host.apply(self.key)
            return None
        return waiting

    def _in_fight(self, state: BaseState, me: Fighter) -> h.Element:
        """Return the way to the running fight, where an attack has a target."""
        if state.scene.acting == me.id:
            return button("Your turn: attack", "app.show", "fight", look="primary wide", symbol="fight")
        acting = state.fighters.get(state.scene.acting)
        label = f"Round {state.scene.round}" + (f": {acting.name}'s turn" if acting else "")
        return button(label, "app.show", "fight", look="wide", symbol="fight")
