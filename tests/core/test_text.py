import pytest

from pyrules.core.errors import MalformedError
from pyrules.core.text import decode, printable

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_short_files_with_accents_are_read_exactly(encoding):
    names = ["é", "ÉÉÉ", "½ £", "Curé’s “coat”", "Þórr\x1a", *(["−1", "👨\u200d👧", "日本刀"] * (encoding in UNICODE))]
    texts = [form.format(name) for name in names for form in ("Name;DR\r\n{};1", "Armour\n{}")]
    assert [decode(text.encode(encoding)) for text in ["", *texts]] == ["", *texts]


def test_a_big_endian_mark_is_obeyed_and_bytes_that_are_no_text_are_refused():
    assert decode("\ufeffé".encode("utf-16-be")) == "é"
    with pytest.raises(MalformedError, match="not a text file"):
        decode(b"Name\x81\xe9")


@pytest.mark.parametrize(
    "text", ["👨\u200d👩\u200d👧", "می\u200cزند", "🏴\U000e0067\U000e0062\U000e007f", "\U0001fae9"]
)
def test_the_terminal_keeps_what_joins_emoji_and_words(text):
    assert printable(text) == text


def test_the_terminal_is_given_nothing_to_obey():
    assert printable("a\x1b[2J\x9b\n\u202e\ud800z") == "a [2J    z"


@pytest.mark.parametrize("data", ["Curé,".encode("utf-8-sig") + b"Caf\xe9", "Curé".encode("utf-16")[:-1]])
def test_a_file_that_breaks_the_encoding_of_its_mark_is_refused_and_not_read_as_another(data):
    with pytest.raises(MalformedError, match="save it as UTF-8"):
        decode(data)
