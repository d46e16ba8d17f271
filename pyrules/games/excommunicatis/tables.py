"""What Excommunicatis gear tables call their columns and features."""

import re
from functools import partial

from pyrules.common.columns import (
    LONGEST_TERM,
    columns_of,
    features,
    field_of,
    listed,
    or_noted,
    piercing_in,
    sort_of,
    term,
)
from pyrules.contracts.importing import (
    HINT,
    NOTES,
    QUESTION,
    REMARK,
    Clues,
    Column,
    GearKind,
    Reading,
    SheetCell,
    YesOrNo,
)
from pyrules.core.errors import MalformedError
from pyrules.core.fields import whole_number
from pyrules.core.text import fold, quote
from pyrules.games.excommunicatis.model import presets
from pyrules.games.excommunicatis.model.gear import (
    NAMED_TYPES,
    NORMAL,
    PLAIN_TYPES,
    Armour,
    Cover,
    Feed,
    Mode,
    OtherHand,
    Stance,
    Weapon,
    WeaponKind,
)


def _words(meanings: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in meanings.items() for word in (meaning, *listed(words))}


_KINDS = _words({WeaponKind.FIREARM: "gun, ranged", WeaponKind.THROWN: "throwing", WeaponKind.MELEE: "close combat"})
_ORDINARY_WOUND = re.compile(
    r"(?:(?:slash(?:ing)?|cut(?:ting)?|chop(?:ping)?|stab(?:bing)?|thrust(?:ing)?|edged?|bladed|sharp|blunt|crush(?:ing)?"
    r"|bludgeon(?:ing)?|bash(?:ing)?|ballistic|bullet|projectile|kinetic|physical|lethal|standard|regular) ?)+"
)
_MODES = _words(
    {
        Mode.SINGLE: "single shot, single action, pump action, bolt action, lever action",
        Mode.SEMI: "semi auto, semi automatic, semiautomatic",
        Mode.BURST: "burst fire",
        Mode.AUTO: "automatic, full auto, fully automatic, full automatic",
    }
)
_FEEDS = _words(
    {Feed.MAGAZINE: "mag", Feed.REVOLVER: "", Feed.INTERNAL: "internal magazine", Feed.BOX: "", Feed.BELT: "belt fed"}
)
_HANDS = _words({"0": "unarmed", "1": "one, one handed, 1h", "2": "two, two handed, 2h, both"})
_PIERCING = "ap|armour piercing|armour penetration|piercing|piercing rating|pierce|pen|penetration"
_AGAINST = r"(?:against|vs|versus)[ ._:]+"
_RATED = re.compile(
    rf"(?:{_AGAINST})?(?P<type>[^\W\d][^\d:=()+−]*?)[ :=(]*\+?(?P<rating>[0-9]+)\)?"
    rf"|\+?(?P<first>[0-9]+) (?:{_AGAINST})?(?P<last>[^\W\d][^\d]*)"
)


def _rated(text: str) -> tuple[str, int] | None:
    """Return a damage type and its rating, from "fire 2", "fire: 2" or "2 vs fire"."""
    found = _RATED.fullmatch(text.lower()) if len(text) <= LONGEST_TERM else None
    if not found or (found["type"] and found["type"].endswith("-")):
        return None
    return (found["type"] or found["last"]).strip(), int(found["rating"] or found["first"])


def _must_be_rated(text: str) -> tuple[str, int]:
    if rated := _rated(text):
        return rated
    raise MalformedError(f'must be a type and its rating, such as "fire 1", not {quote(text)}')


_read = partial(field_of, Weapon)


def fate_rating(noun: str, text: str) -> str:
    """Return the number in Fate Core's notation "Weapon:2" or "Armor:1", or an empty string if the text has none."""
    found = re.search(rf"\b{noun} ?: ?\+?([0-9]+)\b", fold(text))
    return found[1] if found else ""


def _armour_rating(cell: SheetCell) -> Reading:
    return [field_of(Armour, "rating", fate_rating("armour", cell.text) or cell.text)]


def _kind(cell: SheetCell) -> Reading:
    return [_read("kind", _KINDS.get(term(cell.text).removesuffix(" weapon"), cell.text))]


