"""Excommunicatis's rules in our own words, each marked with where it comes from."""

from pyrules.contracts.characters import title
from pyrules.contracts.reference import Chapter, Note, Origin, base, chapter, entry, house, reference, ruling
from pyrules.core.dice import FATE_DICE, Weights, fate
from pyrules.core.facts import signed
from pyrules.games.excommunicatis.model.character import DEFAULT_SKILLS
from pyrules.games.excommunicatis.model.scenario import Rulings, Tie
from pyrules.games.excommunicatis.rules import skills
from pyrules.games.excommunicatis.rules.absorbing import (
    BOXES,
    CONSEQUENCE_NAMES,
    EXTREME,
    PHYSIQUE_FOR_BOX,
    PHYSIQUE_FOR_SECOND_MILD,
)
from pyrules.games.excommunicatis.rules.accessories import ALIGNMENT_TN, MISALIGNED_TN
from pyrules.games.excommunicatis.rules.firing_modes import BURST_RELIEF, SUSTAINED_BONUS
from pyrules.games.excommunicatis.rules.four_outcomes import BOOST_SHIFTS, STYLE_SHIFTS
from pyrules.games.excommunicatis.rules.invokes import INVOKE_BONUS
from pyrules.games.excommunicatis.rules.melee import REROLL_BELOW
from pyrules.games.excommunicatis.rules.mobs import TEAMWORK
from pyrules.games.excommunicatis.rules.multiple_weapons import BOTH_HANDS_DAMAGE, BOTH_HANDS_SLOWING, FREE_HAND_RATING
from pyrules.games.excommunicatis.rules.recovery import HEALING_SKILL, SELF_TREATMENT
from pyrules.games.excommunicatis.rules.reloading import QUICK_RELOAD_TN, RELOADS_CARRIED
from pyrules.games.excommunicatis.rules.turns import FULL_DEFENCE
from pyrules.games.excommunicatis.text import reference_tables as tables
from pyrules.games.excommunicatis.text.notes import Rule

SOURCES = {Origin.HOUSE: "from the game's wiki", Origin.BASE: "Fate Core, by Evil Hat"}
_TIES = {
    Tie.BOOST: "hurts nobody, and the attacker takes a boost",
    Tie.HIT: "is a hit with 0 shifts, so the weapon's own damage lands",
}


def _mean(totals: Weights[int]) -> str:
    return f"{sum(total * weight for total, weight in totals.items()) / sum(totals.values()):.2f}"


