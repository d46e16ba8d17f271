"""Characters from spreadsheets and Foundry actors, and back out as CSV."""

import copy
import json

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules import MalformedError
from pyrules.cli import main
from pyrules.core.records import read_record, write_record
from pyrules.exchange import importing
from pyrules.exchange.export import export_characters
from pyrules.exchange.sets import read_set
from pyrules.exchange.tables import Headings
from pyrules.fight.roster import examples
from pyrules.games.dancer.model.gear import Weapon
from pyrules.rulesets import TITLES, ruleset
from tests.exchange.importing import DATA, WEAPONS, workbook
from tests.games.test_properties import places
from tests.strategies import JSON, SEEDED, records

SAMPLES = DATA / "characters"
CREW = (SAMPLES / "crew.csv").read_text(encoding="utf-8")
ACTORS = {
    game: json.loads((SAMPLES / f"fvtt-Actor-{name}.json").read_text(encoding="utf-8"))
    for game, name in (("dancer", "pilot"), ("excommunicatis", "exorcist"))
}
PILOT, EXORCIST = ACTORS.values()


def read(source, game="dancer", known=(), **answers):
    source = source if isinstance(source, str | bytes) else json.dumps(source)
    found = importing.find(source, game, Headings(importing.table_kinds(game, characters_first=True)))
    return importing.read(game, found, known, **answers).result


@pytest.mark.parametrize(
    ("game", "example", "figures"),
    [
        ("dancer", "Soldier", {"max_hp": 11, "max_mp": 9, "hp": 4, "modifier": 2, "stunned": 1}),
        ("excommunicatis", "Hunter", {"modifier": 2, "mob_cap": 3}),
    ],
)
def test_an_older_export_reads_whole_under_its_own_headings(game, example, figures):
    sheets = ruleset(game).characters()
    result = read((DATA / "format-1" / f"{game}-characters.csv").read_bytes(), game)
    wanted = read_record(sheets.Character, {**sheets.EXAMPLES[example], "name": "Dov", "skills": {}, **figures})
    assert (list(result.items), list(result.unread)) == ([wanted], [])


def one(source, game="dancer", **options):
    result = read(source, game, **options)
    assert not result.unread
    return result.items[-1], " | ".join(map(str, result.remarks))


def pilot_with(*items):
    return PILOT | {"items": [{"name": name, "type": kind, "system": data} for name, kind, data in items]}


def test_a_sheet_names_presets_and_says_who_is_a_player():
    captain, corsair = read(CREW).items
    assert (captain.strength, captain.agility, captain.ranged, captain.armour.name) == (3, 4, 2, "Light armour")
    assert [(each.name, each.damage, each.held) for each in captain.weapons] == [
        ("Vulcan pistol", 2, True),
        ("Knife", 2, False),
    ]
    assert (captain.player, corsair.player, corsair.side) == (True, False, "enemy")


def test_a_workbook_may_bring_the_gear_that_its_characters_carry():
    book = workbook(Gear=[["Name", "Damage"], ["Zapper", 5]], NPCs=[["Name", "STR", "Weapons"], ["Bot", 5, "zapper"]])
    bot, remarks = one(book)
    assert (bot.weapons[0].damage, bot.side) == (5, "enemy")
    assert "assumed, as the file does not say: Agility 3, Wits 3" in remarks


def test_a_name_is_saved_gear_before_a_preset_and_an_unknown_one_may_be_matched():
    sheet, own = (
        'Name,STR,Weapons\nAda,3,"Knife, Old gun"',
        [Weapon(name="Knife", damage=9), Weapon(name="Knife (2)", damage=1)],
    )
    ada, remarks = one(sheet, known=own)
    assert ([each.damage for each in ada.weapons], ada.notes) == ([9], "Weapons: Old gun")
    assert '"Old gun" is no preset or saved gear' in remarks
    gun = one(sheet, matches={("weapons", "Old gun"): "Thermal rifle"})[0].weapons[1]
    assert (gun.name, gun.damage) == ("Old gun", 5)


