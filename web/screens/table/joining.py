"""A player's side of the table: the invitation, picking a character, and playing."""

from pyrules.core.errors import ImpossibleError, MalformedError
from pyrules.core.records import read_record
from pyrules.records.kinds import INVITATION
from pyrules.table.host import table_of
from pyrules.table.messages import Invitation
from pyrules.table.phone import Phone, last_joined
from pyrules.table.station import code_of, load, save
from web.app.screen import AtTable, Commands, Fields, command
from web.app.session import Session
from web.kit.sheet_screen import chosen_id, keep_chosen
from web.screens.table import buttons
from web.screens.table.board import HEADING, board, headline
from web.screens.table.connection import Connection
from web.ui import html as h
from web.ui.widgets import button, card, empty_state, fold, list_button

PAGE = "table"
ROLE = "player"
_ME = "me"


class Joining(Commands):
    def __init__(self, session: Session, connection: Connection) -> None:
        self._session, self._connection = session, connection
        self._last_due = self._last_seat = ""

    @property
    def phone(self) -> Phone | None:
        station = self._connection.station
        return station if isinstance(station, Phone) else None

    @property
    def _invitation(self) -> Invitation | None:
        return load(self._session.store, INVITATION, Invitation)

    def invite(self, data: object) -> None:
        """Keep a link's invitation. Nothing is contacted until Join."""
        try:
            invitation = read_record(Invitation, data)
        except MalformedError as error:
            raise MalformedError(f"This link to a table cannot be used. {error}.") from None
        if invitation.gm == table_of(self._session.store, invitation.game).key:
            raise ImpossibleError("That is your own table's link. To try it as a player, use a private window.")
        save(self._session.store, INVITATION, invitation)
        self._session.calculator.game = invitation.game
        self._session.show(PAGE)

    @command
    def join(self) -> None:
        if (invitation := self._invitation) is None:
            raise ImpossibleError("Open the GM's link, or scan their QR code.")
        if self._connection.station and not self.phone:
            raise ImpossibleError("This tab is hosting a table. Close that first.")
        self._connect(invitation)

    def resume(self, gm: str) -> None:
        """Return to the table that this tab had joined before it reloaded, and not to one whose link it has opened."""
        if invitation := last_joined(self._session.store, gm):
            self._connect(invitation)

    def _connect(self, invitation: Invitation) -> None:
        edition = self._session.calculator.edition
        phone = Phone(self._session.store, self._connection.send, invitation, edition.records if edition else {})
        keys = {"secret": invitation.secret, "seed": phone.place.seed, "gm": invitation.gm}
        self._connection.open(phone, f"{ROLE} {invitation.gm}", invitation.relay, keys)

    @command
    def leave(self) -> None:
        if self.phone:
            self._connection.close()
            self._session.notify("You have left the table. Your sheet stays on this device.")

    @command
    def pick(self, character: str) -> None:
        if self.phone:
            self.phone.pick(character)
            self._session.show(PAGE)

    @command
    def back(self) -> None:
        """Go to where the table is played: the player's own sheet, or without a seat the choice of one."""
        if phone := self.phone:
            self._session.calculator.switch_game(phone.invitation.game)
            if phone.is_seated:
                self._session.screen(_ME).run("choose", phone.place.local_id, {})
            else:
                self._session.show(PAGE)

    @property
    def is_in_view(self) -> bool:
        """Whether the page on screen is the one that `back` leads to."""
        session, phone = self._session, self.phone
        if not (phone and phone.is_seated):
            return session.page == PAGE
        is_own_sheet = chosen_id(session, _ME, session.game) == phone.place.local_id
        return session.page == _ME and session.game == phone.invitation.game and is_own_sheet

    def follow_seat(self) -> None:
        """Take a player who has a seat from the choice of one to their own sheet, and there to what is due.

        One who loses their seat goes back to the choice.
        """
        phone = self.phone
        seat = phone.place.local_id if phone and phone.is_seated else ""
        if phone and seat and seat != self._last_seat:
            # They may have gone to another page while they waited to be let in.
            keep_chosen(self._session, _ME, phone.invitation.game, seat)
        elif phone and self._last_seat and not seat and self._session.page == _ME and not self._session.sheets:
            self._session.show(PAGE)  # Their own sheet would now roll dice that reach nobody.
        self._last_seat = seat
        if phone and seat and self._session.page == PAGE and phone.invitation == self._invitation:
            self.back()
        due = next((each.name for each in phone.prompts if each.is_due), "") if phone else ""
        # What the table now waits for, or else the result, may be far from the button that led to it.
        if due != self._last_due and self.is_in_view and not (self._session.sheets or self._session.typing):
            self._session.focus(buttons.FIRST_DUE if due else HEADING)
        self._last_due = due

    @command
    def choose(self, value: str, fields: Fields) -> None:
        basis, _, option = value.partition(" ")
        if self.phone and option.isdecimal():
            self.phone.choose(basis, int(option), str(fields.get("typed", "")))

    def status(self) -> str:
        """Return in a line whether the view is live, and what the player is waiting for."""
        if (phone := self.phone) is None or self._connection.trouble:
            return self._connection.trouble
        if phone.is_baffled:
            return "Not live: the GM has another version of pyrules. Both of you should update."
        if phone.is_closed:
            return "The GM has closed the table."
        if not phone.is_live:
            return "Not live: the GM's device has not answered. It may be asleep, or the link may have changed."
        if phone.place.request:
            return "Waiting for the GM…"
        due = next((each.name for each in phone.prompts if each.is_due), "")
        return f"Live · {due or (headline(phone.view) if phone.view else '')}"

    def view(self) -> h.Node:
        phone, invitation = self.phone, self._invitation
        if phone is None or phone.invitation != invitation:
            return self._welcome(invitation)
        return [self._picker(phone), self._view(phone), self._ways_out(phone)]

    def controls(self, phone: Phone) -> AtTable:
        """Draw what the table is waiting for from a seated player, and then their other prompts and the view."""
        prompts = [buttons.card(each, place, is_live=phone.is_live) for place, each in enumerate(phone.prompts)]
        due = sum(each.is_due for each in phone.prompts)
        seat = fold("table-seat", "Your place at the table", self._ways_out(phone))
        return AtTable([prompts[:due], self._view(phone)], [prompts[due:], seat], bool(phone.view and phone.view.round))

    def _view(self, phone: Phone) -> h.Node:
        return h.section(class_={"card": True, "stale": not phone.is_live})[board(phone.view)] if phone.view else None

    def _ways_out(self, phone: Phone) -> h.Node:
        return [
            h.p(".note")[f"The relay is {self._connection.host(phone.invitation.relay)}."],
            h.div(".actions")[
                phone.is_seated and button("Play someone else", "table.pick"), button("Leave the table", "table.leave")
            ],
        ]

    def _welcome(self, invitation: Invitation | None) -> h.Node:
        if invitation is None:
            return empty_state("link", "Join a table", "Open the link that your GM sent, or scan their QR code.")
        text = (
            f"Follow the fight and play from this device. Messages go, encrypted, through "
            f"{self._connection.host(invitation.relay)}. Your other saved work is neither sent nor changed."
        )
        return empty_state("link", "Your GM's table", text, button("Join", "table.join", look="primary join"))

    def _picker(self, phone: Phone) -> h.Node:
        if phone.view is None or phone.is_seated:
            return None
        members = {each.id: each.name for each in phone.view.members}
        if name := members.get(phone.place.character):
            return card(
                f"Waiting for the GM to let {name} in",
                h.p[f"They will see this phone as {code_of(phone.key)}."],
                button("Pick someone else", "table.pick"),
            )
        rows = [list_button(name, "", "table.pick", key, "person") for key, name in members.items()]
        return card("Which one are you?", h.div(".list")[rows] if rows else h.p["The GM has saved no party yet."])
