"""In Dancer, a suppressed area has one range, for the shots into it and for those out of it."""

from tests.web.test_fight import example, fighter


def suppressing_at_long_range(*names):
    app = example("dancer")
    app.tap("Other action")
    app.tap("Suppress an area")
    app.set("picked", [str(fighter(app, name).id) for name in names])
    app.set("move.range", "long")
    app.tap("Suppress an area")
    return app


def pass_to(app, name):
    for _ in range(10):
        if f"{name} Now" not in app.text:
            app.tap("Next turn")
    app.tap("Soldier, ")


def test_those_in_the_area_shoot_back_from_its_range():
    app = suppressing_at_long_range("Corsair 1", "Corsair 2")
    pass_to(app, "Corsair 2")
    assert app.value("plan.attack.range") == "long"


def test_an_attack_from_outside_does_not_move_the_area_for_one_who_enters_it():
    app = suppressing_at_long_range("Corsair 2")
    soldier = fighter(app, "Soldier").id
    pass_to(app, "Corsair 1")
    app.set("plan.attack.action", "quick")
    app.tap("Attack Soldier")
    app.tap("Apply")
    assert [gap.range for gap in fighter(app, "Corsair 1").gaps if gap.to == soldier] == ["short"]
    app.tap("Other action")
    app.tap("Enter Soldier's suppressed area")
    assert app.value("plan.attack.range") == "long"
    assert [gap.range for gap in fighter(app, "Corsair 1").gaps if gap.to == soldier] == ["long"]
