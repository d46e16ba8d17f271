"""What a game adds to the armoury's forms."""

from collections.abc import Mapping, Sequence
from typing import Protocol


class ArmouryViews(Protocol):
    @property
    def LABELS(self) -> Mapping[str, str]:  # noqa: N802 (a module's constant)
        """The labels that differ from a field's own, by key path."""

    @property
    def OFFERED(self) -> Mapping[str, Sequence[object]]:  # noqa: N802
        """The values to suggest, by key path."""
