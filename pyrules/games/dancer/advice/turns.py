"""The legal ways to spend what is left of a round's action points on one target, and the figures of each."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import combinations_with_replacement
from typing import NamedTuple

from pyrules.common.advice import objection
from pyrules.contracts.adviser import DAMAGE, DAMAGE_BACK, DOWN, DOWN_BACK, AdvisedMove, Goal, Measure, Option
from pyrules.core.dice import Weights
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.core.records import values_except
from pyrules.games.dancer.attack import PreparedAttack, check, prepare, throw_pool
from pyrules.games.dancer.model.gear import Armour
from pyrules.games.dancer.model.scenario import Action, Combatant, DancerScenario, DefencePlan, SpendPlan, with_attack
from pyrules.games.dancer.odds import rolls
from pyrules.games.dancer.resolve import Outcome, outcome_key, resolve
from pyrules.games.dancer.rules.actions import ATTACK_POINTS, FAST_POINTS, POINTS_A_ROUND
from pyrules.games.dancer.rules.armour import against_attack
from pyrules.games.dancer.text.notes import Rule, shift

CRIT = Measure("crit", "Crit", "inflict a critical injury", "inflicts a critical injury {} of the time")
STRESS = Measure("mean_stress", "Stress", "deal stress", "deals {} stress on average")
CRIT_BACK = Measure("crit_back", "Crit back", is_risk=True)
STRESS_BACK = Measure("mean_stress_back", "Stress back", is_risk=True)

_RISKS = (DOWN_BACK, DAMAGE_BACK, STRESS_BACK, CRIT_BACK)
GOALS = (
    Goal("down", (DOWN, DAMAGE, STRESS, CRIT, *_RISKS)),
    Goal("damage", (DAMAGE, STRESS, DOWN, CRIT, *_RISKS)),
    Goal("crit", (CRIT, DOWN, DAMAGE, STRESS, *_RISKS)),
)
_NEVER = Fraction()
# The figures that are left out matter only to `against_attack`.
_armour_features = values_except(Armour, "name", "notes", "dr", "ranged_weak")

Turn = AdvisedMove[DancerScenario]
# Damage and stress.
Loss = tuple[int, int]


class Toll(NamedTuple):
    """The distribution of what one side suffers. `no_crit` is the weight of the cases with no critical injury."""

    losses: Weights[Loss]
    no_crit: int

    def then(self, later: "Toll") -> "Toll":
        """Return the combined toll of this attack and an independent later one."""
        losses: dict[Loss, int] = defaultdict(int)
        for (damage, stress), weight in self.losses.items():
            for (more_damage, more_stress), later_weight in later.losses.items():
                losses[damage + more_damage, stress + more_stress] += weight * later_weight
        return Toll(losses, self.no_crit * later.no_crit)

    def figures(self, victim: Combatant) -> Iterable[Fraction]:
        """Return the chance of down, the average damage and stress, and the chance of a critical injury."""
        total = down = all_damage = all_stress = 0
        for (damage, stress), weight in self.losses.items():
            total += weight
            all_damage += damage * weight
            all_stress += stress * weight
            if victim.is_broken_by(damage, stress):
                down += weight
        sums = down, all_damage, all_stress, total - self.no_crit
        return [Fraction(part, total) if part else _NEVER for part in sums]


def assess(move: Turn) -> Option[DancerScenario]:
    """Return the turn with the exact figures of all its attacks together."""
    scenario = move.attacks[0]
    target, attacker = tolls(move.attacks)
    values = (*target.figures(scenario.target), *attacker.figures(scenario.attacker))
    return Option(move, dict(zip((DOWN, DAMAGE, STRESS, CRIT, *_RISKS), values, strict=True)))


def tolls(attacks: Iterable[DancerScenario]) -> tuple[Toll, Toll]:
    """Return what the target suffers from these independent attacks, and what the attacker suffers."""
    each: list[tuple[Toll, Toll]] = []
    last = None
    for attack in attacks:
        # A turn often repeats one attack, and hashing it for the cache is slow.
        each.append(each[-1] if attack is last else _tolls_of_one(attack))
        last = attack
    on_target, on_attacker = zip(*each, strict=True)
    return reduce(Toll.then, on_target), reduce(Toll.then, on_attacker)


@lru_cache(maxsize=128)
def _known_outcomes(_key: Hashable) -> dict[tuple[int, int], Outcome]:
    """Return the outcomes found so far for attacks with that key, by both sides' sixes."""
    return {}


