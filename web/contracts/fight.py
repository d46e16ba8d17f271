"""What a game adds to the Fight screen."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple


class Options(NamedTuple):
    """How a game lays out the choices of one attack. The paths are within its `Aim`."""

    summary: str
    paths: Sequence[str]
    offered: Mapping[str, Sequence[object]]
    placeholders: Mapping[str, object]
    note: str = ""
    cost: str = ""
    #: Under the summary: whatever else is set.
    detail: str = ""
    #: The choices that change from one attack to the next, and so stay in view.
    upfront: Sequence[str] = ()
    #: Why a value ("attack.action=aimed") is out of reach.
    forbidden: Mapping[str, str] = {}
    #: A word or two under each target's name.
    glance: Callable[[Any], str] | None = None
