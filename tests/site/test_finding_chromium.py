"""The tests get a Chromium by themselves, or fail: they never skip. No program is really run here."""

from subprocess import CompletedProcess

import pytest

from tests.browser import chromium


@pytest.fixture
def machine(monkeypatch):
    """The programs on the PATH, what each command would leave behind, and the commands that were run."""

    class Machine:
        def __init__(self):
            self.programs, self.effects, self.ran = {"apt-get"}, {}, []

        def run(self, command, **_):
            line = " ".join(map(str, command))
            self.ran.append(line)
            for words, effect in self.effects.items():
                if words in line:
                    effect()
            return CompletedProcess(command, 0)

    machine = Machine()
    monkeypatch.delenv(chromium.SETTING, raising=False)
    monkeypatch.setattr(chromium.shutil, "which", lambda name: f"/bin/{name}" if name in machine.programs else None)
    monkeypatch.setattr(chromium.subprocess, "run", machine.run)
    monkeypatch.setattr(chromium.os, "geteuid", lambda: 0, raising=False)
    return machine


def test_the_setting_wins_over_the_path(machine, monkeypatch, tmp_path):
    machine.programs |= {"chromium", "mine"}
    assert chromium.find_chromium(tmp_path / "chrome") == "/bin/chromium"
    monkeypatch.setenv(chromium.SETTING, "mine")
    assert chromium.find_chromium(tmp_path / "chrome") == "/bin/mine"
    monkeypatch.setenv(chromium.SETTING, "mistyped")
    with pytest.raises(chromium.NoChromiumError, match="mistyped"):
        chromium.find_chromium(tmp_path / "chrome")
    assert machine.ran == []


def test_the_headless_shell_is_used_only_where_it_is_preferred_and_installed(machine, tmp_path):
    machine.programs.add("chromium")
    assert chromium.find_chromium(tmp_path / "chrome", prefer_shell=True) == "/bin/chromium"
    machine.programs.add(chromium.SHELL)
    assert chromium.find_chromium(tmp_path / "chrome", prefer_shell=True) == "/bin/chromium-headless-shell"
    assert chromium.find_chromium(tmp_path / "chrome") == "/bin/chromium"


def test_playwrights_download_comes_next(machine, tmp_path):
    machine.effects["playwright install"] = (tmp_path / "chrome").touch
    assert chromium.find_chromium(tmp_path / "chrome") == str(tmp_path / "chrome")
    assert not any("apt-get" in line for line in machine.ran)


def test_debians_package_comes_last(machine, tmp_path):
    with pytest.raises(chromium.NoChromiumError, match=chromium.SETTING):
        chromium.find_chromium(tmp_path / "chrome")
    machine.effects["apt-get install"] = lambda: machine.programs.add("chromium")
    assert chromium.find_chromium(tmp_path / "chrome") == "/bin/chromium"


def test_a_user_who_is_not_root_is_told_the_command_and_sudo_is_never_run(machine, monkeypatch, tmp_path):
    machine.programs.add("sudo")
    monkeypatch.setattr(chromium.os, "geteuid", lambda: 1000)
    with pytest.raises(chromium.NoChromiumError, match="sudo apt-get install chromium"):
        chromium.find_chromium(tmp_path / "chrome")
    assert not any("apt-get" in line or "sudo" in line for line in machine.ran)
