"""Our distributions against those of icepool."""

from fractions import Fraction

import pytest
from icepool import Die
from icepool import map as icepool_map

from pyrules.core import dice

D6, D8, D12 = (0, 0, 0, 0, 0, 1), (0, 0, 0, 0, 0, 1, 1, 2), (0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4)


def chances(weights):
    everything = sum(weight for _, weight in weights.items())
    return {result: Fraction(weight, everything) for result, weight in weights.items() if weight}


@pytest.mark.parametrize("pool", [(), (D6,), (D6,) * 30, (D6, D6, D8, D12, D12)])
def test_a_total(pool):
    assert chances(dice.total(pool)) == chances(sum(map(Die, pool), Die([0])))


@pytest.mark.parametrize("below", [None, 1, 2, 4])
def test_a_total_whose_worthless_dice_are_rolled_again(below):
    pool = D6, D8, D12

    def ending(*faces):
        if below is not None and sum(faces) >= below:
            return sum(faces)
        return sum((face or Die(die) for face, die in zip(faces, pool, strict=True)), Die(D6))

    assert chances(dice.total_with_reroll(pool, (D6,), below)) == chances(icepool_map(ending, *map(Die, pool)))


@pytest.mark.parametrize("coloured", range(5))
@pytest.mark.parametrize("below", [None, 0])
def test_fate_dice(coloured, below):
    total = coloured @ Die([-1, 0, 2]) + (4 - coloured) @ Die([-1, 0, 1])
    expected = total if below is None else total.reroll(lambda result: result < below, depth=1)
    assert chances(dice.fate(coloured, reroll_below=below)) == chances(expected)
