from functools import partial

import attrs
import pytest

from pyrules import ImpossibleError
from pyrules.contracts.rolling import Who
from pyrules.fight import turns
from pyrules.games.excommunicatis.attack import prepare
from pyrules.games.excommunicatis.model.character import Character, Consequence
from pyrules.games.excommunicatis.model.gear import Stance
from pyrules.games.excommunicatis.rules.absorbing import most_absorbed
from tests.fight.playing import Play, held

armed = partial(held, "excommunicatis")
LOW, BLANK, HIGH = [-1] * 4, [0] * 4, [1] * 4
# The attacker's dice, the target's, and the reload roll.
MISS, MISS_AND_RUN_DRY = LOW + HIGH + HIGH, LOW + HIGH + LOW


def skirmish(weapon="Assault rifle", foe=(), **hero):
    """Ana acts first, a zone away from Bo and Cy."""
    ana = {"notice": 3, "shoot": 2, "side": "party", "player": True, "weapons": [armed(weapon)], **hero}
    bo = {"notice": 1, "zone": 1, "weapons": [armed("Standard Handgun")], **dict(foe)}
    return Play("excommunicatis", Ana=ana, Bo=bo, Cy={"zone": 1}).next()


def opposition(play, target, **aim):
    return prepare(play.scenario(target, **aim)).target.bonus.amount


def test_turn_order_is_notice_then_athletics_then_physique():
    play = Play(
        "excommunicatis", D={"physique": 4}, C={"athletics": 1}, B={"athletics": 1, "physique": 1}, A={"notice": 1}
    )
    assert play.order == ["A", "B", "C", "D"]
    assert play.overrule("D", initiative=2).order[0] == "D"


@pytest.mark.parametrize(
    ("physique", "boxes", "consequences"),
    [(1, (1, 2, 3), (2, 4, 6)), (3, (1, 2, 3, 4), (2, 4, 6)), (5, (1, 2, 3, 4), (2, 2, 4, 6))],
)
def test_physique_lengthens_the_usual_track_and_leaves_a_nameless_one(physique, boxes, consequences):
    named, nameless = Character(), Character(stress_boxes=(1,), consequences=())
    grown = attrs.evolve(named, physique=physique).following(named)
    assert (grown.stress_boxes, grown.consequences) == (boxes, consequences)
    assert attrs.evolve(nameless, physique=physique).following(nameless).stress_boxes == (1,)


def test_range_comes_from_the_zones_and_can_be_overruled():
    play = skirmish("Standard Handgun", foe={"zone": 2})
    assert (opposition(play, "Bo"), opposition(play, "Bo", zones=4)) == (1, 3)
    assert opposition(play.move("Move", 1), "Bo") == 0


def test_one_zone_is_free_and_a_blow_takes_that_step():
    assert skirmish().move("Move", 1).hindrance("Bo") is None
    assert skirmish().move("Move", 2).hindrance("Bo").ends_turn
    assert skirmish("Sword").attack("Bo", BLANK * 2)["Ana"].zone == 1
    assert "out of reach" in skirmish("Sword", foe={"zone": 2}).hindrance("Bo").reason


def test_a_hit_fills_boxes_and_consequences_and_earns_a_free_invoke():
    play = skirmish().attack("Bo", BLANK * 2 + HIGH)
    bo = play["Bo"]
    assert (bo.stress_boxes, bo.used_boxes, bo.consequences) == ((1,), (2,), (4, 6))
    assert play["Ana"].free_invokes == ("Bo's mild consequence",)
    assert most_absorbed(play.scenario("Bo").target) == 11
    assert play.harm("Bo", amount=12).conditions("Bo") == ["Taken out"]


