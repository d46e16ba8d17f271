"""The published gear, as scenario data. A preset's name stays valid from release to release."""

from pyrules.core.records import JsonObject, Presets


def _gun(bonus: int, damage: int, crit: int | None, reach: str, **features: object) -> JsonObject:
    return {"bonus": bonus, "damage": damage, "crit": crit, "range": reach, **features}


def _melee(bonus: int, damage: int, crit: int, **features: object) -> JsonObject:
    return {"kind": "melee", "bonus": bonus, "damage": damage, "crit": crit, **features}


def _notes(tier: str, *features: str, slots: int = 0) -> str:
    extras = [f"{slots} extra features"] if slots else []
    return ", ".join([*features, *extras, f"Tech tier {tier}"])


WEAPONS: Presets = {
    "Vulcan cricket": _gun(1, 2, 2, "short", light=True),
    "Vulcan pistol": _gun(1, 2, 2, "short"),
    "Vulcan Scorpion": _gun(-1, 2, 2, "short", autofire="S"),
    "Vulcan carbine": _gun(1, 3, 2, "short", autofire="M"),
    "Vulcan machine gun": _gun(1, 4, 2, "short", autofire="L"),
    "Accelerator pistol": _gun(1, 2, 1, "long"),
    "Accelerator carbine": _gun(1, 3, 1, "long", piercing=1, autofire="M"),
    "Twin carbine": _gun(1, 4, 2, "long", piercing=1),
    "Accelerator rifle": _gun(1, 3, 1, "extreme", piercing=1),
    "Accelerator rifle Nestera Parox": _gun(0, 4, 1, "extreme", piercing=2),
    "Accelerator machine gun": _gun(1, 3, 1, "long", piercing=1, autofire="L"),
    "Thermal pistol": _gun(1, 3, 2, "long"),
    "Thermal rifle": _gun(0, 5, 2, "extreme", piercing=1),
    "Grape carbine": _gun(2, 2, 2, "short", autofire="M"),
    "Stun gun": _gun(1, 2, None, "short", stun=True),
    "Missile system (armour piercing)": _gun(2, 5, 1, "extreme", piercing=2),
    "Grenade": _gun(0, 1, 2, "short", blast=6, uses=3, notes="Our own example: enter your table's figures"),
    "Unarmed": _melee(0, 1, 3, light=True, unarmed=True),
    "Knife": _melee(0, 2, 2, light=True),
    "Sword": _melee(1, 2, 2),
    "Axe": _melee(0, 3, 2),
    "Baton": _melee(2, 1, 3),
    "Dura knife": _melee(0, 2, 1, light=True),
    "Dura sword": _melee(1, 2, 1),
    "Mercurium sword": _melee(2, 3, 2, light=True),
    "Al Sharaf blade": {
        "kind": "melee",
        "piercing": 2,
        "notes": "Only its piercing is published: enter your table's damage, crit and bonus",
    },
}

_SEALED = ("Thermostatic suit", "Vacuum suit", "Oxygen supply")
_POWERED = (*_SEALED, "Reinforced exo servos")

ARMOURS: Presets = {
    "Light primitive": {"dr": 1, "ranged_weak": True, "notes": _notes("P", "Bulky")},
    "Heavy primitive": {"dr": 2, "ranged_weak": True, "notes": _notes("P", "Bulky", "Heavy")},
    "Flight suit": {"dr": 0, "notes": _notes("O")},
    "Protective clothing": {"dr": 1, "ranged_weak": True, "notes": _notes("O")},
    "Light armour": {"dr": 1, "notes": _notes("O")},
    "Heavy armour": {"dr": 2, "notes": _notes("O", "Heavy")},
    "Exo": {"dr": 1, "notes": _notes("O", "Bulky", *_SEALED)},
    "Reinforced exo": {"dr": 1, "notes": _notes("O", "Bulky", *_SEALED, slots=2)},
    "Armoured exo": {"dr": 2, "notes": _notes("A*", *_POWERED, slots=2)},
    "Battle exo": {"dr": 2, "notes": _notes("A*", *_POWERED, slots=5)},
    "Martyr's animate armour": {"dr": 3, "animate": True, "notes": _notes("F", *_POWERED, slots=3)},
}

SHIELDS: Presets = {
    "Shield": {"defence": 2, "penalty": 1, "dr": 1, "notes": _notes("P", "Heavy")},
    "Riot shield": {"defence": 3, "penalty": 2, "dr": 1, "notes": _notes("O", "Heavy")},
    "Combat shield": {"defence": 3, "penalty": 2, "dr": 2, "notes": _notes("O", "Heavy")},
}

COVERS: Presets = {
    "Curtain": {"penalty": 3, "dr": 0},
    "Chair": {"penalty": 2, "dr": 1},
    "Stone flowerbed": {"penalty": 1, "dr": 2},
    "Legs or one side covered": {"penalty": 1},
    "Half covered": {"penalty": 2},
    "Leaning out": {"penalty": 3},
    "Complete cover": {"complete": True},
}
