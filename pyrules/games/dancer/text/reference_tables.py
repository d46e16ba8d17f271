"""The reference's tables, drawn from the data that the rules themselves use."""

from collections.abc import Iterator

from pyrules.contracts.reference import Origin, RuleTable, table
from pyrules.contracts.rolling import BOTH
from pyrules.core.facts import counted, signed
from pyrules.core.records import JsonObject, Presets
from pyrules.games.dancer.model import presets
from pyrules.games.dancer.model.gear import Autofire
from pyrules.games.dancer.model.scenario import Action, Rulings
from pyrules.games.dancer.rules import actions, cover, ranges, spends
from pyrules.games.dancer.rules.autofire import rounds_of_fire
from pyrules.games.dancer.rules.critical_injuries import INJURIES, Injury


def _features(gear: JsonObject) -> str:
    flags = [key.replace("_", "-").capitalize() for key, value in gear.items() if value is True]
    autofire = [f"Autofire {gear['autofire']}"] if "autofire" in gear else []
    numbers = [f"{key.title()} {gear[key]}" for key in ("blast", "uses") if key in gear]
    return ", ".join([*flags, *autofire, *numbers, *filter(None, [gear.get("notes")])])


def _weapon(name: str, weapon: JsonObject) -> tuple[object, ...]:
    return (
        name,
        signed(weapon["bonus"]) if "bonus" in weapon else "",
        weapon.get("damage", ""),
        weapon.get("crit", "") or "",
        weapon.get("range", "melee"),
        weapon.get("piercing", ""),
        _features(weapon),
    )


def _covers(covers: Presets) -> Iterator[tuple[object, ...]]:
    for name, each in covers.items():
        yield name, "no shot" if each.get("complete") else signed(-each["penalty"]), each.get("dr", "")


def _spend(row: spends.Row) -> tuple[object, ...]:
    buyer = "either side" if row.buyers == BOTH else next(iter(row.buyers))
    limits = []
    if row.melee_only:
        limits.append("melee only")
    if not row.repeats:
        limits.append("once")
    return row.title, row.cost, buyer, row.effect, ", ".join(limits)


def _injury(injury: Injury) -> tuple[object, ...]:
    return (
        f"{injury.d66} {injury.name}",
        counted(injury.stun, "turn") if injury.stun else "",
        injury.shock or "",
        f"d6 {injury.fatal_in}s" if injury.fatal_in else "",
        signed(injury.aid) if injury.aid else "",
        "; ".join(injury.while_healing()),
        f"{injury.healing_dice}d6 days" if injury.healing_dice else "",
    )


RANGES = table(
    Origin.BASE,
    "What changes a shot",
    ("Situation", "Dice"),
    (
        *((f"{band.title()} range", signed(dice)) for band, dice in ranges.DICE.items()),
        ("Close range instead, if the target is unaware", signed(ranges.POINT_BLANK_DICE)),
        ("One band beyond the weapon's range", signed(ranges.PAST_RANGE_DICE)),
        *((f"{size.title()} target", signed(dice)) for size, dice in ranges.SIZE_DICE.items() if dice),
        ("Braced", signed(ranges.BRACED_DICE)),
    ),
)
POPPING_OUT = table(
    Origin.HOUSE,
    "The most that cover takes from a shot at them",
    ("They pop out for", "Dice"),
    ((f"{shot.title()} shot", signed(-penalty)) for shot, penalty in cover.POP_OUT_PENALTY.items()),
)
COVERS = table(Origin.HOUSE, "Cover", ("Cover", "Dice", "Reduction"), _covers(presets.COVERS))
MATERIALS = table(
    Origin.HOUSE,
    "What cover is made of",
    ("Material", "Reduction"),
    ((material.title(), reduction) for material, reduction in cover.REDUCTION.items()),
)
ARMOURS = table(
    Origin.HOUSE,
    "Armour",
    ("Armour", "Reduction", "Features"),
    ((name, armour["dr"], _features(armour)) for name, armour in presets.ARMOURS.items()),
)
SHIELDS = table(
    Origin.HOUSE,
    "Shields",
    ("Shield", "Defence dice", "Dice as cover", "Reduction as cover", "Features"),
    (
        (name, signed(shield["defence"]), signed(-shield["penalty"]), shield["dr"], _features(shield))
        for name, shield in presets.SHIELDS.items()
    ),
)
PIERCING = table(
    Origin.HOUSE,
    "Weapons that pierce",
    ("Weapon", "Piercing"),
    ((name, weapon["piercing"]) for name, weapon in presets.WEAPONS.items() if "piercing" in weapon),
)
WEAPONS = table(
    Origin.BASE,
    "Weapons",
    ("Weapon", "Bonus", "Damage", "Crit", "Range", "Piercing", "Features"),
    (_weapon(name, weapon) for name, weapon in presets.WEAPONS.items()),
)

_INJURY_COLUMNS = ("Injury", "Stun", "At once", "Fatal in", "First aid", "While healing", "Heals in")
_FIRST_HOUSE_INJURY = 65
BASE_INJURIES = table(
    Origin.BASE,
    "Injuries 11 to 64",
    _INJURY_COLUMNS,
    (_injury(injury) for d66, injury in INJURIES.items() if d66 < _FIRST_HOUSE_INJURY),
)
HOUSE_INJURIES = table(
    Origin.HOUSE,
    "Injuries 65 and 66",
    _INJURY_COLUMNS,
    (_injury(injury) for d66, injury in INJURIES.items() if d66 >= _FIRST_HOUSE_INJURY),
)


def attacks(rulings: Rulings) -> RuleTable:
    """Return the table of plain attacks under these rulings."""
    return table(
        Origin.BASE,
        "The plain attacks",
        ("Attack", "Action points", "Dice"),
        (
            (action.title(), actions.ATTACK_POINTS[action], signed(actions.dice(action, rulings)))
            for action in (Action.QUICK, Action.NORMAL, Action.AIMED)
        ),
    )


def ammunition(rulings: Rulings) -> RuleTable:
    """Return the table of ammunition classes under these rulings."""
    return table(
        Origin.HOUSE,
        "How long a load lasts",
        ("Class", "Rounds of fire"),
        ((f"Autofire {load}", rounds_of_fire(load, rulings) or "the whole fight") for load in Autofire),
    )


def purchases(rulings: Rulings) -> RuleTable:
    """Return the table of spends, with the group's own."""
    return table(
        Origin.HOUSE,
        "What successes buy",
        ("Spend", "Cost", "Bought by", "Effect", "Limits"),
        map(_spend, spends.rows(rulings).values()),
    )
