"""Whether a handicap ever helps the party, on seeded line-ups of each game. It times nothing, and needs no browser."""

from collections import defaultdict
from math import sqrt
from statistics import fmean, pstdev

from pyrules.contracts.characters import Side
from pyrules.rulesets import TITLES
from pyrules.simulation import reading
from tests.benchmarks.bench import Figure
from tests.simulation.handicaps import handicapped, line_up
from tests.simulation.line_ups import a_set, tally_of

LINE_UPS, FIGHTS = 100, 500
# In points of the party's chance.
NOTICEABLE, GROSS = 10, 25
# A comparison is dropped once its rise is so many standard errors short of NOTICEABLE. It is looked at so often.
ERRORS, BATCH = 3, 25


class Fights:
    """Whether the party wins each fight of a set. A fight is played when it is first asked for."""

    def __init__(self, fight, distance):
        self._trial = reading.read(fight, 1, distance)
        self._tactics, self._wins = self._trial.tactics(), []

    def wins(self, count):
        for number in range(len(self._wins), count):
            self._wins.append(tally_of(self._trial, range(number, number + 1), self._tactics).winners[Side.PARTY])
        return self._wins[:count]


def rise(usual, changed):
    """Return the points by which the change raises the party's chance: after FIGHTS, unless it is clearly small."""
    for count in range(BATCH, FIGHTS + 1, BATCH):
        gains = [after - before for before, after in zip(usual.wins(count), changed.wins(count), strict=True)]
        # One more gain and one more loss, since a few fights that all end alike do not show that all will.
        error = pstdev([*gains, 1, -1]) * sqrt(1 / count - 1 / FIGHTS)
        if 100 * (fmean(gains) + ERRORS * error) < NOTICEABLE:
            break
    return 100 * sum(gains) / count


def rises(game, seed):
    """Return the party's chance in that line-up, and the rise under each handicap."""
    party, foes, distance = line_up(game, seed)
    usual = Fights(a_set(game, *party, *foes), distance)
    found = {name: rise(usual, Fights(each, distance)) for name, each in handicapped(game, party, foes).items()}
    return fmean(usual.wins(BATCH)), found


def measure(_bench):
    for game, title in TITLES.items():
        by_handicap, open_fights = defaultdict(dict), 0
        for seed in range(LINE_UPS):
            chance, found = rises(game, seed)
            open_fights += 0 < chance < 1
            for name, points in found.items():
                by_handicap[name][seed] = points
        yield Figure(f"{title}: line-ups that either side can win", open_fights, f"of {LINE_UPS}")
        for name, by_seed in by_handicap.items():
            worst = max(by_seed, key=by_seed.get)
            helped = sum(points > NOTICEABLE for points in by_seed.values())
            detail = f"the mean change is {fmean(by_seed.values()):+.0f} points"
            yield Figure(f"{name}: rises of over {NOTICEABLE} points", helped, f"of {LINE_UPS}", must=1, detail=detail)
            # A rise of exactly GROSS is too much, and one fight is a fifth of a point.
            yield Figure("the greatest rise", by_seed[worst], "points", must=GROSS - 0.1, detail=f"line-up {worst}")
