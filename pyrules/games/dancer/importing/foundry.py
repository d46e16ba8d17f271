"""An actor of Foundry VTT's Coriolis system, as a Dancer character."""

from collections import Counter
from contextlib import suppress

from pyrules.common.actors import at, description, keep_talent, leave_out, number_at, objects_at, text_at, values_at
from pyrules.common.columns import listed, term
from pyrules.contracts.importing import Actor, FoundrySystem, Intake
from pyrules.contracts.tables import HINT
from pyrules.core.errors import MalformedError
from pyrules.core.fields import MAX_NOTES
from pyrules.core.records import JsonObject
from pyrules.games.dancer.model.character import Character
from pyrules.games.dancer.model.gear import Autofire, Range, WeaponKind
from pyrules.games.dancer.model.talents import Condition
from pyrules.games.dancer.tables import suggested_die, weapon_feature

_USUAL = Character()
_ATTRIBUTES = {"strength": _USUAL.strength, "agility": _USUAL.agility, "wits": _USUAL.wits, "empathy": _USUAL.empathy}
_SKILLS = {
    "meleecombat": "melee",
    "rangedcombat": "ranged",
    "dexterity": "dexterity",
    "force": "force",
    "medicurgy": "medicurgy",
}
# For hit and mind points: where Foundry keeps them, and the attributes that they come from.
_POINTS = {"hp": ("hitPoints", "strength", "agility"), "mp": ("mindPoints", "wits", "empathy")}
_DICE = {Condition.RANGED: ("SkillRange", "AttrAgility"), Condition.MELEE: ("SkillMelee", "AttrStrength")}
_VETERAN = ("combat veteran", "kampferfahren", "veterano de combate", "vétéran", "stridsvana")
_ALWAYS_ON = ("talent", "injury")


def is_veteran(talent: str) -> bool:
    return term(talent) in _VETERAN


def _read(actor: Actor, intake: Intake) -> None:
    intake.is_player = actor.type == "character"
    figures = {key: number_at(actor.data, f"attributes.{key}.value") or None for key in _ATTRIBUTES}
    figures |= {key: number_at(actor.data, f"skills.{theirs}.value") for theirs, key in _SKILLS.items()}
    intake.said |= {key: figure for key, figure in figures.items() if figure is not None}
    skills = at(actor.data, "skills")
    others = (name for name in skills if name not in _SKILLS) if isinstance(skills, dict) else ()
    leave_out(intake, "no fight uses these skills", (name for name in others if number_at(skills, f"{name}.value")))
    in_use = [item for item in actor.items if item.type in _ALWAYS_ON or item.data.get("equipped")]
    _points(actor, in_use, intake)
    intake.said["veteran"] = any(item.type == "talent" and is_veteran(item.name) for item in actor.items)
    for item in in_use:
        _talent(item, intake)
    weapons = (item for item in actor.items if item.type == "weapon")
    for item in sorted(weapons, key=lambda item: not item.data.get("equipped")):
        _weapon(item, intake)
    _armour([item for item in actor.items if item.type == "armor"], intake)
    gear = (item.name for item in actor.items if item.type not in (*_ALWAYS_ON, "weapon", "armor"))
    leave_out(intake, "they are no weapon or armour", gear)


def _modifiers(item: Actor) -> Counter[str]:
    """What the item adds to each figure, by the end of Foundry's name for it: `HP`, `SkillRange`."""
    found = Counter({"HP": number_at(item.data, "hpBonus") or 0, "MP": number_at(item.data, "mpBonus") or 0})
    modifiers: Counter[str] = Counter()
    for each in objects_at(item.data, "itemModifiers"):
        modifiers[text_at(each, "mod").removeprefix("itemModifier")] += number_at(each, "value") or 0
    # A talent that Foundry has brought up to date may hold its bonus both ways.
    return Counter({**found, **modifiers})


def _points(actor: Actor, in_use: list[Actor], intake: Intake) -> None:
    """Work each maximum out, as Foundry does on loading: the stored one may be the template's."""
    for key, (theirs, *attributes) in _POINTS.items():
        usual = sum(intake.said.get(each, _ATTRIBUTES[each]) for each in attributes)
        most = max(1, usual + sum(_modifiers(item)[key.upper()] for item in in_use))
        intake.said[f"max_{key}"] = None if most == usual else most
        if (now := number_at(actor.data, f"{theirs}.value")) is not None:
            intake.said[key] = max(0, now) if now < most else None
        if most != usual:
            intake.remarks.append(f"the most {key.upper()} is {most}: {usual} from attributes, and the rest from items")


