"""The edition file: a set, with a few more keys. docs/formats.md describes it."""

import hashlib
import re
from collections.abc import Mapping, Sequence

from pyrules.common.search import entries_of
from pyrules.core.errors import MalformedError, within
from pyrules.core.fields import MAX_NOTES, Text
from pyrules.core.records import JsonObject, write_record
from pyrules.core.text import decode, parse_json, quote, shorten, suggest
from pyrules.exchange.sets import groups, read_set
from pyrules.records.following import relinked
from pyrules.records.parcels import Item, id_from_name, is_from_name
from pyrules.rulesets import ruleset
from pyrules.scenario import read, ruleset_named
from web.app.edition import Edition

MAX_MEGABYTES = 5
MAX_TITLE = 60
MAX_ADDRESS = 500
NOTE = Text("Your note", longest=MAX_NOTES)

_SET_KEYS = ("format", "ruleset", "source", "sent", "remarks")


class _Patterned(Text):
    """One line of text that is empty or fits a pattern. `wanted` says in words what fits."""

    def __init__(self, label: str, hint: str, longest: int, pattern: str, wanted: str) -> None:
        super().__init__(label, hint, longest)
        self._pattern, self._wanted = re.compile(pattern, re.IGNORECASE), wanted

    def read(self, raw: object) -> str:
        text = super().read(raw)
        self.check_length(text)
        if text and not self._pattern.fullmatch(text):
            raise MalformedError(f"must be {self._wanted}, not {quote(text)}")
        return text


#: The keys that hold plain text.
DETAILS = {
    "title": _Patterned("Title", "It names the site, and its icon on a phone", MAX_TITLE, r".+", "one line"),
    "home": _Patterned(
        "Link back to your page", "Optional", MAX_ADDRESS, r"https?://[^\s/]\S*", "an address that starts with https://"
    ),
    "accent": _Patterned("Accent colour", "", MAX_ADDRESS, r"#[0-9a-f]{6}", "a colour such as #1f6b43"),
    "relay": _Patterned(
        "Relay for live tables",
        "Optional: your own MQTT broker",
        MAX_ADDRESS,
        r"wss?://[^\s/@]+(/\S*)?",
        "an address that starts with wss://, with no password",
    ),
}
#: All that an edition has beyond a set.
KEYS = (*DETAILS, "attack", "notes")


def read_edition_file(content: bytes | str) -> Edition:
    """Return the edition in a file. Raises MalformedError."""
    if len(content) > MAX_MEGABYTES * 1024 * 1024:
        raise MalformedError(f"larger than {MAX_MEGABYTES} MB, the limit for an edition")
    return read_edition(parse_json(decode(content) if isinstance(content, bytes) else content))


def read_edition(data: object) -> Edition:
    """Return the edition in JSON data, read whole or not at all. Raises MalformedError."""
    if not isinstance(data, Mapping):
        raise MalformedError(f"an edition must be a JSON object, not {quote(data)}")
    game = ruleset_named(data.get("ruleset")).key
    known = (*KEYS, *groups(game), *_SET_KEYS)
    for key in data:
        if key not in known:
            raise MalformedError(f"unknown key; {suggest(key, known)}", shorten(key))
    details = {}
    for key, kind in DETAILS.items():
        with within(key):
            details[key] = kind.read(data.get(key))
    if not details["title"]:
        raise MalformedError("is required", "title")
    records = _records(read_set(set_within(data)).parcel.items)
    with within("attack"):
        attack = _read_attack(game, data.get("attack") or {})
    with within("notes"):
        notes = _read_notes(game, data.get("notes") or {})
    return Edition(game=game, **details, attack=attack, notes=notes, records=records)


def set_within(data: Mapping[str, object]) -> JsonObject:
    """Return an edition's JSON without the keys that a set does not have."""
    return {key: value for key, value in data.items() if key not in KEYS}


def _records(items: Sequence[Item]) -> dict[str, JsonObject]:
    """Return the items by their key in the store. One with no id gets the same one in every edition, from its name."""
    records = {}
    for address, record in items:
        kind = address.kind
        key = kind.key(address.game, "" if kind.is_single else _lasting_id(address.id or id_from_name(record.name)))
        if key in records:
            raise MalformedError(f"{quote(record.name)} is given twice; rename one, or give each an id")
        records[key] = relinked(kind, write_record(record), lambda _, record_id: _lasting_id(record_id))
    return records


def _lasting_id(record_id: str) -> str:
    """Return an id that a set can carry, as a visitor may send the record on."""
    return hashlib.sha256(record_id.encode()).hexdigest()[:20] if is_from_name(record_id) else record_id


def _read_attack(game: str, raw: object) -> JsonObject:
    if not isinstance(raw, Mapping):
        raise MalformedError(f"must be an object, not {quote(raw)}")
    if "rulings" in raw:
        raise MalformedError("belongs beside the attack, as the edition's own key", "rulings")
    scenario = read({"ruleset": game, **raw})
    if scenario.ruleset != game:
        raise MalformedError(f"must be {game}, as the edition's is", "ruleset")
    return write_record(scenario)


def _read_notes(game: str, raw: object) -> dict[str, str]:
    if not isinstance(raw, Mapping):
        raise MalformedError(f'must be an object such as {{"cover": "…"}}, not {quote(raw)}')
    rules = entries_of(ruleset(game).reference().CHAPTERS if ruleset(game).reference else ())
    notes = {}
    for given, text in raw.items():
        # An author finds a rule's id in its link, which has hyphens for underscores.
        rule = given.lower().replace("-", "_")
        with within(shorten(given)):
            if rule not in rules:
                raise MalformedError(f"unknown rule; {suggest(rule, rules)}")
            NOTE.check_length(note := NOTE.read(text))
        if note:
            notes[rule] = note
    return notes
