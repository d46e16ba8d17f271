"""Advice for a turn of Excommunicatis."""

from collections.abc import Iterator

from pyrules.contracts.adviser import Adviser, Place, Topic
from pyrules.games.excommunicatis.advice import stances, topics
from pyrules.games.excommunicatis.advice.rounds import rounds
from pyrules.games.excommunicatis.advice.turns import assess, assumptions, contenders, goals, moves
from pyrules.games.excommunicatis.model.scenario import Alignment, ExcommunicatisScenario


def _topics(scenario: ExcommunicatisScenario) -> Iterator[Topic[ExcommunicatisScenario]]:
    yield Topic("invoke", "An invoke", Place.BESIDE, topics.invoke)
    if scenario.is_melee:
        yield Topic("stances", "The best reply to each stance", Place.BESIDE, stances.replies)
        yield Topic("grip", "The best grip", Place.BESIDE, stances.grip)
    elif scenario.weapon.is_firearm:
        at_hand = scenario.attack.accessory_bonus or scenario.attack.alignment is not Alignment.ALIGNED
        place = Place.BESIDE if at_hand else Place.FOLDED
        yield Topic("alignment", "Is combat alignment worth trying?", place, topics.alignment)
    yield Topic("mix", "The mix of stances that cannot be exploited", Place.PREPARATION, stances.mix)


ADVISER = Adviser(
    goals=goals,
    moves=moves,
    contenders=contenders,
    assess=assess,
    assumptions=assumptions,
    topics=_topics,
    rounds=rounds,
)
