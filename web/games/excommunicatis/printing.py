"""Excommunicatis on paper."""

from pyrules.contracts.characters import title
from pyrules.contracts.reference import Origin, RuleTable, table
from pyrules.core.facts import signed
from pyrules.core.odds import percent
from pyrules.games.excommunicatis.model.character import Character
from pyrules.games.excommunicatis.model.gear import Weapon
from pyrules.games.excommunicatis.model.scenario import AttackOptions, Combatant, ExcommunicatisScenario, Rulings
from pyrules.games.excommunicatis.odds import odds
from pyrules.games.excommunicatis.rules.absorbing import consequence_name
from pyrules.games.excommunicatis.text.notes import Rule
from web.contracts.printing import Card, Track
from web.games.excommunicatis.attack import susceptibilities

CHEAT_SHEET = (
    *(Rule.ROLL, Rule.TARGET_NUMBER, Rule.TIE, Rule.BOOSTS, "invokes", "advantages", "turns", "conceding"),
    *("damage", "armour", "weakness", "mixed_damage", "cover", "absorbing", "range", "modes", "suppression"),
    *("focus", "reload", "throwing", "melee", "stances", "grips", "mobs", "recovery"),
)
LEFT_OUT = ()
_SKILLS = range(7)


def odds_tables(rulings: Rulings) -> list[RuleTable]:
    """Return the chance that a plain shot hits, by the shooter's skill, against a defence roll and a fixed TN."""

    def hit(shoot: int, athletics: int = 0, tn: int | None = None) -> str:
        shot = ExcommunicatisScenario(
            attacker=Combatant(shoot=shoot),
            weapon=Weapon(damage=1),
            target=Combatant(athletics=athletics),
            attack=AttackOptions(tn=tn),
            rulings=rulings,
        )
        return percent(odds(shot).chances["hit"])

    columns = ("Shoot", *map(signed, _SKILLS))
    rolled = ((signed(shoot), *(hit(shoot, athletics=each) for each in _SKILLS)) for shoot in _SKILLS)
    fixed = ((signed(shoot), *(hit(shoot, tn=each) for each in _SKILLS)) for shoot in _SKILLS)
    return [
        table(Origin.BASE, "A shot hits, against this Athletics", columns, rolled),
        table(Origin.BASE, "A shot hits, against this fixed TN", columns, fixed),
    ]


def character_card(who: Character) -> Card:
    """Return a character's skills, aspects, stress and consequences."""
    main = ("shoot", "fight", "athletics", "notice", "physique")
    levels = who.skill_levels
    others = (f"{title(skill)} {signed(level)}" for skill, level in levels.items() if level and skill not in main)
    slots = [(value, False, "") for value in who.consequences]
    slots += [(each.value, True, each.title) for each in who.used_consequences]
    tracks = [Track("Stress", who.marked_boxes)] if who.all_boxes else []
    for value, is_taken, name in sorted(slots):
        tracks.append(Track(consequence_name(value).split()[0].capitalize(), [(value, is_taken)], name))
    if who.mob > 1:
        tracks.append(Track.counting(f"Mob of {who.mob}", who.mob))
    if who.player or who.fate_points:
        tracks.append(Track("Fate points", [], f"{who.fate_points}, refresh {who.refresh}"))
    return Card(
        [(title(skill), signed(levels[skill])) for skill in main],
        tracks,
        [
            ("Aspects", "; ".join(who.aspects)),
            ("Skills", ", ".join(others)),
            ("Bonus", signed(who.modifier) if who.modifier else ""),
            *((words.capitalize(), types) for words, types in susceptibilities(who).items()),
        ],
    )


def weapon_tracks(weapon: Weapon, rulings: Rulings) -> list[Track]:
    """Return the box for a firearm that has run dry."""
    return [Track.counting("Run dry", 1)] if weapon.is_firearm else []
