"""An actor of Foundry VTT's Fate Core Official system, as an Excommunicatis character."""

import re
from collections.abc import Mapping

from pyrules.common.actors import (
    any_gear,
    at,
    description,
    equip,
    keep_skill_bonus,
    keep_talent,
    leave_out,
    number_at,
    objects_at,
    text_at,
    values_at,
)
from pyrules.common.character_columns import assign_skills
from pyrules.common.columns import MELEE, sort_of, term
from pyrules.contracts.importing import NONE_OF_THESE, Actor, FoundrySystem, Intake, MultipleChoice
from pyrules.core.records import JsonObject
from pyrules.core.text import shorten
from pyrules.games.excommunicatis.model.character import SKILLS
from pyrules.games.excommunicatis.model.scenario import When
from pyrules.games.excommunicatis.rules.absorbing import CONSEQUENCE_NAMES, tracks
from pyrules.games.excommunicatis.tables import fate_rating

#: Other names of the keyed skills, as patterns: English first, then Czech, German, Spanish and Portuguese.
ALIASES = {
    "shoot": "shooting|střelba|schiessen|disparar|atirar",
    "fight": "fighting|boj|kämpfen|kampf|pelear|lutar",
    "athletics": "ath|atletika|athletik|leichtathletik|atletismo",
    "notice": "vnímání|wahrnehmung|percepción|percepção",
    "physique": "phys?|kondice|kraft|körperbau|físico|vigor",
}
_WILL = ("will", "vůle", "wille", "voluntad", "vontade")
_PREFIX = re.compile(r"\[[^\[\]]*\]")


def skill_named(name: str) -> str:
    """Return the key of the skill that goes by a name such as "[Combat] Fight", or an empty string."""
    word = term(_PREFIX.sub("", name))
    return next((key for key, aliases in ALIASES.items() if re.fullmatch(f"{key}|{aliases}", word)), "")


def plain_name(name: str) -> str:
    """Return a skill's name without a prefix such as "[Social]". Will's is in English."""
    return "Will" if is_will(name) else _PREFIX.sub("", name).strip()


def is_will(name: str) -> bool:
    """Return whether this names Will, the skill to which mental tracks are linked."""
    return term(_PREFIX.sub("", name)) in _WILL


_SYSTEM = "fate-core-official"
# The attacks in which each skill is rolled: to make them, and to defend against them.
_ATTACKS_WITH = {"shoot": (When.FIREARM,), "athletics": (When.THROWN,), "fight": (When.MELEE,)}
_DEFENDS_WITH = {"athletics": (When.FIREARM, When.THROWN), "fight": (When.MELEE,)}
# Words in the names of tracks, in the system's languages.
_PHYSICAL = re.compile("physi|fyzick|físic")
_MENTAL = re.compile("ment[aá]|psychi")
_STRESS = re.compile("str[eé]s")
# The Spanish translation labels Core's escalating boxes "1".
_MISLABELLED = "estrés físico"


def _read(actor: Actor, intake: Intake) -> None:
    chosen = _skills(actor, intake)
    for key, theirs in (("fate_points", "current"), ("refresh", "refresh")):
        if (points := number_at(actor.data, f"details.fatePoints.{theirs}")) is not None:
            intake.said[key] = points
    start_at_refresh(intake)
    for aspect in filter(None, (_aspect_at(each, "value") for each in objects_at(actor.data, "aspects"))):
        intake.add("aspects", aspect)
    if "tracks" in actor.data:
        _tracks(actor, intake)
    elif not intake.saved:
        intake.remarks.append("the file has no tracks, so the usual stress boxes and consequences are assumed")
    for stunt in objects_at(actor.data, "stunts"):
        _stunt(stunt, chosen, intake)
    _extras(actor, intake)


def start_at_refresh(intake: Intake) -> None:
    """Give a new character as many fate points as the refresh that the file states."""
    if "refresh" in intake.said:
        intake.defaults["fate_points"] = intake.said["refresh"]


def _aspect_at(data: JsonObject, path: str) -> str:
    """Return an aspect's text. The Spanish translation writes "--" for an empty one."""
    text = text_at(data, path)
    return text if text.strip("-") else ""


