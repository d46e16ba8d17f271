from tests.games.dancer.test_fight import MISS, duel


def test_three_quick_shots_leave_the_weapon_loaded():
    play = duel("Vulcan Scorpion")
    for _ in range(3):
        play.attack("Bo", MISS, attack={"action": "quick"})
    assert (play["Ana"].points, play["Ana"].weapons[0].fired) == (0, 0)
    assert play.next_round().hindrance("Bo") is None
