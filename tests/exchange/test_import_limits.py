import io
import sys
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules.core.errors import MalformedError
from pyrules.exchange.grid import MAX_BYTES, MAX_UNPACKED_BYTES
from pyrules.rulesets import TITLES
from tests.exchange.importing import HOSTILE_WORKBOOKS, WEAPON_ROWS, imported, with_rows, workbook


def guns(count):
    return "Our guns\nName,Damage\n" + "Gun,2\n" * count


def archive(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return file.getvalue()


def test_five_thousand_rows_import():
    assert len(imported(guns(5000) + ",\n" * 200_000).items) == 5000


TOO_MUCH = {
    "one row too many": (lambda: guns(5001), "5,000 rows"),
    "far too many rows": (lambda: guns(500_000), "5,000 rows"),
    "rows over two sheets": (
        lambda: workbook(**dict.fromkeys("AB", [["Name", "DR"]] + [["A", 1]] * 2700)),
        "5,000 rows",
    ),
    "bytes": (lambda: b" " * (MAX_BYTES + 1), "5 MB"),
    "pasted text": (lambda: "é" * (MAX_BYTES // 2 + 1), "5 MB"),
    "text in an xlsx": (lambda: workbook(Guns=[["x" * 30_000]] * 200), "5 MB"),
    "columns": (lambda: "Name,Damage" + ",x" * 200, "200 columns"),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_past_a_limit_the_refusal_states_it(case):
    source, limit = TOO_MUCH[case]
    with pytest.raises(MalformedError, match=limit):
        imported(source())


def test_an_xlsx_that_unpacks_past_the_cap_is_refused_unopened(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyrules.exchange.xlsx", None)
    with pytest.raises(MalformedError, match="unpacks to more than 20 MB"):
        imported(archive(**{"xl/sharedStrings.xml": bytes(MAX_UNPACKED_BYTES + 1)}))


@pytest.mark.parametrize("case", HOSTILE_WORKBOOKS)
def test_a_small_xlsx_that_would_be_huge_to_read_is_refused(case):
    source, cause = HOSTILE_WORKBOOKS[case]
    with pytest.raises(MalformedError, match=cause):
        imported(source())


def test_a_row_past_the_last_is_found_without_parsing_those_before_it(monkeypatch):
    source = with_rows('<row r="9"/><row spans="1:1" r="2000000000"/>')
    monkeypatch.setattr("pyrules.exchange.xlsx.expat", None)
    with pytest.raises(MalformedError, match="row numbered past"):
        imported(source)


def test_formatting_that_reaches_the_last_row_of_a_sheet_is_no_excess():
    formatted = with_rows(f"<row>{'<c/>' * 26}</row>" * 1000 + '<row r="1048576"><c/></row>')
    assert len(imported(formatted).items) == len(WEAPON_ROWS) - 1


@pytest.mark.parametrize(("member", "cause"), [("xl/workbook.xml", "damaged"), ("content.xml", "not an xlsx file")])
def test_an_archive_that_is_no_workbook_is_refused(member, cause):
    with pytest.raises(MalformedError, match=cause):
        imported(archive(**{member: "<"}))


PIECES = ["Name", "Damage", "Armour", "Against", "Extra", "Extra type", "Modes", "Features", "Type", "Range", "Shield"]
PIECES += ["fire 1", "semi", "2", "-", "'", '"', "x", " ", *",,,,;\t\n\n\r"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(list(TITLES)), st.binary() | st.lists(st.sampled_from(PIECES), min_size=15).map("".join))
def test_any_input_gives_named_gear_or_a_known_error(game, source):
    try:
        result = imported(source, game)
    except MalformedError as error:
        assert error.cause
    else:
        assert all(item.name for item in result.items)
        assert result.items or result.unread
