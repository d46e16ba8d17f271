"""Which of Toss's fields are in view."""

from pyrules.games.toss import Toss

from web.contracts.attack import Layout, Section

LABELS: dict[str, str] = {}
SITUATION = ()


def layout(toss: Toss) -> Layout:
    return Layout(
        attacker=Section(f"{toss.attacker.coins} coins", ["attacker.coins"]),
        weapon=Section(f"damage {toss.weapon.damage}", ["weapon.damage"]),
        target=Section("Anyone", []),
        cover=Section("Does not count", []),
        attack=(),
        folded=(),
        manner="",
        judged=(),
        tactics=(),
        labels=LABELS,
        offered={},
        placeholders={},
    )
