"""Links: JSON packed into an address's fragment, as `#s1.` and then letters and digits.

The letter says what the link holds, and the number how it is packed. Letters and digits survive chat apps, which trim
or restyle a trailing `-` or `_`. An attack's link also carries a headline: a short summary of its odds, which the page
shows before Python starts.
"""

import json
import re
import string
import zlib
from functools import lru_cache

from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError, MalformedError
from pyrules.core.odds import Odds, average, chances_to_show, main_amount, percent
from pyrules.core.text import parse_json, shorten
from pyrules.rulesets import TITLES, ruleset
from pyrules.scenario import MAX_BYTES, ScenarioSource, odds, read, write

#: The page wants the same odds twice on every tap: for the screen, and for the link in its address.
latest_odds = lru_cache(maxsize=1)(odds)


def leading_chances(game: str, result: Odds) -> list[str]:
    """Return the keys of the chances to show first. If a hit may do no harm, `hurt` leads and displaces one."""
    hit, *others = ruleset(game).headline
    return ["hurt", hit, *others[1:]] if "hurt" in chances_to_show(result) else [hit, *others]


def headline(scenario: Scenario) -> str:
    """Return the summary as lines of text: who attacks whom with what, and then one line for each figure.

    A figure's line has its label and its text, and for a chance also its key and exact value, separated by tabs.
    """
    game = scenario.ruleset
    attacker, target = shorten(scenario.attacker.name) or "Someone", shorten(scenario.target.name) or "a target"
    weapon = f" with {shorten(scenario.weapon.name)}" if scenario.weapon.name else ""
    title = " ".join(f"{shorten(scenario.name) or TITLES[game]}: {attacker} attacks {target}{weapon}".split())
    try:
        result = latest_odds(scenario)
    except ImpossibleError:
        return f"{title}, which the rules forbid"
    labels, amount, chances = ruleset(game).labels, main_amount(result), result.chances
    figures = [(labels[key], percent(chances[key]), key, str(chances[key])) for key in leading_chances(game, result)]
    mean = f"Avg {labels[amount].lower()}", average(result.mean(amount))
    return "\n".join([title, *map("\t".join, figures), "\t".join(mean)])


def title_of(scenario: Scenario) -> str:
    """Return the headline's first line: who attacks whom with what."""
    return headline(scenario).partition("\n")[0]


def figures_in(text: str) -> list[str]:
    """Return the figures of a headline without their labels, which a later version may word differently."""
    return [line.split("\t")[1] for line in text.split("\n") if "\t" in line]


VERSION = 1
SCENARIO = "s"
MAX_CHARACTERS = 1999

_DIGITS = string.digits + string.ascii_letters
# Whatever follows the digits is the sentence around the link, and the checksum says if any are missing.
_FRAGMENT = re.compile(r"(?:^|#)([a-z])([0-9]{1,4})(?:\.([0-9A-Za-z]*)|$)")
# A headline follows the digits, where a reader that does not know of it ignores it.
_HEADLINE_MARK = ".h"
_HEADLINE = re.compile(r"(?:^|#)s1\.[0-9A-Za-z]+\.h([0-9A-Za-z]{1,2000})")
_RULE = re.compile(r"(?:^|#)rules/([a-z]+)(?:/([a-z0-9_-]{1,100}))?", re.IGNORECASE)
_RAW_DEFLATE = -15
_CHECK_BYTES = 4
_DAMAGED = "This link is damaged or was cut short. Ask for it again, and copy all of it."

# The preset dictionary for deflate. Every version 1 link depends on these exact bytes.
_DICTIONARY = (
    b'"weapons":["characters":["prayer_bonus":"stress_resistance":"size":"small""unaware":true,"nth_target":'
    b'"pop_out":"complete":true,"braced":true,"shield_use":"shield":{"pray":"on-miss""always""wits":"empathy":'
    b'"rulings":{"parry":"success""tie":"hit""halving":"up""alignment":"accessory_bonus":"quick_reload":'
    b'"sustained":"suppressed":"fire":"focus""other_hand":{"role":"grip":"stance":"reach":"speed":"hands":'
    b'"extra":{"type":"against":{"weak":["resistant":["immune":["consequences":["stress_boxes":["feed":'
    b'"reload_tn":"modes":["semi","burst","auto"],"mode":"zones":"tn":"rating":"athletics":"fight":"shoot":'
    b'{"format":1,"ruleset":"excommunicatis","modifier":"hp":"mp":"target_weapon":{"kind":"melee","light":true,'
    b'"ranged_weak":true,"defence":"spend":"crit""attack":{"action":"aimed""quick""cover":{"name":"penalty":'
    b'Bulky, Thermostatic suit, Vacuum suit, Oxygen supply, Heavy armour","notes":"Tech tier O","dr":1}},'
    b'"Vulcan pistol"Accelerator carbine","damage":2,"crit":2,"bonus":1,"piercing":1,"range":"long","autofire":'
    b'"target":{"armour":{"name":"strength":"melee":'
    b'{"format":1,"ruleset":"dancer","attacker":{"agility":4,"ranged":2},"weapon":{"name":"'
)


