"""Mixed damage types: a weapon with a rating in a second type."""

from pyrules.core.facts import Fact
from pyrules.games.excommunicatis.model.gear import Weapon
from pyrules.games.excommunicatis.model.scenario import Combatant
from pyrules.games.excommunicatis.rules.weaknesses import reaction
from pyrules.games.excommunicatis.text.notes import Note


def second_amount(weapon: Weapon) -> list[Fact]:
    """[Ruling] Any hit deals the rating as an amount of its own."""
    extra = weapon.extra
    return [Fact(Note.SECOND_DAMAGE, 0, extra.type, (Fact(Note.WEAPON_DAMAGE, extra.rating),))] if extra else []


def reactions(weapon: Weapon, victim: Combatant) -> tuple[list[Note | None], list[Fact]]:
    """How the victim reacts to each of the weapon's types, and any exception that applied."""
    main = reaction(victim, weapon.type)
    if weapon.extra is None:
        return [main], []
    second = reaction(victim, weapon.extra.type)
    if {main, second} == {Note.WEAK, Note.RESISTANT}:  # [Source] Full damage, in place of half.
        return [None, None], [Fact(Note.MIXED_CANCELS)]
    if (main, second) == (Note.IMMUNE, Note.WEAK):  # [Source] Full damage from the rating, and none from the rest.
        return [main, None], [Fact(Note.MIXED_NOT_DOUBLED)]
    return [main, second], []