@pytest.mark.parametrize(
    ("game", "headings", "cells", "expected"),
    [
        ("dancer", "HP", "4/9", {"hp": 4, "max_hp": 9}),
        ("dancer", "Hit points", "8", {"max_hp": 8}),
        ("dancer", "Armour;DR", "Kevlar;2", {"armour": {"name": "Kevlar", "dr": 2}}),
        ("dancer", "Shield;Weapons", "no;0", {}),
        ("excommunicatis", "Stress;Consequences", "0;Mild", {"stress_boxes": [], "consequences": [2]}),
        ("dancer", "Armour", "6", {"notes": "Armour 6"}),
        ("dancer", "Talents", "Combat Veteran, Ace", {"veteran": True, "talents": [{"name": "Ace", "off": True}]}),
        ("dancer", "Player;Wits", "Sam;4", {"notes": "Player: Sam", "wits": 4}),
        ("excommunicatis", "Shoot;Fight", "Good (+3);Fair", {"shoot": 3, "fight": 2}),
        ("excommunicatis", "Physique", "+3", {"physique": 3, "stress_boxes": [1, 2, 3, 4]}),
        ("excommunicatis", "Stress;Consequences", "3;2 2", {"stress_boxes": [1, 2, 3], "consequences": [2, 2]}),
        ("excommunicatis", "High Concept;Trouble", "Old, tired;Owes", {"aspects": ["Old, tired", "Owes"]}),
    ],
)
def test_cells_as_people_write_them(game, headings, cells, expected):
    character, _ = one(f"Name;Side;{headings}\nAda;foe;{cells}", game)
    assert write_record(character) == {"name": "Ada", **expected}


def test_weapons_may_be_joined_or_counted_and_the_first_that_is_kept_is_held():
    ada, _ = one('Name,STR,Weapons\nAda,3,"Al Sharaf blade, Grenade x2, Sword and Knife"')
    assert [(each.name, each.uses, each.held) for each in ada.weapons] == [
        ("Grenade", 2, True),
        ("Sword", None, False),
        ("Knife", None, False),
    ]


@pytest.mark.parametrize(
    ("game", "heading", "cell", "remark"),
    [
        ("dancer", "Weapons", "Knife x2", '"Knife x2" is read as one'),
        ("dancer", "Injuries", "Broken nose", "only a note"),
        ("excommunicatis", "Consequences", "Broken arm", "only a note"),
        ("excommunicatis", "Aspects", "Tough guy, Owes money", "put semicolons between several"),
    ],
)
def test_a_cell_that_is_not_taken_at_its_word_is_remarked_on(game, heading, cell, remark):
    headings = Headings(importing.table_kinds(game, characters_first=True))
    found = importing.find(f"Name\tSide\t{heading}\nZed\tparty\t{cell}", game, headings)
    result, unknown = importing.read(game, found, ())
    assert ([each.name for each in result.items], unknown) == (["Zed"], {})
    assert any(remark in each.cause for each in result.remarks)


@pytest.mark.parametrize(
    ("headings", "cells", "is_veteran", "remark"),
    [
        ("Notes", "Combat Veteran", True, "is read as the talent"),
        ("Notes", "Tall. Combat veteran, owes Bo", True, "is read as the talent"),
        ("Background", "Combat Veteran", True, "is read as the talent"),
        ("Notes;Combat Veteran", "Combat Veteran;no", False, "only kept as a note"),
        ("Notes", "Son of a combat veteran", False, None),
    ],
)
def test_combat_veteran_in_the_notes_counts_with_a_remark_and_can_be_declined(headings, cells, is_veteran, remark):
    source = f"Name;Side;{headings}\nAda;party;{cells}"
    result = read(source)
    remarks = [each.cause for each in result.remarks if "veteran" in each.cause.lower()]
    assert result.items[0].veteran == is_veteran and "veteran" in result.items[0].notes.lower()
    assert [remark in each for each in remarks] == ([True] if remark else [])
    assert not read(source, agreed=result.questions).items[0].veteran


