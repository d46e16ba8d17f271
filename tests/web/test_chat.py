"""Text that is copied for a chat."""

import pytest

import pyrules
from tests.web.driver import Driver
from web.ui.chat import MAX_MESSAGE, messages

HOSTILE = "@everyone **a**\n# [b](c)\x1b\u202e"


def copies(tab):
    return [button.get("data-copy") for button in tab.page.iterfind(".//*[@data-copy]")]


def shared(scenario):
    tab = Driver(pyrules.link(scenario, "https://example.org/my_site/"))
    tab.tap("Share")
    return copies(tab)[-1]


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("@everyone <@&12>", "@\u200beveryone \\<@\u200b&12>"),
        ("**a** _b_ ~~c~~ `d` ||e||", r"\*\*a\*\* \_b\_ \~\~c\~\~ \`d\` \|\|e\|\|"),
        (r"\*a", r"\\\*a"),
        ("[a](https://example.org)", "\\[a\\](https:\u200b//example.org)"),
        ("# a\n> b\n-# c\n/d\n1. e\n- # f", "\\# a\n\\> b\n\\-# c\n\\/d\n1\\. e\n- \\# f"),
        ("a\x1b[0m\u202eb\rc", "a \\[0m b c"),
        ("Round 1\n- Ada hits.\n    2 dice: <0.1%, >99.9%", "Round 1\n- Ada hits.\n    2 dice: <0.1%, >99.9%"),
    ],
)
def test_nothing_in_a_message_acts_in_a_chat(text, sent):
    assert messages(text) == [sent]


@pytest.mark.parametrize("line", ["Ada hits.", "*" * 3000, "🎲" * 3000])
def test_a_long_text_comes_whole_in_parts_that_fit(line):
    text = "\n".join([line] * (9000 // len(line)))
    parts = messages(text)
    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) < MAX_MESSAGE
    assert "".join(parts).replace("\n", "").replace("\\", "") == text.replace("\n", "")


def test_a_strangers_names_stay_text_in_the_shared_attack_and_its_roll():
    attacker = {"name": HOSTILE, "talents": [{"name": HOSTILE, "bonus": 1}]}
    scenario = {"ruleset": "dancer", "name": HOSTILE, "attacker": attacker}
    tab = Driver(pyrules.link(scenario, ""))
    tab.tap("Roll")
    tab.tap("Roll")
    for text in (shared(scenario), *copies(tab)[-1:]):
        assert "@\u200beveryone \\*\\*a\\*\\* # \\[b\\](c)" in text
        assert not any(each in text for each in ("@everyone", "**", "\n#", "\n\\#", "\x1b", "\u202e"))
    assert copies(tab)


def test_the_shared_attack_shows_the_talents_and_dice_that_its_odds_follow_from():
    attacker = {"ranged": 3, "ranged_d8": 2, "talents": ["Carbine drill"]}
    target = {"talents": [{"name": "Tough", "armour": 1}]}
    text = shared({"ruleset": "dancer", "weapon": "Vulcan carbine", "attacker": attacker, "target": target})
    assert "7d6 + 2d8 = Agility 3 + Ranged 3 + weapon 1 + Carbine drill 2" in text and "Tough 1" in text
    attacker = {"shoot": 2, "talents": [{"name": "Dead shot", "bonus": 2}]}
    assert "Shoot 2 + Dead shot 2" in shared({"ruleset": "excommunicatis", "weapon": "Revolver", "attacker": attacker})


def test_a_long_fights_log_is_offered_in_parts_and_whole():
    tab = Driver(place="fight")
    tab.command("fight.example")
    for _ in range(120):
        tab.command("fight.next")
    tab.command("fight.log")
    *parts, whole = (each.get("data-copy") for each in tab.page.iterfind(".//*[@class='copy-parts']//*[@data-copy]"))
    assert len(parts) > 1 and max(map(len, parts)) < MAX_MESSAGE
    assert "\n".join(parts) == whole and "Round 1\n" in whole


def test_one_round_of_a_fight_is_copied_whole():
    tab = Driver(place="fight")
    for name in ("example", *["next"] * 11, "log"):
        tab.command(f"fight.{name}")
    third, second, first, whole = copies(tab)
    assert [text.partition("\n")[0] for text in (first, second, third)] == ["Round 1", "Round 2", "Round 3"]
    assert whole == f"{first}\n\n{second}\n\n{third}"


def test_a_copied_roll_leads_with_its_result():
    tab = Driver(pyrules.link({"ruleset": "dancer", "weapon": "Vulcan pistol"}, ""))
    tab.command("app.show", "roll")
    tab.command("roll.step", "0 sixes attacker 1")
    assert copies(tab)[-1].partition("\n")[0] == "Attacker → Target · Vulcan pistol, normal: 2 damage"
