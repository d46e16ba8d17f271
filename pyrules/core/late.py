"""A feature that is imported when first needed, and that a game may lack."""

from collections.abc import Callable
from typing import Generic, NoReturn, TypeVar

from pyrules.core.errors import PyrulesError

T_co = TypeVar("T_co", covariant=True)


class Late(Generic[T_co]):
    """Wraps a function that imports the feature. Call it for the feature; it is false if there is none.

    A feature that is generic in its game's own types is returned with `Any` for them, as shared code knows their bases.
    """

    def __init__(self, load: Callable[[], T_co] | None) -> None:
        self._load = load
        self._loaded: T_co | None = None

    def __bool__(self) -> bool:
        return self._load is not None

    def __call__(self) -> T_co:
        if self._load is None:
            raise PyrulesError("This game does not have that feature.")
        self._loaded = self._loaded or self._load()
        return self._loaded


ABSENT: Late[NoReturn] = Late(None)
