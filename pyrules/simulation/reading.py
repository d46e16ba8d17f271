"""The fight that a set describes."""

from collections.abc import Mapping
from random import Random, SystemRandom

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.ruleset import Ruleset
from pyrules.contracts.saved import Encounter
from pyrules.core.errors import MalformedError
from pyrules.core.records import evolve
from pyrules.core.text import decode, fold, parse_json, quote, suggest
from pyrules.exchange.sets import read_set
from pyrules.fight import encounters, roster
from pyrules.records.kinds import ENCOUNTER, RULINGS
from pyrules.rulesets import TITLES, ruleset
from pyrules.simulation.trial import Choices, Trial

MAX_BYTES = 5_000_000
_SEED_BITS = 48


def read(source: Mapping[str, object] | str | bytes, seed: int | None, distance: str | None) -> Trial:
    """A set's party against its encounter, or with none against its enemy side, under any rulings that it has."""
    found = read_set(_parsed(source))
    game, shape, items = ruleset(found.game), RULINGS.type_in(found.game), found.records
    rules, rulings = game.fight(), next((each for each in items if isinstance(each, shape)), shape())
    state = rules.state(rules.scene(), {}, Random(0), rulings)
    characters = [each for each in items if isinstance(each, BaseCharacter)]
    planned = [each for each in items if isinstance(each, Encounter)]
    if len(planned) > 1:
        raise MalformedError(f"holds {len(planned)}; export the one to simulate", ENCOUNTER.group)
    if planned:
        party = {f"#{place}": each for place, each in enumerate(characters) if each.is_in_party}
        encounters.lay_out(rules, state, planned[0], party)
    for each in () if planned else characters:
        roster.add(rules, state, each)
        # Namesakes are told apart by their place in the file.
        joined = state.fighters[state.scene.last_id]
        state.put(evolve(joined, name=each.name or joined.name))
    choices = Choices(distance=_distance(game, distance))
    return Trial.of(game, state, choices, SystemRandom().getrandbits(_SEED_BITS) if seed is None else seed)


def _parsed(source: Mapping[str, object] | str | bytes) -> object:
    if not isinstance(source, str | bytes):
        return source
    if len(source) > MAX_BYTES:
        raise MalformedError(f"larger than {MAX_BYTES // 10**6} MB, the limit for a fight")
    return parse_json(decode(source) if isinstance(source, bytes) else source)


def _distance(game: Ruleset, given: str | None) -> str:
    known = game.tactics().distances
    if given is None:
        return ""
    if not known:
        raise MalformedError(f"{TITLES[game.key]} has no range bands; give each character a zone", "range")
    if fold(str(given)) not in known:
        raise MalformedError(f"unknown value {quote(given)}; {suggest(str(given), known)}", "range")
    return fold(given)
