"""An actor of Foundry VTT's Coriolis system, as a Dancer character."""

from collections import Counter
from collections.abc import Iterable

from pyrules.common.actors import (
    at,
    description,
    keep_skill_bonus,
    keep_talent,
    leave_out,
    number_at,
    objects_at,
    text_at,
    values_at,
)
from pyrules.common.character_columns import assign_skills
from pyrules.common.columns import figures_in, term
from pyrules.contracts.characters import title
from pyrules.contracts.importing import HINT, Actor, FoundrySystem, Intake, MultipleChoice
from pyrules.core.fields import LIMIT, MAX_NOTES
from pyrules.core.records import JsonObject, fields_of
from pyrules.core.text import quote, shorten
from pyrules.games.dancer.model.character import SKILLS, Character
from pyrules.games.dancer.model.gear import Autofire, Range, Weapon, WeaponKind
from pyrules.games.dancer.model.scenario import Condition
from pyrules.games.dancer.tables import AUTOMATIC, WEAPON, suggested_die

_USUAL = Character()
_ATTRIBUTES = {"strength": _USUAL.strength, "agility": _USUAL.agility, "wits": _USUAL.wits, "empathy": _USUAL.empathy}
# For hit and mind points: what they are called, and the attributes that they come from.
POINTS = {"hp": ("hit points", "strength", "agility"), "mp": ("mind points", "wits", "empathy")}
_FOUNDRY_POINTS = {"hp": "hitPoints", "mp": "mindPoints"}
_DICE = {Condition.RANGED: ("SkillRange", "AttrAgility"), Condition.MELEE: ("SkillMelee", "AttrStrength")}
_VETERAN = ("combat veteran", "kampferfahren", "veterano de combate", "vétéran", "stridsvana")
_ALWAYS_ON = ("talent", "injury")
_MODIFIERS_READ = {"HP", "MP", *(key for keys in _DICE.values() for key in keys)}
# What the user can pick for a figure that Foundry leaves open.
_OPTIONS: dict[str, Iterable[object]] = {
    "crit": ("none", *range(1, 6)),
    "piercing": range(6),
    "autofire": ("none", *Autofire),
    "range": Range,
    "blast": ("none", *range(1, LIMIT + 1)),
    "uses": range(LIMIT + 1),
}


def is_veteran(talent: str) -> bool:
    """Return whether a talent's name means Combat Veteran, in any of Foundry's languages."""
    return term(talent) in _VETERAN


def _read(actor: Actor, intake: Intake) -> None:
    intake.is_player = actor.type == "character"
    figures = {key: number_at(actor.data, f"attributes.{key}.value") or None for key in _ATTRIBUTES}
    intake.said |= {key: figure for key, figure in figures.items() if figure is not None}
    skills = at(actor.data, "skills")
    levels = {name: number_at(skills, f"{name}.value") for name in skills} if isinstance(skills, dict) else {}
    assign_skills(intake, {name: level for name, level in levels.items() if level is not None}, SKILLS)
    in_use = [item for item in actor.items if item.type in _ALWAYS_ON or item.data.get("equipped")]
    _points(actor, in_use, intake)
    intake.said["veteran"] = any(item.type == "talent" and is_veteran(item.name) for item in actor.items)
    for item in in_use:
        _talent(item, intake)
    stowed = (item for item in actor.items if item.type not in _ALWAYS_ON and not item.data.get("equipped"))
    leave_out(
        intake,
        "they are not equipped",
        (f"the modifiers of {it.name}" for it in stowed if any(_modifiers(it).values())),
    )
    weapons = (item for item in actor.items if item.type == "weapon")
    for item in sorted(weapons, key=lambda item: not item.data.get("equipped")):
        _weapon(item, intake)
    _armour(actor.name, [item for item in actor.items if item.type == "armor"], intake)
    gear = (item.name for item in actor.items if item.type not in (*_ALWAYS_ON, "weapon", "armor"))
    leave_out(intake, "they are no weapon or armour", gear)


