"""Advice for a turn of Dancer."""

from collections.abc import Iterator

from pyrules.contracts.adviser import Adviser, Place, Topic
from pyrules.games.dancer.advice import topics
from pyrules.games.dancer.advice.rounds import rounds
from pyrules.games.dancer.advice.topics import autofire_or_quick
from pyrules.games.dancer.advice.turns import GOALS, armour_key, assess, assumptions, better_plan, contenders, moves
from pyrules.games.dancer.model.scenario import DancerScenario


def _topics(scenario: DancerScenario) -> Iterator[Topic[DancerScenario]]:
    yield Topic("prayer", "A prayer", Place.BESIDE, topics.prayer)
    if scenario.is_melee or scenario.target.shield:
        yield Topic("defence", "For the defender", Place.BESIDE, topics.defence)
    if scenario.weapon.autofire and not (scenario.is_melee or scenario.weapon.explodes):
        yield Topic("autofire", "Autofire or three quick shots?", Place.FOLDED, autofire_or_quick, tunes=True)


ADVISER = Adviser(
    goals=lambda _: GOALS,
    moves=moves,
    contenders=contenders,
    assess=assess,
    assumptions=assumptions,
    topics=_topics,
    rounds=rounds,
    better_plan=better_plan,
    armour_key=armour_key,
)
