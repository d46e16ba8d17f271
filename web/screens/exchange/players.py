"""Asking a player who is sent the party which of its characters is theirs."""

from collections.abc import Iterable

from pyrules.contracts.characters import UNNAMED, BaseCharacter
from pyrules.records.kinds import CHARACTER, ENCOUNTER, Address
from web.app.session import Session
from web.kit import recruits
from web.kit.review import Review
from web.kit.sheet_screen import chosen_id
from web.ui import html as h
from web.ui.widgets import list_button


def own_character(session: Session, addresses: Iterable[Address]) -> Address | None:
    """Return the address of the user's own character, if it is among these and no encounter is."""
    addresses = list(addresses)
    own = (each for each in addresses if each.kind is CHARACTER and each.id == chosen_id(session, "me", each.game))
    return None if any(each.kind is ENCOUNTER for each in addresses) else next(own, None)


class SetReview(Review):
    """Lets one tap accept a set and open a character, unless there is something to decide first."""

    def preamble(self) -> h.Node:
        arrivals = self.merge.arrivals()
        is_for_a_gm = any(each.address.kind is ENCOUNTER for each in arrivals)
        saved = (each.address._replace(id=each.local_id) for each in arrivals)
        if is_for_a_gm or any(each.conflicts for each in arrivals) or own_character(self.session, saved):
            return None
        rows = [
            list_button(
                each.theirs.name or UNNAMED,
                recruits.outline(each.address.game, each.theirs),
                "exchange.accept",
                each.address.key,
                "person",
            )
            for each in arrivals
            if isinstance(each.theirs, BaseCharacter) and each.theirs.is_in_party
        ]
        return bool(rows) and [h.h3["Which one are you?"], h.div(".list")[rows]]
