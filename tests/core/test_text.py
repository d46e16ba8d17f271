import pytest

from pyrules.core.text import printable


@pytest.mark.parametrize(
    "text", ["👨\u200d👩\u200d👧", "می\u200cزند", "🏴\U000e0067\U000e0062\U000e007f", "\U0001fae9"]
)
def test_the_terminal_keeps_what_joins_emoji_and_words(text):
    assert printable(text) == text


def test_the_terminal_is_given_nothing_to_obey():
    assert printable("a\x1b[2J\x9b\n\u202e\ud800z") == "a [2J    z"