def _type(cell: SheetCell, *, ask: bool) -> Reading:
    """Read a sort of weapon, or a damage type.

    `ask` is for a heading, such as plain "Type", that does not say which.
    """
    word = term(cell.text).removesuffix(" weapon").removesuffix(" damage")
    if word in _KINDS:
        return [("kind", _KINDS[word])]
    if word in NAMED_TYPES:
        return [("type", word)]
    if sort := sort_of(word):
        return [(HINT, sort), (NOTES, cell.text)]
    if _ORDINARY_WOUND.fullmatch(word):
        return [(NOTES, cell.text), (REMARK, f"{quote(cell.text)} is read as {NORMAL} damage")]
    said = quote(cell.text)
    coined = [_read("type", cell.text), (REMARK, f"{said} is read as a damage type, which ignores armour")]
    noted = [(NOTES, cell.text), (REMARK, f'{said} is only a note; if it is a damage type, head it "Damage type"')]
    question = YesOrNo(f"{quote(word.capitalize())} is a damage type, which ignores armour", coined, noted)
    return [(QUESTION, question)] if ask else coined


def _range(cell: SheetCell) -> Reading:
    if term(cell.text) == WeaponKind.MELEE:
        return [("kind", WeaponKind.MELEE)]
    return [_read("range", cell.text.lower().removesuffix("zones").removesuffix("zone"))]


def _modes(cell: SheetCell) -> Reading:
    for phrase in listed(re.sub(r"[/+&]| and ", ",", cell.text)):
        for word in [phrase] if term(phrase) in _MODES else phrase.split():
            yield _read("modes", _MODES.get(term(word), word))


def _extra(cell: SheetCell) -> Reading:
    return zip(("extra.type", "extra.rating"), _must_be_rated(cell.text), strict=True)


def _without_damage(word: str) -> str:
    """Return "fire 2" for "fire damage 2", and "fire" for "fire damage"."""
    return re.sub(r" (?:damage|dmg)\b", "", word)


def _weapon_feature(word: str) -> Reading:
    typed = _without_damage(word)
    if word in _KINDS:
        yield "kind", _KINDS[word]
    elif word in _MODES:
        yield "modes", (_MODES[word],)
    elif word in _FEEDS:
        yield "feed", _FEEDS[word]
    elif word in _HANDS and not word.isdigit():
        yield "hands", int(_HANDS[word])
    elif typed in NAMED_TYPES:
        yield "type", typed
    elif piercing := list(piercing_in(word, _PIERCING)):
        yield from piercing
    elif found := re.fullmatch(r"weapon \+?([0-9]+)", word):
        yield "damage", int(found[1])
    elif (rated := _rated(typed)) and rated[0] in NAMED_TYPES:
        yield from _extra(SheetCell(typed, ""))


def _against(cell: SheetCell) -> Reading:
    """Read ratings against damage types, from one column for them all or from one for each."""
    if term(cell.heading) in ("against", "vs", "versus") or not re.fullmatch(r"[^a-zA-Z]+", cell.text):
        return [(f"against.{name}", rating) for name, rating in map(_must_be_rated, listed(cell.text))]
    return [(f"against.{re.sub(f'^{_AGAINST}', '', cell.heading.lower())}", whole_number(cell.text))]


def _armour_feature(word: str) -> Reading:
    if (rated := _rated(_without_damage(word))) and (rated[0] in NAMED_TYPES or re.search(rf"\b{_AGAINST}", word)):
        yield f"against.{rated[0]}", rated[1]


def _infer_kind(row: Clues) -> Reading:
    figures, caption = row.figures, row.caption
    if "kind" in figures:
        return
    shoots = any(figures.get(key) for key in ("range", "modes", "feed", "reload_tn"))
    if row.hints:
        yield "kind", row.hints[0]
    elif _KINDS.get(caption, WeaponKind.FIREARM) != WeaponKind.FIREARM:
        yield "kind", _KINDS[caption]
        yield REMARK, f"read as a {_KINDS[caption]} weapon, as it stands under {quote(caption)}"
    elif shoots:
        if any(figures.get(stance) for stance in Stance):
            yield REMARK, "no kind is given, and it has both stances and a firearm's figures; it is read as a firearm"
    elif any(stance in figures for stance in Stance) or figures.get("hands") == 0:
        yield "kind", WeaponKind.MELEE
        yield REMARK, "no kind is given, and it has only a melee weapon's figures, so it is read as one"
    else:
        kind = sort_of(term(row.name)) or WeaponKind.FIREARM
        yield from (("kind", kind), (REMARK, f"no kind or range is given, so its kind is read as {kind}"))


_FIREARMS_ONLY = ("modes", "feed", "reload_tn")
_STANCES = {"speed": "spd", "defence": "def"}