def _outcomes(attack: PreparedAttack) -> Iterator[tuple[Outcome, int]]:
    """Yield each roll's outcome and weight. Many attacks differ only in their dice, so they share their outcomes."""
    known = _known_outcomes(outcome_key(attack))
    for sixes, weight in rolls(attack):
        if sixes not in known:
            known[sixes] = resolve(attack, *sixes)
        yield known[sixes], weight


@lru_cache(maxsize=32)
def _tolls_of_one(scenario: DancerScenario) -> tuple[Toll, Toll]:
    attack = prepare(scenario)
    possible = list(_outcomes(attack))
    if scenario.weapon.explodes:
        lands, throws = throw_pool(scenario).chance().as_integer_ratio()
        stray = resolve(attack, 0), (throws - lands) * sum(weight for _, weight in possible)
        possible = [*((outcome, weight * lands) for outcome, weight in possible), stray]
    dealt: dict[Loss, int] = defaultdict(int)
    taken: dict[Loss, int] = defaultdict(int)
    no_crit = no_crit_back = 0
    for outcome, weight in possible:
        dealt[outcome.damage, outcome.stress] += weight
        taken[outcome.damage_back, outcome.stress_back] += weight
        no_crit += 0 if outcome.crit else weight
        no_crit_back += 0 if outcome.crit_back else weight
    return Toll(dealt, no_crit), Toll(taken, no_crit_back)


# A pin needs a grappled target, and suppressing fire one who breaks cover. Only the scenario can say so.
_ONLY_IF_ASKED = (Action.PIN, Action.SUPPRESSING)
_NAMES = {Action.AUTOFIRE: "autofire", Action.SUPPRESSING: "suppressing fire", Action.PIN: "pin"}
_HOW_MANY = {2: "two", 3: "three"}
_SPENDING = {
    SpendPlan.DAMAGE: "damage",
    SpendPlan.CRIT: "a critical injury when it can be bought, and otherwise on damage",
    SpendPlan.STRESS: "damage dealt as stress",
    SpendPlan.INTIMIDATE: "intimidation",
}


def moves(scenario: DancerScenario) -> list[Turn]:
    """Return the turns that spend every point that is left, then those that keep one."""
    return [turn(*attacks) for attacks in _legal_series(scenario)]


def _legal_series(scenario: DancerScenario) -> list[tuple[DancerScenario, ...]]:
    attacks, left = _legal_attacks(scenario), _points_left(scenario)
    turns = [
        tuple(attacks[action] for action in actions)
        for points in (left, left - FAST_POINTS)
        for actions in _ways_to_spend(points, list(attacks))
        if len(actions) <= (scenario.weapon.uses or len(actions))
    ]
    if not turns:
        reason = f"No attack fits in the {counted(left, 'action point')} left of this turn."
        raise ImpossibleError(reason, "attack.points_spent", Rule.ACTIONS)
    return turns


def contenders(scenario: DancerScenario) -> list[Turn]:
    """Return the turns that are worth ranking.

    One that keeps a point is left out if a quick attack could use that point.
    """
    legal, uses = _legal_series(scenario), scenario.weapon.uses
    has_quick = any(attack.attack.action is Action.QUICK for attacks in legal for attack in attacks)
    return [turn(*attacks) for attacks in legal if not (has_quick and _points_kept(attacks)) or len(attacks) == uses]


def armour_key(scenario: DancerScenario) -> Hashable:
    """Return a value that the target's armours share only if they do the same against this weapon."""
    return sum(each.amount for each in against_attack(scenario)), _armour_features(scenario.target.armour)


def turn(*attacks: DancerScenario) -> Turn:
    """Return the labelled turn that is made of these attacks."""
    actions = Counter(attack.attack.action for attack in attacks)
    noun = "blow" if attacks[0].is_melee else "throw" if attacks[0].weapon.explodes else "shot"
    label = " and ".join(_name(action, times, noun) for action, times in actions.items()).capitalize()
    return defended_while_able(Turn(label, attacks, "keeps a point to defend or move" if _points_kept(attacks) else ""))


def defended_while_able(move: Turn) -> Turn:
    """Return the turn with no defence against the blows that come after the target's last."""
    able = move.attacks[: move.attacks[0].attack.defences]
    if len(able) == len(move.attacks):
        return move
    rest = (with_attack(attack, defence=DefencePlan.NONE) for attack in move.attacks[len(able) :])
    return move._replace(attacks=(*able, *rest))


