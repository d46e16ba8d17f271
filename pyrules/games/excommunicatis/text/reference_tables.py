"""The reference's tables, drawn from the presets."""

from collections.abc import Callable, Iterable, Mapping

from pyrules.contracts.reference import Origin, RuleTable, table
from pyrules.core.facts import signed
from pyrules.core.records import Presets, R, read_record
from pyrules.games.excommunicatis.model import presets
from pyrules.games.excommunicatis.model.gear import NORMAL, Armour, Cover, Held, OtherHand, Stance, Weapon, WeaponKind
from pyrules.games.excommunicatis.model.scenario import Combatant


def _read(record: type[R], figures: Presets) -> list[R]:
    return [read_record(record, {"name": name, **preset}) for name, preset in figures.items()]


def _table(caption: str, noun: str, items: Iterable[R], cells: Callable[[R], Mapping[str, object]]) -> RuleTable:
    """Return a row for each item: its name, and then its cells, which are keyed by their column."""
    rows = [{noun: item.name, **cells(item)} for item in items]
    return table(Origin.RULING, caption, tuple(rows[0]), (row.values() for row in rows))


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def _damage(weapon: Weapon) -> str:
    main = f"{weapon.damage}" if weapon.type == NORMAL else f"{weapon.damage} {weapon.type}"
    return f"{main} and {weapon.extra.rating} {weapon.extra.type}" if weapon.extra else main


def _stances(held: Held) -> dict[str, object]:
    return {stance.title(): held.rating(stance) for stance in Stance}


def _weapon(weapon: Weapon) -> dict[str, object]:
    if weapon.is_melee:
        return {"Damage": _damage(weapon), **_stances(weapon), "Hands": weapon.hands or ""}
    if not weapon.is_firearm:
        return {"Damage": _damage(weapon), "Range": weapon.range}
    firing = {"Modes": _listed(weapon.modes), "Feed": weapon.feed, "Reload TN": weapon.reload_tn, "Hands": weapon.hands}
    return {"Damage": _damage(weapon), "Piercing": weapon.piercing or "", "Range": weapon.range, **firing}


def _other_hand(held: OtherHand) -> dict[str, object]:
    return {"Used as": held.role, **_stances(held)}


def _armour(armour: Armour) -> dict[str, object]:
    return {"Rating": armour.rating, "Against": _listed(f"{kind} {rating}" for kind, rating in armour.against)}


def _creature(creature: Combatant) -> dict[str, object]:
    skills = {"Shoot": creature.shoot, "Fight": creature.fight, "Athletics": creature.athletics}
    return {
        "Skills": _listed(f"{skill} {signed(level)}" for skill, level in skills.items() if level),
        "Armour": creature.armour.rating or "",
        "Stress boxes": _listed(creature.stress_boxes),
        "Consequences": _listed(creature.consequences),
        "Weak to": _listed(creature.weak),
        "Resistant to": _listed(creature.resistant),
        "Immune to": _listed(creature.immune),
    }


_OWN, *_EXAMPLES = _read(Weapon, presets.WEAPONS)
_PARTIAL = [cover for cover in _read(Cover, presets.COVERS) if not cover.complete]

OWN_WEAPONS = _table("The game's own weapon", "Weapon", [_OWN], _weapon)._replace(origin=Origin.HOUSE)
FIREARMS, THROWN, MELEE_WEAPONS = (
    _table(f"Example {plural}", "Weapon", (each for each in _EXAMPLES if each.kind is kind), _weapon)
    for kind, plural in zip(WeaponKind, ("firearms", "thrown weapons", "melee weapons"), strict=True)
)
OTHER_HANDS = _table("Examples for the other hand", "Item", _read(OtherHand, presets.OTHER_HANDS), _other_hand)
ARMOURS = _table("Example armour", "Armour", _read(Armour, presets.ARMOURS), _armour)
COVERS = _table("Example cover", "Cover", _PARTIAL, lambda it: {"TN": signed(it.tn), "Armour": signed(it.armour)})
CREATURES = _table("Example creatures", "Creature", _read(Combatant, presets.CREATURES), _creature)
