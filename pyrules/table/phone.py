"""A player's end of a table: asking for a seat, making requests, and following the GM's sheet."""

import time
from collections.abc import Mapping
from typing import Annotated

import attrs

from pyrules.contracts.characters import BaseCharacter
from pyrules.core.differences import differences, first_few
from pyrules.core.errors import ImpossibleError, MalformedError
from pyrules.core.fields import Maybe, Text
from pyrules.core.records import JsonObject, Part, Record, read_record, write_record
from pyrules.records import journal, receipts
from pyrules.records.arrivals import Arrival, Merge
from pyrules.records.entries import Change
from pyrules.records.kinds import CHARACTER, DEVICE, KEPT, Address
from pyrules.records.parcels import Item, Parcel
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
    Sheet,
    decode,
)
from pyrules.table.prompts import Prompt
from pyrules.table.station import (
    TICKS_BETWEEN_CALLS,
    TICKS_UNTIL_AWAY,
    Relay,
    Send,
    Station,
    load,
    new_key,
    next_epoch,
    save,
)
from pyrules.table.view import View

#: A phone that gets no answer calls at every tick for this many, and then at the usual pace.
_EAGER_TICKS = 20
_NONCE_LENGTH = 24
#: After this long without the GM, the player has been away, even if neither page was ever closed.
SECONDS_UNTIL_HOME = 3600


@attrs.frozen(kw_only=True)
class Place(Record):
    """What a phone keeps of its seat at one GM's table."""

    # The phone's private key.
    seed: Key
    # The link by which it last joined.
    invitation: Annotated[Invitation | None, Maybe(Part("Invitation", Invitation))] = None
    # It rises each time that a page joins. Only the page that raised it last is at the table.
    epoch: Number = 0
    # Picks and requests share this count.
    count: Number = 0
    # The GM's id for the character, and the number of that pick.
    character: Annotated[str, Text("Character")] = ""
    picked: Number = 0
    # The character's id on this phone, and their sheet as the GM last knew it.
    local_id: Annotated[str, Text("Id")] = ""
    base: Sheet = None
    # The request that has no answer yet.
    request: Annotated[Request | None, Maybe(Part("Request", Request))] = None
    # The last request that the GM has dealt with. If they name an earlier one, their device failed to save.
    done: Number = 0


def last_joined(store: Store, gm: str) -> Invitation | None:
    """Return the invitation by which this phone last joined the GM who has that key."""
    place = load(store, _key(gm), Place)
    return place.invitation if place else None


def _key(gm: str) -> str:
    return DEVICE.key("", f"seat/{gm}")


def _now() -> int:
    return int(time.time() * 1000)


def _news_of(arrival: Arrival) -> str:
    """Return what a player must know of their own version of a sheet once the GM's is merged in, if anything."""
    if arrival.match and arrival.adds:
        return f"You play the GM's {arrival.theirs.name} here. Your own is unchanged, on the Party tab."
    replaced = (each for each in arrival.conflicts if not each.keeps_mine)
    if changes := [change for each in replaced for change in differences(each.with_mine, each.with_theirs)]:
        return f"The GM's sheet replaced yours. {first_few(changes)}. Yours is under More › Your data."
    return ""


