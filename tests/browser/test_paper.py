"""Printing: how many pages there are, and whether a printed code can be read."""

import io
import re

import zxingcpp
from PIL import Image

from pyrules.core.fields import MAX_ITEMS
from pyrules.exchange.sets import read_set
from pyrules.links import pack, unpack
from pyrules.rulesets import TITLES, ruleset
from tests.browser.harness import DESKTOP, assert_accessible, assert_fits_a_small_phone, idle, tap

SOLDIER = {**ruleset("dancer").characters().EXAMPLES["Soldier"], "name": "Ada"}
RULINGS = {
    "autofire_damage": 3,
    "parry": "success",
    "spends": [{"name": f"Trick {number}"} for number in range(MAX_ITEMS)],
}


def pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_cheat_sheets_fit_two_pages_and_a_cards_code_opens_its_character(open_page):
    sent = {"ruleset": "dancer", "characters": [SOLDIER], "rulings": RULINGS}
    # At twice the scale a picture has 192 dots to the inch, which is coarser than any printer.
    page = open_page(pack("g", sent, ""), device_scale_factor=2, color_scheme="dark", **DESKTOP)
    page.locator("#sheet .primary").last.click()
    idle(page)
    tap(page, "More", exact=True)
    tap(page, "Print")
    for title in reversed(TITLES.values()):
        tap(page, title)
        assert [pages(page, paper) for paper in ("A4", "Letter")] == [2, 2], title
    assert_fits_a_small_phone(page)

    tap(page, "Cards")
    assert_accessible(page)
    page.evaluate("addEventListener('beforeprint', () => { window.printed = true; })")
    tap(page, "Print, or save")
    assert page.evaluate("window.printed")
    page.emulate_media(media="print")
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    [code] = zxingcpp.read_barcodes(picture)
    assert read_set(unpack(code.text)[1]).records == read_set(sent).records[:1]
    assert picture.getpixel((picture.width - 1, picture.height - 1)) == (255, 255, 255)
    assert page.locator("button:visible").count() == 0
