"""The names of Excommunicatis's rules, and the facts that they note as they apply, each with its wording."""

from enum import Enum, StrEnum, auto, unique

from pyrules.core.facts import Phrase

_COLOURED = "stance, {detail}, wins: {n:coloured die/coloured dice}"
_REROLL = "stance, {detail}, wins at rating 0: one free reroll"


class Rule(StrEnum):
    """The id of each entry in the rules reference."""

    ROLL = auto()
    TARGET_NUMBER = auto()
    TIE = auto()
    BOOSTS = auto()
    INVOKES = auto()
    SKILLS = auto()
    ADVANTAGES = auto()
    STUNTS = auto()
    MOBS = auto()
    AREA = auto()
    DAMAGE = auto()
    ARMOUR = auto()
    WEAKNESS = auto()
    MIXED_DAMAGE = auto()
    COVER = auto()
    ABSORBING = auto()
    RANGE = auto()
    MODES = auto()
    SUPPRESSION = auto()
    FOCUS = auto()
    RELOAD = auto()
    ACCESSORIES = auto()
    MELEE = auto()
    STANCES = auto()
    GRIPS = auto()


@unique
class Note(Enum):
    """Each fact that a rule can note. Its value is its wording."""

    # What each side adds to its dice.
    ATTACK_BONUS = Phrase(Rule.ROLL, "The attacker rolls at {n:+}")
    DEFENCE_BONUS = Phrase(Rule.TARGET_NUMBER, "The target rolls at {n:+}")
    TARGET_NUMBER = Phrase(Rule.TARGET_NUMBER, "Target number {n}")
    SHOOT = Phrase(Rule.ROLL, "Shoot")
    FIGHT = Phrase(Rule.MELEE, "Fight")
    ATHLETICS = Phrase(Rule.ROLL, "Athletics")
    MODIFIER = Phrase(Rule.ROLL, "modifier")
    STUNT = Phrase(Rule.STUNTS, "{detail}")
    SKILL = Phrase(Rule.SKILLS, "{detail}")
    TEAMWORK = Phrase(Rule.SKILLS, "teamwork")
    DIFFICULTY = Phrase(Rule.SKILLS, "The difficulty is {detail}")
    OPPOSITION = Phrase(Rule.SKILLS, "The opposition rolls at {n:+}")
    OWN_BONUS = Phrase(Rule.SKILLS, "The roll is at {n:+}")
    FULL_DEFENCE = Phrase(Rule.ROLL, "full defence")
    MOB = Phrase(Rule.MOBS, "mob")
    FIXED_TN = Phrase(Rule.TARGET_NUMBER, "fixed")
    ACCESSORY = Phrase(Rule.ACCESSORIES, "accessory")
    MISALIGNED = Phrase(Rule.ACCESSORIES, "misaligned accessory")
    SUSTAINED = Phrase(Rule.MODES, "sustained fire")
    PAST_RANGE = Phrase(Rule.RANGE, "zones past the range")
    SUPPRESSING = Phrase(Rule.SUPPRESSION, "suppressing fire")
    SUPPRESSED = Phrase(Rule.SUPPRESSION, "under suppression")
    QUICK_RELOAD = Phrase(Rule.RELOAD, "quick reload")
    COVER = Phrase(Rule.COVER, "cover")
    COMBAT_ALIGNMENT = Phrase(
        Rule.ACCESSORIES,
        "Combat alignment works {detail} of the time; if not, the bonus is lost and the TN is {n} more",
    )
    UNBALANCED = Phrase(Rule.GRIPS, "The {detail} is Unbalanced: a two-handed weapon in one hand")
    # Stances.
    SAME_STANCE = Phrase(Rule.STANCES, "Both take the {detail} stance, so neither gains")
    ATTACKER_COLOURED = Phrase(Rule.STANCES, f"The attacker's {_COLOURED}")
    TARGET_COLOURED = Phrase(Rule.STANCES, f"The target's {_COLOURED}")
    ATTACKER_REROLL = Phrase(Rule.STANCES, f"The attacker's {_REROLL}")
    TARGET_REROLL = Phrase(Rule.STANCES, f"The target's {_REROLL}")
    WEAPON_RATING = Phrase(Rule.STANCES, "weapon")
    FREE_HAND = Phrase(Rule.GRIPS, "free hand")
    BOTH_HANDS = Phrase(Rule.GRIPS, "both hands")
    SECOND_WEAPON = Phrase(Rule.GRIPS, "weaker second weapon")
    OTHER_HAND = Phrase(Rule.GRIPS, "{detail}")
    RATING_LIMIT = Phrase(Rule.GRIPS, "limit")
    # Damage.
    DAMAGE = Phrase(Rule.DAMAGE, "{n} {detail} damage")
    SECOND_DAMAGE = Phrase(Rule.MIXED_DAMAGE, "And {n} {detail} damage")
    SHIFTS = Phrase(Rule.ROLL, "shifts")
    WEAPON_DAMAGE = Phrase(Rule.DAMAGE, "weapon")
    FOCUS = Phrase(Rule.FOCUS, "focus fire")
    ARMOUR = Phrase(Rule.ARMOUR, "armour")
    PIERCING = Phrase(Rule.ARMOUR, "piercing")
    WEAK = Phrase(Rule.WEAKNESS, "Weakness to {detail} doubles that to {n}")
    RESISTANT = Phrase(Rule.WEAKNESS, "Resistance to {detail} halves that to {n}")
    IMMUNE = Phrase(Rule.WEAKNESS, "Immunity to {detail} makes that 0")
    MIXED_CANCELS = Phrase(Rule.MIXED_DAMAGE, "Weak to one type and resistant to the other: neither counts")
    MIXED_NOT_DOUBLED = Phrase(Rule.MIXED_DAMAGE, "Immune to the main type, so the second is not doubled")
    # Reloading.
    RELOAD_TN = Phrase(Rule.RELOAD, "Reload TN {n}")
    WEAPON_RELOAD_TN = Phrase(Rule.RELOAD, "weapon")
    HEAVY_FIRE = Phrase(Rule.RELOAD, "{detail} fire")
    BURST = Phrase(Rule.RELOAD, "burst")
    # What the odds assume.
    TIE_HITS = Phrase(Rule.TIE, "A tie counts as a hit of 0 shifts")
    NARROWEST_HIT = Phrase(Rule.DAMAGE, "A hit by 1 shift deals {n} {detail} damage")
    NARROWEST_HIT_BACK = Phrase(Rule.MELEE, "The target's win by 1 shift deals {n} {detail} damage")
    ABSORBS = Phrase(Rule.ABSORBING, "The target can absorb {n} stress from one hit")
    ATTACKER_ABSORBS = Phrase(Rule.ABSORBING, "The attacker can absorb {n} stress from one hit")
    WHOLE_MOB = Phrase(Rule.MOBS, "Down is all {n} of the mob")
    AREA = Phrase(Rule.AREA, "Everyone in the zone defends against the one roll: these are the odds for one victim")
    # What happened.
    ATTACK_TOTAL = Phrase(Rule.ROLL, "The attacker has {n}")
    DEFENCE_TOTAL = Phrase(Rule.TARGET_NUMBER, "Against {n}")
    DICE = Phrase(Rule.ROLL, "dice")
    INVOKES = Phrase(Rule.INVOKES, "invokes")
    HIT = Phrase(Rule.ROLL, "A hit by {n:shift}")
    STYLE = Phrase(Rule.ROLL, "A hit by {n:shift}, with style")
    TIE = Phrase(Rule.TIE, "A tie, which does no harm")
    MISS = Phrase(Rule.ROLL, "A miss by {n:shift}")
    TARGET_WINS = Phrase(Rule.MELEE, "The target wins by {n:shift}")
    TRADED = Phrase(Rule.BOOSTS, "traded for a boost")
    STRESS = Phrase(Rule.ABSORBING, "The target takes {n} stress")
    STRESS_BACK = Phrase(Rule.ABSORBING, "The attacker takes {n} stress")
    BOOST = Phrase(Rule.BOOSTS, "The attacker gains a boost")
    BOOST_BACK = Phrase(Rule.BOOSTS, "The target gains a boost")
    DOWN = Phrase(Rule.ABSORBING, "The target is taken out")
    DOWN_BACK = Phrase(Rule.ABSORBING, "The attacker is taken out")


LABELS = {
    "hit": "Hit",
    "hurt": "Hurt",
    "tie": "Tie",
    "style": "Succeeds with style",
    "down": "Takes them out",
    "down_back": "Attacker taken out",
    "reload": "Must reload",
    "damage": "Damage",
    "damage_back": "Damage to the attacker",
}

PHRASES: dict[Enum, Phrase] = {note: note.value for note in Note}
