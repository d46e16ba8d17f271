"""Dancer's rules in our own words, each marked with where it comes from."""

from pyrules.contracts.characters import title
from pyrules.contracts.reference import Chapter, Note, Origin, base, chapter, entry, house, reference, ruling
from pyrules.core.facts import counted, signed
from pyrules.games.dancer.model.character import ADVANCED, GENERAL
from pyrules.games.dancer.model.durations import ROUNDS_IN, Unit
from pyrules.games.dancer.model.gear import MAX_PENALTY
from pyrules.games.dancer.model.scenario import CritGate, Parry, Rulings
from pyrules.games.dancer.rules import (
    actions,
    armour,
    autofire,
    cover,
    defence,
    dice,
    explosives,
    grappling,
    overwatch,
    skills,
    spends,
)
from pyrules.games.dancer.rules.critical_injuries import INJURIES
from pyrules.games.dancer.rules.healing import FIRST_AID_POINTS
from pyrules.games.dancer.text import reference_tables as tables
from pyrules.games.dancer.text.notes import Rule

SOURCES = {Origin.HOUSE: "by Doctor Weather", Origin.BASE: "Coriolis, by Free League"}

_UNFINISHED = Note("The house rules' author marks this rule as still being worked on, so your table may differ.")
_UNCHECKED = Note("This is the base game as it is commonly played: we could not check its text.")

_PARRIES = {
    Parry.DAMAGE: house("Each success that the defender puts into a parry makes the blow 1 damage lighter."),
    Parry.SUCCESS: base(
        "Each success that the defender puts into a parry removes one of the attacker's, and a blow left with none "
        "misses."
    ),
}
_GATES = {
    CritGate.BASE: "First buy enough damage that the weapon's whole base damage gets through reduction and parries.",
    CritGate.ANY: "First buy enough damage that at least 1 gets through reduction and parries.",
    CritGate.NONE: "First put one success on damage, whether or not any gets through.",
}
_COUNTER_GATES = {
    CritGate.BASE: "The full base damage has to land, so any reduction on the attacker rules it out.",
    CritGate.ANY: "At least 1 damage has to land.",
    CritGate.NONE: "No damage has to land.",
}
_FATAL = sum(injury.fatal_in is not None for injury in INJURIES.values())


def _with_attributes(attributes: dict[str, str]) -> str:
    return ", ".join(f"{title(skill)} ({title(attribute)})" for skill, attribute in attributes.items())


def _dice(number: int) -> str:
    return counted(abs(number), "die", "dice")


