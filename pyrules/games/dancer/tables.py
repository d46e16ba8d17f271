"""What Dancer's gear tables call their columns and features."""

import re

from pyrules.common.columns import FIREARM, MELEE, columns_of, features, field_of, or_noted, piercing_in, sort_of, term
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
from pyrules.core.fields import Flag, whole_number
from pyrules.core.records import fields_of
from pyrules.core.text import quote
from pyrules.games.dancer.model import presets
from pyrules.games.dancer.model.gear import Armour, Cover, Shield, Weapon, WeaponKind

_AUTOFIRE = "auto ?fire|automatic fire|automatic|auto"
_PIERCING = "ap|ap value|(?:armour )?(?:piercing|penetration|pen)|pierce"
_REDUCTION = "damage resistance|reduction|armour|armour rating|armour value|equivalent armour|rating|protection"
_MELEE = ("melee", "close combat", "hand to hand", "engaged", "contact", "touch")
#: The hint of a weapon that has autofire of no stated size.
AUTOMATIC = "automatic"
_TIER_HINT = "tier "
#: [Source] The bonus dice of better technology, by what tables call its tier.
_TIER_DICE = {
    "a|advanced": ("Advanced", 8),
    "f|faction|first ?come": ("First-come", 10),
    "r|relic|portal builders?(?: relic)?": ("Portal Builder", 12),
}
_EXPLOSIVE = re.compile(r"\b(?:grenade|bomb|explosive)s?\b")
_SHIELD_AS_COVER = re.compile(r"attack penalty ([0-9]+) equivalent armour ([0-9]+)")


def _weapon_feature(word: str) -> Reading:
    if word in ("single use", "one use"):
        yield "uses", 1
    elif word in _MELEE:
        yield "kind", WeaponKind.MELEE
    elif found := re.fullmatch(rf"(?:{_AUTOFIRE}) ?([sml])", word):
        yield "autofire", found[1].upper()
    elif re.fullmatch(_AUTOFIRE, word):
        yield HINT, AUTOMATIC
    elif re.fullmatch(_PIERCING, word):
        raise MalformedError('armour piercing needs its value, as in "AP 1"')
    else:
        yield from piercing_in(word, _PIERCING)


def _range(cell: SheetCell) -> Reading:
    word = term(cell.text).removesuffix(" range")
    if word in _MELEE:
        return [("kind", WeaponKind.MELEE)]
    if word == "medium":
        return [("range", "short"), (REMARK, "Dancer has no medium range, so it is read as short")]
    return [field_of(Weapon, "range", word or cell.text)]


def _crit(cell: SheetCell) -> Reading:
    """Read the crit rating. For a weapon that inflicts no critical injury, tables write 0 or "Stun"."""
    if re.fullmatch("0[.,]?0*", cell.text):
        return []
    return [("stun", True) if term(cell.text) == "stun" else field_of(Weapon, "crit", cell.text)]


def _autofire(cell: SheetCell) -> Reading:
    if term(cell.text) in ("no", "n", "false", "0"):
        return []
    if re.fullmatch(f"yes|y|true|x|✓|✔|{_AUTOFIRE}", term(cell.text)):
        return [(HINT, AUTOMATIC)]
    size = re.sub(f"^(?:{_AUTOFIRE}) ?", "", term(cell.text))
    return [field_of(Weapon, "autofire", size or cell.text)]


def _type(cell: SheetCell) -> Reading:
    """Read the kind of weapon, or else one of the spreadsheet's own classes, such as "Pistol"."""
    word = term(cell.text).removesuffix(" weapon")
    if word in (*_MELEE, "ranged"):
        return [("kind", WeaponKind.MELEE if word in _MELEE else WeaponKind.RANGED)]
    return [(NOTES, cell.text), (HINT, word)]


def _penalty(cell: SheetCell) -> Reading:
    """Read a number of dice to lose, which the rules write as −2."""
    return [("penalty", abs(whole_number(cell.text)))]


def _as_cover(cell: SheetCell) -> Reading:
    found = _SHIELD_AS_COVER.fullmatch(term(cell.text))
    if not found:
        raise MalformedError(f'write it as "Attack penalty -1 Equivalent armour 1", not {quote(cell.text)}')
    return [("penalty", int(found[1])), ("dr", int(found[2]))]


def _extra_features(cell: SheetCell) -> Reading:
    try:
        slots = whole_number(cell.text)
    except MalformedError:
        return [(NOTES, f"{cell.heading}: {cell.text}")]
    return [(NOTES, f"{slots} extra features")] if slots else []


def suggested_die(tier: str) -> YesOrNo | None:
    """Return the question whether weapons of this tech tier roll bigger dice. A tier alone changes no figure."""
    for words, (title, die) in _TIER_DICE.items():
        if re.fullmatch(words, term(tier)):
            return YesOrNo(
                f"Weapons of tech tier {term(tier).title()} are {title}, with d{die} bonus dice", [("die", die)], []
            )
    return None


def _tier(cell: SheetCell) -> Reading:
    return [(NOTES, f"Tech tier {cell.text}"), (HINT, _TIER_HINT + cell.text)]


