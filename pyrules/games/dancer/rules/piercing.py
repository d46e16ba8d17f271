"""Armour piercing."""

from collections.abc import Iterable, Iterator

from pyrules.core.facts import Fact


def ignored(piercing: Iterable[Fact], protection: Iterable[Fact]) -> Iterator[Fact]:
    """[Source] Each point ignores one of the target's combined reduction, and so never adds damage."""
    left = sum(term.amount for term in protection)
    for source in piercing:
        points = min(source.amount, left)
        left -= points
        yield source._replace(amount=-points)
