"""Harm that comes from no attack, such as a fall or a grenade."""

from collections import Counter
from enum import StrEnum
from typing import Annotated

import attrs

from pyrules.common.characters import recast
from pyrules.core.fields import Choice, Flag, Whole
from pyrules.core.records import Record
from pyrules.games.dancer.attack import prepare
from pyrules.games.dancer.fight.health import hurt
from pyrules.games.dancer.fight.state import Fighter, Table
from pyrules.games.dancer.model.gear import Autofire, Weapon, WeaponKind
from pyrules.games.dancer.model.scenario import Action, AttackOptions, Combatant, DancerScenario
from pyrules.games.dancer.resolve import resolve
from pyrules.games.dancer.spends import Choices, Spend


class Source(StrEnum):
    BLOW = "blow"
    BLAST = "blast"
    DIRECT = "direct"


@attrs.frozen(kw_only=True)
class Harm(Record):
    amount: Annotated[int, Whole("Amount", low=1)] = 3
    source: Annotated[
        Source,
        Choice("Type", Source, hint="Armour stops a blow or a fall. Cover and shields also stop a blast or gunfire"),
    ] = Source.BLOW
    piercing: Annotated[int, Whole("Armour piercing")] = 0
    stress: Annotated[bool, Flag("As stress")] = False


def deal(table: Table, victim: Fighter, harm: Harm) -> None:
    damage, stress = (0, harm.amount) if harm.stress else (harm.amount, 0)
    if harm.source is not Source.DIRECT:
        damage, stress = _through_protection(victim, harm)
    if stopped := harm.amount - damage - stress:
        table.say(f"{victim.name}'s protection stops {stopped}")
    hurt(table, victim, damage, stress)


def _through_protection(victim: Fighter, harm: Harm) -> tuple[int, int]:
    """It lands as one success of an attack would: a blast as suppressing fire, which may be dealt as stress."""
    weapon = Weapon(damage=harm.amount, piercing=harm.piercing, autofire=Autofire.L)
    options = AttackOptions(action=Action.SUPPRESSING)
    if harm.source is Source.BLOW:
        weapon, options = attrs.evolve(weapon, kind=WeaponKind.MELEE, stun=harm.stress), AttackOptions()
    cover = attrs.evolve(victim.cover, complete=False)
    scenario = DancerScenario(weapon=weapon, target=recast(victim, Combatant), cover=cover, attack=options)
    choices = Choices(Counter([Spend.DAMAGE]), Counter(), as_stress=harm.amount * harm.stress)
    outcome = resolve(prepare(scenario), sixes=1, choices=choices)
    return outcome.damage, outcome.stress
