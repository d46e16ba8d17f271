"""Whatever in a file bears on an attack is read, or is remarked on and can be put right."""

import copy
import json
import unicodedata

import attrs
import pytest

from pyrules.core.records import write_record
from pyrules.exchange import importing
from pyrules.exchange.rows import read_rows
from pyrules.exchange.tables import Headings
from pyrules.games.excommunicatis.rules.absorbing import Absorption
from tests.exchange.importing import DATA, find_tables, imported
from tests.exchange.test_characters import EXORCIST, one, pilot_with, read

FATE = "excommunicatis"


def case(name):
    return (DATA / "imports" / name).read_bytes()


def skills(who):
    return who.shoot, who.fight, who.athletics, who.notice, who.physique


def exorcist_with(items=(), **system):
    return EXORCIST | {"system": EXORCIST["system"] | system, "items": list(items)}


def extra(name, **system):
    return {"name": name, "type": "Extra", "system": system}


def test_features_count_in_any_column_of_text_unless_the_user_declines():
    (carbine, pistol), unread, remarks = imported(case("features-under-comments.csv"))
    assert (carbine.autofire, pistol.light, pistol.notes, unread) == ("M", True, "Light", [])
    assert str(remarks[-1]) == 'Row 3 (Sleeve pistol): "Light" under Comments is read as a feature'
    (table,) = find_tables(case("features-under-comments.csv"), "dancer").tables
    declined = read_rows(table, read_rows(table).questions).items
    assert (declined[0].autofire, declined[1].light) == (None, False)


def test_a_blast_and_its_uses_may_be_features():
    [grenade] = imported(case("blast-as-feature.csv")).items
    assert (grenade.blast, grenade.uses, grenade.notes) == (6, 3, "")


@pytest.mark.parametrize(
    ("game", "table", "expected"),
    [
        ("dancer", "Name;Damage;Weight\nX;2;Light", {"light": True}),
        ("dancer", "Name;Damage;Type\nX;2;Stun", {"stun": True}),
        ("dancer", "Name;Damage;Notes\nX;2;Old. Bonus -1, 2 charges", {"bonus": -1, "uses": 2}),
        ("dancer", "Name;Damage;Special\nX;2;Blast power: 8 / Crit - 2", {"blast": 8, "crit": 2}),
        ("dancer", "Name;DR;Extra features\nX;2;Bulky, Ranged-weak", {"ranged_weak": True}),
        ("dancer", "Weapon;Notes\nVulcan pistol;Autofire S", {"autofire": "S", "damage": 2}),
        ("dancer", "armorName;armorRatingValue\nX;2", {"dr": 2}),
        (
            FATE,
            "Name;Range;Description\nX;2;Weapon:3, area of effect, AP 1",
            {"damage": 3, "area": True, "piercing": 1},
        ),
        (FATE, "Name;Damage;Tags\nX;1;Melee, Reach 2", {"kind": "melee", "reach": 2}),
        (FATE, "Name;Rating\nX;Armor:2", {"rating": 2}),
        (FATE, "Name;Rating\nCosh;Weapon:2", {"damage": 2}),
    ],
)
def test_figures_as_people_word_them(game, table, expected):
    [item] = imported(table, game).items
    assert expected.items() <= write_record(item).items()


@pytest.mark.parametrize(
    ("name", "notes", "remark"),
    [
        ("X", "Damage 5", "given as both 2 and 5"),
        ("X", "Automatic", "autofire needs its size"),
        ("X", "Armour piercing", "needs its value"),
        ("X", "Has automatic fire", "did you mean"),
        ("Frag grenade", "Loud", "no blast power"),
    ],
)
def test_a_note_that_cannot_count_is_remarked_on_and_its_row_is_read(name, notes, remark):
    [item], _, remarks = imported(f"Name,Damage,Range,Notes\n{name},2,Long,{notes}")
    assert write_record(item) == {"name": name, "notes": notes, "damage": 2, "range": "long"}
    assert any(remark in each.cause for each in remarks)


def test_headings_joined_to_their_kind():
    [pistol], unread, remarks = imported(case("joined-headings.csv"))
    assert (write_record(pistol), unread, remarks) == (
        {"name": "Rail pistol", "damage": 4, "crit": 1, "range": "long"},
        [],
        [],
    )