def _skills(actor: Actor, intake: Intake) -> dict[str, str]:
    """Read the ranks, and return the sheet's name for each skill that has no key of its own."""
    others = {}
    for skill in objects_at(actor.data, "skills"):
        name = text_at(skill, "name")
        if key := skill_named(name):
            intake.said[key] = skill.get("rank") or 0
        else:
            others[plain_name(name)] = number_at(skill, "rank") or 0
    return assign_skills(intake, others, SKILLS)


def _tracks(actor: Actor, intake: Intake) -> None:
    """Read the stress boxes and consequences. An actor has only those that it lists."""
    enabled = [each for each in objects_at(actor.data, "tracks") if each.get("enabled") is not False]
    leave_out(intake, "mental stress is not tracked", (text_at(each, "name") for each in enabled if _is_mental(each)))
    physical = [each for each in enabled if not _is_mental(each)]
    slots = [each for each in physical if number_at(each, "harm_can_absorb") in CONSEQUENCE_NAMES]
    stress = _stress_track(actor.name, [each for each in physical if each not in slots], intake)
    usual_boxes, usual_slots = tracks(number_at(intake.said, "physique") or 0)
    _boxes(actor.name, stress, usual_boxes, intake)
    _consequences(slots, intake)
    for key, noun, listed, usual in (
        ("stress_boxes", "stress boxes", values_at(stress, "box_values"), usual_boxes),
        ("consequences", "consequences", slots, usual_slots),
    ):
        if not listed and intake.agrees(f"{shorten(actor.name)} has the usual {noun}"):
            intake.said[key] = list(usual)
        elif not listed:
            intake.remarks.append(f"the file lists no {noun}, so there are none")


def _linked(track: JsonObject) -> list[str]:
    return [text_at(each, "linked_skill") for each in objects_at(track, "linked_skills")]


def _is_mental(track: JsonObject) -> bool:
    linked = _linked(track)
    return bool(_MENTAL.search(term(text_at(track, "name"))) or (linked and all(map(is_will, linked))))


def _stress_track(owner: str, candidates: list[JsonObject], intake: Intake) -> JsonObject:
    """Return the track of physical stress, or an empty one. The user is asked if that is in doubt."""

    def likeness(track: JsonObject) -> tuple[bool, bool]:
        name = term(text_at(track, "name"))
        is_physical = bool(_PHYSICAL.search(name)) or "physique" in map(skill_named, _linked(track))
        return is_physical, bool(_STRESS.search(name))

    boxed = {text_at(each, "name") or "Unnamed": each for each in candidates if values_at(each, "box_values")}
    name = max(boxed, key=lambda name: likeness(boxed[name]), default="")
    is_physical, is_stress = likeness(boxed.get(name, {}))
    if boxed and not is_physical:
        options = NONE_OF_THESE | {each: each for each in boxed}
        choice = MultipleChoice(f"{shorten(owner)}: physical stress is", options, name if is_stress else "")
        name = intake.choose(("stress", owner), choice)
    track = boxed.get(name, {})
    leave_out(
        intake, "they are no physical stress", (text_at(each, "name") for each in candidates if each is not track)
    )
    return track


def _boxes(owner: str, track: JsonObject, usual: tuple[int, ...], intake: Intake) -> None:
    """Read what each box is worth: its label if that is a number, and otherwise 1, 2, 3 and so on."""
    marks, label = values_at(track, "box_values"), number_at(track, "label")
    if term(text_at(track, "name")) == _MISLABELLED and label == 1 and len(marks) == len(usual):
        label = None
    boxes = [(label or place, bool(is_used)) for place, is_used in enumerate(marks, 1)]
    if marks and number_at(track, "harm_can_absorb") == 1:
        boxes = [(worth, False) for worth in usual]
        intake.remarks.append("Fate Condensed's one-point boxes become Core's boxes for that Physique, all free")
    elif label and len(marks) > 1:
        if intake.agrees(f"{shorten(owner)} has Core's stress boxes for that Physique, all free"):
            boxes = [(worth, False) for worth in usual]
        else:
            intake.remarks.append(f"each stress box is worth its label of {label}, and a hit can fill only one")
    intake.said["stress_boxes"] = [worth for worth, is_used in boxes if not is_used]
    intake.said["used_boxes"] = [worth for worth, is_used in boxes if is_used]


