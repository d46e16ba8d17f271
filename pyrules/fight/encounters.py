"""Prepared encounters: bringing their foes up to date with their sheets, and lining them up against the party."""

from collections.abc import Mapping

import attrs

from pyrules.common.characters import recast, with_item
from pyrules.contracts.characters import UNNAMED, BaseCharacter
from pyrules.contracts.fight import MAX_FIGHTERS, BaseRules, BaseState, Fighter
from pyrules.contracts.saved import MAX_KINDS_OF_FOE, Encounter, Foe
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import JsonObject, R, Record, read_record, values_of, write_record
from pyrules.fight import party
from pyrules.records.store import new_id

_RUNNING = ("round", "acting", "suppressions")


def with_fields_of(record: R, other: Record, keys: tuple[str, ...]) -> R:
    """Return the record with the other's values under these keys."""
    values: JsonObject = {field.key: value for field, value in values_of(other) if field.key in keys}
    return attrs.evolve(record, **values)


def has_foe(encounter: Encounter, sheet_id: str) -> bool:
    """Return whether a saved character is among the encounter's foes."""
    return any(foe.fighter.origin == sheet_id for foe in encounter.foes)


def with_foe(encounter: Encounter, fighter: Fighter) -> Encounter:
    """Return the encounter with another foe, or with one more of a template that is already there."""
    foes = encounter.foes
    place = next((place for place, foe in enumerate(foes) if _is_like(foe.fighter, fighter)), len(foes))
    if place >= MAX_KINDS_OF_FOE:
        raise ImpossibleError(f"An encounter lists at most {MAX_KINDS_OF_FOE} kinds of foe.")
    if foes[place:] and not fighter.is_template:
        raise ImpossibleError(f"There is only one {fighter.name or UNNAMED}.")
    if sum(foe.copies for foe in foes) >= MAX_FIGHTERS:
        raise ImpossibleError(f"A fight holds at most {MAX_FIGHTERS} fighters.")
    copies = foes[place].copies + 1 if foes[place:] else 1
    return attrs.evolve(encounter, foes=with_item(foes, place, Foe(copies=copies, fighter=fighter)))


def _is_like(foe: Fighter, newcomer: Fighter) -> bool:
    """Return whether the newcomer counts as one more of this foe. A template that has been moved or edited does not."""
    return foe == newcomer or (not newcomer.is_template and bool(foe.origin) and foe.origin == newcomer.origin)


def up_to_date(rules: BaseRules, encounter: Encounter, saved: Mapping[str, BaseCharacter]) -> Encounter:
    """Return the encounter with each foe as their sheet now is, but for their place and a template's overrides."""

    def renewed(foe: Foe) -> Foe:
        if (sheet := saved.get(foe.fighter.origin)) is None:
            return foe
        fighter = recast(sheet, rules.fighter, origin=foe.fighter.origin)
        if not sheet.is_template:
            return attrs.evolve(foe, copies=1, fighter=with_fields_of(fighter, foe.fighter, rules.place))
        return attrs.evolve(foe, fighter=with_fields_of(fighter, foe.fighter, (*rules.place, *foe.overrides)))

    return attrs.evolve(encounter, foes=tuple(map(renewed, encounter.foes)))


def overridden(rules: BaseRules, foe: Foe, fighter: Fighter, template: BaseCharacter) -> Foe:
    """Return the foe with these figures. Those that differ from its template's hold for this encounter alone."""
    own = (field.key for field, value in values_of(template) if getattr(fighter, field.key) != value)
    return attrs.evolve(foe, fighter=fighter, overrides=tuple(key for key in own if key not in rules.place))


def with_sheet_ids(encounter: Encounter, saved: Mapping[str, BaseCharacter]) -> Encounter:
    """Return the encounter with an id for each foe who is one of a kind, and so gets a sheet when it starts."""

    def named(foe: Foe) -> Foe:
        sheet = saved.get(foe.fighter.origin)
        has_id = foe.fighter.origin and not (sheet and sheet.is_template)
        if has_id or not foe.fighter.unique or foe.copies > 1:
            return foe
        return attrs.evolve(foe, overrides=(), fighter=attrs.evolve(foe.fighter, origin=new_id()))

    return attrs.evolve(encounter, foes=tuple(map(named, encounter.foes)))


def lay_out(
    rules: BaseRules, state: BaseState, encounter: Encounter, saved: Mapping[str, BaseCharacter], encounter_id: str = ""
) -> None:
    """Make a line-up of the encounter's living foes and the living party. `saved` has the characters by id."""
    state.say(f"{encounter.name or 'The encounter'} is laid out")
    scene = {key: value for key, value in write_record(state.scene).items() if key in rules.lasting}
    scene |= {key: value for key, value in write_record(encounter.scene).items() if key not in _RUNNING}
    scene |= {"name": encounter.name, "encounter": encounter_id}
    scene |= {"last_id": state.scene.last_id, "opened": state.scene.opened}
    state.scene = read_record(rules.scene, scene)
    party.muster(rules, state, saved)
    for foe in up_to_date(rules, encounter, saved).foes:
        fighter, sheet = foe.fighter, saved.get(foe.fighter.origin)
        is_themselves = not sheet.is_template if sheet else fighter.unique and foe.copies == 1
        sheet_id = fighter.origin if is_themselves else ""
        if fighter.is_dead:
            state.say(f"{fighter.name or UNNAMED} is dead, and stays out")
        elif not (sheet_id and party.fighter_of(state, sheet_id)):
            party.enlist(rules, state, fighter, sheet_id, foe.copies)
    state.summarise()
