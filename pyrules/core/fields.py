"""The kinds of plain value that a record's field can hold.

A field is declared once, as `Annotated[int, Whole("Agility", low=1)] = 3`. The reader, its error messages and
the page's forms all take the label, range and default from there.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Self

from pyrules.core.errors import MalformedError, within
from pyrules.core.text import MINUS_SIGNS, fold, quote, shorten, suggest

LIMIT = 20
MAX_ITEMS = 20
MAX_NAME = 100
MAX_NOTES = 2000

_WHOLE_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,18})(?:[.,]0{1,2})?")
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Kind(ABC):
    """How one field is read from JSON, written back, and put into words."""

    def __init__(self, label: str, hint: str = "") -> None:
        self.label = label
        self.hint = hint

    @abstractmethod
    def read(self, raw: object) -> Any:
        """Return the value that this JSON stands for. Raises MalformedError."""

    def write(self, value: Any) -> object:
        """Return the value as JSON."""
        return value

    def in_words(self, value: Any) -> str:
        """Word a value of this kind as the page does, in a form that suits the middle of a sentence."""
        return str(value) or "none"


class Whole(Kind):
    """A whole number from `low` to `high`."""

    #: If it has any, a form offers these in words, in place of a number to step.
    usual: tuple[int, ...] = ()

    def __init__(self, label: str, low: int = 0, high: int = LIMIT, hint: str = "") -> None:
        super().__init__(label, hint)
        self.low = low
        self.high = high

    def read(self, raw: object) -> int:
        number = whole_number(raw)
        if not self.low <= number <= self.high:
            raise MalformedError(f"must be from {self.low} to {self.high}, not {quote(number)}")
        return number

    def in_words(self, value: int) -> str:
        return str(value).replace("-", "−")


class Signed(Whole):
    """A skill, modifier, bonus or target number: the only numbers that may be negative."""

    def __init__(self, label: str, hint: str = "") -> None:
        super().__init__(label, -LIMIT, LIMIT, hint)


def whole_number(raw: object) -> int:
    """Read a whole number as people type it, such as "+2", "−1" or "3.0". Raises MalformedError."""
    match raw:
        case int() if not isinstance(raw, bool):
            return raw
        case float() if raw.is_integer():
            return int(raw)
        case str() if found := _WHOLE_NUMBER.fullmatch(raw.strip().translate(MINUS_SIGNS)):
            return int(found[1] + found[2])
        case str() if not raw.strip():
            raise MalformedError("needs a number")
    raise MalformedError(f"must be a whole number, not {quote(raw)}")


class Flag(Kind):
    """True or false, which may also be written as yes or no."""

    def read(self, raw: object) -> bool:
        if isinstance(raw, str) and raw.strip().lower() in _FLAGS:
            return _FLAGS[raw.strip().lower()]
        if raw in (True, False):
            return bool(raw)
        raise MalformedError(f"must be true or false, not {quote(raw)}")

    def in_words(self, value: bool) -> str:
        return "yes" if value else "no"


class Text(Kind):
    """Free text, without spaces at either end."""

    def __init__(self, label: str, hint: str = "", longest: int = MAX_NAME) -> None:
        super().__init__(label, hint)
        self.longest = longest

    def check_length(self, text: str) -> None:
        """Refuse new text that is past the limit. `read` takes any length, so that what users hold still opens."""
        if len(text) > self.longest:
            raise MalformedError(f"may be at most {self.longest:,} characters, not {len(text):,}")

    def read(self, raw: object) -> str:
        if raw is None:
            return ""
        if isinstance(raw, int) and not isinstance(raw, bool) and raw.bit_length() <= 64:
            return str(raw)
        if not isinstance(raw, str):
            raise MalformedError(f"must be text, not {quote(raw)}")
        try:
            raw.encode()
        except UnicodeEncodeError:
            raise MalformedError("holds a broken character") from None
        return raw.strip()


class Word(Text):
    """A term that the user may coin, such as a damage type. Letter case does not count."""

    def read(self, raw: object) -> str:
        if not isinstance(raw, str) or not raw.strip():
            raise MalformedError(f"must be a word, not {quote(raw)}")
        return " ".join(super().read(raw).lower().split())


class Labelled(StrEnum):
    """An enum whose options may each have a label for the page, as in `ON_MISS = "on-miss", "on a miss"`."""

    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        option = str.__new__(cls, value)
        option._value_, option.label = value, label or value
        return option


class Choice(Kind):
    """One of an enum's options, in any letter case."""

    def __init__(self, label: str, options: type[StrEnum], hint: str = "") -> None:
        super().__init__(label, hint)
        self.options = options
        self._by_fold = {fold(option): option for option in options}

    def read(self, raw: object) -> StrEnum:
        if isinstance(raw, str) and fold(raw) in self._by_fold:
            return self._by_fold[fold(raw)]
        advice = suggest(raw if isinstance(raw, str) else "", self.options)
        raise MalformedError(f"unknown value {quote(raw)}; {advice}")

    def write(self, value: StrEnum) -> str:
        return value.value

    def in_words(self, value: StrEnum) -> str:
        return value.label if isinstance(value, Labelled) else value.value


