"""Excommunicatis's calculator: which fields are in view, and what each closed form says."""

from collections.abc import Sequence

import attrs

from pyrules.core.facts import Fact, counted, signed
from pyrules.core.text import shorten
from pyrules.games.excommunicatis.model.gear import NAMED_TYPES, NORMAL, PLAIN_TYPES, Cover, Mode, Weapon
from pyrules.games.excommunicatis.model.scenario import AttackOptions, Combatant, ExcommunicatisScenario, Fire
from pyrules.games.excommunicatis.rules import skills, stunts
from pyrules.games.excommunicatis.rules.absorbing import most_absorbed
from pyrules.games.excommunicatis.rules.melee import guard
from pyrules.games.excommunicatis.text.notes import PHRASES
from web.contracts.attack import Layout, Section, Total
from web.ui.phrases import paths, summary

_FIGHTER = attrs.fields(Combatant)
_WEAPON = attrs.fields(Weapon)
_COVER = attrs.fields(Cover)
_OPTIONS = attrs.fields(AttackOptions)

LABELS = {
    "attacker.stance": "Attacker's stance",
    "target.stance": "Target's stance",
    "attacker=": "Anyone",
    "target=": "Anyone",
    "other_hand=": "Empty",
    "extra": "Ammunition",
    "extra=": "Standard",
    "extra=custom": "Another kind",
    "tn=2": "Set a difficulty",
    "cover=": "In the open",
}
# Armour-piercing ammunition is a rating, which can go with any added damage, so it has a field beside that choice.
_WITH_AMMUNITION = {"weapon.piercing": "Armour-piercing"}
_WITHOUT_AMMUNITION = {"weapon.extra": "Added damage", "weapon.extra=": "None"}
SITUATION = ("stance", "suppressed", "grip")


def layout(scenario: ExcommunicatisScenario) -> Layout:
    skill = skills.attacking(scenario.attacker, scenario.weapon)
    return Layout(
        attacker=_attacker(scenario),
        weapon=_weapon(scenario.weapon),
        target=_target(scenario),
        cover=_cover(scenario),
        attack=_options(scenario),
        folded=paths("attack", _OPTIONS.quick_reload, _OPTIONS.accessory_bonus, _OPTIONS.alignment)
        if scenario.weapon.is_firearm
        else (),
        manner=_manner(scenario),
        judged=(_OPTIONS.mode.name, _OPTIONS.fire.name) if scenario.weapon.is_firearm else (),
        tactics=paths("attack", _OPTIONS.mode, _OPTIONS.fire, _OPTIONS.quick_reload),
        roll=f"Roll {_name(skill)}",
        labels=LABELS | (_WITH_AMMUNITION if scenario.weapon.is_firearm else _WITHOUT_AMMUNITION),
        offered=offered(scenario.weapon, scenario.target_weapon),
        placeholders={"attack.mode": scenario.mode},
        conditions=stunts.conditions(scenario.weapon, scenario.attack.fire),
        total=_total(skill),
        essentials=_essentials(scenario),
    )


def offered(*weapons: Weapon) -> dict[str, Sequence[object]]:
    """Return the values that each list offers. A damage type that the user names on a weapon joins the rules' own."""
    own = [name for weapon in weapons for name in (weapon.type, weapon.extra and weapon.extra.type) if name]
    types = list(dict.fromkeys([*NAMED_TYPES, *own]))
    return {
        **dict.fromkeys(("weak", "resistant", "immune"), types),
        **dict.fromkeys((f"resistant={NORMAL}", f"immune={NORMAL}"), PLAIN_TYPES),
        "type": NAMED_TYPES,
        "against": [name for name in types if name not in PLAIN_TYPES],
        "stress_boxes": (1, 2, 3, 4),
        "consequences": (2, 4, 6, 2),
    }


def weapon_figures(weapon: Weapon) -> list[object]:
    return [
        f"damage {weapon.damage}",
        weapon.type != NORMAL and weapon.type,
        weapon.extra and f"{weapon.extra.type} {weapon.extra.rating}",
        not weapon.is_melee and f"range {weapon.range}",
    ]


def susceptibilities(who: Combatant) -> dict[str, str]:
    """Return the damage types that someone is weak to, resists and is immune to, under those words."""
    lists = {"weak to": who.weak, "resists": who.resistant, "immune to": who.immune}
    return {words: ", ".join(types) for words, types in lists.items() if types}


def _name(skill: Fact) -> str:
    return PHRASES[skill.note].template


def level(skill: Fact) -> str:
    return f"{_name(skill)} {signed(skill.amount)}"


