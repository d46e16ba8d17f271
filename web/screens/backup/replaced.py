"""What a restore, or another tab's work, has replaced. It stays on this device until the user discards it."""

from collections.abc import Mapping
from typing import NamedTuple

from pyrules.core.errors import MalformedError
from web.app.store import REPLACED, Store
from web.app.store_merging import unit_of

_TITLES = {"restore": "Before a restore", "clash": "Yours, when another tab saved first"}


class Replaced(NamedTuple):
    title: str
    made: str
    units: frozenset[str]
    #: The records that those units held. Some may have held none.
    texts: Mapping[str, str]

    def put_back(self, present: Mapping[str, str]) -> dict[str, str]:
        return {key: text for key, text in present.items() if unit_of(key) not in self.units} | dict(self.texts)


def replaced_in(store: Store) -> dict[str, Replaced]:
    """By key, the latest first."""
    return {REPLACED + key: each for key, each in sorted(store.each(REPLACED, _read), reverse=True)}


def _read(raw: object) -> Replaced:
    match raw:
        case {"cause": str(cause), "made": str(made), "units": list(units), "records": dict(texts)} if (
            cause in _TITLES and all(isinstance(each, str) for each in (*units, *texts.values()))
        ):
            return Replaced(_TITLES[cause], made, frozenset(units), texts)
    raise MalformedError("is not a copy of replaced records")