def test_fate_cores_weapon_ratings():
    items = imported(case("fate-weapon-rating.csv"), FATE).items
    assert [(each.kind, each.damage) for each in items] == [("melee", 1), ("melee", 3)]


def test_skills_in_one_cell():
    assert skills(one(case("fate-skills-in-one-cell.csv"), FATE)[0]) == (4, 3, 1, 1, 0)


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Skills", "Shoot +4, Fight 3, Lore 2, Athletics and Notice: -1"),
        ("Skills", "+4 Shoot; +3 Fight, Lore; −1 Athletics, Notice"),
        ("Skills", "Shoot (Great) | Fight: Good (+3) | Athletics Poor Notice Poor"),
        ("Great (+4)\tGood\tPoor", "Shoot\tFight, Lore\tAthletics / Notice"),
        ("Schießen\tKämpfen\tAthletik\tWahrnehmung", "4\t3\t-1\t-1"),
    ],
)
def test_other_ways_to_list_skills(headings, cells):
    assert skills(one(f"Name\tSide\t{headings}\nAda\tfoe\t{cells}", FATE)[0]) == (4, 3, -1, -1, 0)


def test_dancers_skills_in_one_cell_and_what_an_unknown_one_means():
    sheet = 'Name,Side,Attributes,Skills\nAda,foe,STR 4 AGI 5,"Melee Combat 2, Guns 3, Force"'
    ada, remarks = one(sheet)
    assert (ada.strength, ada.agility, ada.melee, ada.ranged) == (4, 5, 2, 0)
    assert "own skills: Guns" in remarks and '"Force" has no rank' in remarks
    assert one(sheet, matches={("skill", "Guns"): "Ranged Combat"})[0].ranged == 3


def test_gear_is_found_in_a_list_of_any_gear_and_amended_by_its_brackets():
    ada, remarks = one('Name,STR,Gear\nAda,3,"Knife (AP 1), Rope, Heavy armor, Sword (rusty)"')
    assert ([(each.damage, each.piercing) for each in ada.weapons], ada.armour.dr) == ([(2, 1), (2, 0)], 2)
    assert "Rope" in remarks and "change no figure" in remarks
    assert one("Name,Fight,Weapons\nAda,3,Sword (Weapon:3)", FATE)[0].weapons[0].damage == 3


def test_a_second_import_keeps_the_wounds_in_the_track():
    ines, _ = one(case("twice.csv"), FATE)
    assert (ines.refresh, ines.fate_points) == (2, 2)
    hurt = attrs.evolve(ines.absorbing(Absorption(2, (2, 4))), fate_points=0)
    again, _ = one(case("twice.csv"), FATE, known=[hurt])
    assert (again, again.all_consequences, again.consequences) == (hurt, (2, 4, 6), (6,))
    longer, _ = one("Name,Side,Stress\nInes,party,3", FATE, known=[hurt])
    assert (longer.stress_boxes, longer.used_boxes) == ((1, 3), (2,))


def test_a_player_column_may_name_people():
    result = read("Name,Player,STR,AGI,WIT,EMP,Melee,Ranged\nAda,Sam,3,3,3,3,0,0\nBo,GM,3,3,3,3,0,0")
    assert ([each.player for each in result.items], result.remarks) == ([True, False], [])


@pytest.mark.parametrize("points", ["7", "7/7"])
def test_an_unhurt_character_stays_unhurt_when_strength_rises(points):
    ada, _ = one(f"Name,Side,STR,AGI,HP\nAda,party,3,4,{points}")
    stronger = attrs.evolve(ada, strength=5)
    assert (stronger.hit_points, stronger.full_hit_points) == (9, 9)


def test_hit_points_are_weighed_against_the_saved_attributes_and_may_be_the_most():
    ada, _ = one("Name,Side,STR,AGI\nAda,party,5,4")
    sheet = "Name,HP\nAda,8"
    hurt, remarks = one(sheet, known=[ada])
    assert (hurt.hit_points, hurt.full_hit_points, "what is left of 9" in remarks) == (8, 9, True)
    assert one(sheet, known=[ada], agreed=read(sheet, known=[ada]).questions)[0].full_hit_points == 8


def test_a_stun_weapon_may_say_so_only_in_its_crit():
    [rod] = one(case("coriolis-stun-as-crit.json"))[0].weapons
    assert (rod.stun, rod.damage) == (True, 2)


