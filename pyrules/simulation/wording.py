"""A simulation in words, for the page and the command line alike."""

from collections.abc import Iterator

from pyrules.common import worth
from pyrules.contracts.characters import Side
from pyrules.contracts.tactics import BaseTactics
from pyrules.core.facts import counted
from pyrules.simulation.fight import MAX_ROUNDS
from pyrules.simulation.tally import ANYONE, DOWN, Tally
from pyrules.simulation.trial import Choices

# Each verdict, and the least chance of winning that earns it.
_VERDICTS = (
    (0.95, "The party should win with ease"),
    (0.8, "The party should win"),
    (0.6, "The party has the edge"),
    (0.4, "It could go either way"),
    (0.2, "The odds are against the party"),
    (0.0, "The party is outmatched"),
)
_WINNERS = {Side.PARTY: "The party wins", Side.ENEMY: "The party loses", None: "A draw"}
_USUALLY = 0.5


def share(count: int, fights: int) -> str:
    """An estimate is never certain, and so never reads 0% or 100%."""
    whole = round(100 * count / fights)
    return "<1%" if whole < 1 else ">99%" if whole > 99 else f"{whole}%"


def chance(tally: Tally) -> str:
    return share(tally.winners[Side.PARTY], tally.fights)


def margin(tally: Tally) -> str:
    return f"±{max(1, round(100 * tally.margin))}%"


def verdict(tally: Tally) -> str:
    if tally.winners[None] > _USUALLY * tally.fights:
        return "Neither side can finish the other"
    if tally.chance >= _VERDICTS[1][0] and tally.fates[ANYONE, DOWN] > _USUALLY * tally.fights:
        return "The party should win, at a price"
    return next(words for least, words in _VERDICTS if tally.chance >= least)


def ending(winner: Side | None, rounds: int) -> str:
    return f"{_WINNERS[winner]} after {counted(rounds, 'round')}"


def fates(tactics: type[BaseTactics]) -> dict[str, str]:
    return {DOWN: "Goes down", **tactics.fates}


def tactics(game: type[BaseTactics], choices: Choices) -> Iterator[str]:
    yield from worth.HABITS
    yield from game.habits
    yield from game.resources if choices.resourceful else ()
    yield f"A fight that is not over after {MAX_ROUNDS} rounds is a draw. Ties go by lot, and neutrals look on."
    yield f"Left out: {game.left_out}."
