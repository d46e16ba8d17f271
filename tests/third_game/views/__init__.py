"""Toss's calculator."""

from pyrules.core.late import erased
from web.contracts.views import GameViews


@erased
def _attack() -> object:
    from web.games.toss import attack

    return attack


VIEWS = GameViews(attack=_attack)