def _talent(item: Actor, intake: Intake) -> None:
    modifiers = _modifiers(item)
    dice = {when: bonus for when, keys in _DICE.items() if (bonus := sum(modifiers[key] for key in keys))}
    for when, bonus in dice.items():
        name = item.name if len(dice) == 1 else f"{item.name}, {when}"
        keep_talent(intake, name, when, bonus=bonus, defence=bonus * (when is Condition.MELEE))
    if item.type == "injury":
        times = filter(None, (text_at(item.data, key) for key in ("fatal", "timeLimit", "healTime")))
        intake.notes.append(", ".join([f"Injury: {item.name}", *times]))
        intake.remarks.append(f"the injury {item.name} is in the notes, and no time is kept for it")
    elif item.type == "talent" and not is_veteran(item.name):
        if not (dice or modifiers["HP"] or modifiers["MP"]):
            keep_talent(intake, item.name)
        if words := description(item.data):
            intake.notes.append(f"{item.name}: {words}")


def _weapon(item: Actor, intake: Intake) -> None:
    data, damage = item.data, number_at(item.data, "damage")
    known = intake.find("weapons", item.name) if damage else intake.match("weapons", item.name)
    if not (damage or known.get("damage")):
        intake.remarks.append(f"{item.name} is left out, as it has no damage")
        return
    weapon: JsonObject = known | {"name": item.name, "held": False} | _reach(item, intake)
    numbers = {"damage": "damage", "crit": "crit.numericValue", "piercing": "armorPenetration"}
    if data.get("explosive"):
        numbers |= {"blast": "blastPower", "uses": "quantity"}
    weapon |= {key: figure for key, path in numbers.items() if (figure := number_at(data, path))}
    if damage and (bonus := number_at(data, "bonus")) is not None:
        weapon["bonus"] = bonus
    weapon |= _features(item) | ({"light": True} if text_at(data, "weight") == "L" else {})
    if data.get("automatic") and "autofire" not in weapon:
        weapon["autofire"] = Autofire.M
        intake.remarks.append(f"{item.name} is automatic, and its size is assumed to be {Autofire.M}")
    if not known and "piercing" not in weapon:
        intake.remarks.append(f"{item.name} is no preset, so it is assumed to have no armour piercing")
    question = suggested_die(text_at(data, "techTier")) if weapon.get("bonus", 0) > 0 else None
    if question and "die" not in weapon and intake.agrees(question.statement):
        weapon |= dict(question.yes)
    if weapon.get("kind") != WeaponKind.MELEE:
        weapon.pop("unarmed", None)
    intake.add("weapons", weapon)


def _reach(item: Actor, intake: Intake) -> JsonObject:
    reach = text_at(item.data, "range")
    if item.data.get("melee") or reach == "contact":
        return {"kind": WeaponKind.MELEE}
    if reach == "medium":
        intake.remarks.append(f"{item.name} has medium range, which Dancer lacks, so it is read as short")
        return {"range": Range.SHORT}
    return {"range": reach} if reach in set(Range) else {}


def _features(item: Actor) -> JsonObject:
    """Foundry's free text, as notes, and as whatever figures a gear table would read in it."""
    special = ", ".join(each for each in values_at(item.data, "special") if isinstance(each, str) and each.strip())
    figures: JsonObject = {"notes": special[:MAX_NOTES]} if special else {}
    for word in listed(special[:MAX_NOTES]):
        with suppress(MalformedError):
            figures |= {key: value for key, value in weapon_feature(term(word)) if key != HINT}
    return figures


def _armour(items: list[Actor], intake: Intake) -> None:
    """Go by the name alone. Foundry's rating is a number of dice, and no damage reduction."""
    spare = []
    for item in items:
        key = "shield" if intake.find("shield", item.name) else "armour"
        if key in intake.said or item.data.get("equipped") is False:
            spare.append(item.name)
        elif found := intake.match(key, item.name):
            intake.said[key] = found
        elif reduction := number_at(item.data, "damageReduction"):
            intake.said[key] = {"name": item.name, "dr": reduction}
            intake.remarks.append(f"{item.name} is not in Dancer's table, so it has Foundry's reduction of {reduction}")
        else:
            intake.notes.append(f"Armour: {item.name}")
            intake.remarks.append(
                f"{item.name} is only a note: it is not in Dancer's table, and Foundry's rating is no damage reduction"
            )
    leave_out(intake, "they are not worn", spare)


CORIOLIS = FoundrySystem(
    "Coriolis",
    ids=("yzecoriolis", "yze-coriolis-overhaul"),
    types=("character", "npc"),
    resembles=lambda actor: (
        at(actor.data, "skills.rangedcombat") is not None
        or all(at(actor.data, f"attributes.{key}") is not None for key in _ATTRIBUTES)
    ),
    read=_read,
)