def _infer_weapon(row: Clues) -> Reading:
    tiers = (hint.removeprefix(_TIER_HINT) for hint in row.hints if hint.startswith(_TIER_HINT))
    if "die" not in row.figures and row.figures.get("bonus", 0) > 0:
        yield from ((QUESTION, question) for question in map(suggested_die, tiers) if question)
    if AUTOMATIC in row.hints and "autofire" not in row.figures:
        if "autofire" not in row.preset:
            raise MalformedError('autofire needs its size, as in "Autofire - M"')
        yield "autofire", row.preset["autofire"]
        yield REMARK, f"autofire has no size here, so it takes the preset's {row.preset['autofire']}"
    if "blast" not in row.figures and _EXPLOSIVE.search(term(row.name)):
        yield REMARK, 'it has no blast power, so it hits one target only; for an explosive, write "Blast 6" or the like'
    if "kind" not in row.figures:
        yield from _infer_kind(row)


def _infer_kind(row: Clues) -> Reading:
    """Infer melee or ranged. Coriolis lists its melee weapons with the range Close, which a few guns have too."""
    melee, reach = ("kind", WeaponKind.MELEE), row.figures.get("range")
    sort = next(filter(None, map(sort_of, (*row.hints, row.caption))), "")
    shoots = AUTOMATIC in row.hints or "autofire" in row.figures or (sort or sort_of(term(row.name))) == FIREARM
    if row.figures.get("unarmed"):
        yield melee
    elif sort == MELEE and reach in (None, "close"):
        cause = f"it stands under {quote(row.caption)}" if sort_of(row.caption) == MELEE else "its type is one"
        yield from (melee, (REMARK, f"read as a melee weapon, as {cause}"))
    elif reach is None:
        yield REMARK, "no kind or range is given, so it is read as a ranged weapon of short range"
    elif reach == "close":
        ranged = [(REMARK, 'read as a ranged weapon of close range; for a melee weapon, write "Melee"')]
        close = [melee, (REMARK, "read as a melee weapon, as its range is Close")]
        yield from ranged if shoots else [(QUESTION, YesOrNo("Weapons of range Close are ranged", ranged, close))]


_TIER = Column("tier", "Tech tier", "tech tier|tier|tech", _tier)
_WEAPON_COLUMNS = columns_of(
    Weapon,
    {
        "name": "weapons?|weapon name",
        "damage": "dmg|dam|weapon damage|base damage",
        "crit": "critical|crit cost|crit value|critical rating|crit(?:ical)? threshold",
        "bonus": "gear bonus|weapon bonus|gear dice|dice|mod|modifier",
        "piercing": _PIERCING,
        "range": "rng",
        "autofire": _AUTOFIRE,
        "die": "die size|die type|dice size|gear die|bonus die",
        "blast": "explosive",
        "uses": "charges",
    },
    {"crit": _crit, "range": _range, "autofire": _autofire, **or_noted(Weapon, "die", "blast", "uses")},
)
_WEAPON_FEATURES = (
    "Autofire - M",
    "Automatic fire",
    "AP 1",
    "Armour piercing 1",
    "Light",
    "Stun",
    "Unarmed",
    "Blast 6",
    "Explosive 6",
)

WEAPON = GearKind(
    Weapon,
    label="Weapon",
    plural="Weapons",
    group="weapons",
    presets=presets.WEAPONS,
    signs="weapons?|damage|dmg|dam|crit",
    columns=(
        *_WEAPON_COLUMNS,
        Column("type", "Type or class", "type|weapon type|class|category|skill", _type),
        features(_WEAPON_COLUMNS, Weapon, _weapon_feature, _WEAPON_FEATURES),
        _TIER,
    ),
    wording={
        "kind": "{}",
        "crit": "crit {}",
        "bonus": "bonus {:+}",
        "piercing": "AP {}",
        "range": "{} range",
        "die": "d{}",
        "blast": "blast {}",
    },
    unused={WeaponKind.MELEE: ("range", "autofire", "blast"), WeaponKind.RANGED: ("unarmed",)},
    labels={"range": "Range"},
    rare=("die",),
    infer=_infer_weapon,
)

_ARMOUR_COLUMNS = columns_of(Armour, {"name": "armours?|armour name", "dr": _REDUCTION})

_ARMOUR_FEATURES = tuple(field.kind.label for field in fields_of(Armour).values() if isinstance(field.kind, Flag))
ARMOUR = GearKind(
    Armour,
    label="Armour",
    plural="Armour",
    group="armour",
    presets=presets.ARMOURS,
    signs=f"armours|dr|damage reduction|{_REDUCTION}",
    columns=(
        *_ARMOUR_COLUMNS,
        features(_ARMOUR_COLUMNS, Armour, examples=_ARMOUR_FEATURES),
        Column("slots", "Extra features", "extra features", _extra_features),
        _TIER,
    ),
)

_COVER_ALIASES = {"penalty": "attack penalty", "dr": f"damage reduction|{_REDUCTION}"}
_SHIELD_COLUMNS = columns_of(
    Shield, {"name": "shields?", "defence": "active defence.*", **_COVER_ALIASES}, {"penalty": _penalty}
)

SHIELD = GearKind(
    Shield,
    label="Shield",
    plural="Shields",
    group="shields",
    presets=presets.SHIELDS,
    signs="shields?",
    columns=(
        *_SHIELD_COLUMNS,
        Column("cover", "Penalty and reduction", "cover", _as_cover),
        features(_SHIELD_COLUMNS, Shield),
        _TIER,
    ),
)

COVER = GearKind(
    Cover,
    label="Cover",
    plural="Cover",
    group="cover",
    presets=presets.COVERS,
    signs="cover|equivalent armour",
    columns=columns_of(Cover, {"name": "cover", **_COVER_ALIASES}, {"penalty": _penalty}),
    wording={"pop_out": "pops out for {} shots"},
)

KINDS = (WEAPON, ARMOUR, SHIELD, COVER)
