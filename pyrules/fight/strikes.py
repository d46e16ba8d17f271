"""An attack on one target: choosing it, its odds, and playing it."""

from collections import defaultdict
from fractions import Fraction
from random import Random

from pyrules.common.characters import recast
from pyrules.contracts.characters import Side, Talented
from pyrules.contracts.fight import Aim, BaseRules, BaseState, BaseStrike, Fighter, Move, Strike
from pyrules.contracts.rolling import Rolling
from pyrules.contracts.ruleset import Ruleset
from pyrules.core.errors import ImpossibleError
from pyrules.core.odds import Odds
from pyrules.core.records import evolve
from pyrules.fight import public


def owed_strike(rules: BaseRules, state: BaseState) -> BaseStrike | None:
    """Return the next attack that suppression has triggered, or None. It comes before anything else."""
    for fire in state.scene.suppressions:
        for target in fire.owed:
            if target in state.fighters:
                aim = rules.triggered_aim(state, fire, state.fighters[target])
                return Strike(state.fighters[fire.shooter], state.fighters[target], aim, triggered=True)
    return None


def foes(rules: BaseRules, state: BaseState, attacker: Fighter) -> list[Fighter]:
    """Return the standing fighters on the other side. To a neutral, that is both sides."""
    sides = set(Side) - {attacker.side, Side.NEUTRAL}
    return [each for each in state.fighters.values() if each.side in sides and not rules.is_out(each)]


def targets(rules: BaseRules, state: BaseState, attacker: Fighter) -> list[Fighter]:
    """Return everyone else, with the standing foes first."""
    ranks = {Side.NEUTRAL: 1, attacker.side: 2}
    return sorted(state.others(attacker), key=lambda each: (rules.is_out(each), ranks.get(each.side, 0)))


def remembered_aim(rules: BaseRules, state: BaseState, attacker: Fighter) -> Aim:
    """Return the fighter's last aim. If its target has fallen or left, it goes to the next foe, never a friend."""
    target = state.fighters.get(attacker.aim.target)
    if target is None or rules.is_out(target):
        target = next(iter(foes(rules, state, attacker)), None)
    return rules.aim_at(state, attacker, attacker.aim, target) if target else attacker.aim.turned_on(0)


def turned(rules: BaseRules, state: BaseState, strike: BaseStrike, target: Fighter) -> BaseStrike:
    """Return the same attack on that target, with whatever is remembered of the pair."""
    aim = strike.aim.turned_on(target.id)
    aim = aim if target.id == strike.target.id else evolve(aim, target_switched=())
    return as_now(state, strike._replace(target=target, aim=rules.aim_at(state, strike.attacker, aim, target)))


def as_now(state: BaseState, strike: BaseStrike) -> BaseStrike:
    """Return the strike between both fighters as they now are, with the talents that its aim switches."""
    return strike._replace(
        attacker=_switched(state.now(strike.attacker), strike.aim.switched),
        target=_switched(state.now(strike.target), strike.aim.target_switched),
    )


def _switched(fighter: Fighter, places: tuple[int, ...]) -> Fighter:
    if not (places and isinstance(fighter, Talented)):
        return fighter
    talents = (evolve(each, off=each.off != (place in places)) for place, each in enumerate(fighter.talents))
    return recast(fighter, type(fighter), talents=tuple(talents))


def answered(rules: BaseRules, state: BaseState, strike: BaseStrike, label: str = "") -> BaseStrike:
    """Return the strike with the target's reply of that label, or else with their first."""
    aims = {reply.label: reply.aim for reply in rules.replies(state, strike)}
    return strike._replace(aim=aims.get(label) or next(iter(aims.values()), strike.aim))


def declared(rules: BaseRules, state: BaseState, strike: BaseStrike, random: Random) -> BaseStrike:
    """Return the strike with the NPCs' secret choices drawn."""
    if secrets := rules.secrets(state, strike):
        (aim, _), *_ = random.choices(secrets, [chance for _, chance in secrets])
        return strike._replace(aim=aim)
    return strike


