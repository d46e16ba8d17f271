"""Dancer's calculator: which fields are in view, and what each closed form says."""

import attrs

from pyrules.core.facts import counted, signed
from pyrules.core.text import shorten
from pyrules.games.dancer.attack import attack_pool
from pyrules.games.dancer.model.gear import Cover, Die, Weapon
from pyrules.games.dancer.model.scenario import Action, AttackOptions, Combatant, DancerScenario, DefencePlan, SpendPlan
from pyrules.games.dancer.rules.explosives import blast_pool
from pyrules.games.dancer.rules.talents import conditions
from web.contracts.attack import Layout, Section, Total
from web.ui.phrases import paths, summary

_FIGHTER = attrs.fields(Combatant)
_WEAPON = attrs.fields(Weapon)
_COVER = attrs.fields(Cover)
_OPTIONS = attrs.fields(AttackOptions)

LABELS = {
    "weapon.range": "Range",
    "action=suppressing": "Suppress",
    "action=autofire": "Auto",
    "size=small": "Small or prone",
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
    melee = scenario.is_melee
    pool = blast_pool(scenario) if scenario.weapon.explodes else attack_pool(scenario)
    return Layout(
        attacker=_attacker(scenario),
        weapon=_weapon(scenario.weapon),
        target=_target(scenario),
        cover=_cover(scenario),
        attack=_options(scenario),
        folded=paths("attack", not melee and _OPTIONS.braced),
        manner=_manner(scenario),
        minor=("crit_possible", "crit"),
        judged=[each.name for each in (_OPTIONS.action, _OPTIONS.defence if melee else _OPTIONS.range, _OPTIONS.spend)],
        tactics=paths("attack", _OPTIONS.action, _OPTIONS.spend, _OPTIONS.defence),
        roll=f"Roll {counted(pool.dice, 'die', 'dice')}",
        labels=LABELS,
        offered={"attack.action": _MELEE_ACTIONS if melee else _SHOT_ACTIONS, "from_blast": ("close", "short")},
        placeholders={
            f"{side}.{key}": full
            for side, who in (("attacker", scenario.attacker), ("target", scenario.target))
            for key, full in (("hp", who.full_hit_points), ("mp", who.full_mind_points))
        },
        conditions=conditions(scenario),
        total=_total(scenario, pool.size.amount),
        essentials=_essentials(scenario),
    )


def _weapon(weapon: Weapon) -> Section:
    figures = _WEAPON.damage, _WEAPON.crit, _WEAPON.bonus, _WEAPON.piercing
    shown = ["weapon", *paths("weapon", *figures, weapon.explodes and _WEAPON.blast)]
    return Section(summary(shorten(weapon.name), *weapon_figures(weapon), weapon.stun and "stun"), shown)


def _options(scenario: DancerScenario) -> list[str]:
    if scenario.weapon.explodes:
        return paths("attack", _OPTIONS.from_blast, _OPTIONS.spend)
    nth_target = scenario.attack.action.is_automatic and _OPTIONS.nth_target
    defence_or_range = _OPTIONS.defence if scenario.is_melee else _OPTIONS.range
    return paths("attack", _OPTIONS.action, nth_target, defence_or_range, _OPTIONS.spend)


def _essentials(scenario: DancerScenario) -> list[str]:
    """Return the choice, the skill and the protection that this attack turns on."""
    if scenario.weapon.explodes:
        return ["attack.from_blast", "weapon.blast", "target.armour.dr"]
    if scenario.is_defended:
        return ["attack.defence", "attacker.melee", "target.melee"]
    if scenario.is_melee:
        return ["attack.action", "attacker.melee", "target.armour.dr"]
    return ["attack.action", "attacker.ranged", "cover.penalty" if scenario.cover.penalty else "target.armour.dr"]


def _total(scenario: DancerScenario, dice: int) -> Total:
    if scenario.weapon.explodes:
        return Total("Blast power", "", scenario.weapon.blast or 0, range(1, 13), "weapon.blast")
    return Total("Your dice", "Attribute, skill and weapon together", dice, range(1, 13), "attacker.modifier")


def _manner(scenario: DancerScenario) -> str:
    attack = scenario.attack
    spend = attack.spend is not SpendPlan.DAMAGE and f"successes spent on {attack.spend}"
    if scenario.weapon.explodes:
        return summary(f"{attack.from_blast} range from the blast", spend)
    return summary(
        attack.action is not Action.NORMAL and attack.action,
        not scenario.is_melee and f"{attack.range} range",
        scenario.is_defended and f"met by a {attack.defence.label}",
        spend,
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
    shown = paths(
        "attacker",
        *((_FIGHTER.strength, _FIGHTER.melee) if melee else (_FIGHTER.agility, _FIGHTER.ranged)),
        _FIGHTER.modifier,
        _FIGHTER.pray,
    )
    if scenario.is_defended and scenario.attack.defence is not DefencePlan.PARRY:
        shown += paths("attacker", _FIGHTER.armour, _FIGHTER.hp)
    return Section(summary(shorten(who.name), ability, *_quirks(who)), shown)


def _target(scenario: DancerScenario) -> Section:
    who = scenario.target
    shown = paths(
        "target", _FIGHTER.armour, _FIGHTER.shield, bool(who.shield) and _FIGHTER.shield_use, _FIGHTER.hp, _FIGHTER.mp
    )
    if scenario.is_defended:
        shown += [*paths("target", _FIGHTER.strength, _FIGHTER.melee), "target_weapon"]
    shown += paths("target", not scenario.is_melee and _FIGHTER.size, _FIGHTER.unaware)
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
    shown = ["cover", *paths("cover", _COVER.penalty, _COVER.dr, _COVER.complete, _COVER.pop_out)]
    return Section(summary(shorten(cover.name), effects) or "In the open", shown)
