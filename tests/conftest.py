"""Which tests run, and in what order."""

import gc
from pathlib import Path

import pytest

BROWSER_TESTS = Path(__file__).parent / "browser"
#: Parts of the ids of the slow tests, slowest first. They run first, so that no core is left waiting.
SLOW = (
    "browser/test_everyone.py",
    "browser/test_fight_journey.py",
    "browser/test_party_journey.py",
    "browser/test_table_journey.py",
    "browser/test_simulation_journey.py",
    "browser/test_own_site.py",
    "browser/test_offline.py",
    "browser/",
    "web/test_state_machine.py",
    "web/test_kept_forms.py",
    "package/test_install.py",
    "fight/test_stateful.py",
    "third_game/",
    "::test_any_",
    "simulation/",
    "_simulat",
    "web/test_table",
    "web/test_round_trips.py",
    "web/test_one_answer.py",
    "web/test_party.py",
    "web/test_fight_crowds.py",
    "fight/test_crowds.py",
    "records/test_migration.py",
    "web/test_encounters.py",
    "web/test_backup.py",
    "web/test_armoury.py",
    "web/test_merging.py",
    "advice/test_rounds.py",
    "exchange/test_import_limits.py",
)


def slowness(item):
    """Return 0 for a quick test, and more for a slower one. Every property test counts as slow."""
    ranks = (len(SLOW) - place for place, part in enumerate(SLOW) if part in item.nodeid)
    return next(ranks, 1 if item.get_closest_marker("hypothesis") else 0)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests that tests/conftest.py lists")


def pytest_configure():
    # Tests make many objects and few cycles, so the usual threshold of 700 has Python look for cycles in vain.
    gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()  # The modules and the tests last for the whole run.


def pytest_ignore_collect(collection_path, config):
    return True if config.getoption("quick") and collection_path == BROWSER_TESTS else None


@pytest.hookimpl(trylast=True)  # Hypothesis marks its tests in this same hook.
def pytest_collection_modifyitems(config, items):
    items.sort(key=slowness, reverse=True)
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if slowness(item)])
        items[:] = [item for item in items if not slowness(item)]


def fail_if_skipped(report):
    """A test that cannot run has checked nothing, so it must not leave the suite green."""
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"No test may be skipped: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))