def _rolling(rulings: Rulings) -> Chapter:
    return chapter(
        "Dice",
        entry(
            Rule.POOL,
            "The dice pool",
            base(
                "Take one d6 for every point of attribute, skill and weapon bonus, then add or remove dice for the "
                "situation. You succeed once for every six."
            ),
            base("Shots use Agility and Ranged Combat. Blows use Strength and Melee Combat."),
        ),
        entry(
            Rule.DESPERATION,
            "Desperation rolls",
            base("When the modifiers leave you no dice, you still roll two, but both have to come up six."),
            ruling("That pair of sixes is worth a single success."),
            Note("Two dice from a pool of 0 or less is not a mistake: the roll works 1 time in 36."),
        ),
        entry(
            Rule.PRAYER,
            "Prayer",
            base(
                "After a roll you may pray to the Icons, one time only. Your sixes stay on the table, and every other "
                "die is rolled again."
            ),
            base(
                f"A prayer prepared beforehand adds {_dice(dice.PREPARED_DICE)} to the reroll. "
                f"One prepared in a chapel adds {dice.CHAPEL_DICE}."
            ),
            base("Every prayer hands the GM a Darkness Point. To reroll for an NPC, the GM pays one."),
            ruling(
                "Defence rolls and desperation rolls can be prayed over too. However many sixes a desperation roll "
                "ends with, it never gives more than one success."
            ),
            Note(
                "The base game's table gives 29%, 50% and 64% for a success on 1, 2 and 3 dice with prayer. Its rule "
                "works out to 30.6%, 51.8% and 66.5%, and pyrules goes by the rule."
            ),
        ),
        entry(
            Rule.BIG_DICE,
            "Bigger dice",
            house(
                "A weapon's bonus dice are d8s for Advanced technology, d10s for recovered First-come and d12s for "
                "Portal Builder. Any of a skill's dice may be d8s."
            ),
            house("Gather every die that adds to the pool, then remove one of your choice for each point of penalty."),
            ruling("The smallest dice are removed. With none left, the desperation roll is on two d6s."),
            ruling(f"On any die, {dice.scale_in_words(rulings.big_dice)}."),
            Note(
                "We could not find the author's own table of successes on bigger dice. Unless you change the switch, "
                "it is that of Forbidden Lands, which the author credits."
            ),
            ruling(
                "A prayer keeps each die that shows a success, and rerolls the others at their own size. The dice "
                "that it adds are d6s."
            ),
            ruling("Roll-offs, first aid and breaking a pin are rolled on d6s alone."),
            Note(f"pyrules works out any pool that could show up to {dice.MAX_SUCCESSES} successes."),
        ),
        entry(
            Rule.TALENTS,
            "Talents",
            house("Talents are made up in play. Most give two more dice in some circumstance."),
            ruling(
                "A talent's attack dice, damage and piercing count when its owner attacks, and its defence dice and "
                "reduction when its owner is attacked. All of its conditions must hold of that attack."
            ),
            ruling("Its damage is not base damage, so it helps towards a critical injury as autofire's does."),
            ruling(
                "Against a counterattack, only the first attacker's reduction from talents counts, judged as for a "
                "normal blow on an aware target."
            ),
            ruling("A talent may name a skill. It then adds its dice to that skill's rolls that are not attacks."),
            Note("The talents that pyrules offers to start from are our own examples."),
        ),
        entry(
            Rule.SKILLS,
            "Skill rolls",
            base(
                "Roll attribute + skill + gear + modifiers, with prayer and desperation as for an attack. Critical "
                f"injuries and talents count. {skills.CRITICAL_SUCCESSES} successes or more are a critical success, "
                "and fewer a limited one."
            ),
            base(f"The general skills are {_with_attributes(GENERAL)}."),
            base(f"The advanced skills cannot be rolled at level 0. They are {_with_attributes(ADVANCED)}."),
            base("In an opposed roll the one who acts needs more successes, and only they may pray."),
            ruling(f"Up to {skills.MAX_HELPERS} helpers add a die each."),
            _UNCHECKED,
            ruling(
                "A table's own skill is a general one. It uses Wits, unless its name ends with another attribute in "
                'brackets, as in "Gambling (Empathy)".'
            ),
            ruling("A roll costs only the action points that the GM asks for. Whoever is down cannot roll."),
            ruling("When the GM rolls for the whole party, nobody prays."),
        ),
        entry(
            "darkness_points",
            "Darkness Points",
            base("The GM collects one whenever a player prays, and pays one for each reroll or reaction of an NPC."),
            house("For one point, the GM can declare any autofire weapon empty or jammed."),
        ),
        entry(
            Rule.HEALTH,
            "Hit points, mind points and being broken",
            base(
                "Damage comes off hit points, which start at Strength + Agility. Stress comes off mind points, which "
                "start at Wits + Empathy."
            ),
            base("Both stop at 0, and running out of either leaves you broken. The odds call that down."),
        ),
    )