def _dice(rulings: Rulings) -> Chapter:
    return chapter(
        "Dice",
        entry(
            Rule.ROLL,
            "Rolls and shifts",
            base(
                "Your total is your skill plus four Fate dice, each of which shows −1, 0 or +1. The amount by which "
                "you beat the opposition is your shifts."
            ),
            base(
                f"Below 0 you miss, at 0 you tie, and from 1 you hit. From {STYLE_SHIFTS}, not counting free shifts, "
                "you succeed with style."
            ),
            house("Firearms use Shoot, thrown weapons Athletics, and melee Fight."),
        ),
        entry(
            Rule.TARGET_NUMBER,
            "Target numbers",
            ruling(
                "The target of a shot or throw sets its target number (TN) by rolling Athletics. The GM may name a "
                "fixed TN instead."
            ),
            house(
                f"The TN rises by {rulings.zone_tn} for each zone beyond the weapon's range, by {QUICK_RELOAD_TN} "
                f"after a quick reload, and by {MISALIGNED_TN} for a misaligned accessory."
            ),
            house(
                f"It rises by {rulings.suppress_tn} if you are laying suppressing fire, and by {rulings.suppressed_tn} "
                "if you are under it."
            ),
        ),
        entry(
            Rule.TIE,
            "Ties",
            ruling(f"A shot or throw that ties {_TIES[rulings.tie]}."),
            ruling("Nobody is hurt in a tied melee."),
            Note("The tie switch picks between a boost and a hit with 0 shifts, as with Fate Core's weapon ratings."),
        ),
        entry(
            Rule.BOOSTS,
            "Boosts",
            base(f"With a success with style, you may deal {BOOST_SHIFTS} shift less and take a boost for it."),
            base(
                f"You also take one when your hit ends up dealing no stress, or when you defend by {STYLE_SHIFTS} or "
                "more."
            ),
            ruling("Against a fixed TN nobody defends, so even a wide miss gives the target no boost."),
            base("A boost pays for one invoke, and is then gone."),
        ),
        entry(
            Rule.INVOKES,
            "Invokes",
            base(f"Once the dice are down, invoke an aspect to add {INVOKE_BONUS} or to roll all four again."),
            base("Pay with a fate point, a boost or one of the aspect's free invokes."),
            ruling(
                "In a fight, boosts are spent first, then free invokes, then fate points, unless you say otherwise."
            ),
            base(
                "A consequence that you inflict comes with a free invoke. You may hand any of yours to an ally, and "
                "pile several on one roll. Fate points buy each aspect only once in a roll."
            ),
            base(
                "A fate point that you spend on another character's aspect or consequence goes to them when the scene "
                "ends. A free invoke pays them nothing."
            ),
            ruling("They get it on leaving the fight, or at once if no fight is under way."),
        ),
        entry(
            "gm_pool",
            "The GM's fate points",
            base(
                "The GM has one pool for all NPCs. Each scene starts it again at a point for each player character. "
                "What an NPC earns by conceding is added in the next scene."
            ),
            ruling(
                "So is a point that a player spends on an NPC's aspect. Points that carry over wait for the next fight."
            ),
            ruling(
                "Any points on an NPC's own sheet are spent first. The pool is not spent by one NPC against another."
            ),
        ),
        entry(
            Rule.SKILLS,
            "Skill rolls, the ladder and teamwork",
            base(
                f"The default skills are {', '.join(map(title, DEFAULT_SKILLS))}. "
                "Each is 0 unless a sheet says otherwise."
            ),
            base(f"The ladder runs {', '.join(map(skills.on_ladder, skills.LADDER))}."),
            base(
                "Roll the skill and four dice against a difficulty, or against someone's roll. Less is a failure, "
                f"the same a tie, and more a success: with style if it is by {STYLE_SHIFTS} shifts or more."
            ),
            base("In teamwork the best rolls, and each helper who has that skill at +1 or more adds 1."),
            ruling("A stunt may name a skill. It then adds its bonus to that skill's rolls that are not attacks."),
            ruling(
                "A bare skill roll uses no action: choose Overcome or Create an advantage for one that does. In a "
                "fight, style brings a boost. When the GM rolls for the whole party, nobody invokes."
            ),
        ),
        entry(
            Rule.ADVANTAGES,
            "Aspects, advantages and overcoming",
            base("An aspect belongs to the scene, to a zone or to a character."),
            base(
                "To create an advantage, roll any skill against a number, or against someone's roll. A success puts a "
                "new aspect in play with one free invoke, or two with style. A tie gives only a boost."
            ),
            base("After a failure there is no aspect, or there is one and its free invoke goes to the other side."),
            base("Whoever rolls to defend against an advantage, and succeeds with style, gains a boost."),
            base(
                "If the aspect is in play already, a tie or a success adds one free invoke to it, and style two. A "
                "failure gives one to the other side."
            ),
            base(
                "The same roll overcomes an obstacle, or gets rid of an aspect. A tie does so at a minor cost, and "
                "style brings a boost as well."
            ),
        ),
        entry(
            Rule.STUNTS,
            "Stunts",
            base("A stunt usually adds 2 to a roll in some circumstance, or 2 free shifts to a hit."),
            ruling(
                "It can also add piercing, defence or plain armour. Its bonus is not added to reload or alignment "
                "rolls, and a fixed TN has no defence roll to add to."
            ),
            ruling(
                "When the target wins a melee, the attacker's armour stunts lessen the harm. No other stunt changes it."
            ),
        ),
    )