def odds(game: Ruleset, state: BaseState, strike: BaseStrike) -> Odds:
    """Return a strike's odds, averaged over the NPCs' secret choices. The reasons are those of the likeliest case."""
    rules = game.fight()
    secrets = sorted(rules.secrets(state, strike) or [(strike.aim, Fraction(1))], key=lambda pair: -pair[1])
    cases = [(game.odds(rules.scenario(state, strike._replace(aim=aim))), weight) for aim, weight in secrets]
    if len(cases) == 1:
        return cases[0][0]
    chances: dict[str, Fraction] = defaultdict(Fraction)
    amounts: dict[str, dict[int, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for case, weight in cases:
        for name, chance in case.chances.items():
            chances[name] += weight * chance
        for name, distribution in case.amounts.items():
            for amount, chance in distribution.items():
                amounts[name][amount] += weight * chance
    ordered = {name: dict(sorted(each.items())) for name, each in amounts.items()}
    return evolve(cases[0][0], chances=dict(chances), amounts=ordered)


def planned_strike(state: BaseState, attacker: Fighter, aim: Aim) -> BaseStrike | None:
    """Return the strike that an aim makes, or None if it has no valid target."""
    target = state.fighters.get(aim.target)
    return None if target is None or target.id == attacker.id else as_now(state, Strike(attacker, target, aim))


def remedies(rules: BaseRules, state: BaseState, strike: BaseStrike) -> tuple[Move, ...]:
    """Return the moves that clear the way for an attack, and remember the aim so that it can then be made."""
    hindrance = rules.hindrance(state, strike._replace(attacker=_remember_aim(state, strike, strike.aim)))
    return hindrance.remedies if hindrance else ()


def play(rules: BaseRules, state: BaseState, strike: BaseStrike, roll: Rolling | None = None) -> None:
    """Play an attack, from paying for it to its wounds.

    `roll` is `rules.roll`, taken as far as the players took it. Without one, both sides play as the odds assume.
    """
    _commit(rules, state, strike)
    roll = (roll or rules.roll(state, strike).played(state.random)).finished(state.random)
    if not state.is_quiet:
        opening = _reach(rules, state, strike) if strike.nth else f"{strike.attacker.name} attacks {strike.target.name}"
        state.say(opening)
        if not strike.nth:
            public.announce_attack(state, strike)
        elif public.is_seen(state.scene, strike.target):
            state.announce(opening)
        if strike.nth or state.steps:  # One entry of the log has all the rolls of a blast, a burst or a crowd.
            state.show_working(f"{strike.attacker.name} against {strike.target.name}:")
        state.show_roll(roll)
    rules.apply(state, strike, roll.result())


def _reach(rules: BaseRules, state: BaseState, strike: BaseStrike) -> str:
    """Return how an attack finds a further target. Where the GM has placed them, they may be clear of it."""
    place = next((reply.label for reply in rules.replies(state, strike) if reply.aim == strike.aim), "")
    return f"{strike.target.name} is {place.lower()}" if place else f"It reaches {strike.target.name}"


def foresee(rules: BaseRules, state: BaseState, strike: BaseStrike) -> None:
    """Play as much of an attack as does not depend on its dice, to show what the attacks after it will meet."""
    _commit(rules, state, strike)
    rules.foresee(state, strike)


def _commit(rules: BaseRules, state: BaseState, strike: BaseStrike) -> None:
    if strike.triggered:
        _clear_owed_shot(state, strike, shots=1)
    elif not strike.nth:
        if hindrance := rules.hindrance(state, strike):
            raise ImpossibleError(hindrance.reason)
        _remember_aim(state, strike, strike.aim.repeated())


def hold_fire(state: BaseState, strike: BaseStrike) -> None:
    """Give up a shot that suppression triggered."""
    _clear_owed_shot(state, strike, shots=0)
    state.say(f"{strike.attacker.name} holds fire against {strike.target.name}")


def _remember_aim(state: BaseState, strike: BaseStrike, aim: Aim) -> Fighter:
    attacker = state.now(strike.attacker)
    return attacker if attacker.aim is aim else state.put(evolve(attacker, aim=aim))


def _clear_owed_shot(state: BaseState, strike: BaseStrike, shots: int) -> None:
    if fire := state.suppression_by(strike.attacker):
        owed = tuple(each for each in fire.owed if each != strike.target.id)
        state.put_suppression(fire.shooter, evolve(fire, owed=owed, shots=fire.shots + shots))