class Phone(Station):
    """Sits at one table. Making one takes the seat from any other tab."""

    def __init__(self, store: Store, send: Send, invitation: Invitation, built_in: Mapping[str, JsonObject]) -> None:
        """`built_in` holds the records of the site's edition, by key. The GM started from those too."""
        super().__init__(store, send)
        self._built_in = built_in
        self.invitation, self._sheets = invitation, store.of(CHARACTER, invitation.game)
        self._key = _key(invitation.gm)
        place = load(store, self._key, Place) or Place(seed=new_key())
        self._epoch = next_epoch(place.epoch)
        self._place = attrs.evolve(place, invitation=invitation, epoch=self._epoch)
        save(store, self._key, self._place)
        #: What the player has yet to be told, such as why a request was refused.
        self.news: list[str] = []
        #: Set while the GM's messages are genuine but cannot be read.
        self.is_baffled = False
        self._broadcast: Broadcast | None = None
        self._private = Private()
        #: The numbers of the last answer and the last full one, and of the broadcast that the GM says is the latest.
        self._answered = self._answered_in_full = self._latest_broadcast = 0
        self._nonce = new_key()[:_NONCE_LENGTH]
        #: The tick at which the GM last answered, once they have answered this connection's nonce.
        self._heard: int | None = None
        self._called, self._waiting_since = 0, 0
        self._must_call = False
        #: Until the sheet is first in step with the GM's, its changes were made away from the table.
        self._is_returning = True
        self._heard_at = time.time()

    @property
    def place(self) -> Place:
        return load(self.store, self._key, Place) or self._place

    @property
    def is_replaced(self) -> bool:
        return self.place.epoch != self._epoch

    @property
    def view(self) -> View | None:
        return self._broadcast.view if self._broadcast else None

    @property
    def is_closed(self) -> bool:
        """Whether the GM has closed the table."""
        return self._broadcast is not None and self._broadcast.view is None

    @property
    def is_live(self) -> bool:
        """Whether the GM has lately answered this connection's nonce, and the view is the one that they named."""
        if self.relay is not Relay.CONNECTED or self._heard is None or self._broadcast is None or self.is_closed:
            return False
        return self.ticks - self._heard <= TICKS_UNTIL_AWAY and self._broadcast.number >= self._latest_broadcast

    @property
    def is_seated(self) -> bool:
        """Whether the GM has let this phone in, as far as it knows."""
        place = self.place
        return bool(place.character and place.local_id)

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return self._private.prompts if self.is_seated and not self.is_closed else ()

    def pick(self, character: str) -> None:
        """Ask for a character's seat or, with none, stop playing one."""
        count = self.place.count + 1
        self._keep(character=character, count=count, picked=count, local_id="", base=None, request=None, done=0)
        self._private, self._is_returning, self._must_call = Private(), True, True

    def choose(self, basis: str, option: int, typed: str = "") -> None:
        """Ask for an option of a prompt."""
        # A tap from just before a reload waits for the connection. The GM refuses it if its prompt has gone.
        if self._answered and not self.is_live:
            raise ImpossibleError("The table is not live, so that was not sent.")
        if self.place.request:
            raise ImpossibleError("Waiting for the GM's answer to your last tap.")
        self._request(Request(number=0, basis=basis, option=option, typed=typed))

    def offer_for_review(self) -> None:
        """Have any change that the sheet now holds wait for the GM's review, as one from home does."""
        self._is_returning = True

    def set_relay(self, state: Relay, key: str) -> None:
        super().set_relay(state, key)
        self._nonce, self._heard = new_key()[:_NONCE_LENGTH], None
        self._must_call, self._waiting_since = True, self.ticks

    def tick(self) -> None:
        super().tick()
        if self.is_live and not self.place.request:
            self._waiting_since = self.ticks
        is_eager = 0 < self.ticks - self._waiting_since <= _EAGER_TICKS
        is_overdue = self._heard is not None and self._heard < self._called and self.is_live
        self._must_call |= is_eager or is_overdue or self.ticks - self._called >= TICKS_BETWEEN_CALLS

    def receive(self, sender: str, text: str) -> None:
        try:
            if sender:
                self._take_answer(decode(Answer, text))
            else:
                self._take_broadcast(decode(Broadcast, text))
        except MalformedError:
            self.is_baffled = True

    def flush(self) -> None:
        self._follow_sheet()
        if self._must_call and self.relay is Relay.CONNECTED:
            place = self.place
            call = Call(
                nonce=self._nonce,
                character=place.character,
                picked=place.picked,
                request=place.request,
                broadcast=self._broadcast.number if self._broadcast else 0,
                answer=self._answered_in_full,
                done=place.done,
            )
            self.send(self.invitation.gm, call)
            self._must_call, self._called = False, self.ticks

    def _take_broadcast(self, broadcast: Broadcast) -> None:
        last = self._broadcast.number if self._broadcast else 0
        if broadcast.number > last:
            # A GM who has reloaded knows no phone until it calls.
            is_new_host = broadcast.number // EPOCH > self._answered // EPOCH
            self._must_call |= is_new_host
            self._is_returning |= is_new_host
            self._broadcast = broadcast

    def _take_answer(self, answer: Answer) -> None:
        # An answer that is not for this connection's nonce may be a recording.
        if answer.number <= self._answered_in_full or (self._heard is None and answer.nonce != self._nonce):
            return
        self._is_returning |= time.time() - self._heard_at > SECONDS_UNTIL_HOME
        self._heard_at = time.time()
        if answer.private:
            self._take_private(answer.private)
            self._answered_in_full = answer.number
        if answer.number > self._answered:
            self._answered, self._latest_broadcast, self._heard = answer.number, answer.broadcast, self.ticks
        self.is_baffled = False

    def _take_private(self, private: Private) -> None:
        place = self.place
        if private.picked != place.picked:
            return
        if private.admission is Admission.OUT and place.character:
            self.news.append("The GM has freed your seat." if place.local_id else "The GM did not let you in.")
            self.pick("")
        if private.admission is not Admission.SEATED or not place.character:
            return
        sheet = read_record(CHARACTER.type_in(self.invitation.game), private.sheet)
        self._private = attrs.evolve(private, sheet=write_record(sheet))
        if not place.local_id:
            self._adopt(sheet, private.source)
        if private.done < place.done:
            # This phone's sheet is now the only copy of what was lost, so all that differs is offered for review.
            self.news.append("The GM's device did not save the latest play.")
            self._keep(request=None, base=self._private.sheet)
            self.offer_for_review()
        elif (request := place.request) and request.number <= private.done:
            self._settle(request, private.refusal if request.number == private.done else "")
        self._keep(count=max(place.count, private.done), done=private.done)

    def _adopt(self, sheet: BaseCharacter, source: str) -> None:
        """Merge the GM's sheet in, as a party's link would. Changes made here since that link stay, to be offered."""
        item = self._item(sheet)
        bases = {} if receipts.receipt_for(self.store, source, item.address) else self._built_in
        with self.store.transaction() as changes:
            (arrival,) = Merge(self.store, Parcel([item], source, _now(), bases=bases)).accept()
            if arrival.adds:
                self._sheets.put(arrival.local_id, sheet)  # Beside a namesake, the merge would have numbered it.
            elif arrival.updates:
                journal.record(self.store, f"The GM's sheet updated {sheet.name}", changes(), KEPT)
        self._keep(local_id=arrival.local_id, base=write_record(sheet))
        if news := _news_of(arrival):
            self.news.append(news)

    def _item(self, sheet: BaseCharacter) -> Item:
        return Item(Address(CHARACTER, self.invitation.game, self.place.character), sheet)

    def _keep_receipt(self) -> None:
        """Note the sheet as the last that both had, so that no later merge takes the GM's changes for the player's."""
        local_id, source = self.place.local_id, self._private.source
        if sheet := self._sheets.get(local_id):
            receipt = receipts.receipt_for(self.store, source, (item := self._item(sheet)).address)
            if receipt is None or receipt.version != self._private.sheet:
                receipts.keep_receipt(self.store, source, _now(), item, local_id)

    def _settle(self, request: Request, refusal: str) -> None:
        self._keep(request=None, base=self.place.base if request.after is None else request.after)
        if refusal:
            self.news.append(refusal)
        elif request.is_from_home:
            self.news.append("Your changes wait for the GM's review. A copy is under More › Your data.")
        if request.after is not None and (refusal or request.is_from_home):
            # The sheet is about to go back to the GM's, so the player's own version is kept.
            change = {self._sheets.key(self.place.local_id): Change(request.after, self._private.sheet)}
            journal.record(self.store, "Your sheet went back to the GM's", change, KEPT)

    def _follow_sheet(self) -> None:
        """Send the player's changes to the GM or, if they have none, take the GM's sheet."""
        place, theirs = self.place, self._private.sheet
        if not (self.is_seated and self.is_live) or theirs is None or (place.request and place.request.after):
            return
        mine = self._own_sheet(place)
        if mine in (None, place.base, theirs) or not sheets.is_news(place.base, mine, theirs):
            self.store.put(self._sheets.key(place.local_id), theirs)
            self._keep(base=theirs)
            self._keep_receipt()
            self._is_returning = False
        elif not place.request:
            request = Request(number=0, before=place.base, after=mine, is_from_home=self._is_returning)
            # A call that is too long is dropped unanswered, and so would be every later one that repeats it.
            if sheets.is_too_long(mine) or sheets.is_too_long(place.base):
                self._settle(request, sheets.TOO_LONG)
                self._follow_sheet()
            else:
                self._request(request)

    def _own_sheet(self, place: Place) -> JsonObject | None:
        sheet = self._sheets.get(place.local_id)
        return write_record(sheet) if sheet else None

    def _request(self, request: Request) -> None:
        count = self.place.count + 1
        self._keep(count=count, request=attrs.evolve(request, number=count))
        self._must_call, self._waiting_since = True, self.ticks

    def _keep(self, **changes: object) -> None:
        self._place = attrs.evolve(self.place, **changes)  # type: ignore[arg-type]
        save(self.store, self._key, self._place)
