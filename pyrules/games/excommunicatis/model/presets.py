"""Gear and creatures, as scenario data. Only the Standard Handgun is the game's own; the rest are examples."""

from pyrules.core.records import JsonObject, Presets

_EXAMPLE = "An example, not from the game"


def _example(**figures: object) -> JsonObject:
    return {**figures, "notes": _EXAMPLE}


def _gun(damage: int, zones: int, modes: str, reload_tn: int, **features: object) -> JsonObject:
    return _example(damage=damage, range=zones, modes=modes.split(), reload_tn=reload_tn, **features)


def _melee(damage: int, reach: int, speed: int, defence: int, **features: object) -> JsonObject:
    return _example(kind="melee", damage=damage, reach=reach, speed=speed, defence=defence, **features)


WEAPONS: Presets = {
    "Standard Handgun": {"range": 1, "damage": 0, "modes": ["semi"], "feed": "magazine", "reload_tn": 4},
    "Revolver": _gun(1, 1, "single", 3, feed="revolver"),
    "Pump shotgun": _gun(2, 1, "single", 3, feed="internal", hands=2),
    "Incendiary shotgun": _gun(1, 1, "single", 3, feed="internal", hands=2, extra={"type": "fire", "rating": 1}),
    "Burst pistol": _gun(0, 1, "semi burst", 3),
    "Assault rifle": _gun(2, 3, "semi burst auto", 2, hands=2),
    "Machine gun": _gun(3, 3, "auto", 1, feed="belt", hands=2),
    "Sniper rifle": _gun(2, 6, "single", 2, feed="internal", hands=2, type="piercing", piercing=4),
    "Throwing knife": _example(kind="thrown", damage=0, range=1),
    "Grenade": _example(kind="thrown", damage=3, range=1, type="impact", area=True, uses=1),
    "Acid flask": _example(kind="thrown", damage=1, range=1, type="acid"),
    "Unarmed": {"kind": "melee", "hands": 0},
    "Knife": _melee(0, 0, 2, 0),
    "Sword": _melee(1, 1, 1, 1),
    "Spear": _melee(1, 3, 0, 2, hands=2),
    "Sledgehammer": _melee(2, 2, 0, 1, hands=2, type="impact"),
}

ARMOURS: Presets = {
    "Leather coat": _example(rating=1),
    "Ballistic vest": _example(rating=2),
    "Riot gear": _example(rating=2, against={"impact": 1}),
    "Hazard suit": _example(rating=0, against={"fire": 2, "acid": 2}),
    "Plate carrier": _example(rating=4),
}

OTHER_HANDS: Presets = {
    "Shield": _example(role="shield", defence=2),
    "Parrying dagger": _example(role="off-hand", speed=1, defence=1),
    "Second sword": _example(role="weapon", reach=1, speed=1, defence=1),
}

COVERS: Presets = {
    "Smoke": _example(tn=2),
    "Overturned table": _example(tn=1, armour=1),
    "Brick wall": _example(tn=2, armour=2),
    "Complete cover": {"complete": True},
}

STUNTS: Presets = {
    "Dead shot (example)": {"when": ["firearm"], "weapon": "rifle", "bonus": 2},
    "Killing blow (example)": {"when": ["melee"], "damage": 2},
    "Hard to pin down (example)": {"when": ["suppress"], "defence": 2},
    "Tough as nails (example)": {"armour": 1},
    "From the shadows (example)": {"bonus": 2, "off": True},
}

CREATURES: Presets = {
    "Nameless thug": _example(shoot=1, fight=1, stress_boxes=[1], consequences=[]),
    "Walking corpse": _example(fight=2, athletics=-1, consequences=[], resistant=["normal"], weak=["fire"]),
    "Stone guardian": _example(fight=3, armour={"rating": 3}, stress_boxes=[1, 2, 3, 4], weak=["impact"]),
    "Wraith": _example(fight=2, athletics=3, immune=["normal", "piercing"], weak=["fire"]),
}
