"""Takes the manual's pictures from the built site: `python build.py screenshots` rewrites docs/images/."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from pyrules.links import pack
from pyrules.rulesets import ruleset
from tests.browser.harness import PATIENCE_MS, PHONE, SUB_PATH, Host, chromium, idle, seed_dice, step, tap
from web.site.assemble import build

DOCS = Path(__file__).parents[1] / "docs"
#: Each picture is a row of phone screens.
PICTURES = {
    "readme": ("attack", "sheet", "fight", "simulation"),
    "player": ("arrival", "sheet", "roll"),
    "gm": ("party", "fight", "simulation"),
    "author": ("house rules", "comparison", "publishing"),
}
EXAMPLES = ruleset("dancer").characters().EXAMPLES
PARTY = {"Dov": "Soldier", "Ana": "Medic", "Sabah": "Duellist"}
GAP = 16
GAP_COLOUR = "#8a8a8a"
#: A palette of this size keeps the text smooth and the files small.
COLOURS = 128


def open_tab(page, name):
    page.click(f'#tabs [value="{name}"]')
    idle(page)


def open_set(page, **records):
    """Follow a link to these Dancer records."""
    page.goto(pack("g", {"format": 1, "ruleset": "dancer", **records}, page.url.partition("#")[0]))
    expect(page.locator("#sheet")).to_be_visible(timeout=PATIENCE_MS)
    idle(page)


def play_a_character(page):
    """Open the GM's party and roll an attack, yielding the name of each screen to photograph."""
    open_set(page, characters=[{**EXAMPLES[example], "name": name} for name, example in PARTY.items()])
    yield "arrival"
    tap(page, "Dov")
    tap(page, "Lose 1 HP")
    tap(page, "Dismiss")
    yield "sheet"
    tap(page, "Roll 8 dice")
    yield "roll"
    tap(page, "Apply")


def run_a_fight(page):
    """Line the party up against corsairs, yielding the name of each screen to photograph."""
    open_tab(page, "characters")
    yield "party"
    corsairs = {"copies": 5, "fighter": {**EXAMPLES["Corsair"], "name": "Corsair"}}
    open_set(page, encounters=[{"name": "Boarders", "foes": [corsairs]}])
    tap(page, "Add")
    tap(page, "Boarders")
    tap(page, "Start", exact=True)
    tap(page, "Start the fight")
    yield "fight"
    tap(page, "Simulate")
    expect(page.locator("#verdict")).to_contain_text("% after", timeout=PATIENCE_MS)
    expect(page.locator("#verdict").get_by_role("button", name="Stop")).to_be_hidden(timeout=PATIENCE_MS)
    yield "simulation"


def publish_a_rule(page):
    """Change a rule and publish it, yielding the name of each screen to photograph."""
    open_tab(page, "rules")
    tap(page, "House rules")
    step(page, "aimed_dice")
    idle(page)
    yield "house rules"
    tap(page, "What did my change do?")
    yield "comparison"
    tap(page, "More", exact=True)
    tap(page, "Publish your version")
    page.fill('[name="title"]', "The Kua Run")
    idle(page)
    yield "publishing"


def tour(page):
    """Visit every screen of the manual, yielding its name while it is on show."""
    yield "attack"
    yield from play_a_character(page)
    yield from run_a_fight(page)
    yield from publish_a_rule(page)


def side_by_side(screens):
    """Return the screens as one small picture."""
    width, height = screens[0].size
    row = Image.new("RGB", (len(screens) * (width + GAP) + GAP, height + 2 * GAP), GAP_COLOUR)
    for index, screen in enumerate(screens):
        row.paste(screen, (GAP + index * (width + GAP), GAP))
    return row.quantize(COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Host({SUB_PATH: build(Path(folder))}) as site,
        chromium() as (launcher, options),
    ):
        page = launcher.launch(**options).new_page(**PHONE, service_workers="block", reduced_motion="reduce")
        page.goto(site.url)
        idle(page)
        seed_dice(page)
        screens = {name: Image.open(io.BytesIO(page.screenshot(animations="disabled"))) for name in tour(page)}
    for name, shown in PICTURES.items():
        path = DOCS / f"images/{name}.png"
        side_by_side([screens[each] for each in shown]).save(path, optimize=True)
        print(f"Wrote {path} ({path.stat().st_size // 1000} kB)")


if __name__ == "__main__":
    main()