def _turns(rulings: Rulings) -> Chapter:
    return chapter(
        "Turns",
        entry(
            "initiative",
            "Initiative",
            house(
                "Nobody rolls for the order: the highest Dexterity goes first. Combat Veteran counts as "
                f"{rulings.veteran} more, and settles a tie with a non-veteran in the veteran's favour."
            ),
            house(
                "Anyone still level rolls off. Compare sixes, then fives, and on down the faces. "
                f"A veteran adds {_dice(rulings.veteran)}."
            ),
            ruling(
                "Dexterity here means the skill's level alone, while the roll-off is Agility + Dexterity. Rolls that "
                "match die for die are made again."
            ),
            ruling("Your weapon has no say in the order. Raised initiative first counts in the following round."),
            ruling("A roll-off stands for the whole fight, so someone who joins late moves nobody else."),
            ruling("Injuries cost you dice in a roll-off, but never your place in the order."),
        ),
        entry(
            "action_points",
            "Action points and time",
            base(
                f"You have {actions.POINTS_A_ROUND} action points for the whole round. Reactions draw on the same "
                "ones, so a defence before your turn leaves less for the turn."
            ),
            base(
                f"It takes {actions.FAST_POINTS} to move, take cover, drop prone, stand up, draw a weapon or defend, "
                f"{actions.RELOAD_POINTS} to reload, and {FIRST_AID_POINTS} to give first aid."
            ),
            base("A round lasts between 10 and 20 seconds."),
            ruling(f"For the clock of a fatal injury, a minute is {ROUNDS_IN[Unit.MINUTE]} rounds."),
        ),
        entry(
            Rule.ACTIONS,
            "Quick, normal and aimed attacks",
            tables.attacks(rulings),
            base("A quick shot reaches no further than short range. A quick blow takes a light weapon or bare hands."),
            base("Only shots are aimed, and at close range only when the target has not noticed you."),
            house("You can fire three quick shots in a round and still have ammunition."),
        ),
        entry(
            "stun",
            "Being stunned",
            base(
                "A stun wipes out the action points that you have left. If you have spent them all, it takes the next "
                "round's."
            ),
        ),
    )


def _shooting(rulings: Rulings) -> Chapter:
    return chapter(
        "Shooting",
        entry(
            Rule.RANGE,
            "Range, size and bracing",
            tables.RANGES,
            base("A weapon can be stretched one band beyond its range, and no further."),
            base(
                "A prone target counts as small. You are braced when you fire from cover or lying down, which a quick "
                "shot has no time for."
            ),
            ruling("In a fight, each pair keeps its own range. It starts at short, and a blow makes it close."),
            ruling("Lying prone brings a large target down only to normal size."),
        ),
        entry(
            Rule.AUTOFIRE,
            "Autofire",
            base(
                f"It takes {autofire.POINTS} action points and a weapon with autofire, and does not reach extreme "
                "range."
            ),
            house(
                f"You roll at {signed(rulings.autofire_dice)} dice, for {rulings.autofire_damage} more damage. The "
                f"burst can sweep on to further targets, at another {signed(rulings.next_target_dice)} with each."
            ),
            ruling("Every target is rolled for separately."),
            house("You choose whether the burst wounds or causes stress. Armour protects either way."),
            ruling(
                "Take the reduction off the total first, then divide the remainder between damage and stress as you "
                "like."
            ),
            _UNFINISHED,
        ),
        entry(
            "suppression",
            "Suppressing an area",
            house(
                f"While you keep an area under fire, each person in it takes {rulings.suppression_stress} stress a "
                "turn."
            ),
            house(
                "Whoever steps into the area, or breaks cover there to attack, is shot at before they can act. Roll it "
                "like autofire, without the extra damage."
            ),
            ruling(
                f"Starting it takes {autofire.POINTS} action points, and the shots that it triggers are free. It ends "
                "when your next turn comes."
            ),
            ruling(
                "Each person draws one shot from it at most, and the stress comes as their turn starts or as they "
                "enter."
            ),
            ruling("Everyone in the area is at its range, for your shots and for theirs at you."),
            ruling("It stops early if you go down, are stunned or grappled, or lose the use of the weapon."),
            ruling("Only the shots that you take count as earlier targets, and not those that you hold."),
            _UNFINISHED,
        ),
        entry(
            "overwatch",
            "Overwatch",
            ruling(
                f"Pay {counted(overwatch.POINTS, 'action point')} to watch a direction, and keep "
                f"{overwatch.KEPT_POINTS}. Until your next turn, they buy one normal shot before someone's action."
            ),
            ruling("It ends if you are hurt or attacked in melee, spend the points, or lose the use of the weapon."),
            _UNCHECKED,
        ),
        entry(
            Rule.EXPLOSIVES,
            "Explosives and uses",
            ruling(
                "Throw or fire an explosive at a place, with an ordinary ranged roll. On a miss the GM says where it "
                "lands: until then, it catches nobody."
            ),
            ruling(
                "Roll the blast's dice for each person at close range of it. That is the attack roll against them, "
                "with the weapon's damage, crit rating and piercing. Nobody prays over it."
            ),
            ruling(
                f"The GM may catch people at short range too, with {_dice(explosives.SHORT_RANGE_DICE)} fewer. With "
                "none left they are safe."
            ),
            ruling("Armour and the reduction of cover count. Cover takes away no dice, even if it is complete."),
            ruling("A talent's dice go on the throw, and its damage and piercing on the blast."),
            ruling("Any weapon may have a number of uses. An attack takes one, and rest brings none back."),
            Note("The Grenade is our own example."),
            _UNCHECKED,
        ),
        entry(
            "ammunition",
            "Ammunition and jams",
            tables.ammunition(rulings),
            house(
                "Pistols are class S, carbines and rifles M, and heavy weapons L. Whatever the class, a Darkness Point "
                "can empty the weapon early, or jam it."
            ),
            ruling("A round counts against the load only if you used autofire or suppressed in it."),
            ruling("Clearing a jam takes as long as reloading. When a fight ends, every weapon is made ready again."),
        ),
    )