_TURNS = chapter(
    "Turns",
    entry(
        "turns",
        "Turn order and actions",
        base("The best Notice acts first. Athletics breaks a tie, and Physique after that."),
        base("You can move to the next zone and still act."),
        base(f"In place of an action you can go on full defence, which adds {FULL_DEFENCE} to your defence rolls."),
        ruling("Drawing a weapon and taking cover are free. Moving further than one zone takes your action."),
        ruling("If all three skills tie, whoever joined the fight first acts first."),
    ),
    entry(
        "conceding",
        "Conceding, and the end of a fight",
        base("You can bow out of the fight on your own terms, as long as the dice have not been rolled."),
        base("Afterwards, stress boxes are cleared and boosts are lost. Consequences go with you."),
        base("Conceding earns a fate point, and another for each consequence that you took in this fight."),
        base("If you are taken out, it is for the rest of the fight, and the winner says what becomes of you."),
        ruling("Your sheet keeps that mark until the GM clears it."),
    ),
    entry(
        "extreme_consequence",
        "The extreme consequence",
        base(
            f"A player character has one, which absorbs {EXTREME} stress. It replaces one of their aspects for good, "
            "though never the high concept, and cannot be treated. The slot comes back at a major milestone."
        ),
        ruling(
            "Only its player can choose it, so odds, advice and simulations leave it out. It is offered against a hit "
            "that would cost at least a severe consequence's worth. A sheet's first aspect is its high concept."
        ),
    ),
    entry(
        "recovery",
        "Recovery and refresh",
        base(
            "A consequence begins to recover once someone overcomes its value with a roll. Treating yourself is "
            f"{SELF_TREATMENT} harder."
        ),
        ruling(f"The healer rolls {title(HEALING_SKILL)}, unless you give the rating of another skill."),
        base(
            "From then, a mild one needs a whole scene to clear, a moderate one a whole evening of play, and a severe "
            "one a whole scenario."
        ),
        base(
            "Each evening tops your fate points up to your refresh, and lets you keep any above it. A new scenario "
            "sets them to exactly your refresh."
        ),
    ),
    entry(
        Rule.MOBS,
        "Mobs",
        base(
            "Like nameless NPCs can act as one mob, with a single turn and roll. In a skill that they have at +1 or "
            f"better, every member but the first adds {TEAMWORK}."
        ),
        base("When a hit takes out one member, the rest of its stress lands on the next."),
        ruling("Armour and resistances are applied once to the hit, and the mob has one reload roll, of bare Shoot."),
        ruling("A mob attacks as one, so a weapon's uses are what each member has left."),
        ruling("The GM may put a cap on the bonus, or split the mob."),
    ),
)


def _harm(rulings: Rulings) -> Chapter:
    return chapter(
        "Damage",
        entry(
            Rule.DAMAGE,
            "Dealing damage",
            house(
                "Add your shifts, any free shifts and the weapon's damage. That amount is of the weapon's damage type."
            ),
            house(
                "Armour comes off next. Weakness, resistance or immunity then acts on the remainder, and the result is "
                "stress."
            ),
        ),
        entry(
            Rule.ARMOUR,
            "Armour, piercing and damage types",
            house(
                "Armour's rating comes off normal and piercing damage. A piercing rating cancels that much of the "
                "armour, but never adds damage."
            ),
            house("Impact, fire, acid and any type that you invent go straight past that rating."),
            ruling("Armour with a rating against such a type takes that rating off instead. Damage stops at 0."),
            ruling(
                "Piercing is a type of its own, so resisting normal damage does not resist it. The house rules mean "
                "it to do no more harm than normal damage: to honour that, give a creature both."
            ),
            Note(
                "When you design a weapon, the house rules suggest giving up about 1 damage for every 2 points of "
                "piercing."
            ),
        ),
        entry(
            Rule.WEAKNESS,
            "Weakness, resistance and immunity",
            house(
                "Of the damage that gets past armour, a creature takes double if it is weak to the type, half if it is "
                "resistant, and none if it is immune."
            ),
            ruling(f"Half of an odd amount rounds {rulings.halving}. The halving switch picks which way."),
        ),
        entry(
            Rule.MIXED_DAMAGE,
            "Mixed damage",
            house("Special ammunition and the like give a weapon a rating in a second damage type."),
            ruling(
                "Every hit deals that rating as an amount of its own, which meets armour and resistance separately. "
                "The two amounts are then added."
            ),
            ruling(
                "Armour-piercing ammunition is not mixed damage. It gives a piercing rating, and the weapon keeps its "
                "type."
            ),
            house(
                "If the target is weak to one of the types and resistant to the other, both amounts are taken as they "
                "are."
            ),
            house("Where immunity stops the main amount, a weakness does not double the second: it lands as it is."),
        ),
        entry(
            Rule.AREA,
            "Attacks on a zone",
            base("You roll once, and everyone in the zone defends against that roll for themselves, friend or foe."),
            house("An explosion deals impact damage."),
            ruling("A weapon with an area attacks in this way. It spares you, and anyone in complete cover."),
            ruling("A mob defends once, and then every member takes the hit."),
            ruling("A weapon may have a number of uses, and each attack takes one."),
        ),
        entry(
            Rule.COVER,
            "Cover",
            ruling(
                "The house rules say nothing of cover. Here it raises the TN of shots and throws, and adds to the "
                "armour that stops normal and piercing damage."
            ),
            ruling("It is no help in melee. Nobody can shoot or throw at a target in complete cover."),
        ),
        entry(
            Rule.ABSORBING,
            "Stress, consequences and being taken out",
            base(
                "To stay in the fight you must soak up the whole hit, with at most one stress box and as many free "
                "consequences as you need. If you cannot, you are taken out. The odds call that down."
            ),
            base(
                f"Everyone has boxes worth {BOXES[0]} and {BOXES[1]}. Physique +{PHYSIQUE_FOR_BOX[3]} brings a box "
                f"worth 3, Physique +{PHYSIQUE_FOR_BOX[4]} another worth 4, and Physique +{PHYSIQUE_FOR_SECOND_MILD} a "
                "second mild consequence."
            ),
            base("A mild consequence soaks up {}, a moderate one {} and a severe one {}.".format(*CONSEQUENCE_NAMES)),
            base("A nameless NPC has up to two boxes, and cannot take consequences."),
        ),
    )


