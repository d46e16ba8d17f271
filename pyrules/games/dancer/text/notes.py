"""The names of Dancer's rules, and the facts that they note as they apply, each with its phrase."""

from enum import Enum, StrEnum, auto, unique

from pyrules.core.facts import Phrase, counted

_DESPERATE = "two dice, and both must be sixes for one success"


class Rule(StrEnum):
    """The id of each entry in the rules reference."""

    POOL = auto()
    DESPERATION = auto()
    PRAYER = auto()
    BIG_DICE = auto()
    TALENTS = auto()
    SKILLS = auto()
    HEALTH = auto()
    ACTIONS = auto()
    RANGE = auto()
    AUTOFIRE = auto()
    EXPLOSIVES = auto()
    PIN = auto()
    ARMOUR = auto()
    ANIMATE = auto()
    COVER = auto()
    SHIELDS = auto()
    PIERCING = auto()
    DAMAGE = auto()
    STRESS = auto()
    CRITICAL = auto()
    INJURIES = auto()
    MANOEUVRES = auto()
    DEFENCE = auto()
    PARRY = auto()
    COUNTERATTACK = auto()


@unique
class Note(Enum):
    """Each fact that a rule can note. Its value is its wording."""

    # Dice pools and their terms.
    POOL = Phrase(Rule.POOL, "{n:die/dice}")
    DEFENCE_POOL = Phrase(Rule.DEFENCE, "{n:die/dice} to defend")
    MIXED_POOL = Phrase(Rule.BIG_DICE, "{detail}")
    BLAST_POOL = Phrase(Rule.EXPLOSIVES, "{n:die/dice} if caught in the blast")
    BLAST = Phrase(Rule.EXPLOSIVES, "blast")
    FROM_BLAST = Phrase(Rule.EXPLOSIVES, "distance")
    THROW_POOL = Phrase(Rule.EXPLOSIVES, "{detail} for the throw")
    TALENT = Phrase(Rule.TALENTS, "{detail}")
    STRENGTH = Phrase(Rule.POOL, "Strength")
    AGILITY = Phrase(Rule.POOL, "Agility")
    MELEE = Phrase(Rule.POOL, "Melee")
    RANGED = Phrase(Rule.POOL, "Ranged")
    FORCE = Phrase(Rule.PIN, "Force")
    SKILL = Phrase(Rule.SKILLS, "{detail}")
    GEAR = Phrase(Rule.SKILLS, "gear")
    HELP = Phrase(Rule.SKILLS, "help")
    ASKED = Phrase(Rule.SKILLS, "modifier")
    INJURIES = Phrase(Rule.INJURIES, "injuries")
    WEAPON_BONUS = Phrase(Rule.POOL, "weapon")
    MODIFIER = Phrase(Rule.POOL, "modifier")
    ACTION = Phrase(Rule.ACTIONS, "{detail}")
    EARLIER_TARGETS = Phrase(Rule.AUTOFIRE, "earlier targets")
    RANGE = Phrase(Rule.RANGE, "{detail} range")
    POINT_BLANK = Phrase(Rule.RANGE, "close and unaware")
    PAST_RANGE = Phrase(Rule.RANGE, "past the weapon's range")
    SIZE = Phrase(Rule.RANGE, "{detail} target")
    BRACED = Phrase(Rule.RANGE, "braced")
    COVER = Phrase(Rule.COVER, "cover")
    POPPING_OUT = Phrase(Rule.COVER, "popping out of cover")
    SHIELD = Phrase(Rule.SHIELDS, "shield")
    UNARMED = Phrase(Rule.DEFENCE, "unarmed against a weapon")
    # Damage reduction, damage and their terms.
    REDUCTION = Phrase(Rule.ARMOUR, "Damage reduction {n}")
    REDUCTION_BACK = Phrase(Rule.COUNTERATTACK, "Attacker's damage reduction {n}")
    ARMOUR = Phrase(Rule.ARMOUR, "armour")
    RANGED_WEAK = Phrase(Rule.ARMOUR, "ranged-weak")
    PIERCING = Phrase(Rule.PIERCING, "piercing")
    DAMAGE = Phrase(Rule.DAMAGE, "{n} damage")
    STRESS = Phrase(Rule.STRESS, "{n} stress")
    COUNTER_DAMAGE = Phrase(Rule.COUNTERATTACK, "Counterattack for {n} damage")
    COUNTER_STRESS = Phrase(Rule.COUNTERATTACK, "Counterattack for {n} stress")
    BASE_DAMAGE = Phrase(Rule.DAMAGE, "weapon")
    AUTOFIRE_DAMAGE = Phrase(Rule.AUTOFIRE, "autofire")
    FURTHER_SUCCESSES = Phrase(Rule.DAMAGE, "further successes")
    NET_REDUCTION = Phrase(Rule.ARMOUR, "reduction")
    PARRIED = Phrase(Rule.PARRY, "parried")
    # What the odds assume.
    DESPERATION = Phrase(Rule.DESPERATION, f"No dice are left, so it is a desperation roll: {_DESPERATE}")
    DEFENCE_DESPERATION = Phrase(Rule.DESPERATION, f"The defence is a desperation roll: {_DESPERATE}")
    CAUGHT = Phrase(Rule.EXPLOSIVES, "The odds leave out the throw, which lands {detail} of the time")
    SAFE = Phrase(Rule.EXPLOSIVES, "No dice of the blast reach this far, so the target is safe")
    BIG_DICE = Phrase(Rule.BIG_DICE, "On bigger dice, {detail}")
    PRAYS = Phrase(Rule.PRAYER, "The attacker prays {detail}, and the rest are rerolled")
    DEFENDER_PRAYS = Phrase(Rule.PRAYER, "The target prays {detail}, and the rest are rerolled")
    PRAYER_DICE = Phrase(Rule.PRAYER, "That prayer adds {n:die/dice}")
    ANIMATE = Phrase(Rule.ANIMATE, "Animate armour takes away {detail}")
    FIRST_SUCCESS = Phrase(Rule.DAMAGE, "{n} damage with one success")
    FIRST_SUCCESS_STRESS = Phrase(Rule.STRESS, "{n} stress with one success")
    ALL_ON_INTIMIDATE = Phrase(Rule.MANOEUVRES, "Each success intimidates for 1 stress, whatever the armour")
    CRIT_NEEDS = Phrase(Rule.CRITICAL, "A critical injury takes {n:success/successes}")
    NO_CRIT = Phrase(Rule.CRITICAL, "This weapon cannot inflict a critical injury")
    PARRY_TAKES_DAMAGE = Phrase(Rule.PARRY, "Each parrying success takes off 1 damage")
    PARRY_TAKES_SUCCESS = Phrase(Rule.PARRY, "Each parrying success cancels one of the attacker's")
    COUNTER_CRIT_NEEDS = Phrase(Rule.COUNTERATTACK, "A critical counterattack takes {n:success/successes}")
    NO_COUNTER_CRIT = Phrase(
        Rule.COUNTERATTACK, "The counterattack cannot be critical: it needs a crit rating and {detail}"
    )
    STRESS_RESISTANCE = Phrase(Rule.STRESS, "The target takes {n} less stress from gunfire, but at least 1")
    HIT_POINTS = Phrase(Rule.HEALTH, "The target has {n:hit point}")
    MIND_POINTS = Phrase(Rule.HEALTH, "The target has {n:mind point}")
    ATTACKER_HIT_POINTS = Phrase(Rule.HEALTH, "The attacker has {n:hit point}")
    ATTACKER_MIND_POINTS = Phrase(Rule.HEALTH, "The attacker has {n:mind point}")
    # What happened.
    SUCCESSES = Phrase(Rule.POOL, "The attacker has {n:success/successes}")
    DEFENCE_SUCCESSES = Phrase(Rule.DEFENCE, "The target has {n:success/successes}")
    CANCELLED = Phrase(Rule.PARRY, "The parry cancels {n:success/successes}")
    MISS = Phrase(Rule.DAMAGE, "The attack misses")
    AS_STRESS = Phrase(Rule.AUTOFIRE, "{n} of that is dealt as stress")
    INTIMIDATED = Phrase(Rule.MANOEUVRES, "The target is intimidated for {n} stress")
    INTIMIDATED_BACK = Phrase(Rule.MANOEUVRES, "The attacker is intimidated for {n} stress")
    STRESS_RESISTED = Phrase(Rule.STRESS, "The target shrugs off {n} of the stress")
    CRIT = Phrase(Rule.CRITICAL, "The target suffers a critical injury")
    COUNTER_CRIT = Phrase(Rule.COUNTERATTACK, "The attacker suffers a critical injury")
    DOWN = Phrase(Rule.HEALTH, "The target is down")
    DOWN_BACK = Phrase(Rule.HEALTH, "The attacker is down")


LABELS = {
    "hit": "Hit",
    "hurt": "Hurt",
    "crit": "Inflicts a crit",
    "crit_possible": "Can crit",
    "down": "Takes them out",
    "crit_back": "Crit on the attacker",
    "down_back": "Attacker taken out",
    "damage": "Damage",
    "stress": "Stress",
    "damage_back": "Damage to the attacker",
    "stress_back": "Stress to the attacker",
}

PHRASES: dict[Enum, Phrase] = {note: note.value for note in Note}


def shift(dice: int) -> str:
    """Word what a modifier does to a pool, as "loses a die" or "gains 2 dice"."""
    return f"{'gains' if dice > 0 else 'loses'} {'a die' if abs(dice) == 1 else counted(abs(dice), 'die', 'dice')}"