def test_invokes_are_paid_with_boosts_then_free_invokes_then_fate_points():
    def invoking(times):
        def invoke(roll):
            for _ in range(times):
                roll = roll.invoke_bonus(Who.ATTACKER)
            return roll

        return invoke

    play = skirmish(fate_points=2, foe={"athletics": 9}).move("advantage", 0, name="Smoke", dice=HIGH)
    play.next_round().overrule("Ana", boosts=1)
    with pytest.raises(ImpossibleError, match="An invoke needs a fate point"):
        play.attack("Bo", MISS, invoking(6))
    ana = play.attack("Bo", MISS, invoking(2))["Ana"]
    assert (ana.boosts, ana.free_invokes, ana.fate_points) == (0, ("Smoke",), 2)
    ana = play.next_round().attack("Bo", MISS, invoking(1), payment="fate points")["Ana"]
    assert (ana.free_invokes, ana.fate_points) == (("Smoke",), 1)


def test_a_tie_gives_the_attacker_a_boost_and_a_wide_miss_the_target():
    assert skirmish(shoot=0).attack("Bo", BLANK * 2 + HIGH)["Ana"].boosts == 1
    assert skirmish().attack("Bo", MISS)["Bo"].boosts == 1


def test_full_defence_takes_the_action_and_lasts_until_the_next_turn():
    play = skirmish().move("Full defence")
    assert play.hindrance("Bo").ends_turn
    assert opposition(play.next(), "Ana") == 2
    assert opposition(play.next_round().next(), "Ana") == 0


def test_conceding_leaves_the_fight_and_earns_fate_points():
    play = skirmish().harm("Bo", amount=4).move("Concede", by="Bo")
    assert (play.conditions("Bo"), play.scene.gm_points_due, play.next().acting.name) == (["Conceded"], 2, "Cy")


def test_harm_goes_through_armour_and_resistances():
    play = skirmish(foe={"armour": "Hazard suit", "weak": ["fire"]}).overrule("Cy", immune=["fire"])
    play.harm("Bo", "Cy", amount=3, type="fire")
    assert (play["Bo"].used_boxes, play["Cy"].used_boxes) == ((2,), ())


def test_a_stance_holds_for_the_round_against_everyone():
    play = skirmish("Sword").attack("Bo", BLANK * 2, stance="defence", target_stance="defence").next(2)
    assert play.scenario("Ana", target_stance="reach").target.stance == "defence"
    with pytest.raises(ImpossibleError, match="That stance is fixed"):
        play.attack("Ana", then=lambda roll: roll.restarted().take_stance(Who.TARGET, Stance.REACH))
    assert play.next_round().scenario("Bo", stance="reach").attacker.stance == "reach"


def test_winning_a_melee_as_the_target_does_not_use_the_turn():
    play = skirmish("Sword").attack("Bo", [*BLANK, 1, 0, 0, 0]).next()
    assert (play["Ana"].used_boxes, play.hindrance("Ana")) == ((1,), None)


def test_fire_is_sustained_from_the_second_round_in_a_row_at_one_target():
    play = skirmish()
    assert not play.scenario("Bo", mode="auto").attack.sustained
    play.attack("Bo", MISS, mode="auto").next_round()
    assert (play.scenario("Bo").attack.sustained, play.scenario("Cy").attack.sustained) == (True, False)
    assert not play.next_round().scenario("Bo").attack.sustained


def test_suppressing_a_zone_attacks_each_foe_who_acts_once():
    play = skirmish().move("Suppress a zone", 1, dice=HIGH).next()
    assert (opposition(play, "Ana"), play.owed) == (2, None)
    shot = play.attack("Ana", MISS).owed
    assert (shot.target.name, prepare(play.rules.scenario(play.state, shot)).target.bonus.amount) == ("Bo", 2)
    assert play.carry_out(shot, MISS_AND_RUN_DRY).move("Move", 2).owed is None
    assert not play["Ana"].weapons[0].empty
    assert play.next().move("Full defence").owed is None
    assert "Suppressed" not in play.next_round().conditions("Cy")


def test_a_step_that_draws_fire_comes_before_the_blow():
    play = skirmish(foe={"weapons": [armed("Sword")]}).move("Suppress a zone", 0, dice=HIGH).next()
    assert play.remedy("Ana").owed.target.name == "Bo"
    assert play.scenario("Ana").attacker.suppressed


