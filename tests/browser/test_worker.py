"""A worker that dies in the middle of a call is replaced, and the action that it was given is not lost."""

from playwright.sync_api import expect

from tests.browser.harness import PATIENCE_MS, idle, odds, python_worker, step, tap

FIELD = '[name="attacker.agility"]'
# Each takes the place of Python's `handle`.
VANISH = "pyodide.globals.set('handle', () => new Promise(() => close()))"
CRASH = "pyodide.runPython('import os; handle = lambda *_: os.abort()')"
# No finger touches the page, so to the shell this is the same action failing again.
STEP_UNTOUCHED = """(field) => field.closest(".stepper").querySelector('[data-step="1"]').click()"""


def test_a_worker_that_dies_at_work_is_replaced_but_not_for_ever(page, problems):
    agility, before = int(page.input_value(FIELD)), odds(page)

    python_worker(page).evaluate(VANISH)
    with page.expect_navigation(timeout=PATIENCE_MS):
        step(page, "attacker.agility")
    idle(page)
    assert page.input_value(FIELD) == str(agility + 1)
    assert (after := odds(page)) != before

    python_worker(page).evaluate(CRASH)
    page.locator(FIELD).evaluate(STEP_UNTOUCHED)
    expect(page.locator("[data-status=failure]")).to_contain_text("stopped twice")
    problems.clear()  # Pyodide logs its crash.
    with page.expect_navigation():
        page.get_by_role("button", name="Retry").click()
    idle(page)
    assert page.input_value(FIELD) == str(agility + 2)
    assert odds(page) != after


def lose_worker(page, act):
    """Have the worker die on the message that `act` sends, and wait for the next Python to have dealt with it."""
    python_worker(page).evaluate(VANISH)
    with page.expect_navigation(timeout=PATIENCE_MS):
        act()
    idle(page)


def test_a_tap_in_a_sheet_and_a_picked_file_outlive_the_worker(page):
    page.click('#tabs [value="characters"]')
    idle(page)
    tap(page, "New character")
    page.fill('#sheet [name="name"]', "Ada")
    page.locator('#sheet [name="name"]').blur()
    idle(page)
    agility = int(page.input_value('#sheet [name="agility"]'))

    lose_worker(page, lambda: step(page, "agility"))
    assert page.input_value('#sheet [name="name"]') == "Ada"
    assert page.input_value('#sheet [name="agility"]') == str(agility + 1)
    tap(page, "Done")

    tap(page, "More", exact=True)
    tap(page, "Open a link or file")
    file = {"name": "gear.csv", "mimeType": "text/csv", "buffer": b"Name,Damage\nHarpoon,4\n"}
    lose_worker(page, lambda: page.set_input_files("#sheet input[type=file]", file))
    expect(page.locator("#sheet")).to_contain_text("Harpoon")
