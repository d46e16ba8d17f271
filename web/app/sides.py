"""Saved characters on the calculator's two sides. It tries changes out on its own copy, and follows their sheets."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from itertools import product
from typing import Literal

from pyrules.common.characters import as_side, as_weapon, weapons_of
from pyrules.contracts.characters import UNNAMED, BaseCharacter
from pyrules.contracts.ruleset import Scenario
from pyrules.core.fields import Many, Text
from pyrules.core.records import JsonObject, Part, evolve, read_record, write_record
from pyrules.records import kinds
from pyrules.records.kinds import PICKED
from pyrules.records.store import Store
from pyrules.rulesets import ruleset
from web.ui.draft import Draft, Listing, Offer, Pickers, same

#: Each side, and the key of its weapon.
ARMS: dict[Literal["attacker", "target"], str] = {"attacker": "weapon", "target": "target_weapon"}
WIELDERS = {arm: side for side, arm in ARMS.items()}
CHARACTER = "character:"
MAX_FOLLOWED = 6


class Sides:
    """One game's. A side is a character while it bears the name of one who was picked: of namesakes, its own pick."""

    def __init__(self, store: Store, game: str) -> None:
        self._store, self._game = store, ruleset(game)
        #: Those picked last, newest first, as their sheets stood when the calculator last looked.
        #: And the id that was last picked for each side, in the order of ARMS.
        self._picked, self._last = store.get(PICKED.key(game), _reader(game)) or ({}, ())

    def everyone(self) -> Mapping[str, BaseCharacter]:
        return self._store.of(kinds.CHARACTER, self._game.key).all() if self._game.characters else {}

    def on(self, draft: Draft[Scenario], side: str) -> BaseCharacter | None:
        return self._picked.get(self._id_on(draft, side))

    def _id_on(self, draft: Draft[Scenario], side: str) -> str:
        namesakes = [key for key, each in self._picked.items() if each.name == draft.value(f"{side}.name")]
        own = (key for each, key in zip(ARMS, self._last, strict=False) if each == side and key in namesakes)
        return next(own, next(iter(namesakes), ""))

    def swap(self) -> None:
        self._note(self._last[::-1])

    def _note(self, last: tuple[str, ...]) -> None:
        self._last = last
        self._remember(self._picked)

    def pickers(self, draft: Draft[Scenario], gear: Pickers) -> Pickers:
        """Return the gear's pickers, with the characters and their weapons first."""

        def listing(part: Part, path: str) -> Listing:
            usual, wielder = gear.listing(part, path), WIELDERS.get(path)
            first = self._characters(draft, path) if path in ARMS else self._weapons(draft, wielder) if wielder else {}
            return usual._replace(offers=first | usual.offers)

        def pick(part: Part, value: str) -> JsonObject | None:
            key = value.removeprefix(CHARACTER)
            if value.startswith(CHARACTER) and (sheet := self.everyone().get(key)):
                character = _named(sheet)
                self._remember({key: character} | self._picked | {key: character})
                return self._figures(character)
            carried = self._weapons(draft, "attacker") | self._weapons(draft, "target")
            return carried[value].figures if value in carried else gear.pick(part, value)

        names = [draft.value(f"{side}.name") for side in ARMS]
        return gear._replace(revision=(gear.revision, names), listing=listing, pick=pick)

    def arm(self, draft: Draft[Scenario], side: str) -> str:
        """Give whoever has just been picked their own weapon. Gives a sentence, if that changed it."""
        self._note(tuple(next(iter(self._picked), "") if each == side else self._id_on(draft, each) for each in ARMS))
        for each, path in ARMS.items():
            if each == side and (character := self.on(draft, side)):
                weapon = as_side(self._game, character, each)[path]
                is_new = not same(draft.slots[path].kind, weapon, draft.value(path))
                draft.set(path, weapon)
                self.equip(draft, side)
                if is_new:
                    return f"{character.name}'s weapon: {weapon.get('name') or 'unnamed'}."
        return ""

    def equip(self, draft: Draft[Scenario], side: str) -> None:
        """Set whatever comes with the weapon that a picked character now uses, such as its sights."""
        if character := self.on(draft, side):
            for path, value in self._brought(draft, side, character).items():
                draft.set(path, value)

    def _brought(self, draft: Draft[Scenario], side: str, character: BaseCharacter) -> JsonObject:
        arm = next(arm for arm, wielder in WIELDERS.items() if wielder == side)
        is_in_use = partial(same, draft.slots[arm].kind, draft.value(arm))
        in_use = [each for each in character.weapons if is_in_use(as_weapon(self._game, each))]
        return character.brought_by(max(in_use, key=lambda each: each.held, default=None), side)

    def follow(self, *drafts: Draft[Scenario]) -> bool:
        """Carry into the drafts what has changed on the sheets, and nothing else. Says whether anything had."""
        saved = self._picked and self._store.of(kinds.CHARACTER, self._game.key)
        sheets = {key: _named(new) for key in self._picked if saved and (new := saved.get(key))}
        edits = {key: new for key, new in sheets.items() if new != self._picked[key]}
        if not edits:
            return False
        for draft, side in product(drafts, ARMS):
            if (key := self._id_on(draft, side)) in edits:
                self._carry(draft, side, self._picked[key], edits[key])
        self._remember(self._picked | edits)
        return True

    def _carry(
        self, draft: Draft[Scenario], side: Literal["attacker", "target"], old: BaseCharacter, new: BaseCharacter
    ) -> None:
        was, now = as_side(self._game, old, side), as_side(self._game, new, side)
        brought = self._brought(draft, side, old)
        changed = {key for key in was[side] | now[side] if was[side].get(key) != now[side].get(key)}
        kept = {key: value for key, value in draft.value(side).items() if key not in changed}
        draft.set(side, kept | {key: value for key, value in now[side].items() if key in changed})
        arm = ARMS[side]
        is_in_use = partial(same, draft.slots[arm].kind, draft.value(arm))
        if is_in_use(was[arm]):
            draft.set(arm, now[arm])
        elif any(map(is_in_use, weapons_of(self._game, old))):
            namesakes = (each for each in weapons_of(self._game, new) if each.get("name") == draft.value(f"{arm}.name"))
            draft.set(arm, next(namesakes, now[arm]))
        for path, value in self._brought(draft, side, new).items():
            if value != brought.get(path):
                draft.set(path, value)

    def _characters(self, draft: Draft[Scenario], side: str) -> dict[str, Offer]:
        name, offers = draft.value(f"{side}.name"), {}
        for key, sheet in sorted(
            self.everyone().items(), key=lambda pair: (not pair[1].is_in_party, not pair[1].player)
        ):
            each = _named(sheet)
            # Only a namesake's figures are compared with the form's, and they are slow to work out.
            value, figures = CHARACTER + key, self._figures(each) if each.name == name else {}
            offers[value] = Offer(value, each.name, "The party" if each.is_in_party else "Others", figures)
        return offers

    def _weapons(self, draft: Draft[Scenario], side: str) -> dict[str, Offer]:
        if not (who := self.on(draft, side)):
            return {}
        weapons = {f"carried:{side}:{place}": each for place, each in enumerate(weapons_of(self._game, who))}
        return {value: Offer(value, each.get("name", ""), f"{who.name}'s", each) for value, each in weapons.items()}

    def _figures(self, character: BaseCharacter) -> JsonObject:
        figures: JsonObject = as_side(self._game, character, "attacker")["attacker"]
        return figures

    def _remember(self, picked: dict[str, BaseCharacter]) -> None:
        self._picked = dict(list(picked.items())[:MAX_FOLLOWED])
        sheets = {key: write_record(each) for key, each in self._picked.items()}
        self._store.put(PICKED.key(self._game.key), {"sheets": sheets, "sides": list(self._last)} if sheets else None)


@cache
def _reader(game: str) -> Callable[[object], tuple[dict[str, BaseCharacter], tuple[str, ...]]]:
    def read(raw: object) -> tuple[dict[str, BaseCharacter], tuple[str, ...]]:
        match raw:
            case {"sheets": dict(sheets), "sides": sides}:
                sheet_type = kinds.CHARACTER.type_in(game)
                return {key: read_record(sheet_type, each) for key, each in sheets.items()}, Many(Text("Id")).read(
                    sides
                )
        return {}, ()

    return read


def _named(character: BaseCharacter) -> BaseCharacter:
    """Return the character with a name, as the calculator knows a side's character by it."""
    return character if character.name else evolve(character, name=UNNAMED)