def _firearms(rulings: Rulings) -> Chapter:
    return chapter(
        "Firearms and throwing",
        entry(
            Rule.RANGE,
            "Range",
            house(
                f"A weapon's range is a number of zones. You can attack beyond it, at {signed(rulings.zone_tn)} TN for "
                "every zone too far."
            ),
        ),
        entry(
            Rule.MODES,
            "Firing modes",
            house(
                "Single shots, as from a revolver or a pump, bolt or lever action, allow neither suppressing nor focus "
                "fire."
            ),
            house(
                "Semi-automatic fire can suppress one opponent. Bursts can focus. Automatic fire can focus, or "
                "suppress a whole zone."
            ),
            house(
                f"Keep automatic fire on one target, and you have +{SUSTAINED_BONUS} to Shoot in every round after the "
                "first. It does not build up further."
            ),
        ),
        entry(
            Rule.SUPPRESSION,
            "Suppressing fire",
            house(
                "Opponents whom you suppress can safely defend, or suppress you back. If one does anything else, you "
                "get a single attack on them."
            ),
            house(
                f"Your attacks on them are at {signed(rulings.suppress_tn)} TN, and theirs at "
                f"{signed(rulings.suppressed_tn)}, no matter how many shooters suppress them. Suppressing while "
                f"suppressed comes to {signed(rulings.suppress_tn + rulings.suppressed_tn)}."
            ),
            ruling(
                "The suppression holds until your next turn. In melee, a suppressed fighter rolls at "
                f"{signed(-rulings.suppressed_tn)}."
            ),
            ruling("You make one reload roll, as you start. The attack comes after the action that provoked it."),
            ruling("Taking cover counts as defending. Any other free action provokes the attack."),
        ),
        entry(
            Rule.FOCUS,
            "Focus fire",
            house(
                f"Pour your fire into one target in your own zone or the next. A hit gains {rulings.focus_auto} free "
                f"shifts from automatic fire, or {rulings.focus_burst} from a burst."
            ),
            house("It makes the round's reload roll harder."),
        ),
        entry(
            Rule.RELOAD,
            "Reloading",
            house(
                "Nobody counts bullets. At the end of a round in which you fired, roll Shoot against the weapon's "
                "reload TN. If you fail, it is empty."
            ),
            ruling("No bonus or modifier applies to this roll, and matching the TN is enough."),
            house(
                f"Suppressing or focus fire adds {rulings.heavy_fire_reload} to the TN, except on an automatic weapon "
                f"fed from a box or belt. A burst from a weapon that also has automatic fire takes {BURST_RELIEF} off."
            ),
            ruling(f"A focused burst takes that {BURST_RELIEF} off on any weapon."),
            house(
                "Changing a magazine uses up a round, unless you risk a quick reload, which is another reload roll. "
                f"Pass, and you fire this round at +{QUICK_RELOAD_TN} TN. Fail, and the round is gone, though the "
                "weapon is loaded."
            ),
            house(
                "Every other feed, from revolver to belt, always needs the roll: it takes one round if you pass, and "
                "two if you fail."
            ),
            ruling("The roll to reload is against the weapon's own TN, since nothing is being fired."),
            house(f"Once you have run dry {RELOADS_CARRIED} times, the GM may rule that you have no ammunition left."),
            ruling("In a fight, changing to other ammunition means reloading."),
            ruling("The failures are counted for the character, and start again with each fight."),
        ),
        entry(
            Rule.ACCESSORIES,
            "Accessories and alignment",
            house(
                "A sight has to be aligned before its bonus counts. To do that in a fight, the GM rolls your Shoot "
                f"against {ALIGNMENT_TN}, out of your view."
            ),
            house("A success holds for this round, and a success with style holds from now on."),
            house(
                f"After a failure the bonus is lost and your shots are at +{MISALIGNED_TN} TN, until you align the "
                "accessory or take it off. You find out when you fire."
            ),
            ruling("A tie is as good as a success."),
        ),
        entry(
            "throwing",
            "Thrown weapons",
            house("Knives, grenades and the like are thrown with Athletics."),
            ruling("Range works as it does for a firearm. Firing modes, accessories and reloading do not apply."),
        ),
    )