def test_a_figure_amends_the_armour_that_is_named_and_a_type_may_give_the_side():
    result = read("Name,Type,STR,Armour,DR\nAda,NPC,3,Protective clothing,2\nBo,NPC,3,,")
    ada, _ = result.items
    assert (ada.armour.dr, ada.armour.ranged_weak, ada.side) == (2, True, "enemy")
    assert str(result.remarks[0]) == 'Row 2 (Ada): the side is enemy, from "NPC". Likewise 1 other row'


def test_a_bad_row_is_named_and_the_rest_go_on():
    result = read(CREW.replace("party,3", "party,strong"))
    assert ([each.name for each in result.items], [str(each) for each in result.unread]) == (
        ["Corsair"],
        ['Row 2 (Captain): STR: must be a whole number, not "strong"'],
    )


def test_a_coriolis_actor():
    pilot, _ = one(PILOT)
    assert (pilot.hit_points, pilot.full_hit_points, pilot.mind_points, pilot.full_mind_points) == (9, 11, 5, 5)
    assert (pilot.veteran, pilot.player, pilot.armour.dr) == (True, True, 2)
    assert [each.sentence for each in pilot.talents] == ["1 more die on shots"]
    assert [(each.piercing, each.autofire, each.held) for each in pilot.weapons] == [(1, "M", True)]
    before_foundry_10 = json.dumps(PILOT).replace('"system"', '"data"').replace("_stats", "x")
    assert one(before_foundry_10)[0] == pilot


def test_foundrys_armour_rating_is_never_a_reduction():
    actor = pilot_with(("Flak vest", "armor", {"armorRating": 6, "equipped": True}))
    pilot, remarks = one(actor)
    assert (pilot.armour.dr, "rating is no damage reduction" in remarks) == (0, True)
    matched, _ = one(actor, matches={("armour", "Flak vest"): "Light armour"})
    assert (matched.armour.name, one(actor, known=[matched])[0].armour.dr) == ("Flak vest", 1)


def test_what_foundry_lacks_is_assumed_and_said_and_a_tier_only_suggests_a_die():
    gun = {"damage": 3, "bonus": 2, "automatic": True, "range": "medium", "techTier": "A", "special": {"a": "Stun"}}
    actor = pilot_with(
        ("Hose", "weapon", gun),
        ("Prop", "weapon", {"damage": 0}),
        ("Ace", "talent", {"description": "<p>Flies &amp; <b>lands</b></p>"}),
        ("Rope", "gear", {}),
    )
    pilot, remarks = one(actor)
    (hose,) = pilot.weapons
    assert (hose.autofire, hose.range, hose.die, hose.stun) == ("M", "short", "6", True)
    assert (pilot.talents[0].off, pilot.notes) == (True, "Ace: Flies & lands")
    assert all(words in remarks for words in ("assumed to be M", "no armour piercing", "Prop is left out", "Rope"))
    assert one(actor, agreed=read(actor).questions)[0].weapons[0].die == "8"


def test_a_fate_actor():
    exorcist, _ = one(EXORCIST, "excommunicatis")
    assert (exorcist.shoot, exorcist.fight, exorcist.fate_points, exorcist.refresh) == (3, 2, 2, 3)
    assert (exorcist.stress_boxes, exorcist.consequences) == ((1, 2, 3), (2, 4, 6))
    assert (exorcist.aspects, exorcist.talents[0].sentence) == (("Defrocked exorcist",), "+2 to hit on shots")


def test_a_fate_actors_wounds_and_condensed_boxes():
    actor = copy.deepcopy(EXORCIST)
    _, stress, mild, *_ = actor["system"]["tracks"].values()
    stress["box_values"][1], mild["aspect"]["name"] = True, "Sprain"
    hurt, _ = one(actor, "excommunicatis")
    assert (hurt.stress_boxes, hurt.used_boxes, hurt.consequences) == ((1, 3), (2,), (4, 6))
    assert [(each.name, each.value) for each in hurt.used_consequences] == [("Sprain", 2)]
    stress.update(harm_can_absorb=1, box_values=[False] * 6)
    condensed, remarks = one(actor, "excommunicatis")
    assert (condensed.stress_boxes, "Condensed" in remarks) == ((1, 2, 3), True)


