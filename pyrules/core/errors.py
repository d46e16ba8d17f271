"""The errors that bad input and forbidden attacks give."""

from collections.abc import Iterator
from contextlib import contextmanager


class PyrulesError(Exception):
    """The base of every error that pyrules raises on purpose. Its message is fit to show a player."""


class MalformedError(PyrulesError):
    """Input that cannot be read. `key` is the path of the field at fault, or empty for the whole."""

    def __init__(self, cause: str, key: str = "") -> None:
        super().__init__(f"{key}: {cause}" if key else cause)
        self.cause = cause
        self.key = key

    def within(self, parent: str) -> "MalformedError":
        """Return the same error with `parent` in front of its key."""
        return MalformedError(self.cause, f"{parent}.{self.key}" if self.key else parent)


@contextmanager
def within(parent: str) -> Iterator[None]:
    """Put this key in front of the key of any MalformedError."""
    try:
        yield
    except MalformedError as error:
        raise error.within(parent) from None


class ImpossibleError(PyrulesError):
    """A well-formed attack that the rules forbid. `key` is the field to change, `rule` the rule's id."""

    def __init__(self, reason: str, key: str = "", rule: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.key = key
        self.rule = rule
