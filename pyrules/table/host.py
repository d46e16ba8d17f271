"""The GM's end of a table: who has a seat, acting on each request once, and keeping every phone up to date."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Annotated, Protocol

import attrs

from pyrules.contracts.characters import BaseCharacter
from pyrules.core.errors import ImpossibleError, MalformedError, PyrulesError
from pyrules.core.fields import MAX_NAME, Flag, Maybe, Text
from pyrules.core.records import Part, Record, write_record
from pyrules.records.kinds import CHARACTER, DEVICE
from pyrules.records.parcels import device_id
from pyrules.records.store import Store
from pyrules.table import sheets
from pyrules.table.messages import (
    EPOCH,
    Admission,
    Answer,
    Broadcast,
    Call,
    Invitation,
    Key,
    Number,
    Private,
    Request,
    decode,
)
from pyrules.table.prompts import OUTDATED, Menu
from pyrules.table.station import TICKS_UNTIL_AWAY, Relay, Send, Station, load, new_key, next_epoch, save
from pyrules.table.view import View

#: The most phones without a seat that the host keeps track of.
MAX_WAITING = 16
_MAX_NONCE = 64


@attrs.frozen(kw_only=True)
class Table(Record):
    """What the GM's device keeps of a game's table, so that its link lasts."""

    # The GM's private key, and the public one.
    seed: Key
    key: Annotated[str, Text("Key")] = ""
    secret: Key
    relay: Annotated[str, Text("Relay")] = ""
    # The site's address as phones reach it, if that is not the GM's own.
    site: Annotated[str, Text("Site")] = ""
    # It rises each time that a page starts hosting. Only the page that raised it last is the host.
    epoch: Number = 0
    shows_figures: Annotated[bool, Flag("Show foes' figures")] = False


@attrs.frozen(kw_only=True)
class Seat(Record):
    """What the GM's device keeps of one phone. It outlasts the seat, so that no old request can be played again."""

    # It is empty once the phone has been turned away, or its seat has been freed.
    character: Annotated[str, Text("Character")] = ""
    picked: Number = 0
    done: Number = 0
    refusal: Annotated[str, Text("Refusal")] = ""


@attrs.frozen(kw_only=True)
class Homework(Record):
    """A player's changes from home, until the GM has reviewed them."""

    request: Annotated[Request | None, Maybe(Part("Request", Request))] = None


class Play(Protocol):
    """The game as the players meet it."""

    def view(self, *, shows_figures: bool) -> View: ...

    def seat(self, characters: Collection[str]) -> None:
        """Note whose players have a phone at the table."""

    def menus(self, character: str, *, shows_figures: bool) -> Sequence[Menu]:
        """Return all that the player of a saved character may do now."""

    def change_sheet(self, character: str, sheet: BaseCharacter) -> None:
        """Store a player's edit, so that the GM sees it and can undo it."""

    def in_public(self, reason: str) -> str:
        """Return a refusal's reason as a player may read it."""


@attrs.define
class _Caller:
    """What the host remembers of a phone until the page is closed."""

    call: Call
    heard: int
    #: What it was last sent in full, and under which number.
    private: Private | None = None
    number: int = 0
    is_owed_answer: bool = True


def table_of(store: Store, game: str) -> Table:
    """Return a game's table, with new keys if it has never been saved."""
    return load(store, _key(game), Table) or Table(seed=new_key(), secret=new_key())


def save_table(store: Store, game: str, table: Table) -> None:
    save(store, _key(game), table)


def _key(game: str) -> str:
    return DEVICE.key("", f"table/{game}")