def _total(skill: Fact) -> Total:
    return Total(f"Your {_name(skill)}", "", skill.amount, range(6), f"attacker.{_name(skill).lower()}")


def _essentials(scenario: ExcommunicatisScenario) -> list[str]:
    """Return the choice, the skill and the opposition that this attack turns on."""
    if scenario.is_melee:
        return ["attacker.stance", "attacker.fight", "target.fight"]
    opposition = "target.athletics" if scenario.attack.tn is None else "attack.tn"
    if scenario.weapon.is_firearm:
        return ["attack.mode" if len(scenario.weapon.modes) > 1 else "attack.fire", "attacker.shoot", opposition]
    return ["attacker.athletics", opposition, "attack.zones"]


def _options(scenario: ExcommunicatisScenario) -> list[str]:
    if scenario.is_melee:
        return ["attacker.stance", "target.stance"]
    if not scenario.weapon.is_firearm:
        return paths("attack", _OPTIONS.zones, _OPTIONS.tn)
    return paths(
        "attack",
        _OPTIONS.mode,
        _OPTIONS.fire,
        _OPTIONS.zones,
        _OPTIONS.tn,
        scenario.mode is Mode.AUTO and _OPTIONS.sustained,
    )


def _manner(scenario: ExcommunicatisScenario) -> str:
    if scenario.is_melee:
        return f"{scenario.attacker.stance} meets {scenario.target.stance}"
    attack, shoots = scenario.attack, scenario.weapon.is_firearm
    zones = counted(attack.zones, "zone")
    return summary(shoots and scenario.mode, shoots and attack.fire is not Fire.NORMAL and attack.fire, zones)


def _attacker(scenario: ExcommunicatisScenario) -> Section:
    who, weapon = scenario.attacker, scenario.weapon
    skill = skills.attacking(who, weapon)
    shown = [f"attacker.{_name(skill).lower()}", *paths("attacker", _FIGHTER.modifier, _FIGHTER.suppressed)]
    if weapon.is_melee:
        shown += paths("attacker", _FIGHTER.grip, _FIGHTER.other_hand, _FIGHTER.armour)
    return Section(summary(*_person(who, skill, melee=weapon.is_melee), who.suppressed and "suppressed"), shown)


def _person(who: Combatant, skill: Fact, *, melee: bool) -> list[object]:
    return [
        shorten(who.name),
        level(skill),
        who.modifier and f"modifier {signed(who.modifier)}",
        melee and who.other_hand and (shorten(who.other_hand.name) or "both hands full"),
        melee and who.grip and who.grip.label,
    ]


def _weapon(weapon: Weapon) -> Section:
    figures = (_WEAPON.reach, _WEAPON.speed, _WEAPON.defence) if weapon.is_melee else (_WEAPON.range,)
    shown = [
        "weapon",
        *paths("weapon", weapon.is_firearm and _WEAPON.extra, _WEAPON.piercing),
        *paths("weapon", _WEAPON.damage, *figures, weapon.is_firearm and _WEAPON.reload_tn),
    ]
    return Section(
        summary(shorten(weapon.name), *weapon_figures(weapon), weapon.piercing and f"AP {weapon.piercing}"), shown
    )


def _target(scenario: ExcommunicatisScenario) -> Section:
    who, melee = scenario.target, scenario.is_melee
    skill = skills.defending(scenario)
    shown = ["target", f"target.{_name(skill).lower()}"]
    shown += paths("target", _FIGHTER.modifier, _FIGHTER.armour, _FIGHTER.stress_boxes, _FIGHTER.consequences)
    if melee:
        shown += ["target_weapon", *paths("target", _FIGHTER.grip, _FIGHTER.other_hand, _FIGHTER.suppressed)]
    armour = shorten(who.armour.name) or (who.armour.rating and f"armour {who.armour.rating}")
    state = [
        *(f"{words} {shorten(types)}" for words, types in susceptibilities(who).items()),
        melee and shorten(guard(scenario.target_weapon).name),
        melee and who.suppressed and "suppressed",
        f"taken out by {most_absorbed(who) + 1} stress or more",
    ]
    return Section(summary(*_person(who, skill, melee=melee), armour, *state), shown)


def _cover(scenario: ExcommunicatisScenario) -> Section:
    cover = scenario.cover
    if scenario.is_melee:
        return Section("Does not count in melee", [])
    effects = summary(
        cover.tn and f"TN {signed(cover.tn)}",
        cover.armour and f"armour {cover.armour}",
        cover.complete and not cover.name and "complete",
    )
    return Section(
        summary(shorten(cover.name), effects) or "In the open",
        ["cover", *paths("cover", _COVER.tn, _COVER.armour, _COVER.complete)],
    )
