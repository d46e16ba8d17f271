"""Dancer's calculator: which fields are in view, and what each closed form says."""

from pyrules.core.facts import signed
from pyrules.core.text import shorten
from pyrules.games.dancer.attack import attack_pool
from pyrules.games.dancer.model.gear import Die, Weapon
from pyrules.games.dancer.model.scenario import Action, Combatant, DancerScenario, DefencePlan
from pyrules.games.dancer.rules.talents import conditions
from web.contracts.attack import Layout, Section, Total
from web.ui.phrases import paths, summary

LABELS = {
    "weapon.range": "Range",
    "action=suppressing": "Suppress",
    "action=autofire": "Auto",
    "defence=counter-crit": "Counter + crit",
    "pray=on-miss": "On a miss",
    "size=small": "Small or prone",
    "shield_use=active": "To parry",
    "shield_use=cover": "As cover",
    "parry=damage": "1 damage",
    "parry=success": "1 success",
    "big_dice=steps": "6, 8, 10, 12 each add one",
    "big_dice=ten": "6 is one, 10 is two",
    "big_dice=six": "6 or more is one",
    "crit_gate=base": "The weapon's",
    "crit_gate=any": "At least 1",
    **{f"die={die}": f"d{die}" for die in Die},
    "attacker=": "Anyone",
    "target=": "Anyone",
    "cover.penalty": "How much it hides",
    "cover.dr": "Damage that it stops",
    "cover=": "In the open",
}
SITUATION = ("unaware",)
_MELEE_ACTIONS = (Action.QUICK, Action.NORMAL, Action.PIN)
_SHOT_ACTIONS = tuple(action for action in Action if action is not Action.PIN)


def layout(scenario: DancerScenario) -> Layout:
    melee, action, explodes = scenario.is_melee, scenario.attack.action, scenario.weapon.explodes
    return Layout(
        attacker=_attacker(scenario),
        weapon=Section(
            summary(shorten(scenario.weapon.name), *weapon_figures(scenario.weapon), scenario.weapon.stun and "stun"),
            ["weapon", *paths("weapon", "damage", "crit", "bonus", "piercing", explodes and "blast")],
        ),
        target=_target(scenario),
        cover=_cover(scenario),
        attack=paths("attack", "from_blast", "spend")
        if explodes
        else paths("attack", "action", action.is_automatic and "nth_target", "defence" if melee else "range", "spend"),
        folded=paths("attack", not melee and "braced"),
        manner=_manner(scenario),
        minor=("crit_possible", "crit"),
        judged=("action", "defence" if melee else "range", "spend"),
        tactics=paths("attack", "action", "spend", "defence"),
        labels=LABELS,
        offered={"attack.action": _MELEE_ACTIONS if melee else _SHOT_ACTIONS, "from_blast": ("close", "short")},
        placeholders={
            f"{side}.{key}": full
            for side, who in (("attacker", scenario.attacker), ("target", scenario.target))
            for key, full in (("hp", who.full_hit_points), ("mp", who.full_mind_points))
        },
        conditions=conditions(scenario),
        total=_total(scenario),
    )


def _total(scenario: DancerScenario) -> Total:
    if scenario.weapon.explodes:
        return Total("Blast power", "", scenario.weapon.blast or 0, range(1, 13), "weapon.blast")
    dice = attack_pool(scenario).size.amount
    return Total("Your dice", "Attribute, skill and weapon together", dice, range(1, 13), "attacker.modifier")


def _manner(scenario: DancerScenario) -> str:
    attack = scenario.attack
    if scenario.weapon.explodes:
        return f"{attack.from_blast} range from the blast"
    return summary(
        attack.action is not Action.NORMAL and attack.action,
        not scenario.is_melee and f"{attack.range} range",
        scenario.is_defended and f"met by a {attack.defence}",
    )


def weapon_figures(weapon: Weapon) -> list[object]:
    return [
        f"damage {weapon.damage}",
        weapon.crit and f"crit {weapon.crit}",
        weapon.die is not Die.D6 and f"d{weapon.die}s",
    ]


def _quirks(who: Combatant) -> list[object]:
    prays = f"prays with {signed(who.prayer_bonus)}" if who.prayer_bonus else "prays"
    return [who.modifier and f"{signed(who.modifier)} dice", who.pray != "never" and prays]


def _attacker(scenario: DancerScenario) -> Section:
    who, melee = scenario.attacker, scenario.is_melee
    ability = (
        f"Strength {who.strength} · Melee {who.melee}" if melee else f"Agility {who.agility} · Ranged {who.ranged}"
    )
    shown = paths("attacker", *(("strength", "melee") if melee else ("agility", "ranged")), "modifier", "pray")
    if scenario.is_defended and scenario.attack.defence is not DefencePlan.PARRY:
        shown += paths("attacker", "armour", "hp")
    return Section(summary(shorten(who.name), ability, *_quirks(who)), shown)


def _target(scenario: DancerScenario) -> Section:
    who = scenario.target
    shown = paths("target", "armour", "shield", who.shield and "shield_use", "hp", "mp")
    if scenario.is_defended:
        shown += [*paths("target", "strength", "melee"), "target_weapon"]
    shown += paths("target", not scenario.is_melee and "size", "unaware")
    armour = shorten(who.armour.name) or (f"Armour {who.armour.dr}" if who.armour.dr else "No armour")
    shield = who.shield and (shorten(who.shield.name) or "shield")
    state: list[object] = [
        who.mp is not None and f"{who.mp} MP",
        who.stress_resistance and f"resists {who.stress_resistance} stress",
        who.size != "normal" and who.size,
        who.unaware and "unaware",
    ]
    if scenario.is_defended:
        state += [shorten(scenario.defending_weapon.name), *_quirks(who)]
    return Section(summary(shorten(who.name), armour, shield, f"{who.hit_points} HP", *state), shown)


def _cover(scenario: DancerScenario) -> Section:
    cover = scenario.cover
    if scenario.is_melee:
        return Section("Does not count in melee", [])
    effects = summary(
        cover.penalty and f"{signed(-cover.penalty)} dice",
        f"stops {cover.dr}" if cover.dr else (cover.penalty or cover.complete) and "stops no damage",
        cover.complete and not cover.name and "complete",
        cover.pop_out and "pops out",
    )
    shown = ["cover", *paths("cover", "penalty", "dr", "complete", "pop_out")]
    return Section(summary(shorten(cover.name), effects) or "In the open", shown)
