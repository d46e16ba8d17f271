"""Helpers for the tests of importing."""

import csv
import io
import zipfile
from collections import namedtuple
from pathlib import Path

import openpyxl

from pyrules.exchange.finding import find_gear
from pyrules.exchange.gear import kinds_of
from pyrules.exchange.rows import read_rows
from pyrules.exchange.tables import Headings

DATA = Path(__file__).parents[1] / "data"
WEAPONS = (DATA / "weapons.csv").read_text(encoding="utf-8")
ARMOUR = (DATA / "armour.tsv").read_text(encoding="utf-8")
WEAPON_ROWS = list(csv.reader(io.StringIO(WEAPONS)))
Result = namedtuple("Result", "items unread remarks")


def find_tables(source, game):
    return find_gear(source, Headings(kinds_of(game)))


def imported(source, game="dancer"):
    results = [read_rows(table) for table in find_tables(source, game).tables]
    return Result(*([entry for result in results for entry in result[part]] for part in range(3)))


def workbook(merge=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def tampered(member, marker, insertion):
    """A small workbook with some XML inserted before a marker in one of its parts."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Guns=WEAPON_ROWS))) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        assert marker in source.read(member).decode()
        for name in source.namelist():
            text = source.read(name).decode()
            target.writestr(name, text.replace(marker, insertion + marker, 1) if name == member else text)
    return file.getvalue()


def with_rows(xml):
    return tampered("xl/worksheets/sheet1.xml", "</sheetData>", xml)


#: Files of a few kB that would take minutes or gigabytes to read, and what each refusal says.
HOSTILE_WORKBOOKS = {
    "a row numbered 2,000,000,000": (lambda: with_rows('<row r="2000000000"><c/></row>'), "row numbered past"),
    "such a row after 249,000": (
        lambda: with_rows("<row><c/></row>" * 249_000 + '<row r="2000000000"><c/></row>'),
        "row numbered past",
    ),
    "such a row, escaped": (lambda: with_rows('<row r="&#50;000000000"><c/></row>'), "row numbered past"),
    "millions of empty cells": (lambda: with_rows(f"<row>{'<c/>' * 100}</row>" * 40_000), "250,000 cells"),
    "200,000 cells in a row": (lambda: with_rows(f"<row>{'<c/>' * 200_000}</row>"), "cells in a row"),
    "a million empty rows": (lambda: with_rows("<row/>" * 1_000_000), "250,000 cells"),
    "half a million empty rows": (lambda: with_rows("<row/>" * 500_000), "250,000 cells"),
    "a million fonts": (lambda: tampered("xl/styles.xml", "</fonts>", "<font/>" * 1_000_000), "30,000 styles"),
    "cells in the last column": (lambda: with_rows('<row><c r="XFD9"/></row>' * 100_000), "200 columns"),
    "millions of styles": (lambda: tampered("xl/styles.xml", "</cellXfs>", "<xf/>" * 3_000_000), "30,000 styles"),
    "an endless attribute": (lambda: with_rows(f'<row spans="{"1:1 " * 4_000_000}"/>'), "damaged"),
    "an XML entity": (lambda: tampered("xl/styles.xml", "<styleSheet", '<!DOCTYPE a [<!ENTITY b "c">]>'), "damaged"),
    "one sheet listed many times": (
        lambda: tampered(
            "xl/workbook.xml", "</sheets>", '<sheet xmlns:r="r" name="A" sheetId="1" r:id="rId1"/>' * 5000
        ),
        "damaged",
    ),
}