def assumptions(scenario: DancerScenario) -> Iterator[str]:
    """Yield the sentences that say what the ranking takes for granted."""
    target = scenario.target
    yield f"Hit points {target.hit_points} and mind points {target.mind_points}: the target's health as it stands."
    yield f"Successes are spent on {_SPENDING[scenario.attack.spend]}."
    yield "Every attack of the turn is made, and meets the same target: no injury or surprise changes a later one."
    if scenario.weapon.explodes:
        yield "Unlike the attack's own odds, these count the throw: one that misses catches nobody."
    if scenario.weapon.autofire and (place := scenario.attack.nth_target) > 1:
        change = shift(scenario.rulings.next_target_dice)
        yield f"Automatic fire takes this as target {place} of its burst, and {change} for each earlier one."
    if scenario.attack.points_spent:
        yield f"The attacker has {counted(_points_left(scenario), 'action point')} left to attack with."
    if _without_illegal_defence(scenario).is_defended and (defences := scenario.attack.defences):
        yield f"The target can defend against only {counted(defences, 'blow')}."
    elif _without_illegal_defence(scenario).is_defended:
        yield "The target has all its action points, so it defends against every blow."
    elif scenario.is_defended:
        yield "The target cannot defend, being unaware or pinned."


def better_plan(scenario: DancerScenario, goal: Goal) -> Turn | None:
    """Return the attack with a plan for successes that buys what the goal asks for, or None if its own does."""
    wanted, plan, weapon = goal.order[0], scenario.attack.spend, scenario.weapon
    if wanted is CRIT and plan is not SpendPlan.CRIT and weapon.crit_cost is not None:
        return Turn("Spend successes on a critical injury", (with_attack(scenario, spend=SpendPlan.CRIT),))
    if wanted is DAMAGE and plan in (SpendPlan.STRESS, SpendPlan.INTIMIDATE) and not weapon.stun:
        return Turn("Spend successes on damage", (with_attack(scenario, spend=SpendPlan.DAMAGE),))
    return None


def _legal_attacks(scenario: DancerScenario) -> dict[Action, DancerScenario]:
    """Return the legal attacks, the most costly first, which is the order in which a turn names them."""
    asked = scenario.attack.action
    actions = [action for action in Action if action is asked or action not in _ONLY_IF_ASKED]
    possible = _without_illegal_defence(scenario)
    attacks = {
        action: with_attack(possible, action=action)
        for action in sorted(actions, key=ATTACK_POINTS.__getitem__, reverse=True)
    }
    objections: dict[Action, ImpossibleError] = {
        action: error for action, attack in attacks.items() if (error := objection(check, attack))
    }
    if len(objections) == len(attacks):
        # Any weapon can make a normal attack, so what stops that one stops them all.
        raise objections[Action.NORMAL]
    return {action: attack for action, attack in attacks.items() if action not in objections}


def _without_illegal_defence(scenario: DancerScenario) -> DancerScenario:
    """Return the scenario without a defence that the rules forbid."""
    if not scenario.is_defended:
        return scenario
    plain = with_attack(scenario, action=Action.NORMAL)
    errors = (objection(check, attack) for attack in (scenario, plain))
    if any(error and error.key == "attack.defence" for error in errors):
        return with_attack(scenario, defence=DefencePlan.NONE)
    return scenario


def _ways_to_spend(points: int, actions: list[Action]) -> Iterator[tuple[Action, ...]]:
    for count in range(1, points + 1):
        for chosen in combinations_with_replacement(actions, count):
            if sum(ATTACK_POINTS[action] for action in chosen) == points:
                yield chosen


def _points_left(scenario: DancerScenario) -> int:
    return max(0, POINTS_A_ROUND - scenario.attack.points_spent)


def _points_kept(attacks: tuple[DancerScenario, ...]) -> int:
    return _points_left(attacks[0]) - sum(ATTACK_POINTS[attack.attack.action] for attack in attacks)


def _name(action: Action, times: int, noun: str) -> str:
    name = _NAMES.get(action, f"{action} {noun}")
    if times > 1:
        return f"{_HOW_MANY[times]} {name}s"
    return name if action.is_automatic else f"{'an' if action is Action.AIMED else 'a'} {name}"