_MELEE = chapter(
    "Melee",
    entry(
        Rule.MELEE,
        "The opposed roll",
        house(
            "Both fighters roll Fight, and either can get hurt: the higher total deals the difference plus their "
            "weapon's damage."
        ),
        ruling(
            "If you win when attacked, you still have your own turn. Without a melee weapon in hand, you count as "
            "unarmed."
        ),
        ruling("You must share a zone with your opponent, and may use your free move to get there."),
    ),
    entry(
        Rule.STANCES,
        "Stances and coloured dice",
        house(
            "Every round, each fighter takes one of three stances. Reach has the better of Speed, Speed of Defence, "
            "and Defence of Reach."
        ),
        ruling("That one stance faces all your opponents for the round."),
        ruling("In a fight, an NPC's is drawn in secret from the mix that cannot be exploited, or the GM names it."),
        house(
            "With the better stance, swap one die for a coloured die for each point of your rating in it. A plus on a "
            "coloured die is worth 2."
        ),
        house("If your rating is 0, you get a free reroll in their place."),
        ruling(
            "It rerolls all four dice, and you keep the second result. The odds assume that you use it whenever your "
            f"dice add up to less than {REROLL_BELOW}."
        ),
        Note(
            f"Oddly, that reroll adds {_mean(fate(reroll_below=REROLL_BELOW))} to an average roll, and so beats a "
            f"rating of 1, which adds {_mean(fate(1))}."
        ),
    ),
    entry(
        Rule.GRIPS,
        "Grips, shields and second weapons",
        house(
            "Your rating in a stance starts from the weapon's, and after these changes is never under 0 or over "
            f"{FATE_DICE}."
        ),
        house(
            f"A one-handed weapon gains {FREE_HAND_RATING} while your other hand is empty. Held in both hands, it "
            f"deals {BOTH_HANDS_DAMAGE} more damage but is slower."
        ),
        ruling(f"Slower means {BOTH_HANDS_SLOWING} off its Speed rating."),
        house("With two weapons you use the worse rating, and choose which of them deals the damage."),
        house("A shield or a weapon made for the off hand adds its bonus instead."),
        ruling("That bonus is given stance by stance. A firearm or thrown weapon fills the hand, and adds nothing."),
        house("Two-handed weapons and bare hands use their ratings as they stand."),
        house(
            "Wielding a two-handed weapon or firearm in one hand makes you Unbalanced. A gun in each hand gains you "
            "nothing."
        ),
    ),
)

_GEAR = chapter(
    "Gear",
    entry(
        "weapons",
        "Weapons",
        tables.OWN_WEAPONS,
        Note(
            "The game's wiki gives figures for that one weapon. The rest are our examples, made to show the rules at "
            "work."
        ),
        tables.FIREARMS,
        tables.THROWN,
        tables.MELEE_WEAPONS,
        tables.OTHER_HANDS,
    ),
    entry(
        "examples",
        "Example armour, cover and creatures",
        Note("None of these comes from the game. Change them to suit your table."),
        tables.ARMOURS,
        tables.COVERS,
        tables.CREATURES,
    ),
)


def chapters(rulings: Rulings) -> tuple[Chapter, ...]:
    """Return the reference's chapters, with these rulings' figures."""
    return _dice(rulings), _TURNS, _harm(rulings), _firearms(rulings), _MELEE, _GEAR


REFERENCE = reference(SOURCES, Rulings(), chapters)