_WEAPON_COLUMNS = columns_of(
    Weapon,
    {
        "name": "weapons?|weapon name",
        "damage": "dmg|dam|shifts?|shift value|weapon damage|weapon rating|rating",
        "type": "dmg type",
        "piercing": _PIERCING,
        "extra": "extra damage|mixed",
        "range": "rng|zones|range zones",
        "modes": "mode|fire modes?|firing mode",
        "feed": "ammo feed|feed type",
        "reload_tn": "reload|reload target number|rtn",
        "hands": "handed|grip",
        "area": "area of effect|aoe",
        "uses": "charges",
        **_STANCES,
    },
    {
        "kind": _kind,
        "damage": lambda cell: [_read("damage", fate_rating("weapon", cell.text) or cell.text)],
        "type": partial(_type, ask=False),
        "range": _range,
        "modes": _modes,
        "extra": _extra,
        "feed": lambda cell: [_read("feed", _FEEDS.get(term(cell.text), cell.text))],
        "hands": lambda cell: [_read("hands", _HANDS.get(term(cell.text), cell.text))],
        **or_noted(Weapon, "area", "uses"),
    },
)

WEAPON = GearKind(
    Weapon,
    label="Weapon",
    plural="Weapons",
    group="weapons",
    presets=presets.WEAPONS,
    signs="weapons?|damage|dmg|dam|shifts?|range|modes|firing modes?|reload tn|reach",
    columns=(
        Column("class", "Kind or damage type", "type|weapon type", partial(_type, ask=True)),
        *_WEAPON_COLUMNS,
        Column("extra.type", "Second damage type", "extra type", lambda cell: [("extra.type", cell.text)]),
        Column("extra.rating", "Second type's rating", "extra rating", lambda cell: [("extra.rating", cell.text)]),
        Column("extra.name", "Second type's name", "extra name", lambda cell: [("extra.name", cell.text)]),
        features(
            _WEAPON_COLUMNS,
            Weapon,
            _weapon_feature,
            ("AP 1", "Armour piercing 1", "Reload 3", "Burst", "Auto", "Two-handed", "Area"),
        ),
    ),
    wording={
        "kind": "{}",
        "type": "{} type",
        "extra": "plus {}",
        "range": "range {}",
        "modes": "{}",
        "feed": "{} feed",
    },
    unused={
        WeaponKind.FIREARM: tuple(Stance),
        WeaponKind.THROWN: (*Stance, *_FIREARMS_ONLY),
        WeaponKind.MELEE: ("range", *_FIREARMS_ONLY),
    },
    labels={"extra=custom": "A second type"},
    offered={"type": NAMED_TYPES},
    rare=("area",),
    infer=_infer_kind,
)

_ARMOUR_COLUMNS = columns_of(
    Armour,
    {
        "name": "armours?|armour name",
        "rating": "armour|armour value|protection|ar|normal",
        "against": "(?:against|vs|versus)(?: .+)?|impact|fire|acid",
    },
    {"against": _against, "rating": _armour_rating},
)

ARMOUR = GearKind(
    Armour,
    label="Armour",
    plural="Armour",
    group="armour",
    presets=presets.ARMOURS,
    signs="armours?|armour rating|armour value|rating|protection|ar",
    columns=(
        *_ARMOUR_COLUMNS,
        features(_ARMOUR_COLUMNS, Armour, _armour_feature),
    ),
    offered={"against": [name for name in NAMED_TYPES if name not in PLAIN_TYPES]},
)

_OTHER_HAND_COLUMNS = columns_of(OtherHand, {"name": "other hand|shields?", **_STANCES})

OTHER_HAND = GearKind(
    OtherHand,
    label="Other hand",
    plural="Other hand",
    group="other_hand",
    presets=presets.OTHER_HANDS,
    signs="other hand|shields?",
    columns=(*_OTHER_HAND_COLUMNS, features(_OTHER_HAND_COLUMNS, OtherHand)),
    wording={"role": "{}"},
    infer=lambda row: [] if "role" in row.figures else [("role", "shield"), (REMARK, "read as a shield")],
)

COVER = GearKind(
    Cover,
    label="Cover",
    plural="Cover",
    group="cover",
    presets=presets.COVERS,
    signs="cover",
    columns=columns_of(Cover, {"name": "cover"}),
)

KINDS = (WEAPON, ARMOUR, OTHER_HAND, COVER)
