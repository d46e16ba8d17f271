"""One attack has one answer: in the calculator, in Advice, in a fight and in a simulation."""

from random import Random

import pytest

import pyrules
from pyrules.common.characters import recast
from pyrules.core.records import evolve
from pyrules.fight import strikes
from pyrules.games.dancer.model.presets import ARMOURS, SHIELDS
from pyrules.records.kinds import CHARACTER
from pyrules.rulesets import TITLES, ruleset
from pyrules.simulation import reading
from tests.advice.helpers import figures, named, ranked, reaches
from tests.fight.playing import Play, held
from tests.web.driver import Driver, text_of
from tests.web.test_fight_crowds import on_screen
from web.ui.draft import Draft

SEEDS = range(40)
#: What a fight knows of the moment, and a player would have to tell the calculator.
MOMENT = {
    "dancer": ["attack", "cover"],
    "excommunicatis": [
        *(f"attack.{key}" for key in ("zones", "mode", "fire", "sustained", "quick_reload")),
        *(f"{side}.{key}" for side in ("attacker", "target") for key in ("stance", "grip")),
    ],
}


def dancer(random):
    names = ["Vulcan carbine", "Accelerator pistol", "Stun gun", "Grenade", "Dura sword", "Knife", "Axe"]
    talent = {"name": "Knack", random.choice(["bonus", "damage", "piercing", "armour", "defence"]): 1}
    return {
        **{key: random.randint(2, 5) for key in ("strength", "agility")},
        **{key: random.randint(0, 3) for key in ("melee", "ranged", "ranged_d8")},
        "pray": random.choice(["never", "on-miss"]),
        "prone": random.random() < 0.2,
        "armour": random.choice([None, "Heavy primitive", "Martyr's animate armour", random.choice(list(ARMOURS))]),
        "shield": random.choice([None, *SHIELDS]),
        "shield_use": random.choice([None, None, None, "active", "cover"]),
        "talents": [talent | random.choice([{}, {"when": "melee"}, {"when": "quick"}, {"off": True}])],
        "weapons": [
            held("dancer", name, uses=random.choice([None, 1, 2]))
            for name in random.sample(names, random.randint(1, 2))
        ],
    }


def excommunicatis(random):
    names = ["Assault rifle", "Revolver", "Grenade", "Acid flask", "Sword", "Sledgehammer", "Knife"]
    stunt = {"name": "Knack", random.choice(["bonus", "damage", "piercing", "armour", "defence"]): 1}
    sights = {"accessory_bonus": random.randint(0, 2), "alignment": random.choice(["aligned", "misaligned"])}
    return {
        **{key: random.randint(0, 3) for key in ("shoot", "fight", "athletics")},
        "modifier": random.choice([0, 0, 1]),
        "armour": random.choice([None, "Ballistic vest"]),
        "resistant": random.choice([[], ["impact"]]),
        "other_hand": random.choice([None, None, "Shield"]),
        "talents": [stunt | random.choice([{}, {"when": "melee"}, {"when": "focus"}, {"off": True}])],
        "weapons": [
            held("excommunicatis", name, uses=random.choice([None, 1, 2]), **sights)
            for name in random.sample(names, random.randint(1, 2))
        ],
    }


def duellists(game, random):
    """Two players' characters, as an NPC's prayers and defences also depend on the GM's points."""
    sheet = {"dancer": dancer, "excommunicatis": excommunicatis}[game]
    return {
        "Ana": {"side": "party", "player": True, **sheet(random)},
        "Bo": {"side": "enemy", "player": True, **sheet(random)},
    }


@pytest.fixture(scope="module")
def session():
    return Driver().app.session


def in_the_calculator(session, strike, played):
    """Pick both fighters' sheets and the weapon on the Attack screen, and copy only the moment from the fight."""
    game = ruleset(played.ruleset)
    session.calculator.make_own(game.scenario())
    saved = session.store.of(CHARACTER, game.key)
    keys = [saved.add(recast(each, game.characters().Character)) for each in (strike.attacker, strike.target)]
    for side, key in zip(("attacker", "target"), keys, strict=True):
        session.edit("attack", side, f"character:{key}")
    weapons = strike.attacker.weapons
    held_first = sorted(range(len(weapons)), key=lambda place: not weapons[place].held)
    is_armed = strike.aim.weapon is not None
    session.edit(
        "attack", "weapon", f"carried:attacker:{held_first.index(strike.aim.weapon)}" if is_armed else "Unarmed"
    )
    draft, moment = session.calculator.draft, Draft.of(played)
    for path in MOMENT[game.key]:
        draft.set(path, moment.value(path))
    for key in keys:
        saved.put(key, None)
    return draft.record


