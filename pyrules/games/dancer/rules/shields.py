"""Shields. [Source] One is used to defend actively or to hide behind, never both against one attack.

[Ruling] Changing over is free, even out of turn. So unless its bearer has chosen one use, a shield meets each attack
in the useful way: as cover against a shot or a blast, and actively against a blow.
"""

from pyrules.core.facts import Fact
from pyrules.games.dancer.model.gear import Shield
from pyrules.games.dancer.model.scenario import Combatant, ShieldUse
from pyrules.games.dancer.text.notes import Note

# What a bearer may choose, with the words for it.
USES = {None: "as each attack needs", ShieldUse.COVER: "only as cover", ShieldUse.ACTIVE: "only to parry"}

_NO_SHIELD = Shield()


def _used(bearer: Combatant, use: ShieldUse) -> Shield:
    """Return the bearer's shield if they may use it in that way, or else one with no figures."""
    return bearer.shield if bearer.shield and bearer.shield_use in (None, use) else _NO_SHIELD


def defence_dice(bearer: Combatant) -> Fact:
    """[Source] Return the dice that an active shield adds to a defence roll."""
    return Fact(Note.SHIELD, _used(bearer, ShieldUse.ACTIVE).defence)


def counts_as_armed(bearer: Combatant) -> bool:
    """[Ruling] Return whether an active shield spares them the loss for defending with bare hands."""
    return _used(bearer, ShieldUse.ACTIVE) is not _NO_SHIELD


def shot_dice(bearer: Combatant, for_cover: Fact) -> Fact:
    """[Ruling] Return the dice that a shot loses to other cover or to the shield, whichever takes more."""
    for_shield = Fact(Note.SHIELD, -_used(bearer, ShieldUse.COVER).penalty)
    return for_shield if for_shield.amount < for_cover.amount else for_cover


def reduction(bearer: Combatant) -> Fact:
    """[Source] Return a shield's reduction against a shot. [Ruling] It adds to that of armour and other cover."""
    return Fact(Note.SHIELD, _used(bearer, ShieldUse.COVER).dr)