def _consequences(slots: list[JsonObject], intake: Intake) -> None:
    intake.said |= {"consequences": [], "used_consequences": []}
    for track in slots:
        value, name = number_at(track, "harm_can_absorb"), _aspect_at(track, "aspect.name")
        if name or any(values_at(track, "box_values")):
            intake.add("used_consequences", intake.find("used_consequences", name) | {"name": name, "value": value})
        else:
            intake.add("consequences", value)
    intake.said["consequences"].sort()


def _stunt(stunt: JsonObject, chosen: Mapping[str, str], intake: Intake) -> None:
    name, linked = text_at(stunt, "name") or "Stunt", text_at(stunt, "linked_skill")
    skill = skill_named(linked) or chosen.get(plain_name(linked), "")
    effects: dict[str, dict[str, int]] = {}
    for flag, key, conditions in (("attack", "bonus", _ATTACKS_WITH), ("defend", "defence", _DEFENDS_WITH)):
        for when in conditions.get(skill, ()) if stunt.get(flag) else ():
            effects.setdefault(when, {})[key] = number_at(stunt, "bonus") or 0
    bonus = number_at(stunt, "bonus")
    if skill and bonus and not effects and (stunt.get("overcome") or stunt.get("caa")):
        keep_skill_bonus(intake, name, skill, bonus)
    else:
        keep_talent(intake, name, effects)
    if words := description(stunt):
        intake.notes.append(f"{name}: {words}")


def _extras(actor: Actor, intake: Intake) -> None:
    """Give the character the gear that each active Extra stands for."""
    inactive, unknown = [], []
    for item in actor.items:
        statement = f"{shorten(actor.name)} uses {shorten(item.name)}"
        if item.data.get("active") is False and not intake.agrees(statement):
            inactive.append(item.name)
        elif not _equip_extra(item, intake):
            unknown.append(item.name)
    leave_out(intake, "they are not active", inactive)
    leave_out(intake, "they are no known gear, or there is no place for them", unknown)
    for name in inactive:
        _put_away(name, intake)


def _equip_extra(item: Actor, intake: Intake) -> bool:
    """Equip an Extra, if that can be done. It has no figures but those of its namesake and any "Weapon:2"."""
    key, gear = any_gear(intake, item.name)
    source = "the figures of the gear that it is named after, or counts as"
    text = f"{item.name} {description(item.data)}"
    if (damage := fate_rating("weapon", text)) and key in ("", "weapons"):
        gear = (gear or {"name": item.name, "kind": sort_of(term(item.name)) or MELEE}) | {"damage": damage}
        key, source = "weapons", f"damage {damage}, and is read as a {gear.get('kind', 'firearm')} weapon"
    elif (rating := fate_rating("armour", text)) and key in ("", "armour"):
        key, gear, source = "armour", {"name": item.name} | gear | {"rating": rating}, f"an armour rating of {rating}"
    is_equipped = equip(intake, key, gear)
    if is_equipped:
        intake.remarks.append(f"{item.name} has {source}")
    return is_equipped


def _put_away(name: str, intake: Intake) -> None:
    """Take an inactive Extra from a saved character, where the file gives nothing in its place."""
    for key in intake.gear:
        own = intake.saved.get(key)
        if isinstance(own, list) and any(term(each["name"]) == term(name) for each in own):
            kept = intake.said.get(key) or own
            intake.said[key] = [each for each in kept if term(each["name"]) != term(name)]
        elif isinstance(own, dict) and term(own["name"]) == term(name):
            intake.said.setdefault(key, {} if key == "armour" else None)


FATE_CORE = FoundrySystem(
    "Fate Core Official",
    ids=(_SYSTEM,),
    types=(_SYSTEM,),
    resembles=lambda actor: actor.type == _SYSTEM or at(actor.data, "details.fatePoints") is not None,
    read=_read,
)
