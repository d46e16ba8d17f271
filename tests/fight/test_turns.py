import attrs
import pytest

from pyrules import ImpossibleError
from pyrules.contracts.fight import MAX_FIGHTERS
from pyrules.fight import roster, running, turns
from pyrules.records.kinds import LOG
from pyrules.records.store import set_aside, wrap
from tests.fight.playing import Play, state

SPEED = {"dancer": "dexterity", "excommunicatis": "notice"}


@pytest.fixture(params=SPEED)
def play(request):
    levels = {"A": 8, "B": 6, "C": 4, "D": 2}
    return Play(request.param, **{name: {SPEED[request.param]: level} for name, level in levels.items()}).next()


def rest_of_round(play):
    now, names = play.scene.round, ""
    while play.scene.round == now:
        names += play.acting.name
        play.next()
    return names


def test_turns_run_in_order_round_after_round(play):
    assert [rest_of_round(play), rest_of_round(play), play.scene.round] == ["ABCD", "ABCD", 3]


@pytest.mark.parametrize(("name", "level", "rest", "following"), [("D", 9, "BDC", "DABC"), ("A", 0, "BCD", "BCDA")])
def test_a_change_of_initiative_in_mid_round_loses_and_repeats_no_turn(play, name, level, rest, following):
    play.next().overrule(name, **{SPEED[play.game.key]: level})
    assert [rest_of_round(play), rest_of_round(play)] == [rest, following]


def test_a_fighter_added_in_mid_round_has_one_turn_in_it(play):
    play.next().add("E", **{SPEED[play.game.key]: 9})
    assert [rest_of_round(play), rest_of_round(play)] == ["BECD", "EABCD"]


@pytest.mark.parametrize(("turns_taken", "number", "rest"), [(1, 1, "CD"), (3, 2, "ABC")])
def test_removing_whoever_is_acting_passes_the_turn_on(play, turns_taken, number, rest):
    play.next(turns_taken).do(roster.remove, play.acting)
    assert (play.scene.round, rest_of_round(play)) == (number, rest)


def test_acting_out_of_order_costs_nobody_a_turn(play):
    assert rest_of_round(play.do(turns.give_turn, play["C"])) == "CABD"


def test_the_fallen_are_passed_over_and_rounds_go_on_without_anyone(play):
    assert rest_of_round(play.harm("B", amount=20)) == "ACD"
    play.harm("A", "C", "D", amount=20).next(2)
    assert (play.scene.round, play.scene.acting) == (4, 0)


def test_copies_are_numbered_and_no_name_is_given_twice(play):
    play.add("Thug", 3).add("Thug").add("A").add("Thug 2")
    names = [each.name for each in play.fight.fighters.values()]
    assert names[4:] == ["Thug 1", "Thug 2", "Thug 3", "Thug 4", "A 2", "Thug 5"]


def test_of_two_fighters_with_one_name_or_id_only_one_is_hurt(play):
    key = f"fight/{play.game.key}/fighter/"
    twin = wrap(play.store.value(key + "1") | {"id": 1})
    play.store.load({key + "1": twin, key + "2": twin})
    play.do(roster.deal_harm, [2], attrs.evolve(play.rules.harm, amount=20))
    twins = [each for each in play.fight.fighters.values() if each.name == "A"]
    assert {each.id: play.rules.is_out(each) for each in twins} == {1: False, 2: True}


def test_the_party_and_its_wounds_carry_over():
    dancer = Play("dancer", Hero={"side": "party"}, Foe={}).next().harm("Hero", amount=2)
    dancer.move("Critical injury", by="Hero", d66=33).do(turns.finish)
    assert (dancer.order, dancer["Hero"].hp, dancer.conditions("Hero")) == (["Hero"], 4, ["Broken leg"])
    fate = Play("excommunicatis", Hero={"side": "party"}, Foe={}).next().overrule("Hero", boosts=1)
    hero = fate.harm("Hero", amount=3).do(turns.finish)["Hero"]
    assert (fate.order, hero.stress_boxes, hero.consequences, hero.boosts) == (["Hero"], (1, 2), (4, 6), 0)
    assert fate.next().scene.round == 1


def test_the_end_of_a_fight_can_be_undone_and_the_log_before_that_fight_goes(play):
    before = state(play.fight)
    play.do(turns.finish).fight.undo()
    assert state(play.fight) == before
    play.do(turns.finish).add("E").next().do(turns.finish)
    assert [entry.facts[0] for entry in play.reopened().history()][-1] == "E joins the fight"


def test_a_new_action_discards_what_was_undone(play):
    play.next(2).fight.undo()
    play.fight.undo()
    play.harm("A")
    assert not play.fight.can_redo
    assert not play.reopened().can_redo


def test_an_action_saves_only_what_it_changed(play):
    play.store.saved.clear()
    play.fight.act(lambda table: roster.deal_harm(play.rules, table, [3], play.rules.harm), play.random)
    assert {key.split("/", 2)[2] for key in play.store.unsaved()} == {"fighter/3", "log/6", "head"}


def test_fighters_past_the_limit_are_refused(play):
    play.add("Extra", MAX_FIGHTERS - 4)
    with pytest.raises(ImpossibleError, match="at most 200 fighters"):
        play.add("One more")
    assert len(play.reopened().fighters) == MAX_FIGHTERS


def test_actions_past_the_limit_are_refused_until_the_fight_ends(play, monkeypatch):
    assert running.MAX_ACTIONS >= 10_000
    monkeypatch.setattr(running, "MAX_ACTIONS", 6)
    before = state(play.next().fight)
    with pytest.raises(ImpossibleError, match="at most 6 actions"):
        play.next()
    assert state(play.fight) == before
    assert play.do(turns.finish).add("E").fight.actions == 1


def test_a_damaged_fighter_is_named_and_its_id_is_not_reused(play):
    key = f"fight/{play.game.key}/"
    play.store.load({key + "fighter/4": wrap({"side": "up"}), key + "scene": wrap([])})
    assert (play.order, set(play.store.damaged)) == (["A", "B", "C"], {key + "fighter/4", key + "scene"})
    assert play.add("E")["E"].id == 5


@pytest.mark.parametrize(
    ("key", "record", "message"),
    [("fighter/1", {"side": "up"}, "side: unknown value"), ("log/1", {"round": "one"}, "round: ")],
)
def test_a_damaged_record_of_a_fight_has_its_cause(play, key, record, message):
    key = f"fight/{play.game.key}/{key}"
    play.store.load({key: wrap(record)})
    assert message in play.store.fault(key)


def test_an_old_log_goes_unread_but_an_entry_that_is_known_to_be_damaged_is_kept(play, monkeypatch):
    play.next(3).do(turns.finish).add("E").next()
    fight, key = play.reopened(), LOG.key(play.game.key, "2")
    fight.store.load({key: "torn"})
    assert fight.store.fault(key)
    read, fault = [], fight.store.fault
    monkeypatch.setattr(fight.store, "fault", lambda each: read.append(each) or fault(each))
    fight.act(lambda table: turns.finish(play.rules, table), play.random)
    assert LOG.key(play.game.key, "1") not in {*read, *fight.store.texts}
    assert fight.store.texts[set_aside(key, "torn")] == "torn"
