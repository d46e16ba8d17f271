"""A seeded walk over the whole app: it always answers, and the user's work changes only by an action that says so."""

import random
from collections import Counter

import pytest

import pyrules
from pyrules.common.characters import recast
from pyrules.core.records import write_record
from pyrules.links import pack
from pyrules.records.kinds import CHARACTER
from pyrules.records.store import wrap
from pyrules.rulesets import TITLES, ruleset
from tests.web.driver import BASE, Driver
from tests.web.test_any_taps import any_tap
from web.app.pages import pages_of

STEPS = 70

_RESTORES = {"backup.restore", "backup.merge", "backup.put_back", "app.undo"}
_PICKS = {"picker.pick", "picker.first", "app.put", "app.undo"}
_IMPORTS = {"exchange.accept", "armoury.undo"}
_IN_A_FORM = {"edit edit-item", "items.add", "items.start", "items.remove", *_PICKS}
_ON_A_SHEET = {"edit edit-encounter", "edit edit-foe", *_IN_A_FORM}
#: A fight changes those who are in it, and is kept when it ends.
_FIGHTS_CHANGE = ("character/", "finished/")
#: By the kind of work: the controls that are about it, and the commands whose notice may say that it changed.
ABOUT_IT = {
    "app/draft/": {"edit attack", "edit plain", "attack.swap", "attack.reset", "attack.talent", *_IN_A_FORM},
    "character/": {"edit edit-character", "characters.done", *_ON_A_SHEET},
    "encounter/": {"encounters.add", "encounters.start", *_ON_A_SHEET},
    "finished/": set(),
    "app/gear/": set(),
}
WITH_A_NOTICE = {
    "app/draft/": {"attack.keep", "menu.earlier", "plain.open", "armoury.save", "armoury.use", *_IMPORTS, *_RESTORES},
    "character/": {f"characters.{name}" for name in ("delete", "duplicate", "restore")}
    | {"fight.keep", *_IMPORTS, *_RESTORES},
    "encounter/": {f"encounters.{name}" for name in ("delete", "duplicate", "remove", "restore")}
    | _IMPORTS
    | _RESTORES,
    "finished/": {"encounters.forget", "encounters.restore", *_RESTORES},
    "app/gear/": {f"armoury.{name}" for name in ("save", "use", "delete", "restore", "accept", "undo")} | _RESTORES,
}


def links():
    for game in TITLES:
        yield pyrules.link({"ruleset": game, "name": "Theirs", "weapon": {"name": "Gift", "damage": 4}}, BASE)
        yield pack("g", {"format": 1, "ruleset": game, "weapons": [{"name": "Heirloom", "damage": 5}]}, BASE)
    yield f"{BASE}#s-broken"


class Walk:
    def __init__(self, game, seed):
        self.chance = random.Random(seed)
        disk = {"app/game": wrap(game)}
        for each in TITLES:
            disk[f"app/draft/{each}"] = wrap(ruleset(each).example | {"name": "Mine"})
            disk[f"app/gear/{each}/weapon/1"] = wrap({"name": "Heirloom", "damage": 3})
            disk[f"character/{each}/ada"] = wrap({"name": "Ada", "side": "party", "player": True})
            disk[f"character/{each}/rook"] = wrap({"name": "Rook", "unique": True})
            foes = [{"copies": 2, "fighter": {"name": "Rat"}}, {"fighter": {"name": "Rook", "origin": "rook"}}]
            disk[f"encounter/{each}/1"] = wrap({"name": "Ambush", "foes": foes})
            disk[f"finished/{each}/1"] = wrap({"name": "Ambush", "rounds": 1, "log": "Round 1\n- Rook flees."})
        self.tab = Driver(disk=disk, seed=self.chance.random())
        self.tab.most_slices = 20
        self.trail = []

    def work(self):
        """What is stored, and with the stored attacks those that the calculator would show."""
        work = {kind: {key: text for key, text in self.tab.disk.items() if key.startswith(kind)} for kind in ABOUT_IT}
        for game in TITLES:
            own = self.tab.app.session.calculator.own(game).last_good
            work["app/draft/"][game] = write_record(own) | {"rulings": None}
        return work

    def fights(self):
        return {key: text for key, text in self.tab.disk.items() if key.startswith("fight/")}

    def assert_one_record(self):
        """Whoever is in the fight as a saved character is there once, and with that character's figures."""
        if self.tab.reply["root"]["screen"] == "fight":
            session = self.tab.app.session
            saved, fighters = session.store.of(CHARACTER, session.game), session.screen("fight").fight.state().fighters
            keys = [fighter.origin for fighter in fighters.values() if fighter.origin]
            assert len(keys) == len(set(keys))
            for fighter in fighters.values():
                if sheet := saved.get(fighter.origin):
                    assert recast(fighter, type(sheet)) == sheet, self.trail[-8:]

    def step(self, name, action):
        before, visiting = self.work(), self.tab.app.session.calculator.visitor
        fought = self.fights()
        self.trail.append(name)
        action()
        is_logged = self.fights() != fought
        for kind, after in self.work().items():
            is_about_it = name in ABOUT_IT[kind] and not (kind == "app/draft/" and visiting and name != "app.undo")
            says_so = (name in WITH_A_NOTICE[kind] and self.tab.notice) or (is_logged and kind in _FIGHTS_CHANGE)
            assert after == before[kind] or is_about_it or says_so, f"{kind} changed after {self.trail[-8:]}"
        self.assert_one_record()
        page = self.tab.page
        ids = Counter(element.get("id") for element in page.iter() if element.get("id"))
        assert [name for name, count in ids.items() if count > 1] == [], self.trail[-8:]
        assert page.find(".//typed") is None, "typed text became markup"

    def tap(self, times=1):
        """The second of a double tap may be sent before the first is answered, from a page that is out of date."""
        kind, message = any_tap(self.tab, self.chance)
        name = message.get("name") or f"edit {message['edits'][0]['to']}"
        for _ in range(times):
            self.step(name, lambda: self.tab.send(kind, **message))

    def stray(self):
        tab, history = self.tab, self.tab.history
        ways = {
            "link": lambda: tab.open(self.chance.choice(list(links()))),
            "reload": tab.reload,
            "another tab's save": self.hear_of_another_tab,
        }
        if history.at:
            ways["back"] = ways["back too"] = tab.back
        if history.entries[history.at + 1 :]:
            ways["forward"] = tab.forward
        self.step(*self.chance.choice(list(ways.items())))

    def hear_of_another_tab(self):
        other = Driver(disk=self.tab.disk)
        other.app.session.store.put("app/unrelated", self.chance.random())
        other.command("app.dismiss")
        self.tab.catch_up()

    def around(self, page, steps):
        for _ in range(steps):
            if self.tab.reply["root"]["screen"] != page and self.chance.random() < 0.3:
                self.step("app.show", lambda: self.tab.command("app.show", page))
            luck = self.chance.random()
            if luck < 0.15:
                self.stray()
            else:
                self.tap(times=2 if luck < 0.3 else 1)
        later = Driver(disk=self.tab.disk, place="backup")
        assert "damaged record" not in later.text


@pytest.mark.parametrize(("game", "page"), [(game, page) for game in TITLES for page in pages_of(game)])
def test_the_user_s_work_changes_only_by_an_action_that_says_so(game, page):
    Walk(game, f"{game} {page}").around(page, STEPS)