def _melee(rulings: Rulings) -> Chapter:
    return chapter(
        "Melee",
        entry(
            Rule.DEFENCE,
            "Defending",
            base(
                "You can defend against a blow, never a shot. Say so before the attacker rolls, and pay "
                f"{counted(actions.FAST_POINTS, 'action point')}."
            ),
            base(
                "Roll Strength, Melee Combat and your weapon's bonus, with any modifiers and the dice of an active "
                f"shield. Bare hands against a weapon lose {_dice(defence.UNARMED_DICE)}."
            ),
            ruling("An active shield spares you that loss. Someone unaware of the attack gets no defence."),
            house("Your successes can parry, counterattack or buy manoeuvres."),
            ruling("You spend yours first, so the attacker knows what they are up against."),
            ruling("Nor can you defend while broken, unconscious or grappled."),
        ),
        entry(
            Rule.PARRY,
            "Parrying",
            _PARRIES[rulings.parry],
            Note("The parry switch picks between the house rule, 1 damage each, and the base game's, 1 success each."),
        ),
        entry(
            Rule.COUNTERATTACK,
            "Counterattacks",
            house(
                "One success lets the defender strike back, once. That does their weapon's base damage, less the "
                "attacker's reduction, and more successes cannot raise it."
            ),
            house(
                f"Adding a critical injury costs the crit rating plus {spends.COUNTER_CRIT_EXTRA}. "
                + _COUNTER_GATES[rulings.crit_gate]
            ),
            base("You can strike back whether or not the attack hit you."),
            ruling("The attacker's Animate armour takes no success from it."),
        ),
        entry(
            Rule.PIN,
            "Grapples and pins",
            house("Once grappled, all that you can do is try to get free."),
            house(f"The grappler can hurt you, unarmed, at {grappling.PIN_DICE} extra dice, and you get no defence."),
            house(f"Getting free takes {grappling.POINTS} action points and an opposed roll of Melee Combat or Force."),
            base("You have to roll more sixes than the grappler, who may not pray, though you may."),
            ruling("Each of you rolls the better of those two skills, with no weapon bonus."),
            ruling("A grapple ends when the grappler goes down, or lets go, which is free."),
        ),
    )


