"""A blow that the rules forbid is refused on the turn's card, which must still be drawn."""

from tests.web.test_armoury_characters import importing
from tests.web.test_fight import on_page

FIGHTERS = "Name,Side,Fight,Notice,Other hand,Weapons,Stunts\nAda,party,4,4,Shield,Sword,Riposte\nRat,enemy,1,0,,Knife,"


def test_a_forbidden_grip_is_refused_beside_a_stunts_chip_and_a_secret_stance():
    app = importing(on_page("fight", "excommunicatis"))
    app.tap("Preview", table=FIGHTERS)
    app.tap("Add 2 characters")
    app.command("app.show", "fight")
    for label in ("Add fighters", "Ada", "Rat", "Done", "Start the fight"):
        app.tap(label)
    app.set("plan.grip", "both")
    assert "cannot grip with both hands" in app.text
