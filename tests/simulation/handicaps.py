"""Seeded line-ups, and the handicaps that should never help their party. The tests and the benchmark share them."""

from random import Random

from tests.fight.playing import held
from tests.simulation.line_ups import a_set

DANCER_WEAPONS = [
    *("Vulcan pistol", "Vulcan carbine", "Vulcan Scorpion", "Accelerator pistol", "Accelerator rifle", "Stun gun"),
    *("Grenade", "Knife", "Dura sword", "Axe", "Baton"),
]
EXCOMMUNICATIS_WEAPONS = [
    *("Standard Handgun", "Revolver", "Pump shotgun", "Assault rifle", "Sniper rifle", "Grenade", "Acid flask"),
    *("Knife", "Sword", "Spear", "Sledgehammer"),
]
SHIELDS = {"dancer": {"shield": "Riot shield"}, "excommunicatis": {"other_hand": "Shield"}}
# A member with about half their health left.
WOUNDS = {"dancer": {"hp": 3}, "excommunicatis": {"stress_boxes": [2], "consequences": []}}


def weapons(game, random, names, least):
    carried = random.sample(names, random.randint(least, 2))
    return [held(game, name, held=not place) for place, name in enumerate(carried)]


def dancer(random, is_hero):
    return {
        **{key: random.randint(2 + is_hero, 4) for key in ("strength", "agility")},
        **{key: random.randint(0, 3) for key in ("melee", "ranged", "dexterity")},
        "armour": random.choice([None, None, "Light armour", "Heavy armour"]),
        "weapons": weapons("dancer", random, DANCER_WEAPONS, least=1),
    }


def excommunicatis(random, is_hero):
    hero = {"fate_points": random.randint(0, 2), "consequences": [2, 4], "zone": 0}
    build = random.choice([{"consequences": []}, {"consequences": [2, 4]}, {"mob": 3}, {"weak": ["impact"]}])
    return {
        **{key: random.randint(1, 3) for key in ("shoot", "fight", "athletics", "notice")},
        **(hero if is_hero else build | {"zone": random.choice([0, 1, 1, 2, 3, 6])}),
        "armour": random.choice([None, None, "Leather coat", "Ballistic vest"]),
        "weapons": weapons("excommunicatis", random, EXCOMMUNICATIS_WEAPONS, least=int(is_hero)),
    }


def line_up(game, seed):
    """Return a party, its foes and their range. The first hero has a shield, and the foes are never fewer."""
    random, make = Random(f"{game}/{seed}"), {"dancer": dancer, "excommunicatis": excommunicatis}[game]
    party = [make(random, True) | {"side": "party", "player": True} for _ in range(random.randint(1, 3))]
    party[0] |= SHIELDS[game]
    kinds = [make(random, False), make(random, False) | random.choice([{}, {}, SHIELDS[game]])]
    foes = [random.choice(kinds) for _ in range(len(party) + random.randint(0, 1 + (game == "dancer")))]
    distance = random.choice(["close", "short", "short", "long", "extreme"]) if game == "dancer" else None
    return party, foes, distance


def handicapped(game, party, foes):
    """Return the fight's set under each handicap, by its name."""
    *others, last = party
    changed = {
        "one weapon taken away": ([*others, last | {"weapons": last["weapons"][1:]}], foes),
        "all weapons taken away": ([each | {"weapons": []} for each in party], foes),
        "the shield taken away": ([party[0] | dict.fromkeys(SHIELDS[game]), *party[1:]], foes),
        "a member wounded": ([party[0] | WOUNDS[game], *party[1:]], foes),
        "a foe added": (party, [*foes, foes[0]]),
    }
    return {name: a_set(game, *ours, *theirs) for name, (ours, theirs) in changed.items()}
