"""The gear that pickers offer: the recently used, the table's own, and the presets."""

from collections.abc import Iterable, Iterator
from functools import partial

from pyrules.core.fields import Many, Text
from pyrules.core.records import Gear, JsonObject, Part, fields_of, write_record
from pyrules.records.kinds import gear_kinds
from pyrules.records.store import Records, Store
from web.games import game_views
from web.ui.draft import Listing, Offer, Pickers, kind_of
from web.ui.form import MAX_LISTED

#: A picker's value for the table's own gear starts with this. A preset's is its name.
OWN = "own:"
MAX_RECENT = 5
OWN_GROUP = "Your table's"


class GearShelf:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._listings: dict[tuple[str, str], Listing] = {}
        self._picks = 0
        self._listed_at = self._revision

    @property
    def _revision(self) -> tuple[int, int]:
        return self._store.revision, self._picks

    def offers(self, game: str, part: Part) -> dict[str, Offer]:
        return self._listing(game, part).offers

    def _listing(self, game: str, part: Part) -> Listing:
        """Return what a picker lists. Of a long armoury, that is only the recently used gear."""
        if self._listed_at != self._revision:
            self._listings, self._listed_at = {}, self._revision
        key = game, kind_of(part)
        if key not in self._listings:
            own = self._own_values(game, part)
            is_short = len(own) <= MAX_LISTED
            self._listings[key] = Listing(
                self._in_order(game, part, own if is_short else []), 0 if is_short else len(own)
            )
        return self._listings[key]

    def everything(self, game: str, part: Part) -> dict[str, Offer]:
        return self._in_order(game, part, self._own_values(game, part))

    def _pick(self, game: str, part: Part, value: str) -> JsonObject | None:
        """Make a piece of gear the most recent, and give its figures, if there is such gear."""
        offer = self._offer(game, part, value)
        if offer is None:
            return None
        recent = [value, *(other for other in self._recent(game, kind_of(part)) if other != value)]
        self._store.put(f"app/recent/{game}/{kind_of(part)}", recent[:MAX_RECENT])
        self._picks += 1
        return offer.figures

    def pickers(self, game: str) -> Pickers:
        situation, pick = game_views(game).attack().SITUATION, partial(self._pick, game)
        return Pickers(game, self._revision, situation, lambda part, _: self._listing(game, part), pick)

    def _recent(self, game: str, kind: str) -> tuple[str, ...]:
        return self._store.get(f"app/recent/{game}/{kind}", Many(Text("Recent")).read) or ()

    def _own_values(self, game: str, part: Part) -> list[str]:
        # A creature is picked as gear is, but the armoury keeps none.
        is_gear = kind_of(part) in gear_kinds(game)
        return [OWN + each for each in self.own(game, kind_of(part)).ids()] if is_gear else []

    def own(self, game: str, kind: str) -> Records[Gear]:
        """Return the table's own gear of one kind."""
        return self._store.of(gear_kinds(game)[kind], game)

    def _in_order(self, game: str, part: Part, own: Iterable[str]) -> dict[str, Offer]:
        def found(values: Iterable[str]) -> Iterator[Offer]:
            return filter(None, (self._offer(game, part, value) for value in values))

        recent = {offer.value: offer._replace(group="Recent") for offer in found(self._recent(game, kind_of(part)))}
        rest = [*sorted(found(own), key=lambda offer: offer.name.casefold()), *found(part.presets)]
        return recent | {offer.value: offer for offer in rest if offer.value not in recent}

    def _offer(self, game: str, part: Part, value: str) -> Offer | None:
        if value in part.presets:
            usual = fields_of(part.record).get("kind")
            group = str(part.presets[value].get("kind", usual.default)).title() if usual else "Presets"
            return Offer(value, value, group, part.preset(value))
        is_own = value.startswith(OWN) and kind_of(part) in gear_kinds(game)
        gear = self.own(game, kind_of(part)).get(value.removeprefix(OWN)) if is_own else None
        return Offer(value, gear.name, OWN_GROUP, write_record(gear)) if gear else None
