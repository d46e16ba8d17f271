"""What attacks, and the actions that go with them, cost in action points."""

from pyrules.games.dancer.model.scenario import Action

POINTS_A_ROUND = 3
ATTACK_POINTS = {
    Action.QUICK: 1,
    Action.NORMAL: 2,
    Action.AIMED: 3,
    Action.AUTOFIRE: 3,
    Action.SUPPRESSING: 3,
    Action.PIN: 2,
}
DEFEND_POINTS = 1
RELOAD_POINTS = 2
