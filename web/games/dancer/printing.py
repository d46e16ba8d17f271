"""Dancer on paper."""

from fractions import Fraction

from pyrules.contracts.characters import title
from pyrules.contracts.reference import Origin, RuleTable, table
from pyrules.core.facts import Fact
from pyrules.core.odds import percent
from pyrules.games.dancer.model.character import Character
from pyrules.games.dancer.model.gear import Weapon
from pyrules.games.dancer.model.scenario import Combatant, Pray, Rulings
from pyrules.games.dancer.rules.actions import POINTS_A_ROUND
from pyrules.games.dancer.rules.autofire import rounds_of_fire
from pyrules.games.dancer.rules.dice import Pool
from pyrules.games.dancer.text.notes import Note, Rule
from pyrules.games.dancer.text.reference_tables import ARMOURS, MATERIALS
from web.contracts.printing import Card, Track
from web.ui.phrases import summary

CHEAT_SHEET = (
    *(Rule.POOL, Rule.DESPERATION, Rule.PRAYER, Rule.HEALTH, "initiative", "action_points", Rule.ACTIONS),
    *(Rule.RANGE, Rule.AUTOFIRE, "ammunition", Rule.DEFENCE, Rule.PARRY, Rule.COUNTERATTACK),
    *(Rule.ARMOUR, Rule.COVER, "spends", Rule.CRITICAL, "first_aid", Rule.INJURIES),
)
LEFT_OUT = ARMOURS, MATERIALS
_POOLS = range(13)
_SUCCESSES = (1, 2, 3)


def odds_tables(rulings: Rulings) -> list[RuleTable]:
    """Return the chance of each number of successes for each pool of d6s, without and with a prayer."""

    def chance(dice: int, wanted: int, plan: Pray) -> str:
        pool = Pool(Fact(Note.POOL, dice), Combatant(pray=plan), scale=rulings.big_dice)
        rolls = pool.final_sixes()
        enough = sum(weight for sixes, weight in rolls.items() if pool.successes(sixes) >= wanted)
        return percent(Fraction(enough, sum(rolls.values())))

    rows = (
        (dice, *(chance(dice, wanted, plan) for plan in (Pray.NEVER, Pray.ALWAYS) for wanted in _SUCCESSES))
        for dice in _POOLS
    )
    columns = ("Dice", *(f"{wanted}+" for wanted in _SUCCESSES), *(f"Pray {wanted}+" for wanted in _SUCCESSES))
    return [table(Origin.BASE, "The chance of so many successes, on d6s", columns, rows)]


def character_card(who: Character) -> Card:
    """Return a character's attributes, skills, points and injuries."""
    skills = (f"{title(skill)} {level}" for skill, level in who.skill_levels.items() if level)
    traits = summary(
        who.veteran and "Combat Veteran",
        who.ranged_d8 and f"Ranged Combat has {who.ranged_d8}d8",
        who.melee_d8 and f"Melee Combat has {who.melee_d8}d8",
        who.stress_resistance and f"Resists {who.stress_resistance} stress",
        who.modifier and f"{who.modifier:+} dice",
        who.size != "normal" and who.size.title(),
    )
    injuries = (
        summary(each.injury.name, *each.injury.while_healing(is_treated=each.fatal_in is None)) for each in who.injuries
    )
    return Card(
        [("Strength", who.strength), ("Agility", who.agility), ("Wits", who.wits), ("Empathy", who.empathy)],
        [
            Track.counting(f"HP {who.full_hit_points}", who.full_hit_points, who.full_hit_points - who.hit_points),
            Track.counting(f"MP {who.full_mind_points}", who.full_mind_points, who.full_mind_points - who.mind_points),
            Track.counting("Actions", POINTS_A_ROUND),
            Track("Injuries", [], "; ".join(injuries)),
        ],
        [("Skills", ", ".join(skills)), ("Traits", traits)],
    )


def weapon_tracks(weapon: Weapon, rulings: Rulings) -> list[Track]:
    """Return the boxes for a weapon's ammunition."""
    if not weapon.autofire:
        return []
    rounds = rounds_of_fire(weapon.autofire, rulings)
    spoilt = [Track.counting("Empty", 1), Track.counting("Jammed", 1)]
    return [Track.counting("Autofire", rounds), *spoilt] if rounds else spoilt
