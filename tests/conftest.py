"""Which tests run, and in what order."""

from pathlib import Path

import pytest

BROWSER_TESTS = Path(__file__).parent / "browser"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the browser's tests, and those marked slow")


def pytest_ignore_collect(collection_path, config):
    return True if config.getoption("quick") and collection_path == BROWSER_TESTS else None


def pytest_collection_modifyitems(config, items):
    """Put the slowest tests first, so that no core is left waiting for one of them at the end."""
    slow = [item for item in items if item.get_closest_marker("slow")]
    others = [item for item in items if not item.get_closest_marker("slow")]
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=slow)
        items[:] = others
    else:
        items[:] = sorted(slow + others, key=lambda item: BROWSER_TESTS not in item.path.parents)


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
