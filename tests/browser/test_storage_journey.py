"""Nothing is lost: two tabs at once, a backup carried to another device, and what an earlier release stored."""

import json
from pathlib import Path

from playwright.sync_api import expect

from pyrules.records.migration import migrate
from tests.browser.harness import assert_accessible, assert_fits_a_small_phone, idle, tap

FORMAT_1 = json.loads((Path(__file__).parents[1] / "data/format-1/storage.json").read_text(encoding="utf-8"))

#: Replaces the page's records with these, if any are given, and returns the text of each.
STORED = """async (records) => {
    const outcome = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await outcome(indexedDB.open(`pyrules:${location.pathname}`));
    const store = database.transaction("records", "readwrite").objectStore("records");
    if (records) store.clear();
    for (const [key, text] of Object.entries(records ?? {})) store.put(text, key);
    const [keys, texts] = await Promise.all([outcome(store.getAllKeys()), outcome(store.getAll())]);
    database.close();
    return Object.fromEntries(keys.map((key, place) => [key, texts[place]]));
}"""


def visit(page, name):
    tap(page, "More", exact=True)
    tap(page, name)


def make_character(page, name):
    tap(page, "New character")
    page.locator('#sheet [name="name"]').fill(name)
    idle(page)
    expect(page.locator("#sheet").get_by_role("button", name="Done")).to_be_in_viewport(ratio=1)
    tap(page, "Done")


def test_two_tabs_lose_nothing_and_their_backup_opens_on_another_device(open_page, tmp_path):
    one = open_page()
    tap(one, "Party", exact=True)
    # This tab hears nothing of the other's saves, as one that the phone has frozen.
    two = open_page(beside=one, script="BroadcastChannel = class { postMessage() {} }")
    tap(two, "Party", exact=True)
    make_character(one, "Yasmin")
    make_character(two, "Zoë")
    tap(two, "Fight", exact=True)
    tap(two, "Start an example fight")
    for tab in (one, two):
        tab.reload()
        idle(tab)
        tap(tab, "Party", exact=True)
        expect(tab.locator("#screen")).to_contain_text("Yasmin")
        expect(tab.locator("#screen")).to_contain_text("Zoë")
    two.close()

    visit(one, "Your data")
    assert_accessible(one)
    with one.expect_download() as download:
        tap(one, "Download a backup")
    backup = tmp_path / download.value.suggested_filename
    download.value.save_as(backup)

    other = open_page()
    tap(other, "Party", exact=True)
    make_character(other, "Xanthe")
    visit(other, "Your data")
    other.set_input_files("input[type=file]", {"name": "cut.json", "mimeType": "", "buffer": backup.read_bytes()[:-9]})
    expect(other.get_by_role("alert")).to_contain_text("cut short")
    other.set_input_files("input[type=file]", backup)
    expect(other.locator("#sheet")).to_contain_text("2 characters")
    assert_accessible(other)
    tap(other, "Restore", exact=True)
    other.reload()
    idle(other)
    tap(other, "Fight", exact=True)
    expect(other.locator("#screen")).to_contain_text("Round 1")
    visit(other, "Your data")
    tap(other, "Restored a backup")
    assert_accessible(other)
    tap(other, "Put back")
    tap(other, "Party", exact=True)
    expect(other.locator("#screen")).to_contain_text("Xanthe")

    visit(other, "Open a link or file")
    other.set_input_files("#sheet input[type=file]", backup)
    idle(other)
    tap(other, "Merge", exact=True)
    assert_accessible(other)
    assert_fits_a_small_phone(other)
    tap(other, "Merge", exact=True)
    tap(other, "Party", exact=True)
    for name in ("Xanthe", "Yasmin", "Zoë"):
        expect(other.locator("#screen")).to_contain_text(name)


def test_what_the_last_release_stored_is_converted_as_the_page_starts(page, site):
    page.evaluate(STORED, FORMAT_1)
    page.goto(site.url)
    idle(page)
    stored, expected = page.evaluate(STORED, None), migrate(FORMAT_1)
    work = ("app/gear/", "character/", "encounter/", "fight/", "finished/", "journal/", "damaged/")
    assert {key: text for key, text in stored.items() if key.startswith(work)} == {
        key: text for key, text in expected.items() if key.startswith(work)
    }
    tap(page, "Fight", exact=True)
    expect(page.locator("#screen")).to_contain_text("Round")
    visit(page, "Your data")
    expect(page.locator("#screen")).to_contain_text("Deleted or replaced")
