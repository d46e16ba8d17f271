"""What an author does with no terminal: publishing an edition, and embedding an attack in an article."""

import re
import zipfile
import zlib

import pytest
from playwright.sync_api import expect

import pyrules
from pyrules.links import pack
from pyrules.rulesets import ruleset
from tests.browser.conftest import SETTING_UP
from tests.browser.harness import (
    OVERFLOW,
    assert_accessible,
    assert_fits_a_small_phone,
    idle,
    odds,
    step,
    tap,
    wait_for_offline_copy,
)
from tests.browser.test_hosting import BLOCK_STORAGE
from web.publishing.edition_file import read_edition_file
from web.site.assemble import build

PIKE = {"name": "Boarding pike", "kind": "melee", "damage": 4, "bonus": 2}
SANDBOX = "allow-scripts allow-same-origin allow-forms allow-downloads"


def files_in(folder):
    return {path.relative_to(folder): zlib.crc32(path.read_bytes()) for path in folder.rglob("*") if path.is_file()}


def publish(page, folder):
    with page.expect_download() as download:
        tap(page, "Download the site")
    zipfile.ZipFile(download.value.path()).extractall(folder)


def test_an_edition_is_published_from_the_page_updated_and_played_offline(open_page, site, tmp_path):
    author = open_page(pack("g", {"ruleset": "dancer", "weapons": [PIKE]}, ""))
    author.locator("#sheet .primary").last.click()
    idle(author)
    tap(author, "More", exact=True)
    tap(author, "Publish your version")
    author.fill('[name="title"]', "The Kua Run")
    author.fill('[name="accent"]', "#aa0055")
    idle(author)
    assert_fits_a_small_phone(author)
    assert_accessible(author)
    publish(author, tmp_path / "first")
    with author.expect_download() as download:
        tap(author, "Save only the edition file")
    with SETTING_UP:
        built = build(tmp_path / "built", edition=read_edition_file(download.value.path().read_bytes()))
    assert files_in(built) == files_in(tmp_path / "first"), "both ways give one site"

    site.sites["/kua/run/"] = tmp_path / "first"
    site.runtime_flows.clear()
    visitor = open_page(f"{site.origin}/kua/run/", service_workers="allow", wait=False)
    expect(visitor.locator("h1")).to_have_text("The Kua Run")
    expect(visitor.locator("h1 .icon")).to_have_css("color", "rgb(170, 0, 85)")
    painted = odds(visitor)
    site.runtime_flows.set()
    idle(visitor)
    assert odds(visitor) == painted
    wait_for_offline_copy(visitor)

    author.fill('[name="title"]', "The Kua Run II")
    idle(author)
    publish(author, tmp_path / "second")
    author.close()
    site.sites["/kua/run/"] = tmp_path / "second"
    visitor.evaluate("navigator.serviceWorker.getRegistration().then((each) => each.update()).then(() => null)")
    visitor.get_by_role("button", name="Update").click()
    expect(visitor).to_have_title("The Kua Run II")
    idle(visitor)

    site.stop()
    visitor.reload()
    idle(visitor)
    visitor.click("#weapon-section > summary")
    visitor.select_option('[name="weapon"]', label="Boarding pike")
    idle(visitor)
    assert "Changed rules" not in visitor.inner_text("body")
    tap(visitor, "Roll", exact=True)
    expect(visitor.locator("#screen")).to_contain_text("Boarding pike")
    visitor.locator("#screen .primary").first.click()
    idle(visitor)
    expect(visitor.locator("#screen .dice").first).to_be_visible()


@pytest.mark.first_visit
def test_an_embed_works_in_a_small_sandboxed_frame_with_no_storage(open_page, site, tmp_path, problems):
    attack = {"ruleset": "dancer", **ruleset("dancer").example}
    (tmp_path / "index.html").write_text(
        f"""<link rel="icon" href="data:,"><meta name="viewport" content="width=device-width">
        <iframe src="{pyrules.link(attack, site.url + "embed.html")}" width="320" height="320" sandbox="{SANDBOX}">
        </iframe>"""
    )
    site.sites["/wiki/"] = tmp_path
    page = open_page(f"http://localhost:{site.server_port}/wiki/", script=BLOCK_STORAGE, wait=False)
    frame = page.wait_for_selector("iframe").content_frame()
    expect(frame.locator('[data-chance="hit"]')).to_have_attribute(
        "data-exact", str(pyrules.odds(attack).chances["hit"])
    )
    assert not [path for path in site.requested if path.endswith((".wasm", ".tgz"))]

    frame.get_by_role("button", name="Try it").click()
    idle(frame)
    step(frame, "attacker.ranged")
    idle(frame)
    changed = pyrules.read_link(frame.get_attribute("#onward a", "href"))
    assert pyrules.write(changed)["attacker"]["ranged"] == attack["attacker"]["ranged"] + 1
    assert odds(frame)["hit"] == str(pyrules.odds(changed).chances["hit"])
    assert frame.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [320, 320]
    assert not [path for path in site.requested if "screens" in path or "service-worker" in path]

    frame.click("#onward a")
    expect(frame.locator("#status")).to_contain_text("Copied")
    # PyScript leaves the failure of its own database uncaught, and Chromium reports what the sandbox refuses.
    expected = ("Blocked", "Permissions policy violation", "NotAllowedError")
    problems[:] = [problem for problem in problems if not problem.startswith(expected)]


def assert_labels_fit(page, card):
    assert page.locator(card).evaluate("(card) => card.scrollWidth - card.clientWidth") == 0, f"{card} is too narrow"
    assert page.evaluate(OVERFLOW) == 0, f"{card} makes the page scroll sideways"


def press(page, name):
    """Press a button by the keyboard, which reaches it even if the layout has pushed it off the screen."""
    page.get_by_role("button", name=re.compile(f"^{name}")).last.press("Enter")
    idle(page)


def test_the_longest_labels_fit_the_preview_of_an_edition_and_an_embed(open_page, site):
    address = pyrules.link({"ruleset": "excommunicatis", "attacker": {"fight": 2}}, "")
    embed = open_page(f"{site.url}embed.html{address}", wait=False, viewport={"width": 320, "height": 320})
    expect(embed.locator('[data-chance="hit"]')).to_be_visible()  # The page's script has run.
    assert_labels_fit(embed, ".headline")
    press(embed, "Try it")
    assert_labels_fit(embed, ".headline")

    page = open_page()
    for name in ("Excommunicatis", "More", "Publish your version"):
        press(page, name)
    assert_labels_fit(page, ".edition-preview")
