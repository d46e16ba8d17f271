"""The first bundle holds only what starting the app imports, so that must cover whatever cannot wait for another."""

import subprocess
import sys
from pathlib import Path


def test_catching_up_with_another_tab_needs_no_later_bundle():
    code = "import sys, web.app.messages; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2], text=True)
    assert "pyrules.records.tabs" in imported.split()