def _protection(rulings: Rulings) -> Chapter:
    return chapter(
        "Protection",
        entry(
            Rule.ARMOUR,
            "Armour and damage reduction",
            house("Armour is not rolled. It has a fixed damage reduction, which comes off every hit."),
            house(
                "Add up armour, cover and a shield used as cover, then take away the weapon's piercing. The result "
                "stops at 0."
            ),
            house(f"Against shots, ranged-weak armour is worth {armour.RANGED_WEAKNESS} less."),
            tables.ARMOURS,
            Note("Apart from Animate and Ranged-weak, the features make no difference to an attack."),
            ruling(
                "Harm that is not an attack lands as one success would. Armour counts against a fall, and cover and "
                "shields also against a blast."
            ),
        ),
        entry(
            Rule.ANIMATE,
            "Animate armour",
            house(
                f"This armour moves to meet an attack, and cancels {rulings.animate} of its successes. It takes "
                f"{rulings.animate + 1} sixes to hit the wearer."
            ),
        ),
        entry(
            Rule.COVER,
            "Cover",
            house(
                f"Cover helps against shots and not blows. It costs the shooter up to {_dice(MAX_PENALTY)}, by how "
                "much of you it hides, and adds reduction, by what it is made of."
            ),
            house("Behind complete cover you cannot be shot at."),
            tables.COVERS,
            tables.MATERIALS,
            house(
                "Popping out to shoot exposes you, even from complete cover: the shooter loses at most {}, {} or {} "
                "dice "
                "for your quick, normal or aimed shot.".format(*cover.POP_OUT_PENALTY.values())
            ),
        ),
        entry(
            "popping_out",
            "Popping out",
            house(
                "The longer you lean out to shoot, the less your cover hides you. Even complete cover then allows a "
                "shot, at the figure below."
            ),
            tables.POPPING_OUT,
            ruling("The same limit holds for a shield. The reduction of both stays as it was."),
            Note("The house rules offer this as an option for the GM."),
            ruling(
                "In a fight, shooting from cover leaves you popped out until your next turn. Autofire exposes you as "
                "much as an aimed shot."
            ),
        ),
        entry(
            Rule.SHIELDS,
            "Shields",
            house(
                "Either you fight with a shield, and it adds dice to your defence, or you shelter behind it, and it is "
                "cover. It is never both against one attack."
            ),
            ruling(
                "Behind a shield and other cover, the shooter loses dice only for the better of the two, but both "
                "reductions count."
            ),
            tables.SHIELDS,
            ruling(
                "Changing how you use a shield is free, even out of turn. So it is cover against each shot or blast, "
                "and adds its dice against each blow, unless you choose to keep to one use."
            ),
        ),
        entry(
            Rule.PIERCING,
            "Armour piercing",
            house(
                "Each point cancels a point of the target's reduction, whether that comes from armour or cover. Points "
                "left over do nothing."
            ),
            tables.PIERCING,
        ),
    )


