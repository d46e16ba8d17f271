"""Text as people really save and type it."""

import json
import re
from collections.abc import Iterable

from pyrules.core.errors import MalformedError

MINUS_SIGNS = str.maketrans("−–", "--")

_SPELLINGS = {"armor": "armour", "defense": "defence", "’": "'"}
_SEPARATORS = re.compile(r"[\s_-]+")
_LONGEST_QUOTE = 40
# Controls, line breaks, overrides of the writing direction, and halves of a character.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_COMMON_JSON_MISTAKES = {
    ("//", "/*", "#"): "JSON has no comments",
    ("```",): "remove the ``` lines around it",
    ("'", "‘", "“", "”"): 'use straight double quotes (")',
    ("True", "False", "None"): "write true, false or null",
}


def fold(word: str) -> str:
    """Return the form in which keys, listed values and names are compared."""
    folded = _SEPARATORS.sub(" ", word.casefold()).strip()
    for other, ours in _SPELLINGS.items():
        folded = folded.replace(other, ours)
    return folded


def decode(data: bytes) -> str:
    """Decode a file as UTF-8, -16 or -32, with or without a byte-order mark, or else as Windows-1252."""
    import logging  # Only a file pays for these imports. The page has them in the bundle "text".

    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4").setLevel(logging.ERROR)  # It would warn of an empty file, and of what is refused below.
    # Libraries that guess from the letters misread short files. This one takes the first encoding that fits.
    read = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252"])
    contradicts_its_mark = read.detector.sniffed_encoding not in (None, read.original_encoding)
    if read.unicode_markup and (read.contains_replacement_characters or contradicts_its_mark):
        raise MalformedError("not a text file; save it as UTF-8")
    return read.unicode_markup or ""


def parse_json(text: str) -> object:
    """Parse JSON. Raises MalformedError, which says where the fault is and how to mend it."""
    try:
        return json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        if not text.strip():
            raise MalformedError("it is empty") from None
        where = f"line {error.lineno}, column {error.colno}"
        raise MalformedError(f"not valid JSON at {where}: {_json_fault(error)}") from None
    except RecursionError:
        raise MalformedError("nested too deeply") from None
    except ValueError:
        raise MalformedError("holds a number with too many digits") from None


def _json_fault(error: json.JSONDecodeError) -> str:
    """Return advice on a syntax error, since the parser says only what it expected."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not after.strip() or (error.msg.startswith("Unterminated") and "\n" not in after.rstrip()):
        return "it ends too early, as if cut short"
    if "trailing comma" in error.msg or (before.endswith(",") and after[0] in "}]"):
        return "remove the comma after the last item"
    advice = (advice for starts, advice in _COMMON_JSON_MISTAKES.items() if after.startswith(starts))
    return next(advice, error.msg.removesuffix(" at"))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    result: dict[str, object] = {}
    for key, value in pairs:
        if key in result:
            raise MalformedError("given twice", shorten(key))
        result[key] = value
    return result


def printable(text: str) -> str:
    """Return users' text without the characters that a terminal would obey or could not print."""
    return _UNPRINTABLE.sub(" ", text)


def mid_sentence(label: str) -> str:
    """Return a label without its opening capital, unless it opens with an abbreviation such as TN."""
    return label if label[:2].isupper() else label[:1].lower() + label[1:]


def shorten(text: str) -> str:
    """Return users' text cut to a length that suits a message."""
    return printable(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")


def quote(value: object) -> str:
    """Return a bad value, as an error message shows it."""
    match value:
        case str():
            return f'"{shorten(value)}"'
        case int() if value.bit_length() > 64:
            return "a huge number"
        case None | bool() | int() | float():
            return json.dumps(value)
        case list() | tuple():
            return "a list"
        case _:
            return "an object"


def suggest(word: str, known: Iterable[str]) -> str:
    """Return advice for an unknown word: the nearest known one, or else the whole list."""
    from difflib import get_close_matches  # Only mistakes pay for this import.

    by_fold = {fold(option): option for option in known}
    if close := get_close_matches(fold(word[:_LONGEST_QUOTE]), by_fold, n=1):
        return f"did you mean {by_fold[close[0]]}?"
    return "use one of: " + ", ".join(by_fold.values())