class Host(Station):
    """Hosts one game's table. Making one takes the table from any other tab."""

    def __init__(self, store: Store, send: Send, game: str, play: Play) -> None:
        super().__init__(store, send)
        self.game, self._play = game, play
        table = table_of(store, game)
        self._epoch = next_epoch(table.epoch)
        save_table(store, game, attrs.evolve(table, epoch=self._epoch))
        self._number = self._epoch * EPOCH
        self._broadcast: Broadcast | None = None
        self._is_view_owed = False
        self._callers: dict[str, _Caller] = {}

    @property
    def table(self) -> Table:
        return table_of(self.store, self.game)

    @property
    def is_replaced(self) -> bool:
        return self.table.epoch != self._epoch

    @property
    def invitation(self) -> Invitation | None:
        """What the link holds, once the GM's public key is known."""
        table = self.table
        return Invitation(game=self.game, relay=table.relay, secret=table.secret, gm=table.key) if table.key else None

    def set_relay(self, state: Relay, key: str) -> None:
        super().set_relay(state, key)
        save_table(self.store, self.game, attrs.evolve(self.table, key=self.key or self.table.key))
        # A relay that has restarted retains nothing.
        self._is_view_owed = True

    # Seats.

    def seats(self) -> dict[str, str]:
        """Return the id of each seated phone's character, by the phone's key."""
        prefix = self._seat_key("")
        keys = [each.removeprefix(prefix) for each in self._keys_under(prefix)]
        return {key: seat.character for key in keys if self.sheet((seat := self._seat(key)).character)}

    def waiting(self) -> dict[str, str]:
        """Return the id of the character that each phone is asking for, by the phone's key."""
        present = ((key, each.call) for key, each in self._callers.items() if self.is_present(key))
        return {
            key: call.character
            for key, call in present
            if self.sheet(call.character) and self._admission(key, call) is Admission.WAITING
        }

    def is_present(self, key: str) -> bool:
        """Return whether a phone has called lately."""
        return key in self._callers and self.ticks - self._callers[key].heard <= TICKS_UNTIL_AWAY

    def let_in(self, key: str, character: str) -> None:
        """Give a waiting phone its seat. Any other phone loses that seat."""
        if self.waiting().get(key) != character:
            raise ImpossibleError("That phone is no longer asking for that seat.")
        for other, held in self.seats().items():
            if held == character:
                self.shut_out(other)
        call, seat = self._callers[key].call, self._seat(key)
        # Whatever it asked for before it had this seat is void.
        done = max(seat.done, call.picked)
        save(self.store, self._seat_key(key), Seat(character=character, picked=call.picked, done=done))

    def shut_out(self, key: str) -> None:
        """Turn a waiting phone away, or free its seat."""
        seat, caller = self._seat(key), self._callers.get(key)
        picked = max(seat.picked, caller.call.picked if caller else 0)
        save(self.store, self._seat_key(key), Seat(picked=picked, done=seat.done))

    def sheet(self, character: str) -> BaseCharacter | None:
        """Return a saved character, if they are of the party."""
        sheet = self.store.of(CHARACTER, self.game).get(character) if character else None
        return sheet if sheet and sheet.is_in_party else None

    def _keys_under(self, prefix: str) -> list[str]:
        keys = (DEVICE.key("", each) for each in self.store.of(DEVICE).ids())
        return [key for key in keys if key.startswith(prefix)]

    def _seat_key(self, key: str) -> str:
        return f"{_key(self.game)}/seat/{key}"

    def _seat(self, key: str) -> Seat:
        return load(self.store, self._seat_key(key), Seat) or Seat()

    def _admission(self, key: str, call: Call) -> Admission:
        seat = self._seat(key)
        is_old_pick = call.picked <= seat.picked
        if seat.character and (is_old_pick or call.character == seat.character):
            return Admission.SEATED if self.sheet(seat.character) else Admission.OUT
        return Admission.OUT if is_old_pick else Admission.WAITING

    # Changes from home.

    def homework(self) -> dict[str, Request]:
        """Return the changes that wait for the GM's review, by their character's id."""
        prefix = self._homework_key("")
        found = {key: load(self.store, key, Homework) for key in self._keys_under(prefix)}
        waiting = {key.removeprefix(prefix): each.request for key, each in found.items() if each and each.request}
        return {character: request for character, request in waiting.items() if self.sheet(character)}

    def drop_homework(self, character: str) -> None:
        save(self.store, self._homework_key(character), None)

    def _drop_needless_homework(self) -> None:
        """Forget the changes from home that a sheet has come to hold already."""
        for character, request in self.homework().items():
            if (sheet := self.sheet(character)) and not sheets.is_news(
                request.before, request.after, write_record(sheet)
            ):
                self.drop_homework(character)

    def _homework_key(self, character: str) -> str:
        return f"{_key(self.game)}/home/{character}"

    # Requests.

    def receive(self, sender: str, text: str) -> None:
        try:
            call = decode(Call, text)
        except MalformedError:
            return
        if len(call.nonce) > _MAX_NONCE or len(call.character) > MAX_NAME or not self._note_call(sender, call):
            return
        self._is_view_owed |= self._broadcast is not None and call.broadcast < self._broadcast.number
        seat, request = self._seat(sender), call.request
        # If this device has lost what it told the phone was done, the phone must hear that before it asks for more.
        if request and request.number > seat.done >= call.done and self._admission(sender, call) is Admission.SEATED:
            refusal = self._attempt(seat.character, request)
            # This is saved with the action itself, so no reload can come between the two.
            save(self.store, self._seat_key(sender), attrs.evolve(seat, done=request.number, refusal=refusal))

    def _note_call(self, sender: str, call: Call) -> bool:
        """Remember a call. Return False for one that was overtaken, or if too many strangers are calling."""
        if caller := self._callers.get(sender):
            if call.picked < caller.call.picked:
                return False
            caller.call, caller.heard, caller.is_owed_answer = call, self.ticks, True
            return True
        seats = self.seats()
        self._callers = {key: each for key, each in self._callers.items() if key in seats or self.is_present(key)}
        if sender not in seats and len(self._callers.keys() - seats.keys()) >= MAX_WAITING:
            return False
        self._callers[sender] = _Caller(call, self.ticks)
        return True

    def _attempt(self, character: str, request: Request) -> str:
        """Carry out a request, or change nothing and return why not."""
        try:
            with self.store.transaction():
                if request.after is None:
                    self._choose(character, request)
                else:
                    self._change_sheet(character, request)
        except PyrulesError as error:
            return self._play.in_public(str(error))
        return ""

    def _choose(self, character: str, request: Request) -> None:
        Text("Text").check_length(request.typed)
        self._play.seat(self.seats().values())
        menus = partial(self._play.menus, character, shows_figures=self.table.shows_figures)
        for place, menu in enumerate(menus()):
            if menu.prompt.basis == request.basis:
                if menu.take_text:
                    menu.take_text(request.typed)
                # The text changes no option, but the deeds must be those that know of it.
                return menus()[place].choose(request.option)
        raise ImpossibleError(OUTDATED)

    def _change_sheet(self, character: str, request: Request) -> None:
        if (current := self.sheet(character)) is None:
            return
        if request.is_from_home:
            request = sheets.joined(self.homework().get(character), sheets.checked(current, request))
            save(self.store, self._homework_key(character), Homework(request=request))
        elif (edited := sheets.edited(current, request)) != current:
            self._play.change_sheet(character, edited)

    # Publishing.

    def flush(self) -> None:
        if self.relay is not Relay.CONNECTED:
            return
        self._drop_needless_homework()
        self._play.seat(self.seats().values())
        view = self._play.view(shows_figures=self.table.shows_figures)
        if self._broadcast is None or view != self._broadcast.view:
            self._broadcast, self._is_view_owed = Broadcast(number=self._next_number(), view=view), True
        if self._is_view_owed:
            self.send("", self._broadcast)
            self._is_view_owed = False
        for key, caller in self._callers.items():
            self._answer(key, caller, self._broadcast.number)

    def close(self) -> None:
        """Tell the phones that the table is closed."""
        self.send("", Broadcast(number=self._next_number()))

    def _answer(self, key: str, caller: _Caller, broadcast: int) -> None:
        private = self._private(key, caller.call)
        is_news = private != caller.private or (caller.is_owed_answer and caller.call.answer < caller.number)
        if not (is_news or caller.is_owed_answer):
            return
        answer = Answer(number=self._next_number(), nonce=caller.call.nonce, broadcast=broadcast)
        if is_news:
            caller.private, caller.number = private, answer.number
        caller.is_owed_answer = False
        self.send(key, attrs.evolve(answer, private=private) if is_news else answer)

    def _private(self, key: str, call: Call) -> Private:
        admission, seat = self._admission(key, call), self._seat(key)
        sheet = self.sheet(seat.character)
        if admission is not Admission.SEATED or sheet is None:
            return Private(admission=admission, picked=call.picked)
        menus = self._play.menus(seat.character, shows_figures=self.table.shows_figures)
        return Private(
            admission=admission,
            picked=call.picked,
            done=seat.done,
            refusal=seat.refusal,
            sheet=write_record(sheet),
            source=device_id(self.store),
            prompts=tuple(menu.prompt for menu in menus),
        )

    def _next_number(self) -> int:
        self._number += 1
        return self._number