def test_armour_that_is_not_ticked_is_worn_unless_other_armour_is():
    source = case("coriolis-armour-unticked.json")
    sentry, remarks = one(source)
    assert (sentry.armour.name, sentry.armour.dr, "not ticked" in remarks) == ("Heavy armour", 2, True)
    assert one(source, agreed=read(source).questions)[0].armour.dr == 0
    both = pilot_with(("Heavy armour", "armor", {"equipped": False}), ("Light armour", "armor", {"equipped": True}))
    assert one(both)[0].armour.name == "Light armour"


def test_a_crit_threshold_is_no_crit_rating():
    picket, remarks = one(case("overhaul-crit-threshold.json"))
    assert (picket.weapons[0].crit, "Rivet rifle has no crit rating" in remarks) == (None, True)


@pytest.mark.parametrize(
    ("name", "data", "key", "assumed", "chosen", "remark"),
    [
        ("Grenade", {"explosive": True, "quantity": 0}, "uses", 0, 2, "no uses left"),
        ("Mine", {"explosive": True}, "blast", None, 8, "no blast power"),
        ("Hose", {"special": {"a": "Automatic"}}, "autofire", "M", "L", "assumed to be M"),
        ("Vulcan carbine", {"automatic": False}, "autofire", None, "M", "not automatic"),
        ("Hose", {}, "range", "short", "long", "has no range"),
        ("Hose", {}, "piercing", 0, 2, "no armour piercing"),
    ],
)
def test_what_a_foundry_weapon_leaves_open_is_said_and_can_be_chosen(name, data, key, assumed, chosen, remark):
    actor = pilot_with((name, "weapon", {"damage": 2, **data}))
    pilot, remarks = one(actor)
    assert (getattr(pilot.weapons[0], key), remark in remarks) == (assumed, True)
    assert getattr(one(actor, matches={(key, name): str(chosen)})[0].weapons[0], key) == chosen


def test_a_fatal_injury_is_noted_as_fatal():
    pilot, remarks = one(pilot_with(("Pierced lung", "injury", {"fatal": True, "timeLimit": "D6 days"})))
    assert (pilot.notes, "fatal injury" in remarks) == ("Injury: Pierced lung, fatal, D6 days", True)


def test_an_actor_has_only_the_tracks_that_it_lists():
    source = case("fate-no-consequences.json")
    lookout, remarks = one(source, FATE)
    assert (lookout.stress_boxes, lookout.consequences, "no consequences" in remarks) == ((1,), (), True)
    assert one(source, FATE, agreed=read(source, FATE).questions)[0].consequences == (2, 4, 6)
    assert one(exorcist_with(tracks={}), FATE)[0].stress_boxes == ()


def test_counts_saved_with_a_decimal_point():
    ada, _ = one("Name,Side,Stress,Armour\nAda,foe,3.0,2.0", FATE)
    assert (ada.stress_boxes, ada.armour.rating) == ((1, 2, 3), 2)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_german_actor(form):
    ottla, _ = one(unicodedata.normalize(form, case("fate-translated.json").decode()), FATE)
    assert (skills(ottla), ottla.stress_boxes, ottla.consequences) == ((4, 3, 2, 1, 1), (1, 2, 3), (2, 4, 6))


@pytest.mark.parametrize(
    ("names", "physical", "mental", "label", "blank"),
    [
        ("Střelba Boj Atletika Vnímání Kondice Vůle", "Fyzický stres", "Mentání stres", "eskalující", ""),
        ("Disparar Pelear Atletismo Percepción Físico Voluntad", "Estrés físico", "Estrés mental", "1", "--"),
        ("Atirar Lutar Atletismo Percepção Vigor Vontade", "Estresse físico", "Estresse mental", "escalating", ""),
    ],
)
def test_the_systems_other_translations(names, physical, mental, label, blank):
    ranks = [{"name": name, "rank": rank} for name, rank in zip(names.split(), (4, 3, 2, 1, 1, 5), strict=True)]
    tracks = [
        {"name": mental, "label": label, "box_values": [False] * 4},
        {"name": physical, "label": label, "box_values": [False] * 3},
        {"name": "A", "harm_can_absorb": 2, "aspect": {"name": blank}},
        {"name": "B", "harm_can_absorb": 2, "linked_skills": [{"linked_skill": ranks[-1]["name"]}]},
    ]
    who, _ = one(exorcist_with(skills=ranks, tracks=tracks, aspects=[{"value": blank}]), FATE)
    assert (skills(who), who.stress_boxes, who.consequences, who.aspects) == ((4, 3, 2, 1, 1), (1, 2, 3), (2,), ())


