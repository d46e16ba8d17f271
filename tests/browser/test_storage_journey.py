"""Nothing is lost: two tabs at once, and a backup carried to another device."""

from playwright.sync_api import expect

from tests.browser.harness import assert_accessible, idle, tap


def visit(page, name):
    tap(page, "More", exact=True)
    tap(page, name)


def make_character(page, name):
    tap(page, "New character")
    page.locator('#sheet [name="name"]').fill(name)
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
    tap(other, "Before a restore")
    assert_accessible(other)
    tap(other, "Put back")
    tap(other, "Party", exact=True)
    expect(other.locator("#screen")).to_contain_text("Xanthe")