def test_importing_again_changes_only_what_the_file_says():
    captain, _ = read(CREW).items
    jammed = attrs.evolve(captain.weapons[0], jammed=True)
    saved = attrs.evolve(captain, hp=2, notes="Mine", weapons=(jammed, captain.weapons[1]))
    assert read(CREW.replace("Captain,party,3", "captain,party,5"), known=[saved]).items[0] == attrs.evolve(
        saved, strength=5
    )
    for game, actor in ACTORS.items():
        first, _ = one(actor, game)
        edited = attrs.evolve(first, talents=(attrs.evolve(first.talents[0], off=True),))
        assert one(actor, game, known=[edited])[0] == edited


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (PILOT | {"type": "ship"}, '"Pilot" is not a character, but a Foundry ship'),
        (PILOT | {"_stats": {"systemId": "dnd5e"}}, "another Foundry system, dnd5e"),
        ({"name": "Elf", "type": "character", "system": {"abilities": {}}}, "another Foundry system"),
        (EXORCIST, "import it into Excommunicatis"),
        (PILOT["items"][3], "not a character, but a Foundry weapon"),
        (f"```json\n{json.dumps(PILOT)}\n```", "remove the ``` lines"),
        ({"ruleset": "dancer", "weapon": "Knife"}, "not a character"),
    ],
)
def test_what_is_no_character_of_this_game_says_so(source, cause):
    with pytest.raises(MalformedError, match=cause):
        read(source)


@pytest.mark.parametrize("game", TITLES)
@settings(SEEDED, max_examples=300)
@given(data=st.data())
def test_anything_anywhere_in_an_actor_gives_a_character_or_a_known_error(game, data):
    actor = copy.deepcopy(ACTORS[game])
    parent, key = data.draw(st.sampled_from([each for part in (actor, *actor["items"]) for each in places(part)]))
    parent[key] = data.draw(JSON)
    try:
        result = read(actor, game)
    except MalformedError as error:
        assert error.cause
    else:
        (character,) = result.items
        assert read_record(type(character), write_record(character)) == character


def exported(game, characters, known=()):
    (text,) = export_characters(game, characters)
    return text, read(text.encode(), game, known)


@pytest.mark.parametrize("game", TITLES)
def test_the_examples_export_with_their_gear_by_name_and_read_back(game):
    characters = [*examples(ruleset(game)).values(), one(ACTORS[game], game)[0]]
    text, result = exported(game, characters, known=[Weapon(name="Knife", damage=9)])
    assert (result.items, result.unread, result.remarks) == (characters, [], [])
    assert ', Knife"' in text


@pytest.mark.parametrize("game", TITLES)
@settings(SEEDED, max_examples=40)
@given(data=st.data())
def test_any_character_reads_back_the_same(game, data):
    shape = ruleset(game).characters().Character
    figures = data.draw(records(shape, 16)) | {"name": "=Ada", "notes": 'Says "no",\nthen ½'}
    try:
        character = read_record(shape, figures)
    except MalformedError:
        return
    assert exported(game, [character])[1].items == [character]


def run(capsys, *arguments):
    status = main(["characters", *map(str, arguments), "--ruleset", "dancer"])
    return status, *capsys.readouterr()


def test_the_command_prints_one_set_that_opens_again(capsys):
    status, out, _ = run(capsys, SAMPLES / "crew.csv", SAMPLES / "fvtt-Actor-pilot.json", "--json")
    printed = json.loads(out)
    assert (status, list(printed)) == (0, ["format", "ruleset", "characters", "remarks"])
    assert [each.name for each in read_set(printed).records] == ["Captain", "Corsair", "Pilot"]


def test_the_command_names_a_file_that_holds_no_character_and_reads_the_rest(capsys, tmp_path):
    (tmp_path / "gear.csv").write_text(WEAPONS, encoding="utf-8")
    status, out, err = run(capsys, tmp_path / "gear.csv")
    assert (status, out, "a table of gear" in err) == (2, "", True)
    status, out, err = run(capsys, SAMPLES / "fvtt-Actor-exorcist.json", SAMPLES / "crew.csv")
    assert (status, "Captain: Player · Strength 3" in out, "exorcist.json" in err) == (2, True, True)
