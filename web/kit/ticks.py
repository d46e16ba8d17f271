"""A list of saved records under headings, in which the user ticks some."""

from collections.abc import Callable, Sequence

from pyrules.contracts.characters import UNNAMED, BaseCharacter
from pyrules.contracts.saved import Encounter
from pyrules.core.records import Gear
from pyrules.exchange.gear import kind_of
from pyrules.fight.encounters import up_to_date
from pyrules.records.kinds import CHARACTER
from pyrules.records.parcels import Item
from pyrules.records.store import Store
from pyrules.rulesets import ruleset
from web.kit.pager import Pager
from web.kit.wording import figures
from web.ui import html as h
from web.ui.controls import Control, checkbox


class Ticks:
    """Its controls go to the screen named `to`."""

    def __init__(self, to: str, pager: Pager, items: Sequence[Item], is_ticked: Callable[[Item], bool]) -> None:
        self._to, self._pager = to, pager
        self._groups: dict[str, list[Item]] = {}
        for item in items:
            self._groups.setdefault(_heading(item), []).append(item)
        #: The keys of the records that are ticked.
        self.keys = {item.address.key for item in items if is_ticked(item)}

    def edit(self, name: str, value: object) -> None:
        """Tick or untick the record with this key, or the group with this heading."""
        keys = self.keys_of(name)
        self.keys = self.keys | keys if value else self.keys - keys

    def keys_of(self, name: str) -> set[str]:
        """Return the keys of the records that the box of this name stands for."""
        return {item.address.key for item in self._groups[name]} if name in self._groups else {name}

    def view(self) -> h.Node:
        """Return the form."""
        return h.form(".stack", data_edit=self._to)[(self._group(*each) for each in self._groups.items())]

    def _group(self, heading: str, items: list[Item]) -> h.Node:
        def box(item: Item) -> h.Node:
            key = item.address.key
            return checkbox(Control(self._to, key, item.record.name or UNNAMED), key in self.keys)

        is_ticked = all(item.address.key in self.keys for item in items)
        if items[0].address.kind.is_single:
            control = Control(self._to, heading, heading, figures(items[0].address.game, items[0].record))
            return h.div(".ticks")[checkbox(control, is_ticked)]
        every = checkbox(Control(self._to, heading, f"{heading} ({len(items):,})"), is_ticked)
        return h.div(".ticks", role="group", aria_label=heading)[every, self._pager.view(heading, items, box)]


def as_it_stands(store: Store, item: Item) -> Item:
    """Return a ticked item ready to travel: an encounter takes along its foes' present figures."""
    if not isinstance(item.record, Encounter):
        return item
    game = item.address.game
    return item._replace(record=up_to_date(ruleset(game).fight(), item.record, store.of(CHARACTER, game).all()))


def _heading(item: Item) -> str:
    kind = item.address.kind
    match item.record:
        case Gear():
            return kind_of(item.address.game, item.record).plural
        case BaseCharacter():
            return "The party" if item.record.is_in_party else "Foes and others"
        case Encounter():
            return "Encounters, with their foes"
    return kind.noun.capitalize() if kind.is_single else f"{kind.noun.capitalize()}s"
