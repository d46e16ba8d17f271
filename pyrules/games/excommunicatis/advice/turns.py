"""The legal ways to make a turn's one attack, by firing mode or by stance and grip, and the figures of each."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import mul

from pyrules.common.advice import objection
from pyrules.contracts.adviser import (
    DAMAGE,
    DAMAGE_BACK,
    DOWN,
    DOWN_BACK,
    HIT,
    HURT,
    AdvisedMove,
    Figures,
    Goal,
    Measure,
    Option,
)
from pyrules.core.dice import Weights
from pyrules.games.excommunicatis.attack import check, prepare
from pyrules.games.excommunicatis.model.gear import Mode, Stance
from pyrules.games.excommunicatis.model.scenario import (
    ExcommunicatisScenario,
    Fire,
    Grip,
    with_attack,
    with_attacker,
    with_target,
)
from pyrules.games.excommunicatis.odds import outcomes, reload_chance
from pyrules.games.excommunicatis.resolve import Outcome
from pyrules.games.excommunicatis.rules.absorbing import most_absorbed
from pyrules.games.excommunicatis.rules.multiple_weapons import grip_on

RELOAD = Measure("reload", "Reload", is_risk=True)
NET = Measure("mean_net_stress", "Net stress", "gain net stress", "nets {} stress on average, dealt less taken")

_RISKS = (DOWN_BACK, DAMAGE_BACK, RELOAD)
BY_DOWN = Goal("down", (DOWN, DAMAGE, *_RISKS, HIT))
BY_DAMAGE = Goal("damage", (DAMAGE, DOWN, *_RISKS, HIT))
BY_NET = Goal("net", (NET, DOWN, DAMAGE, *_RISKS, HIT))


def goals(scenario: ExcommunicatisScenario) -> Sequence[Goal]:
    """Return the goals by which this attack can be ranked, the default first."""
    return (BY_DOWN, BY_DAMAGE, BY_NET) if scenario.is_melee else (BY_DOWN, BY_DAMAGE)


def assess(move: AdvisedMove[ExcommunicatisScenario]) -> Option[ExcommunicatisScenario]:
    """Return the move with its exact figures."""
    return Option(move, _planned_figures(*move.attacks))


@lru_cache(maxsize=32)
def _planned_figures(scenario: ExcommunicatisScenario) -> Figures:
    return {**figures_of(outcomes(scenario), in_melee=scenario.is_melee), RELOAD: reload_chance(scenario)}


def figures_of(possible: Weights[Outcome], *, in_melee: bool) -> Figures:
    """Return the figures of these weighted outcomes, with the chance of a reload left at 0."""
    total, weights = sum(possible.values()), possible.values()
    # Each of an outcome's figures, over all the outcomes.
    columns = dict(zip(Outcome._fields, zip(*possible, strict=True), strict=True))

    def mean(figure: str) -> Fraction:
        return Fraction(sum(map(mul, columns[figure], weights)), total)

    dealt, taken = mean("damage"), mean("damage_back")
    return {
        DOWN: mean("down"),
        DAMAGE: dealt,
        HURT: mean("hurt"),
        HIT: mean("hit"),
        DOWN_BACK: mean("down_back"),
        DAMAGE_BACK: taken,
        **({NET: dealt - taken} if in_melee else {}),
        RELOAD: Fraction(),
    }


_MODES = {Mode.SINGLE: "single fire", Mode.SEMI: "semi-auto", Mode.BURST: "burst fire", Mode.AUTO: "full auto"}
_FIRES = {Fire.NORMAL: "{}", Fire.FOCUS: "focused {}", Fire.SUPPRESS: "suppressing {}"}
_HANDED = {Grip.ONE: "One-handed ", Grip.BOTH: "Two-handed "}
GRIPS = {Grip.ONE: "one hand", Grip.BOTH: "both hands"}


def moves(scenario: ExcommunicatisScenario) -> list[AdvisedMove[ExcommunicatisScenario]]:
    """Return the legal ways to make the attack. Raises ImpossibleError if there is none."""
    scenario = _without_illegal_options(scenario)
    candidates = list(_blows(scenario) if scenario.is_melee else _shots(scenario))
    legal = [move for move in candidates if not objection(check, *move.attacks)]
    if not legal:
        # The first candidate is the plainest, so what stops it stops them all.
        check(*candidates[0].attacks)
    return legal


def contenders(scenario: ExcommunicatisScenario) -> list[AdvisedMove[ExcommunicatisScenario]]:
    """Return the legal moves, with only one of any that roll the same dice for the same harm."""
    kinds: dict[object, AdvisedMove[ExcommunicatisScenario]] = {}
    for move in moves(scenario):
        attack = prepare(*move.attacks)
        rolls = [(side.bonus.amount, side.coloured_dice, side.may_reroll) for side in (attack.attacker, attack.target)]
        added = attack.added_shifts, attack.added_armour, attack.added_piercing
        kinds.setdefault((*rolls, *(sum(term.amount for term in terms) for terms in added)), move)
    return list(kinds.values())


def grips(scenario: ExcommunicatisScenario) -> list[ExcommunicatisScenario]:
    """Return the scenario with each legal grip. Only a one-handed weapon gives a choice.

    If something else forbids the attack, one grip is still returned, so that `moves` can say why.
    """
    own = scenario.attacker.grip
    choices = tuple(Grip) if scenario.weapon.hands == 1 else (own, None)
    held = [with_attacker(scenario, grip=grip) for grip in choices]
    legal = [holding for holding in held if not objection(check, holding)] or held[-1:]
    return legal if scenario.weapon.hands == 1 else legal[:1]


def assumptions(scenario: ExcommunicatisScenario) -> Iterator[str]:
    """Yield the sentences that say what the ranking takes for granted."""
    most = most_absorbed(scenario.target, by_each=scenario.weapon.hits_a_zone)
    yield f"One hit must deal more than {most} stress to put the target down."
    if scenario.is_melee:
        yield f"The target takes the {scenario.target.stance.title()} stance."
    elif scenario.weapon.is_firearm:
        yield "Reload is the chance of failing this round's reload roll. Between equals, the lower risk ranks first."
    if _without_illegal_options(scenario).attack.quick_reload != scenario.attack.quick_reload:
        yield "This weapon cannot be reloaded quickly, so it is taken to be loaded."
    yield "Nobody invokes an aspect."


def _without_illegal_options(scenario: ExcommunicatisScenario) -> ExcommunicatisScenario:
    """Return the scenario without a quick reload, or a grip of the target's, that the rules forbid."""
    plain = with_attacker(with_attack(scenario, mode=None, fire=Fire.NORMAL), grip=None)
    error = objection(check, plain)
    match error and error.key:
        case "attack.quick_reload":
            return with_attack(scenario, quick_reload=False)
        case "target.grip":
            return with_target(scenario, grip=None)
    return scenario


def _shots(scenario: ExcommunicatisScenario) -> Iterator[AdvisedMove[ExcommunicatisScenario]]:
    if not scenario.weapon.is_firearm:
        yield AdvisedMove("A throw", (scenario,))
        return
    # Suppressing fire is laid to pin an opponent down, which these figures cannot weigh.
    fires = [fire for fire in Fire if fire is not Fire.SUPPRESS or fire is scenario.attack.fire]
    for mode in dict.fromkeys(scenario.weapon.modes):
        for fire in fires:
            label = _FIRES[fire].format(_MODES[mode]).capitalize()
            yield AdvisedMove(label, (with_attack(scenario, mode=mode, fire=fire),))


def _blows(scenario: ExcommunicatisScenario) -> Iterator[AdvisedMove[ExcommunicatisScenario]]:
    holdings = grips(scenario)
    for holding in holdings:
        held = _HANDED[grip_on(holding.attacker, holding.weapon)] if len(holdings) > 1 else ""
        for stance in Stance:
            yield AdvisedMove(f"{held}{stance.title()} stance", (with_attacker(holding, stance=stance),))
