"""The legal ways to make a turn's one attack: firing modes, or stances and grips."""

from collections.abc import Iterator

from pyrules.common.moves import objection
from pyrules.contracts.adviser import Move
from pyrules.core.records import changed
from pyrules.games.excommunicatis.attack import prepare
from pyrules.games.excommunicatis.firearms import free_shifts
from pyrules.games.excommunicatis.legality import check
from pyrules.games.excommunicatis.melee import grip_damage
from pyrules.games.excommunicatis.model.gear import Mode, Stance
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario, Fire, Grip

_MODES = {Mode.SINGLE: "single fire", Mode.SEMI: "semi-auto", Mode.BURST: "burst fire", Mode.AUTO: "full auto"}
_FIRES = {Fire.NORMAL: "{}", Fire.FOCUS: "focused {}", Fire.SUPPRESS: "suppressing {}"}
_HANDED = {Grip.ONE: "One-handed ", Grip.BOTH: "Two-handed "}
GRIPS = {Grip.ONE: "one hand", Grip.BOTH: "both hands"}


def moves(scenario: ExcommunicatisScenario) -> list[Move]:
    scenario = _as_it_can_be(scenario)
    candidates = list(_blows(scenario) if scenario.is_melee else _shots(scenario))
    legal = [move for move in candidates if not objection(check, *move.attacks)]
    if not legal:
        # The first candidate is the plainest, so what stops it stops them all.
        check(*candidates[0].attacks)
    return legal


def contenders(scenario: ExcommunicatisScenario) -> list[Move]:
    """One move of each kind that rolls the same dice for the same harm."""
    kinds: dict[object, Move] = {}
    for move in moves(scenario):
        (attack,) = move.attacks
        rolls = [(side.bonus.amount, side.coloured_dice, side.may_reroll) for side in prepare(attack)[1:]]
        extra = grip_damage(attack.attacker, attack.weapon) if attack.is_melee else free_shifts(attack)
        kinds.setdefault((*rolls, extra.amount), move)
    return list(kinds.values())


def grips(scenario: ExcommunicatisScenario) -> list[ExcommunicatisScenario]:
    """The scenario with each legal grip. Only a one-handed weapon gives a choice."""
    own = scenario.attacker.grip
    choices = tuple(Grip) if scenario.weapon.hands == 1 else (own, None)
    held = [changed(scenario, "attacker", grip=grip) for grip in choices]
    legal = [holding for holding in held if not objection(check, holding)]
    return legal if scenario.weapon.hands == 1 else legal[:1]


def assumptions(scenario: ExcommunicatisScenario) -> Iterator[str]:
    yield f"One hit must deal more than {scenario.target.most_absorbed} stress to put the target down."
    if scenario.is_melee:
        yield f"The target takes the {scenario.target.stance.title()} stance."
    elif scenario.weapon.is_firearm:
        yield "Reload is the chance of failing this round's reload roll. Between equals, the lower risk ranks first."
    if _as_it_can_be(scenario).attack.quick_reload != scenario.attack.quick_reload:
        yield "This weapon cannot be reloaded quickly, so it is taken to be loaded."
    yield "Nobody invokes an aspect."


def _as_it_can_be(scenario: ExcommunicatisScenario) -> ExcommunicatisScenario:
    """The scenario without a quick reload, or a grip of the target's, that the rules forbid."""
    plain = changed(changed(scenario, "attack", mode=None, fire=Fire.NORMAL), "attacker", grip=None)
    error = objection(check, plain)
    match error and error.key:
        case "attack.quick_reload":
            return changed(scenario, "attack", quick_reload=False)
        case "target.grip":
            return changed(scenario, "target", grip=None)
    return scenario


def _shots(scenario: ExcommunicatisScenario) -> Iterator[Move]:
    if not scenario.weapon.is_firearm:
        yield Move("A throw", (scenario,))
        return
    # Suppressing fire is laid to pin an opponent down, which these figures cannot weigh.
    fires = [fire for fire in Fire if fire is not Fire.SUPPRESS or fire is scenario.attack.fire]
    for mode in dict.fromkeys(scenario.weapon.modes):
        for fire in fires:
            label = _FIRES[fire].format(_MODES[mode]).capitalize()
            yield Move(label, (changed(scenario, "attack", mode=mode, fire=fire),))


def _blows(scenario: ExcommunicatisScenario) -> Iterator[Move]:
    holdings = grips(scenario)
    for holding in holdings:
        held = _HANDED[holding.attacker.grip_on(holding.weapon)] if len(holdings) > 1 else ""
        for stance in Stance:
            yield Move(f"{held}{stance.title()} stance", (changed(holding, "attacker", stance=stance),))