def link(scenario: ScenarioSource, base: str) -> str:
    """Return the link that opens a scenario on the page hosted at `base`. It includes the headline if that fits."""
    checked = read(scenario)
    bare = pack(SCENARIO, write(checked), base)
    whole = f"{bare}{_HEADLINE_MARK}{_to_digits(headline(checked).encode())}"
    return whole if len(whole) <= MAX_CHARACTERS else bare


def has_other_figures(address: str, scenario: Scenario) -> bool:
    """Return whether the figures in a link's headline differ from those that this version computes."""
    found = _HEADLINE.search(address)
    carried = _from_digits(found[1]).decode(errors="replace") if found else ""
    # A truncated headline decodes to noise, which does not encode to the same digits again.
    is_whole = found is not None and _to_digits(carried.encode()) == found[1]
    return is_whole and figures_in(carried) not in ([], figures_in(headline(scenario)))


def read_link(address: str) -> Scenario:
    """Return the scenario that a link holds. Raises MalformedError."""
    holds, data = unpack(address)
    if holds != SCENARIO or not isinstance(data, dict):
        raise MalformedError("This link does not hold an attack.")
    return read(data)


def link_to_rule(game: str, rule: str, base: str) -> str:
    """Return the link that opens a rule or, with no id, the game's rulebook. It has no underscore for a chat to eat."""
    return f"{base.partition('#')[0]}#rules/{game}/{rule.replace('_', '-')}".removesuffix("/")


def rule_in(address: str) -> tuple[str, str] | None:
    """Return the game and the rule's id that a link names, or None if it is no link to a rule."""
    found = _RULE.search(address.strip())
    return (found[1].lower(), (found[2] or "").lower().replace("-", "_")) if found else None


def pack(holds: str, data: object, base: str) -> str:
    """Return a link that holds the data.

    `holds` is the letter for its kind. Raises MalformedError if it is too long.
    """
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode()
    packer = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_DICTIONARY)
    packed = _checksum(text) + packer.compress(text) + packer.flush()
    if len(packed) <= MAX_CHARACTERS and len(text) <= MAX_BYTES:
        address = f"{base.partition('#')[0]}#{holds}{VERSION}.{_to_digits(packed)}"
        if len(address) <= MAX_CHARACTERS:
            return address
    raise MalformedError("Too much for a link, which must stay under 2,000 characters.")


def unpack(address: str) -> tuple[str, object]:
    """Return the letter that says what a link holds, and its data. Raises MalformedError."""
    _, mark, fragment = address.strip().partition("#")
    found = _FRAGMENT.search(fragment if mark else address.strip())
    if len(found[0] if found else fragment) > MAX_CHARACTERS:
        raise MalformedError("This link is too long: ours stay under 2,000 characters.")
    if not found:
        raise MalformedError(_DAMAGED if mark else "This is not a pyrules link: it has no # part.")
    if int(found[2]) > VERSION:
        raise MalformedError("This link was made by a newer version of pyrules. Update, then open it again.")
    packed = _from_digits(found[3] or "")
    try:
        text = zlib.decompressobj(_RAW_DEFLATE, _DICTIONARY).decompress(packed[_CHECK_BYTES:], MAX_BYTES)
        if int(found[2]) == VERSION and _checksum(text) == packed[:_CHECK_BYTES]:
            return found[1], parse_json(text.decode())
    except (zlib.error, UnicodeDecodeError):
        pass
    raise MalformedError(_DAMAGED)


def _checksum(text: bytes) -> bytes:
    return zlib.crc32(text).to_bytes(_CHECK_BYTES)


def _to_digits(packed: bytes) -> str:
    # The first byte keeps leading zeros from being lost in the number.
    number = int.from_bytes(b"\x01" + packed)
    digits = []
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits.append(_DIGITS[digit])
    return "".join(reversed(digits))


def _from_digits(digits: str) -> bytes:
    number = 0
    for digit in digits:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    return number.to_bytes((number.bit_length() + 7) // 8)[1:]
