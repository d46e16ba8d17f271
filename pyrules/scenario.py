"""The scenario format: reading, checking and writing it, and the odds of what it holds."""

from collections.abc import Mapping

from pyrules.contracts.ruleset import Ruleset, Scenario
from pyrules.core.errors import MalformedError, within
from pyrules.core.fields import whole_number
from pyrules.core.odds import Odds
from pyrules.core.records import JsonObject, read_record, write_record
from pyrules.core.text import decode, fold, parse_json, quote, suggest
from pyrules.rulesets import TITLES, ruleset

FORMAT = 1
MAX_BYTES = 1024 * 1024

ScenarioSource = Scenario | Mapping[str, object] | str | bytes


def read(source: ScenarioSource) -> Scenario:
    """Check a scenario given as a mapping, or as JSON text or bytes. Raises MalformedError."""
    if isinstance(source, Scenario):
        return source
    data = _parse(source) if isinstance(source, str | bytes) else source
    if not isinstance(data, Mapping):
        raise MalformedError(f"a scenario must be a JSON object, not {quote(data)}")
    body = dict(data)
    _check_format(_take(body, "format"))
    return read_record(ruleset_named(_take(body, "ruleset")).scenario, body)


def write(scenario: Scenario) -> JsonObject:
    """Return the scenario as JSON data, with its gear's figures and without values that are the default."""
    return {"format": FORMAT, "ruleset": scenario.ruleset, **write_record(scenario)}


def odds(scenario: ScenarioSource) -> Odds:
    """Return the exact odds of an attack. Raises ImpossibleError if the rules forbid it."""
    checked = read(scenario)
    return ruleset(checked.ruleset).odds(checked)


def ruleset_named(name: object) -> Ruleset:
    """Return the game that a user names, in any spelling. Raises MalformedError if there is none."""
    if name is None:
        raise MalformedError(f"is required; {suggest('', TITLES)}", "ruleset")
    key = fold(name) if isinstance(name, str) else ""
    if key not in TITLES:
        raise MalformedError(f"unknown value {quote(name)}; {suggest(key, TITLES)}", "ruleset")
    return ruleset(key)


def _parse(source: str | bytes) -> object:
    if len(source) > MAX_BYTES:
        raise MalformedError("larger than 1 MB, the limit for a scenario")
    return parse_json(decode(source) if isinstance(source, bytes) else source)


def _take(body: JsonObject, key: str) -> object:
    spellings = [given for given in body if fold(str(given)) == key]
    if len(spellings) > 1:
        raise MalformedError("given twice", key)
    return body.pop(spellings[0]) if spellings else None


def _check_format(raw: object) -> None:
    with within("format"):
        number = FORMAT if raw is None else whole_number(raw)
    if number != FORMAT:
        advice = "update pyrules" if number > FORMAT else f"use {FORMAT}"
        raise MalformedError(f"this version reads format {FORMAT}, not {quote(number)}; {advice}", "format")
