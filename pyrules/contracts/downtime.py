"""Life between fights is part of a game's `FightRules`."""

from pyrules.contracts.fight import BaseRules


def downtime_of(rules: BaseRules) -> BaseRules:
    return rules
