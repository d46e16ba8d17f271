"""Toss's calculator."""

from pyrules.core.late import Late
from web.contracts.views import GameViews


@Late
def _attack():
    from web.games.toss import attack

    return attack


VIEWS = GameViews(attack=_attack)
