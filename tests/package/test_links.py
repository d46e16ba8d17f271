"""Links as chat apps and people pass them on."""

from random import Random

import pytest

import pyrules
from pyrules import links
from pyrules.rulesets import TITLES, ruleset

BASE = "https://example.org/pyrules/"
SCENARIO = pyrules.read({"ruleset": "dancer", "name": "<img src=x onerror=…> 🎲", **ruleset("dancer").example})
WHOLE = pyrules.link(SCENARIO, BASE)
#: Without its headline.
LINK = WHOLE.rpartition(".h")[0]


def refusal(address):
    with pytest.raises(pyrules.MalformedError) as error:
        pyrules.read_link(address)
    return str(error.value)


@pytest.mark.parametrize("game", TITLES)
def test_a_usual_link_is_short(game):
    assert len(pyrules.link({"ruleset": game, **ruleset(game).example}, BASE)) < 500


@pytest.mark.parametrize(
    "sentence",
    ["{}.", " {}\n", "({})!", "<{}>", "Shot #2: {} if you dare #dancer", "{}%E2%80%9D", "{}?utm_source=chat"],
)
def test_the_sentence_around_a_link_is_ignored(sentence):
    assert pyrules.read_link(sentence.format(LINK)) == SCENARIO
    assert pyrules.read_link(sentence.format(WHOLE)) == SCENARIO
    assert not links.has_other_figures(sentence.format(WHOLE), SCENARIO)


def test_the_fragment_alone_is_enough():
    assert pyrules.read_link(LINK.partition("#")[2]) == SCENARIO


def test_a_link_cut_short_anywhere_says_so():
    for length in range(len(BASE) + 1, len(LINK)):
        assert "cut short" in refusal(LINK[:length])


def test_a_link_that_has_lost_only_some_of_its_headline_opens_without_complaint():
    for length in range(len(LINK), len(WHOLE)):
        assert pyrules.read_link(WHOLE[:length]) == SCENARIO
        assert not links.has_other_figures(WHOLE[:length], SCENARIO)


def test_a_headline_with_another_attack_s_figures_is_noticed():
    other = pyrules.link({"ruleset": "dancer"}, BASE)
    assert links.has_other_figures(LINK + other[other.rindex(".h") :], SCENARIO)


def test_a_headline_that_does_not_fit_is_left_out():
    scenario = pyrules.read({"ruleset": "dancer", "name": Random(1).randbytes(1180).hex()})
    assert pyrules.link(scenario, BASE) == links.pack("s", pyrules.write(scenario), BASE)


def test_a_changed_character_never_opens_as_another_scenario():
    for place in range(len(BASE) + 4, len(LINK) - 1):
        assert "damaged" in refusal(LINK[:place] + ("1" if LINK[place] == "0" else "0") + LINK[place + 1 :])


def test_other_text_is_not_a_link():
    assert "not a pyrules link" in refusal(BASE)
    assert "does not hold an attack" in refusal(links.pack("g", {}, BASE))
    assert "does not hold an attack" in refusal(links.pack("s", "{}", BASE))


def test_a_link_from_a_newer_version_says_so():
    assert "newer version" in refusal(LINK.replace("#s1.", "#s2."))
    assert "update pyrules" in refusal(links.pack("s", {"format": 2, "ruleset": "dancer"}, BASE))


@pytest.mark.parametrize("start", ["#s1.", "#"])
def test_an_oversized_link_is_refused(start):
    assert "too long" in refusal(BASE + start + "A" * 5_000_000)


def test_a_link_that_unpacks_past_the_limit_is_refused(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(links, "MAX_BYTES", 2**21)
        bomb = pyrules.link({"ruleset": "dancer", "name": "a" * 1_200_000}, BASE)
    assert "damaged" in refusal(bomb)


def test_no_link_is_made_past_2000_characters():
    with pytest.raises(pyrules.MalformedError, match="under 2,000 characters"):
        pyrules.link({"ruleset": "dancer", "name": Random(1).randbytes(1500).hex()}, BASE)