def test_the_user_says_what_an_unknown_skill_or_track_is_and_its_stunts_follow():
    actor = exorcist_with(
        skills=[{"name": "Guns", "rank": 4}, {"name": "Fight", "rank": 1}],
        tracks=[{"name": "Health", "box_values": [False] * 2}],
        stunts=[{"name": "Aim", "linked_skill": "Guns", "bonus": 2, "attack": True}],
    )
    found = importing.find(json.dumps(actor), FATE, Headings(()))
    choices = importing.read(FATE, found, ()).choices
    assert list(choices["skill", "Guns"].options)[:6] == ["", "Shoot", "Athletics", "Notice", "Physique", "Burglary"]
    who, _ = one(actor, FATE, matches={("skill", "Guns"): "Shoot", ("stress", "Exorcist"): "Health"})
    assert (who.shoot, who.stress_boxes, who.talents[0].sentence) == (4, (1, 2), "+2 to hit on shots")


def test_boxes_are_worth_their_label():
    actor = exorcist_with(tracks=[{"name": "Physical Stress", "label": "1", "box_values": [True] + [False] * 4}])
    who, remarks = one(actor, FATE)
    assert (who.stress_boxes, who.used_boxes, "worth its label" in remarks) == ((1, 1, 1, 1), (1,), True)
    assert one(actor, FATE, agreed=read(actor, FATE).questions)[0].stress_boxes == (1, 2, 3)


def test_an_athletics_stunt_counts_on_throws_and_against_them():
    stunt = {"name": "Quick", "linked_skill": "Athletics", "bonus": 2, "attack": True, "defend": True}
    who, _ = one(exorcist_with(stunts=[stunt]), FATE)
    assert [each.sentence for each in who.talents] == [
        "+2 to hit on throws; +2 to defend against throws",
        "+2 to defend against shots",
    ]


def test_an_inactive_extra_is_not_in_use_even_if_it_was_before():
    actor = exorcist_with([extra("Sword", active=True), extra("Plate carrier")])
    armed, _ = one(actor, FATE)
    assert (armed.weapons[0].held, armed.armour.rating) == (True, 4)
    inactive = copy.deepcopy(actor)
    for item in inactive["items"]:
        item["system"]["active"] = False
    for known in ([], [armed]):
        who, remarks = one(inactive, FATE, known=known)
        assert (who.weapons, who.armour.rating, "not active: Sword" in remarks) == ((), 0, True)


def test_an_extra_may_give_its_rating_or_count_as_known_gear():
    items = [extra("Pew axe", description="<p>Weapon:3</p>"), extra("Cassock (Armor:1)"), extra("Old Bess")]
    who, _ = one(exorcist_with(items), FATE, matches={("gear", "Old Bess"): "Pump shotgun"})
    assert ([(each.kind, each.damage) for each in who.weapons], who.armour.rating) == (
        [("melee", 3), ("firearm", 2)],
        1,
    )


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        ("Fire damage", {"type": "fire"}),
        ("+1 acid damage", {"extra": {"type": "acid", "rating": 1}}),
        ("fire dmg 2", {"extra": {"type": "fire", "rating": 2}}),
    ],
)
def test_a_damage_type_is_read_with_the_word_damage_after_it(words, figures):
    (weapon,) = imported(f"Name,Damage,Range,Notes\nFlamer,2,1,{words}", FATE).items
    assert write_record(weapon).items() >= figures.items()


def test_armour_against_a_damage_type_is_read_with_the_word_damage_after_it():
    (armour,) = imported("Armour,Rating,Features\nSuit,1,2 vs fire damage", FATE).items
    assert write_record(armour)["against"] == {"fire": 2}


@pytest.mark.parametrize("boxes", ["[1][2][3]", "[1], [2], [3]", "[ ] [ ] [ ]"])
def test_stress_boxes_may_be_drawn(boxes):
    who, _ = one(f'Name,Side,Shoot,Stress\nInes,party,2,"{boxes}"', FATE)
    assert who.stress_boxes == (1, 2, 3)