def test_semi_suppresses_one_target_who_may_return_suppressing_fire_freely():
    play = skirmish("Standard Handgun")
    play.move("Suppress one", play["Bo"].id, dice=[1, 1, 1, 0]).next()
    assert (play.conditions("Ana"), play.conditions("Cy")) == (["Suppressing", "Must reload"], [])
    assert play.move("Suppress one", play["Ana"].id).owed is None
    shot = play.move("Move", 0).owed
    assert prepare(play.rules.scenario(play.state, shot)).target.bonus.amount == 4


def test_a_failed_reload_roll_costs_a_round_or_a_quick_reload():
    def dry():
        return skirmish().attack("Bo", MISS_AND_RUN_DRY).next_round()

    assert [move.label for move in dry().hindrance("Bo").remedies] == [
        "Reload Assault rifle",
        "Quick reload Assault rifle",
    ]
    quick = dry().move("Quick reload", dice=HIGH)
    assert (quick.hindrance("Bo"), opposition(quick, "Bo"), opposition(quick.next_round(), "Bo")) == (None, 1, 0)
    for slow in (dry().move("Reload"), dry().move("Quick reload", dice=LOW)):
        assert slow.hindrance("Bo").ends_turn
        assert slow.next_round().hindrance("Bo") is None


@pytest.mark.parametrize(("dice", "rounds"), [(HIGH, 1), (LOW, 2)])
def test_a_revolver_reloads_in_one_round_or_two(dice, rounds):
    play = skirmish("Revolver").attack("Bo", MISS_AND_RUN_DRY).next_round().move("Reload", dice=dice)
    for _ in range(rounds):
        assert play.hindrance("Bo").ends_turn
        play.next_round()
    assert play.hindrance("Bo") is None


def test_the_gm_is_warned_after_four_failed_reload_rolls():
    play, warned = skirmish(), []
    for _ in range(4):
        warned.append("may be out of ammunition" in play.attack("Bo", MISS_AND_RUN_DRY).said)
        play.next_round().move("Reload").next_round()
    assert (warned, play.conditions("Ana")) == ([False, False, False, True], ["Out of ammunition?"])


def test_swapped_ammunition_needs_a_reload_and_changes_the_damage():
    play = skirmish().move("Swap", damage=1, piercing=2, extra={"type": "fire", "rating": 1})
    weapon = play.scenario("Bo").weapon
    assert "needs reloading" in play.hindrance("Bo").reason
    assert (weapon.damage, weapon.piercing, weapon.extra.type) == (1, 2, "fire")


@pytest.mark.parametrize(("shoot", "later"), [(3, "misaligned"), (4, "combat"), (7, "aligned")])
def test_combat_alignment_fails_or_holds_for_a_round_or_for_good(shoot, later):
    play = skirmish(shoot=shoot, weapons=[armed("Assault rifle", accessory_bonus=1, alignment="combat")])
    assert play.conditions("Ana") == []
    play.attack("Bo", BLANK + MISS).next_round()
    assert play.scenario("Cy").attack.alignment == later
    if later == "misaligned":
        assert opposition(play, "Cy") == 1
        assert opposition(play.move("Remove"), "Cy") == 0


def test_a_two_handed_weapon_in_one_hand_is_unbalanced():
    assert skirmish().conditions("Ana") == []
    assert skirmish(grip="one").conditions("Ana") == skirmish(other_hand="Shield").conditions("Ana") == ["Unbalanced"]


def test_a_second_weapon_in_hand_is_the_other_hand():
    def coloured(*weapons):
        play = skirmish(weapons=[armed(each) for each in weapons])
        return prepare(play.scenario("Bo", stance="reach")).attacker.coloured_dice

    assert (coloured("Sword"), coloured("Sword", "Revolver"), coloured("Sword", "Knife")) == (2, 1, 0)
    assert skirmish(weapons=[armed("Assault rifle"), armed("Knife")]).conditions("Ana") == ["Unbalanced"]
    assert skirmish(weapons=[armed("Sword"), "Knife"]).scenario("Bo", weapon=1).attacker.other_hand is None


