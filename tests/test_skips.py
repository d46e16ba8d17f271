"""A skipped test fails the suite."""

import pytest

SKIPS = {
    "a mark": "@pytest.mark.skip(reason='No time')\ndef test_it(): pass",
    "a call": "def test_it(): pytest.skip('No time')",
    "a whole file": "pytest.importorskip('absent_module', reason='No time')",
}


@pytest.mark.parametrize("way", SKIPS)
def test_a_skip_is_a_failure_that_gives_its_reason(pytester, way):
    pytester.makeconftest("from tests.conftest import pytest_make_collect_report, pytest_runtest_makereport")
    pytester.makepyfile(test_skipping=f"import pytest\n{SKIPS[way]}", test_passing="def test_other(): pass")
    result = pytester.runpytest()
    assert result.ret != pytest.ExitCode.OK
    assert "skipped" not in result.parseoutcomes()
    result.stdout.fnmatch_lines(["*No test may be skipped*No time*"])
