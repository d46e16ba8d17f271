"""A worker that dies in the middle of a call is replaced, and the action that it was given is not lost."""

from playwright.sync_api import expect

from tests.browser.harness import PATIENCE_MS, idle, odds, python_worker, step

FIELD = '[name="attacker.agility"]'
# Each takes the place of Python's `handle`.
VANISH = "pyodide.globals.set('handle', () => new Promise(() => close()))"
CRASH = "pyodide.runPython('import os; handle = lambda text: os.abort()')"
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
