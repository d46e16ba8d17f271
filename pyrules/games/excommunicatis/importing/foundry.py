"""An actor of Foundry VTT's Fate Core Official system, as an Excommunicatis character."""

import re

from pyrules.common.actors import at, description, keep_talent, leave_out, number_at, objects_at, text_at, values_at
from pyrules.common.columns import term
from pyrules.contracts.importing import Actor, FoundrySystem, Intake
from pyrules.core.records import JsonObject
from pyrules.games.excommunicatis.model.stunt import When
from pyrules.games.excommunicatis.rules.absorbing import CONSEQUENCE_NAMES, tracks

SKILLS = ("shoot", "fight", "athletics", "notice", "physique")

_SYSTEM = "fate-core-official"
_PREFIX = re.compile(r"\[[^\[\]]*\]")
# The attacks in which each skill is rolled: to make them, and to defend against them.
_ATTACKS_WITH = {"shoot": When.FIREARM, "fight": When.MELEE}
_DEFENDS_WITH = {"athletics": When.FIREARM, "fight": When.MELEE}


def _skill(name: str) -> str:
    return term(_PREFIX.sub("", name))


def _read(actor: Actor, intake: Intake) -> None:
    ranks = {text_at(each, "name"): each.get("rank") or 0 for each in objects_at(actor.data, "skills")}
    intake.said |= {_skill(name): rank for name, rank in ranks.items() if _skill(name) in SKILLS}
    leave_out(
        intake, "no fight uses these skills", (n for n, rank in ranks.items() if rank and _skill(n) not in SKILLS)
    )
    for key, theirs in (("fate_points", "current"), ("refresh", "refresh")):
        if (points := number_at(actor.data, f"details.fatePoints.{theirs}")) is not None:
            intake.said[key] = points
    for aspect in filter(None, (text_at(each, "value") for each in objects_at(actor.data, "aspects"))):
        intake.add("aspects", aspect)
    enabled = [each for each in objects_at(actor.data, "tracks") if each.get("enabled") is not False]
    physical = [each for each in enabled if not _is_mental(each)]
    leave_out(intake, "mental stress is not tracked", (text_at(each, "name") for each in enabled if _is_mental(each)))
    _stress([each for each in physical if number_at(each, "harm_can_absorb") not in CONSEQUENCE_NAMES], intake)
    _consequences(physical, intake)
    for stunt in objects_at(actor.data, "stunts"):
        _stunt(stunt, intake)
    leave_out(intake, "they name no known gear", [item.name for item in actor.items if not _equip(item.name, intake)])


def _linked(track: JsonObject) -> set[str]:
    return {_skill(text_at(each, "linked_skill")) for each in objects_at(track, "linked_skills")}


def _is_mental(track: JsonObject) -> bool:
    return "mental" in term(text_at(track, "name")) or _linked(track) == {"will"}


def _stress(candidates: list[JsonObject], intake: Intake) -> None:
    def likeness(track: JsonObject) -> tuple[bool, bool]:
        name = term(text_at(track, "name"))
        return "physical" in name or "physique" in _linked(track), "stress" in name

    track = max(candidates, key=likeness, default={})
    if not any(likeness(track)):
        track = {}
    leave_out(
        intake, "they are no physical stress", (text_at(each, "name") for each in candidates if each is not track)
    )
    marks = values_at(track, "box_values")
    if marks and number_at(track, "harm_can_absorb") != 1:
        intake.said["stress_boxes"] = [worth for worth, is_used in enumerate(marks, 1) if not is_used]
        intake.said["used_boxes"] = [worth for worth, is_used in enumerate(marks, 1) if is_used]
    elif marks:
        intake.said |= {"stress_boxes": list(tracks(intake.said.get("physique", 0))[0]), "used_boxes": []}
        intake.remarks.append("Fate Condensed's one-point boxes become Core's boxes for that Physique, all free")


def _consequences(physical: list[JsonObject], intake: Intake) -> None:
    for track in physical:
        if (value := number_at(track, "harm_can_absorb")) in CONSEQUENCE_NAMES:
            intake.said |= {key: intake.said.get(key, []) for key in ("consequences", "used_consequences")}
            name = text_at(track, "aspect.name")
            if name or any(values_at(track, "box_values")):
                intake.add("used_consequences", intake.find("used_consequences", name) | {"name": name, "value": value})
            else:
                intake.add("consequences", value)
    if "consequences" in intake.said:
        intake.said["consequences"].sort()


def _stunt(stunt: JsonObject, intake: Intake) -> None:
    name, skill = text_at(stunt, "name") or "Stunt", _skill(text_at(stunt, "linked_skill"))
    bonus = number_at(stunt, "bonus") or 0
    attacks = _ATTACKS_WITH.get(skill, "") if stunt.get("attack") else ""
    defends = _DEFENDS_WITH.get(skill, "") if stunt.get("defend") else ""
    keep_talent(intake, name, attacks or defends, bonus=bonus * bool(attacks), defence=bonus * bool(defends))
    if words := description(stunt):
        intake.notes.append(f"{name}: {words}")


def _equip(name: str, intake: Intake) -> bool:
    """Give the character the gear that an Extra is named after, if there is such. An Extra has no figures."""
    if weapon := intake.find("weapons", name):
        intake.add("weapons", weapon)
    elif (armour := intake.find("armour", name)) and "armour" not in intake.said:
        intake.said["armour"] = armour
    else:
        return False
    intake.remarks.append(f"{name} has the figures of the gear of that name")
    return True


FATE_CORE = FoundrySystem(
    "Fate Core Official",
    ids=(_SYSTEM,),
    types=(_SYSTEM,),
    resembles=lambda actor: actor.type == _SYSTEM or at(actor.data, "details.fatePoints") is not None,
    read=_read,
)
