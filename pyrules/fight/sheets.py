"""Keeping fighters and their saved characters as one. The sheet holds the truth, and the log holds its changes."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Protocol

import attrs

from pyrules.common.characters import recast
from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.fight import BaseState, Fighter, Scene
from pyrules.contracts.ruleset import Ruleset
from pyrules.core.differences import differences
from pyrules.core.errors import MalformedError
from pyrules.core.records import JsonObject, read_record, write_record
from pyrules.fight.log import Change
from pyrules.fight.party import dressed, sheet_of
from pyrules.fight.stored import CHARACTERS, UNNAMED


class Saved(Protocol):
    """One game's saved characters, by id."""

    def get(self, key: str, /) -> BaseCharacter | None: ...

    def put(self, key: str, character: BaseCharacter, /) -> None: ...


class Sheets:
    """A fighter whose sheet has been deleted, or cannot be read, goes on with the figures that they had."""

    def __init__(self, game: Ruleset, saved: Saved | None) -> None:
        self._saved, self._rules, self._shape = saved, game.fight(), game.characters().Character
        # By id: a fighter and a sheet that are known to agree.
        self._agreed: dict[int, tuple[Fighter, BaseCharacter]] = {}

    def _get(self, key: str) -> BaseCharacter | None:
        return self._saved.get(key) if self._saved and key else None

    def edited(self, fighters: Iterable[Fighter]) -> Iterator[Fighter]:
        """Those whose sheets differ from them, as the sheets have them."""
        for fighter in fighters:
            sheet, known = self._get(sheet_of(fighter)), self._agreed.get(fighter.id)
            if sheet and not (known and known[0] is fighter and known[1] is sheet):
                if (revised := dressed(fighter, sheet)) != fighter:
                    yield revised
                else:
                    self._agreed[fighter.id] = fighter, sheet

    def adopt_copies(self, before: Mapping[int, Fighter], state: BaseState) -> None:
        """Make each copy one with their sheet, if the two were alike before this action: then nothing is lost."""
        for number, old in before.items():
            sheet, now = self._get(old.origin), state.fighters.get(number)
            if sheet and now and not sheet.is_template and sheet == recast(old, self._shape):
                state.put(attrs.evolve(now, origin=CHARACTERS + old.origin))

    def changes(self, before: Mapping[int, Fighter], after: Mapping[int, Fighter], scene: Scene) -> dict[str, Change]:
        """What an action has done to the sheets, by their keys. For those who have left a fight, it is over."""
        gone = (old for n, old in before.items() if n not in after and scene.round)
        now = {sheet_of(old): self._rules.leaving(old) for old in gone if sheet_of(old)}
        now |= {sheet_of(new): new for n, new in after.items() if new is not before.get(n) and sheet_of(new)}
        return {
            CHARACTERS + key: Change.between(write_record(sheet), write_record(revised))
            for key, character in now.items()
            if (sheet := self._get(key)) and sheet != (revised := recast(character, self._shape))
        }

    def after(self, changes: Mapping[str, Change]) -> tuple[dict[str, BaseCharacter], list[str]]:
        """The characters with those changes made, and in words each later edit that this would replace."""
        characters, overwritten = {}, []
        for path, change in changes.items():
            key = path.removeprefix(CHARACTERS)
            if key != path and (sheet := self._get(key)):
                made = change.applied_to(write_record(sheet))
                characters[key] = revised = self._read(path, made)
                # What does not come back when the change is reversed was edited since.
                if (back := change.backwards().applied_to(made)) != write_record(sheet):
                    lost = {each.label for each in differences(sheet, self._read(path, back), deep=False)}
                    told = (each for each in differences(sheet, revised, deep=False) if each.label in lost)
                    overwritten += [f"{sheet.name or UNNAMED}'s {each}" for each in told]
        return characters, overwritten

    def put(self, characters: Mapping[str, BaseCharacter]) -> None:
        for key, character in characters.items():
            if self._saved:
                self._saved.put(key, character)

    def _read(self, path: str, raw: JsonObject | None) -> BaseCharacter:
        try:
            return read_record(self._shape, raw)
        except MalformedError as error:
            raise error.within(path) from None
