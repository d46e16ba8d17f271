"""The rules reference of both games."""

from importlib import import_module

import pytest

from pyrules.common.search import entries_of, search
from pyrules.contracts.reference import Origin, RuleTable, Statement
from pyrules.games.dancer.rules.critical_injuries import INJURIES
from pyrules.games.dancer.rules.spends import SPENDS
from pyrules.rulesets import TITLES, ruleset

each_game = pytest.mark.parametrize("game", TITLES)


def chapters(game):
    return ruleset(game).reference().CHAPTERS


def passages(entries, kind):
    return [passage for entry in entries for passage in entry.passages if isinstance(passage, kind)]


def rows(game):
    """Each row of each table by its name, with its cells by their column."""
    tables = passages(entries_of(chapters(game)).values(), RuleTable)
    return {row[0]: dict(zip(table.columns, row, strict=True)) for table in tables for row in table.rows}


@each_game
def test_every_rule_that_an_explanation_leads_to_has_one_entry(game):
    ids = [entry.id for chapter in chapters(game) for entry in chapter.entries]
    assert len(ids) == len(set(ids))
    assert set(import_module(f"pyrules.games.{game}.text.notes").Rule) <= set(ids)
    assert {phrase.rule for phrase in import_module(f"pyrules.games.{game}.text.notes").PHRASES.values()} <= set(ids)


@each_game
def test_statements_are_sentences_from_all_three_origins(game):
    statements = passages(entries_of(chapters(game)).values(), Statement)
    assert {statement.origin for statement in statements} == set(Origin)
    assert all(text[0].isupper() and text.endswith(".") and "  " not in text for _, text in statements)


@each_game
def test_every_preset_is_in_a_table(game):
    presets = vars(import_module(f"pyrules.games.{game}.model.presets"))
    names = {name for key, table in presets.items() if key.isupper() and isinstance(table, dict) for name in table}
    assert {name for name in names - set(rows(game)) if not name.endswith("(example)")} <= {"Complete cover"}


def test_dancers_tables_hold_the_packages_figures():
    found = rows("dancer")
    assert {row.title for row in SPENDS.values()} | {f"{d66} {row.name}" for d66, row in INJURIES.items()} <= set(found)
    assert list(found["Accelerator carbine"].values())[1:] == ["+1", "3", "1", "long", "1", "Autofire M"]
    assert found["Light primitive"]["Features"] == "Ranged-weak, Bulky, Tech tier P"
    assert found["65 Crushed chest"]["Fatal in"] == "d6 minutes"
    assert found["Al Sharaf blade"]["Damage"] == ""
    assert sum(bool(row.get("Fatal in")) for row in found.values()) == 19


def test_a_search_puts_titles_first_whatever_the_spelling():
    found = search(chapters("dancer"), "  ARMOR piercing")
    assert found[0] == entries_of(chapters("dancer"))["piercing"]
    assert "armour" in [entry.id for entry in found[1:]]


def test_a_search_keeps_only_the_rows_that_match():
    (table,) = passages(search(chapters("dancer"), "jugular"), RuleTable)
    assert [row[0] for row in table.rows] == ["63 Severed jugular"]


@each_game
def test_a_search_can_list_our_rulings(game):
    found = passages(search(chapters(game), "our ruling"), Statement)
    assert found
    assert {statement.origin for statement in found} == {Origin.RULING}


def test_a_search_may_find_nothing():
    assert search(chapters("excommunicatis"), "prayer") == []


@pytest.mark.parametrize(
    ("game", "query", "title"),
    [
        ("dancer", "cover penalty", "Cover"),
        ("dancer", "penalties for cover", "Cover"),
        ("dancer", "why cover", "Cover"),
        ("dancer", "disoriented", "The critical injury table"),
        ("dancer", "How does praying work?", "Prayer"),
        ("dancer", "initative", "Initiative"),
        ("dancer", "parried", "Parrying"),
        ("dancer", "jug", "The critical injury table"),
        ("excommunicatis", "cover penalty", "Cover"),
        ("excommunicatis", "stanses", "Stances and coloured dice"),
    ],
)
def test_a_search_takes_words_in_any_order_with_other_endings_and_near_spellings(game, query, title):
    assert search(chapters(game), query)[0].title == title