def _modifiers(item: Actor) -> Counter[str]:
    """Return what the item adds to each figure, by the end of Foundry's name for it: `HP`, `SkillRange`."""
    found = Counter({"HP": number_at(item.data, "hpBonus") or 0, "MP": number_at(item.data, "mpBonus") or 0})
    modifiers: Counter[str] = Counter()
    for each in objects_at(item.data, "itemModifiers"):
        modifiers[text_at(each, "mod").removeprefix("itemModifier")] += number_at(each, "value") or 0
    # A talent that Foundry has brought up to date may hold its bonus both ways.
    return Counter({**found, **modifiers})


def _points(actor: Actor, in_use: list[Actor], intake: Intake) -> None:
    """Work each maximum out, as Foundry does on loading: the stored one may be the template's."""
    for key, (_, *attributes) in POINTS.items():
        usual = sum(intake.said.get(each, _ATTRIBUTES[each]) for each in attributes)
        most = max(1, usual + sum(_modifiers(item)[key.upper()] for item in in_use))
        intake.said[f"max_{key}"] = None if most == usual else most
        if (now := number_at(actor.data, f"{_FOUNDRY_POINTS[key]}.value")) is not None:
            intake.said[key] = max(0, now) if now < most else None
        if most != usual:
            intake.remarks.append(f"the most {key.upper()} is {most}: {usual} from attributes, and the rest from items")


def _talent(item: Actor, intake: Intake) -> None:
    modifiers = _modifiers(item)
    dice = {when: bonus for when, keys in _DICE.items() if (bonus := sum(modifiers[key] for key in keys))}
    if dice:
        effects = {
            when.value: {"bonus": bonus, "defence": bonus if when is Condition.MELEE else 0}
            for when, bonus in dice.items()
        }
        keep_talent(intake, item.name, effects)
    helped = {key: skill for key in modifiers if modifiers[key] and (skill := _skill_modified(key))}
    for key, skill in helped.items():
        name = f"{item.name}, {title(skill)}" if dice or len(helped) > 1 else item.name
        keep_skill_bonus(intake, name, skill, modifiers[key])
    read = {*_MODIFIERS_READ, *helped}
    unread = (f"{item.name}'s {key} {bonus:+}" for key, bonus in modifiers.items() if bonus and key not in read)
    leave_out(intake, "a sheet has no place for these modifiers", unread)
    if item.type == "injury":
        _injury(item, intake)
    elif item.type == "talent" and not is_veteran(item.name):
        if not (dice or helped or modifiers["HP"] or modifiers["MP"]):
            keep_talent(intake, item.name)
        if words := description(item.data):
            intake.notes.append(f"{item.name}: {words}")


def _skill_modified(modifier: str) -> str:
    """Return the skill, other than an attack's, that Foundry shortens to a modifier such as `SkillObs`, if any."""
    start = modifier.removeprefix("Skill").lower()
    if not (start and modifier.startswith("Skill")) or modifier in _MODIFIERS_READ:
        return ""
    return next((skill for skill in (*SKILLS.keyed, *SKILLS.further) if skill.startswith(start)), "")


def _injury(item: Actor, intake: Intake) -> None:
    fatal = "fatal" if item.data.get("fatal") is True else text_at(item.data, "fatal")
    details = filter(None, (fatal, text_at(item.data, "timeLimit"), text_at(item.data, "healTime")))
    intake.notes.append(", ".join([f"Injury: {item.name}", *details]))
    noun = "fatal injury" if item.data.get("fatal") is True else "injury"
    intake.remarks.append(f"the {noun} {item.name} is in the notes, and no time is kept for it")