def test_suppressing_anyone_but_the_suppressor_draws_their_fire():
    play = skirmish("Standard Handgun")
    play.move("Suppress one", play["Bo"].id, dice=HIGH).next()
    assert play.move("Suppress one", play["Cy"].id).owed.target.name == "Bo"


@pytest.mark.parametrize(
    ("label", "draws"), [("Draw", True), ("Swap", True), ("Realign", True), ("Remove", True), ("Take cover", False)]
)
def test_every_free_action_but_taking_cover_draws_suppressing_fire(label, draws):
    weapons = [armed("Standard Handgun", alignment="misaligned"), "Knife"]
    play = skirmish(foe={"weapons": weapons}).move("Suppress a zone", 1, dice=HIGH).next()
    assert bool(play.move(label).owed) is draws


def test_a_shooter_who_is_taken_out_is_not_said_to_fire():
    play = skirmish(stress_boxes=[], consequences=[]).move("Suppress a zone", 1, dice=HIGH).next()
    assert "suppressing fire" not in play.attack("Ana", HIGH + LOW + HIGH).said


def choices(play, label, name="Ana"):
    return next(list(each.among.values()) for each in play.offers(play.state, play[name]) if each.label == label)


def test_suppression_is_offered_at_foes_first():
    play = skirmish().overrule("Bo", side="party", zone=0)
    assert (choices(play, "Suppress a zone")[0], choices(play, "Suppress one target")) == ("Hall", ["Cy", "Bo"])


def test_each_zone_has_its_price_and_only_the_free_one_is_left_after_acting():
    assert choices(skirmish(), "Move") == ["Hall (free)", "Gallery (action)"]
    assert choices(skirmish().move("Full defence"), "Move") == ["Hall (free)"]


def test_an_overruled_distance_lapses_when_the_target_moves():
    play = skirmish().attack("Bo", MISS, zones=9).next_round()
    assert play.scenario("Bo").attack.zones == 9
    assert play.next().move("Move", 2).next_round().scenario("Bo").attack.zones == 2


def test_the_step_is_told_before_the_blow():
    assert "attacks Bo | Ana moves to Hall | Bo takes" in skirmish("Sword").attack("Bo", HIGH + BLANK).said


def test_earlier_ammunition_can_be_loaded_again():
    play = skirmish().move("Swap", name="AP", damage=1, piercing=2).move("Load ammunition (damage 2)")
    assert (play.scenario("Bo").weapon.damage, play.scenario("Bo").weapon.piercing) == (2, 0)
    assert play.do(turns.finish).move("Load AP (damage 1, piercing 2)", by="Ana")["Ana"].weapons[0].piercing == 2


def test_harm_can_be_absorbed_another_way_until_the_next_hit_or_round():
    def harmed():
        return skirmish().harm("Ana", amount=3)

    def may_change(play):
        return any(each.label.startswith("Absorb") for each in play.offers(play.state, play["Ana"]))

    play = harmed()
    assert (play["Ana"].used_boxes, play["Ana"].taken_consequences) == ((1,), (2,))
    ana = play.move("Absorb", 2)["Ana"]
    assert (ana.stress_boxes, ana.consequences, ana.used_boxes, ana.taken_consequences) == ((1, 2), (2, 6), (), (4,))
    assert may_change(play)
    assert not may_change(harmed().next_round())
    assert not may_change(harmed().move("Clear stress"))
    assert not may_change(harmed().move("Recover", 0))
    assert not may_change(harmed().next().attack("Ana", [1, 1, 0, 0, *BLANK, *HIGH]))


def test_conceding_pays_for_this_fights_consequences_alone():
    def earned(play):
        return play.move("Concede", by="Bo")["Bo"].fate_points

    def between_fights():
        return skirmish(foe={"side": "party", "player": True}).move("Take a consequence", 2, by="Bo").do(turns.finish)

    assert earned(between_fights().move("Take a consequence", 4, by="Bo").next()) == 1
    assert earned(between_fights().move("Recover", 0, by="Bo").next().move("Take a consequence", 4, by="Bo")) == 2
    assert earned(between_fights().next().move("Recover", 0, by="Bo").move("Take a consequence", 4, by="Bo")) == 2