def _successes(rulings: Rulings) -> Chapter:
    return chapter(
        "Spending successes",
        entry(
            "spends",
            "What successes buy",
            house(
                "One success is a hit, once Animate armour has taken its share. What the hit does depends on what you "
                "buy."
            ),
            ruling("You may leave successes unspent. Only the attacker can buy rerolls of an injury."),
            tables.purchases(rulings),
        ),
        entry(
            Rule.DAMAGE,
            "Damage",
            house("One success on damage deals the weapon's base damage, and every success after it adds 1."),
            house("Autofire's extra damage goes on, and reduction and parries come off. The total stops at 0."),
            house("You need not buy damage at all: even a lone success can go on a manoeuvre."),
        ),
        entry(
            Rule.STRESS,
            "Stress",
            house(
                f"Autofire can deal its damage as stress, and intimidation deals {spends.INTIMIDATION} stress a "
                "success."
            ),
            base("Everything that a stun weapon deals is stress, and it cannot inflict a critical injury."),
            house(
                f"A soldier's talent lowers stress from gunfire by {autofire.SOLDIER_RESISTANCE}, though never below "
                f"{autofire.LEAST_STRESS}. A martyr's lowers it further, by a figure that you enter."
            ),
            ruling("The talent is taken once, off all the stress of a shot. It does nothing against a stun weapon."),
            Note("The house rules suggest the talent, and leave its exact strength to the GM."),
        ),
        entry(
            Rule.MANOEUVRES,
            "Manoeuvres",
            house("Attacker and defender can both buy them, at a success apiece."),
            house(
                f"In any attack you can disarm, intimidate for {spends.INTIMIDATION} stress, or raise your initiative "
                f"by {spends.RAISED_INITIATIVE}."
            ),
            house("In melee you can also grapple (only once), knock your opponent back, or knock them down."),
            ruling("A spend that your table adds is open to both sides. It is told in the log, and changes no figure."),
            ruling("Intimidation is not damage, so nothing that lowers damage lowers it."),
        ),
        entry(
            Rule.CRITICAL,
            "Buying a critical injury",
            house(f"{_GATES[rulings.crit_gate]} Only then can you pay the weapon's crit rating for an injury."),
            house("Each success beyond that can buy another roll on the table, and you pick the result that you want."),
            base("Decide how many rolls you are buying before you make any."),
            _UNFINISHED,
        ),
    )


def _injuries(rulings: Rulings) -> Chapter:
    return chapter(
        "Injuries",
        entry(
            Rule.INJURIES,
            "The critical injury table",
            base(f"Roll two dice, one for tens and one for units. Of the {len(INJURIES)} results, {_FATAL} are fatal."),
            house(
                "The two worst results leave a few minutes for help to arrive, where the base game kills on the spot."
            ),
            tables.BASE_INJURIES,
            tables.HOUSE_INJURIES,
        ),
        entry(
            "first_aid",
            "First aid and fatal injuries",
            base(f"First aid takes {FIRST_AID_POINTS} action points and a roll of Wits + Medicurgy."),
            ruling("At your table, someone with no Medicurgy may give it on Wits alone.")
            if rulings.untrained_aid
            else base("Medicurgy is an advanced skill, so you cannot give first aid without at least 1 in it."),
            base(
                "A fatal injury has a time limit, and you die when it passes: you get no roll of your own. Successful "
                "first aid, with the injury's modifier, stops the clock."
            ),
            base("First aid can instead bring round someone who is broken, with a hit point for every six."),
            ruling("First aid goes to the injury with the least time left, and stops its bleeding too."),
        ),
        entry(
            "recovery",
            "Between fights",
            ruling(
                "Unless you are broken, you regain a hit point every hour, and a mind point for every hour of rest."
            ),
            ruling("If you are broken and nobody helps, you get up with 1 point after d6 hours."),
            ruling("You regain nothing while a fatal injury is untreated."),
            base("A critical injury heals in its own time, whatever your points, and its penalties last until then."),
            ruling("Being prone, grappled, disarmed or stunned ends with the fight. Darkness Points carry over."),
            _UNCHECKED,
        ),
    )


_GEAR = chapter(
    "Gear",
    entry(
        "weapons",
        "Weapons",
        house("The piercing figures and the three autofire classes belong to the house rules."),
        ruling("A weapon has an autofire class only if the base game makes it automatic."),
        tables.WEAPONS,
    ),
)


def _chapters(rulings: Rulings) -> tuple[Chapter, ...]:
    tuned = (write(rulings) for write in (_rolling, _turns, _shooting, _melee, _protection, _successes))
    return (*tuned, _injuries(rulings), _GEAR)


REFERENCE = reference(SOURCES, Rulings(), _chapters)
