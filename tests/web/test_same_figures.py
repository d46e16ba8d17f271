"""No two places may disagree about one attack."""

import json

from pyrules import link
from pyrules.cli import main
from tests.web.driver import BASE, Driver

AIMED_SHOT = {
    "ruleset": "dancer",
    "attacker": {"agility": 4, "ranged": 3},
    "weapon": "Accelerator carbine",
    "target": {"armour": "Light armour"},
    "cover": "Chair",
    "attack": {"action": "aimed", "spend": "crit"},
}


def test_the_odds_the_advice_the_copied_text_and_the_command_agree(tmp_path, capsys):
    file = tmp_path / "shot.json"
    file.write_text(json.dumps(AIMED_SHOT))
    main(["odds", str(file), "--json"])
    exact = json.loads(capsys.readouterr().out)["chances"]
    main(["odds", str(file)])
    printed = capsys.readouterr().out

    tab = Driver(link(AIMED_SHOT, BASE))
    assert tab.odds == {name: exact[name] for name in ("hit", "crit_possible", "crit", "down")}
    shown = tab.text
    tab.tap("Share")
    copied = " ".join(button.get("data-copy") for button in tab.page.iterfind(".//*[@data-copy]"))
    for text in (shown, copied, printed):
        assert all(figure in text for figure in ("Hit 77%", "Can crit 13%", "Takes them out <0.1%", "2.0"))
    tab.tap("Close")
    tab.tap("Advice")
    assert "An aimed shot Damage 2.0 Crit 13% Takes them out <0.1%" in tab.text


def test_the_headline_of_an_explosive_says_that_it_is_for_one_who_is_caught():
    app = Driver()
    app.set("weapon", "Grenade")
    assert "if caught in the blast" in app.regions["answer"]
