"""Helpers for the tests of importing."""

import csv
import io
from collections import namedtuple
from pathlib import Path

import openpyxl

from pyrules.armoury.finding import find_gear
from pyrules.armoury.headings import Headings
from pyrules.armoury.kinds import kinds_of
from pyrules.armoury.rows import read_rows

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