class Maybe(Kind):
    """A value that may be absent. `absent` says what that means, for the forms."""

    def __init__(self, inner: Kind, absent: str = "None") -> None:
        super().__init__(inner.label, inner.hint)
        self.inner = inner
        self.absent = absent

    def read(self, raw: object) -> object:
        if raw is None or (isinstance(raw, str) and raw.strip().lower() in ("", "none")):
            return None
        return self.inner.read(raw)

    def write(self, value: object) -> object:
        return None if value is None else self.inner.write(value)

    def in_words(self, value: object) -> str:
        return self.absent.lower() if value is None else self.inner.in_words(value)


class Many(Kind):
    """A list.

    It is also read from a single value, or from text that is separated by commas or, for prose, semicolons.
    """

    def __init__(self, item: Kind, most: int = MAX_ITEMS) -> None:
        super().__init__(item.label, item.hint)
        self.item = item
        self.most = most

    def read(self, raw: object) -> tuple[Any, ...]:
        if isinstance(raw, str):
            separator = ";" if type(self.item) is Text and ";" in raw else ","
            raw = [item for item in raw.split(separator) if item.strip()]
        items = raw if isinstance(raw, list | tuple) else [raw]
        if len(items) > self.most:
            raise MalformedError(f"may list at most {self.most}, not {len(items)}")
        return tuple(self.item.read(item) for item in items)

    def write(self, value: tuple[object, ...]) -> list[object]:
        return [self.item.write(item) for item in value]

    def in_words(self, value: tuple[object, ...]) -> str:
        items = [self.item.in_words(item) for item in value]
        return ("; " if any("," in item for item in items) else ", ").join(items) or "none"


class Ratings(Kind):
    """An object of word → number, held as pairs so that its record stays hashable."""

    def __init__(self, rating: Whole, most: int = MAX_ITEMS) -> None:
        super().__init__(rating.label, rating.hint)
        self.rating = rating
        self.most = most

    def read_word(self, raw: object) -> str:
        """Read one of the object's keys."""
        return Word(self.label).read(raw)

    def label_of(self, word: str) -> str:
        """Return the label of one word's rating in a form."""
        return f"{self.label} {word}"

    def read(self, raw: object) -> tuple[tuple[str, int], ...]:
        if not isinstance(raw, Mapping):
            raise MalformedError(f'must be an object such as {{"fire": 1}}, not {quote(raw)}')
        if len(raw) > self.most:
            raise MalformedError(f"may list at most {self.most}, not {len(raw)}")
        ratings: dict[str, int] = {}
        for key, value in raw.items():
            word = self.read_word(key)
            with within(shorten(word)):
                if word in ratings:
                    raise MalformedError("given twice")
                ratings[word] = self.rating.read(value)
        return tuple(sorted(ratings.items()))

    def write(self, value: tuple[tuple[str, int], ...]) -> dict[str, int]:
        return dict(value)

    def in_words(self, value: tuple[tuple[str, int], ...]) -> str:
        return ", ".join(f"{word} {self.rating.in_words(rating)}" for word, rating in value) or "none"
