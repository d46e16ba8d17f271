"""The attacks that one weapon offers against one target, with their exact odds. They hold for any state of health."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

import attrs

from pyrules.common.tactics import BOOKKEEPING, key_for, per_fighter
from pyrules.common.worth import Harm
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import evolve, values_except
from pyrules.games.dancer.advice.turns import Loss, tolls
from pyrules.games.dancer.advice.turns import moves as turns
from pyrules.games.dancer.fight.state import Fighter
from pyrules.games.dancer.model.character import Carried
from pyrules.games.dancer.model.scenario import Action, Combatant, DancerScenario, Pray
from pyrules.games.dancer.rules.actions import ATTACK_POINTS

# Hit points and mind points.
Health = tuple[int, int]

_STATE = ("hp", "mp", "gaps", "roll_offs", "raised", "raising", "points")
_body = values_except(Fighter, *BOOKKEEPING, *_STATE, "weapons")
_weapon = values_except(Carried, "fired")


@attrs.frozen
class Profile:
    """What plans and rolls are cached by. It holds for any health, place and action points."""

    # The same for fighters who differ only in their weapons.
    body: Hashable
    # As `body`, but their weapons count.
    armed: Hashable
    # The place of their first explosive that is not used up.
    explosive: int | None
    # Whether they are an NPC who rerolls for as long as the GM can pay.
    buys_rerolls: bool


def _unarmed(fighter: Fighter) -> Hashable:
    return key_for(_body(fighter))


_body_key = per_fighter(_unarmed, _body)


def _profile(fighter: Fighter) -> Profile:
    body = _body_key(fighter)
    explosives = (place for place, each in enumerate(fighter.weapons) if each.blast and each.uses != 0)
    buys_rerolls = not fighter.player and fighter.pray is not Pray.NEVER
    return Profile(body, key_for((body, *map(_weapon, fighter.weapons))), next(explosives, None), buys_rerolls)


profile = per_fighter(_profile, values_except(Fighter, *BOOKKEEPING, *_STATE))


class Turn(NamedTuple):
    """One or more attacks in a row, with their cost in action points."""

    first: Action
    cost: int
    harm: Harm[Loss, Health]


def health_of(fighter: Fighter) -> Health:
    """Return their hit points and mind points."""
    return fighter.hit_points, fighter.mind_points


def turns_for(scenario: DancerScenario) -> tuple[Turn, ...]:
    """Return each way to spend up to a round's points on such attacks. There are none if the rules forbid them."""
    return _turns(_plain(scenario))


def exchange(scenario: DancerScenario) -> tuple[Harm[Loss, Health], Harm[Loss, Health]]:
    """Return the harm that one attack does to its target, and to its attacker."""
    return _exchange(_plain(scenario))


def _plain(scenario: DancerScenario) -> DancerScenario:
    """Return the scenario without names, wounds or a count of uses, so that its odds serve many."""

    def plain(fighter: Combatant) -> Combatant:
        return evolve(fighter, name="", hp=None, mp=None)

    weapon = scenario.weapon
    return evolve(
        scenario,
        attacker=plain(scenario.attacker),
        target=plain(scenario.target),
        weapon=evolve(weapon, uses=None) if weapon.uses else weapon,
    )


def _share(loss: Loss, health: Health) -> float:
    (damage, stress), (hit_points, mind_points) = loss, health
    return min(1, max(damage / hit_points, stress / mind_points))


@lru_cache(maxsize=512)
def _exchange(scenario: DancerScenario) -> tuple[Harm[Loss, Health], Harm[Loss, Health]]:
    on_target, on_attacker = tolls([scenario])
    return Harm(on_target.losses, _share), Harm(on_attacker.losses, _share)


@lru_cache(maxsize=512)
def _turns(scenario: DancerScenario) -> tuple[Turn, ...]:
    try:
        whole = [each.attacks for each in turns(scenario)]
    except ImpossibleError:
        return ()
    singles = {attack.attack.action: (attack,) for attacks in whole for attack in attacks}.values()
    # An explosive is thrown once in a turn.
    series = [*singles, *(each for each in whole if len(each) > 1 and not scenario.weapon.explodes)]
    return tuple(
        Turn(
            attacks[0].attack.action,
            sum(ATTACK_POINTS[each.attack.action] for each in attacks),
            Harm(tolls(attacks)[0].losses, _share),
        )
        for attacks in series
    )