def _weapon(item: Actor, intake: Intake) -> None:
    data, damage = item.data, number_at(item.data, "damage")
    known = intake.find("weapons", item.name) if damage else intake.match("weapons", item.name)
    if not (damage or known.get("damage")):
        intake.remarks.append(f"{item.name} is left out, as it has no damage")
        return
    stated = _stated(item, intake)
    is_automatic = stated.pop(HINT, None) == AUTOMATIC or "autofire" in stated or data.get("automatic")
    weapon: JsonObject = known | stated | {"name": item.name, "held": False}
    if weapon.get("kind") != WeaponKind.MELEE:
        weapon.pop("unarmed", None)
        if "range" not in stated and not known:
            _assume(weapon, "range", Range.SHORT, "has no range, so it is read as short", intake)
    if is_automatic and "autofire" not in weapon:
        _assume(weapon, "autofire", Autofire.M, f"is automatic, and its size is assumed to be {Autofire.M}", intake)
    elif is_automatic is False and "autofire" in weapon:
        _assume(weapon, "autofire", "none", "is not automatic in Foundry, unlike the gear of that name", intake)
    if not known and "piercing" not in weapon:
        _assume(weapon, "piercing", 0, "is no preset, so it is assumed to have no armour piercing", intake)
    if "crit" not in stated and not weapon.get("stun"):
        crit = weapon.get("crit")
        outcome = f"it takes {crit} from the gear of that name" if crit else "it inflicts no critical injury"
        _assume(weapon, "crit", crit or "none", f"has no crit rating, so {outcome}", intake)
    if data.get("explosive"):
        if "blast" not in weapon:
            _assume(weapon, "blast", "none", "has no blast power, so it hits one target only", intake)
        if number_at(data, "quantity") == 0:
            _assume(weapon, "uses", 0, "has a quantity of 0, so it has no uses left", intake)
    question = suggested_die(text_at(data, "techTier")) if weapon.get("bonus", 0) > 0 else None
    if question and "die" not in weapon and intake.agrees(question.statement):
        weapon |= dict(question.yes)
    intake.add("weapons", weapon)


def _assume(weapon: JsonObject, key: str, assumed: object, remark: str, intake: Intake) -> None:
    """Give the weapon a figure that Foundry leaves open: the user's choice, or else the assumed one with a remark."""
    name, options = weapon["name"], {str(each): str(each).capitalize() for each in (*_OPTIONS[key], assumed)}
    label = f"{shorten(name)}: {fields_of(Weapon)[key].kind.label.lower()}"
    weapon[key] = intake.choose((key, name), MultipleChoice(label, options, str(assumed)))
    if weapon[key] == str(assumed):
        intake.remarks.append(f"{name} {remark}")


def _stated(item: Actor, intake: Intake) -> JsonObject:
    """Return the figures that Foundry gives for a weapon. Its own fields overrule the words in its free text."""
    data, figures = item.data, _reach(item, intake)
    numbers = {"damage": "damage", "crit": "crit.numericValue", "piercing": "armorPenetration"}
    if data.get("explosive"):
        numbers |= {"blast": "blastPower", "uses": "quantity"}
    figures |= {key: figure for key, path in numbers.items() if (figure := number_at(data, path))}
    if "damage" in figures and (bonus := number_at(data, "bonus")) is not None:
        figures["bonus"] = bonus
    if text_at(data, "weight") == "L":
        figures["light"] = True
    texts = (*values_at(data, "special"), text_at(data, "crit.customValue"))
    words = ", ".join(each.strip() for each in texts if isinstance(each, str) and each.strip())[:MAX_NOTES]
    remarks: list[str] = []
    for key, value in figures_in(WEAPON, words, remarks).items():
        if figures.setdefault(key, value) != value:
            remarks.append(f"its {key} is {quote(figures[key])}, though its features say {quote(value)}")
    intake.remarks += [f"{item.name}: {remark}" for remark in remarks]
    return figures | {"notes": words} if words else figures


def _reach(item: Actor, intake: Intake) -> JsonObject:
    reach = text_at(item.data, "range")
    if item.data.get("melee") or reach == "contact":
        return {"kind": WeaponKind.MELEE}
    if reach == "medium":
        intake.remarks.append(f"{item.name} has medium range, which Dancer lacks, so it is read as short")
        return {"range": Range.SHORT}
    return {"range": reach} if reach in set(Range) else {}


def _armour(wearer: str, items: list[Actor], intake: Intake) -> None:
    """Find armour by its name alone, since Foundry's rating is a number of dice and not a damage reduction."""
    spare, filled = [], set()
    for item in sorted(items, key=lambda item: not item.data.get("equipped")):
        key = "shield" if intake.find("shield", item.name) else "armour"
        if key in filled:
            spare.append(item.name)
            continue
        # Foundry rolls armour that is not ticked, and generators of NPCs never tick it.
        if item.data.get("equipped") is False:
            if intake.agrees(f"{shorten(wearer)} does not use {shorten(item.name)}"):
                intake.said[key] = None if key == "shield" else {}
                spare.append(item.name)
                continue
            intake.remarks.append(f"{item.name} is not ticked as equipped, but is read as in use")
        filled.add(key)
        if found := intake.match(key, item.name):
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