def assert_same_odds(one, other):
    assert (one.chances, one.amounts) == (other.chances, other.amounts)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", TITLES)
def test_a_fight_the_calculator_and_advice_agree(session, game, seed):
    random = Random(seed)
    play = Play(game, **duellists(game, random)).next()
    options = {"attack": {"defence": random.choice(["none", "parry", "counter"])}} if game == "dancer" else {}
    foe = "Bo" if play.acting.name == "Ana" else "Ana"
    strike = play.strike(foe, weapon=random.randrange(len(play.acting.weapons)), **options)
    scenario = in_the_calculator(session, strike, play.rules.scenario(play.state, strike))

    for option in ranked(scenario).options:
        aims = [play.rules.aim_for(play.state, strike, attack) for attack in option.move.attacks]
        in_the_fight = [strikes.odds(play.game, play.state, strike._replace(aim=aim)) for aim in aims]
        for attack, odds in zip(option.move.attacks, in_the_fight, strict=True):
            assert_same_odds(pyrules.odds(attack), odds)
        assert len(aims) <= (scenario.weapon.uses or len(aims))
        weighed = list(zip(map(reaches, option.move.attacks), in_the_fight, strict=True))
        assert figures(option)["mean_damage"] == sum(lands * odds.mean() for lands, odds in weighed)
        if len(weighed) == 1:
            assert figures(option)["down"] == sum(lands * odds.chances["down"] for lands, odds in weighed)


@pytest.mark.parametrize("game", TITLES)
def test_a_simulation_rolls_the_attacks_that_the_calculator_describes(session, game, monkeypatch):
    rules, rolled = ruleset(game).fight(), []
    apply = rules.apply

    def watched(table, strike, result):
        rolled.append((strike, result.scenario))
        apply(table, strike, result)

    monkeypatch.setattr(rules, "apply", watched)
    compared = 0
    for seed in SEEDS:
        sheets = [{"name": name, **sheet} for name, sheet in duellists(game, Random(seed)).items()]
        rolled.clear()
        trial = reading.read({"ruleset": game, "characters": sheets}, seed, None)
        # The story pauses after each turn, so the rest of the fight need not be played.
        for _ in trial.story(0):
            if len(rolled) >= 2:
                break
        for strike, played in rolled[:2]:
            if strike.nth:
                # The throw that this blast follows has taken its use.
                weapons = tuple(evolve(each, uses=None) for each in strike.attacker.weapons)
                strike = strike._replace(attacker=evolve(strike.attacker, weapons=weapons))
            assert_same_odds(pyrules.odds(in_the_calculator(session, strike, played)), pyrules.odds(played))
            compared += 1
    assert compared > len(SEEDS)


@pytest.mark.parametrize(
    ("points", "state", "best"),
    [
        (3, {}, "Three quick shots"),
        (2, {}, "Two quick shots"),
        (1, {}, "A quick shot"),
        (3, {"jammed": True}, "A quick shot"),
    ],
)
def test_best_turn_and_advice_plan_the_points_that_are_left(points, state, best):
    ana = {"side": "party", "agility": 5, "ranged": 3, "weapons": [held("dancer", "Vulcan carbine", **state)]}
    play = Play("dancer", Ana=ana, Bo={"agility": 1, "wits": 1})
    while not play.scene.round or play.acting.name != "Ana":
        play.next()
    page = on_screen(play.overrule("Ana", points=points))
    scenario = play.rules.scenario_for_advice(play.state, play.strike("Bo"))
    assert ranked(scenario).options[0].move.label == best
    if not state:
        page.set("plan.attack.action", "quick")
        assert text_of(page.page.find(".//button[@class='best']")) == f"Best turn {best}"
        page.tap("Ask Advice")
        assert f"move is {best.lower()}." in page.reloaded().text


@pytest.mark.parametrize(("player", "points", "darkness"), [(True, 1, 0), (False, 3, 1)])
def test_advice_from_a_fight_knows_how_many_blows_the_target_can_pay_to_defend(player, points, darkness):
    play = Play("dancer", Ana={"weapons": [held("dancer", "Knife")]}, Bo={"side": "party", "player": player})
    while not play.scene.round or play.acting.name != "Ana":
        play.next()
    play.overrule("Bo", points=points).set_scene(darkness=darkness)
    scenario = play.rules.scenario_for_advice(play.state, play.strike("Bo", attack={"defence": "parry"}))
    blows = named(ranked(scenario).options, "Three quick blows").move.attacks
    assert [blow.is_defended for blow in blows] == [True, False, False]