def test_an_edit_never_loses_or_doubles_a_box_or_a_consequence():
    hurt = Character(
        physique=1, stress_boxes=(1, 2), used_boxes=(3,), consequences=(4, 6), used_consequences=(Consequence(),)
    )

    def edited(**changes):
        return attrs.evolve(hurt, **changes).following(hurt)

    assert edited(used_consequences=()).consequences == (2, 4, 6)
    assert edited(used_consequences=(Consequence(value=4),)).consequences == (2, 6)
    assert edited(stress_boxes=(1, 2, 3)).all_boxes == edited(used_boxes=(1,)).all_boxes == (1, 2, 3)
    assert edited(physique=0).all_boxes == (1, 2)


def test_a_free_invoke_on_the_foes_own_consequence_is_used_first():
    play = skirmish().overrule("Ana", free_invokes=["Bo's mild consequence", "Cy's mild consequence"])
    play.attack("Cy", MISS, lambda roll: roll.invoke_bonus(Who.ATTACKER))
    assert play["Ana"].free_invokes == ("Bo's mild consequence",)


def test_harm_passes_over_whoever_has_conceded():
    assert skirmish().move("Concede", by="Bo").harm("Bo", amount=20).conditions("Bo") == ["Conceded"]


@pytest.mark.parametrize(
    ("zones", "places", "moved"),
    [
        ("Yard, Doorway, Hall, Gallery", ["Doorway", "Hall", "Gallery"], []),
        ("Gallery, Hall, Doorway", ["Doorway", "Hall", "Gallery"], []),
        ("Yard, Doorway, Nave, Gallery", ["Doorway", "Nave", "Gallery"], []),
        ("Hall, Gallery", ["Hall", "Hall", "Gallery"], ["Ana is put in Hall"]),
        ("Doorway, Gallery", ["Doorway", "Doorway", "Gallery"], ["Bo is put in Doorway"]),
        ("Field", ["Field"] * 3, ["Bo is put in Field", "Cy is put in Field"]),
    ],
)
def test_a_change_to_the_row_of_zones_moves_nobody_unsaid(zones, places, moved):
    play = skirmish().overrule("Cy", zone=2).set_scene(zones=zones)
    assert [play.scene.zone_name(play[name].zone) for name in ("Ana", "Bo", "Cy")] == places
    assert [fact for fact in play.said.split(" | ") if " is put in " in fact] == moved


def test_suppressing_fire_stays_on_its_zone_and_ends_with_it():
    play = skirmish().move("Suppress a zone", 1).set_scene(zones="Yard, Doorway, Hall")
    assert [fire.zone for fire in play.scene.suppressions] == [2]
    assert "Ana stops suppressing Hall" in play.set_scene(zones="Yard, Doorway").said
    assert not play.scene.suppressions


@pytest.mark.parametrize("weapons", [[], [armed("Sword")], [armed("Revolver")], ["Assault rifle"]])
def test_suppressing_fire_ends_without_its_weapon(weapons):
    play = skirmish().move("Suppress a zone", 1).overrule("Ana", weapons=weapons)
    assert "Ana stops suppressing" in play.said
    assert not play.scene.suppressions


def test_a_fighter_who_is_out_is_not_on_full_defence():
    assert not skirmish().move("Full defence").move("Concede")["Ana"].defending


def test_a_fight_ends_with_more_boxes_than_may_be_free_and_none_is_lost():
    play = skirmish(stress_boxes=list(range(1, 21)), used_boxes=[3]).do(turns.finish)
    assert (play["Ana"].stress_boxes, play["Ana"].used_boxes) == ((2, 3, *range(3, 21)), (1,))
    assert play.reopened().fighters == play.fight.fighters


def test_stress_is_taken_with_a_long_list_of_used_boxes():
    assert len(skirmish(used_boxes=[1] * 20).harm("Ana", amount=1)["Ana"].used_boxes) == 21
