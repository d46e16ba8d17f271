"""The reference's tables, drawn from the presets."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from pyrules.contracts.reference import Origin, Table, table
from pyrules.core.facts import signed
from pyrules.core.records import Presets, Record, read_record
from pyrules.games.excommunicatis.model import presets
from pyrules.games.excommunicatis.model.gear import NORMAL, Armour, Cover, OtherHand, Weapon, WeaponKind
from pyrules.games.excommunicatis.model.scenario import Combatant

R = TypeVar("R", bound=Record)


def _read(record: type[R], figures: Presets) -> Iterator[R]:
    return (read_record(record, {"name": name, **preset}) for name, preset in figures.items())


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def _damage(weapon: Weapon) -> str:
    main = f"{weapon.damage}" if weapon.type == NORMAL else f"{weapon.damage} {weapon.type}"
    return f"{main} and {weapon.extra.rating} {weapon.extra.type}" if weapon.extra else main


def _examples(kind: WeaponKind) -> Iterator[Weapon]:
    return (weapon for weapon in _WEAPONS if weapon.kind is kind and weapon not in _OWN)


def _firearms(origin: Origin, caption: str, guns: Iterable[Weapon]) -> Table:
    return table(
        origin,
        caption,
        ("Weapon", "Damage", "Piercing", "Range", "Modes", "Feed", "Reload TN", "Hands"),
        (
            (
                gun.name,
                _damage(gun),
                gun.piercing or "",
                gun.range,
                _listed(gun.modes),
                gun.feed,
                gun.reload_tn,
                gun.hands,
            )
            for gun in guns
        ),
    )


def _creature(creature: Combatant) -> tuple[object, ...]:
    skills = {"Shoot": creature.shoot, "Fight": creature.fight, "Athletics": creature.athletics}
    return (
        creature.name,
        _listed(f"{skill} {signed(level)}" for skill, level in skills.items() if level),
        creature.armour.rating or "",
        *map(
            _listed, (creature.stress_boxes, creature.consequences, creature.weak, creature.resistant, creature.immune)
        ),
    )


_WEAPONS = tuple(_read(Weapon, presets.WEAPONS))
# Every example says so in its notes.
_OWN = tuple(weapon for weapon in _WEAPONS if weapon.is_firearm and not weapon.notes)
_STANCES = ("Reach", "Speed", "Defence")

OWN_WEAPONS = _firearms(Origin.HOUSE, "The game's own weapon", _OWN)
FIREARMS = _firearms(Origin.RULING, "Example firearms", _examples(WeaponKind.FIREARM))
THROWN = table(
    Origin.RULING,
    "Example thrown weapons",
    ("Weapon", "Damage", "Range"),
    ((weapon.name, _damage(weapon), weapon.range) for weapon in _examples(WeaponKind.THROWN)),
)
MELEE_WEAPONS = table(
    Origin.RULING,
    "Example melee weapons",
    ("Weapon", "Damage", *_STANCES, "Hands"),
    (
        (weapon.name, _damage(weapon), weapon.reach, weapon.speed, weapon.defence, weapon.hands or "")
        for weapon in _examples(WeaponKind.MELEE)
    ),
)
OTHER_HANDS = table(
    Origin.RULING,
    "Examples for the other hand",
    ("Item", "Used as", *_STANCES),
    ((held.name, held.role, held.reach, held.speed, held.defence) for held in _read(OtherHand, presets.OTHER_HANDS)),
)
ARMOURS = table(
    Origin.RULING,
    "Example armour",
    ("Armour", "Rating", "Against"),
    (
        (armour.name, armour.rating, _listed(f"{kind} {rating}" for kind, rating in armour.against))
        for armour in _read(Armour, presets.ARMOURS)
    ),
)
COVERS = table(
    Origin.RULING,
    "Example cover",
    ("Cover", "TN", "Armour"),
    (
        (cover.name, signed(cover.tn), signed(cover.armour))
        for cover in _read(Cover, presets.COVERS)
        if not cover.complete
    ),
)
CREATURES = table(
    Origin.RULING,
    "Example creatures",
    ("Creature", "Skills", "Armour", "Stress boxes", "Consequences", "Weak to", "Resistant to", "Immune to"),
    map(_creature, _read(Combatant, presets.CREATURES)),
)
