"""Two tabs and a second device, used at random.

Nothing raises, a reload changes nothing, undo is exact, and nothing that a user typed is ever beyond recovery.
"""

import itertools
import random
import re
from collections import Counter
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

import pyrules
from pyrules.core.records import write_record
from pyrules.records import inventory
from pyrules.records.entries import Entry
from pyrules.records.kinds import (
    ATTACK,
    CHARACTER,
    ENCOUNTER,
    FINISHED,
    KEPT,
    LOG,
    POSITION,
    RECEIPT,
    RESTORE,
    Scope,
    address_of,
    gear_kinds,
)
from pyrules.records.store import Store, wrap
from pyrules.rulesets import TITLES
from tests.web.driver import BASE, Driver
from tests.web.taps import any_tap
from web.app.pages import pages_of

SETTINGS = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=14,
    stateful_step_count=25,
    # A failure prints every message that led to it. Shrinking them would take minutes.
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)

#: Everything that the machine types is a word of this form, and no two are the same.
WORD = re.compile(r"word[0-9]+")
#: With these the user changes or discards their own words. Every other command must keep them.
OWN_CHANGES = ("app.put", "app.undo", "attack.reset", "backup.forget", "items.", "picker.")

tabs = st.sampled_from(["first", "second", "other device"])
subjects = st.sampled_from(["attack", "characters", "encounters", "armoury"])
seeds = st.integers(0, 10**6)


def first_disk(game, owner):
    foes = [{"copies": 2, "fighter": {"name": "Rat"}}, {"fighter": {"name": "Rook", "origin": f"{owner}-rook"}}]
    heirloom = {"name": "Heirloom", "damage": 3}
    return {
        "app/game": wrap(game),
        f"app/gear/{game}/weapon/{owner}": wrap(heirloom),
        f"character/{game}/{owner}-ada": wrap({"name": "Ada", "side": "party", "player": True, "weapons": [heirloom]}),
        f"character/{game}/{owner}-rook": wrap({"name": "Rook", "unique": True}),
        f"encounter/{game}/{owner}": wrap({"name": "Ambush", "foes": foes}),
    }


def work(store):
    """The user's records, as they read. One with nothing in it is as good as none."""
    kinds = {key: address_of(key).kind for key in store.texts}
    keys = (key for key, kind in kinds.items() if kind.scope >= Scope.DRAFT and kind.is_undoable)
    return {key: store.record(key) for key in keys if store.value(key)}


def assert_same(now, before):
    differing = {key: (before.get(key), now.get(key)) for key in now | before if now.get(key) != before.get(key)}
    assert not differing, {key: [each and write_record(each) for each in pair] for key, pair in differing.items()}


def without_log(records):
    return {key: record for key, record in records.items() if address_of(key).kind not in (LOG, POSITION)}


def words_in(store):
    """How often each word is where the user can get at it: in a record, or in what Your data can put back."""
    found = Counter()
    for key, text in store.texts.items():
        kind = address_of(key).kind
        if kind in (KEPT, RESTORE):
            entry = store.record(key)
            assert isinstance(entry, Entry), store.fault(key)
            found.update(WORD.findall(str([change.before for change in entry.changes.values()])))
        elif kind.scope >= Scope.DRAFT and kind not in (LOG, RECEIPT, FINISHED):
            found.update(WORD.findall(text))
    return found


class Tab(Driver):
    most_slices = 5

    def __init__(self, name, disk, words):
        #: The words that were typed on this device, and that no user has changed or discarded since.
        self.name, self.words = name, words
        super().__init__(disk=disk)

    @property
    def store(self):
        return self.app.session.store

    @property
    def game(self):
        return self.reply["root"]["game"]

    @property
    def shown(self):
        return self.reply["root"], self.reply["address"]

    def send(self, kind, **message):
        told = (str(message[key])[:120] for key in ("name", "value", "edits", "place") if message.get(key))
        note(" ".join([f"{self.name}:", kind, *told]))
        super().send(kind, **message)

    def settle(self):
        """Load every record, and catch up with the other tab."""
        self.send("command", name="menu.open")
        self.send("command", name="app.close")

    def act(self, kind, *, undo=False, **message):
        """Send a message. If asked, and if it can be undone, undo it and check that all is as it was."""
        self.catch_up()
        before, words, played = work(self.store), words_in(self.store), self.store.of(POSITION, self.game).get()
        self.send(kind, **message)
        if kind == "edit" or message["name"].startswith(OWN_CHANGES):
            self.words.difference_update(words - words_in(self.store))
        notice, position = self.app.session.notice, self.store.of(POSITION, self.game).get()
        if undo and notice and notice.button == "Undo" and notice.command in ("app.undo", "backup.put_back"):
            self.command(notice.command, notice.value)
            assert_same(work(self.store), before)
        elif undo and message.get("name", "").startswith("fight.") and played and position.done == played.done + 1:
            self.command("fight.undo")
            assert_same(without_log(work(self.store)), without_log(before))

    def do(self, name, value="", *, undo=False):
        self.act("command", name=name, value=value, fields={}, undo=undo)

    def pick(self, subject, seed):
        """Show a page, and return the address of one of its records, if it has any."""
        self.do("app.show", subject)
        if subject == "attack":
            self.do("attack.leave")
            return address_of(ATTACK.key(self.game))
        kinds = {"characters": CHARACTER, "encounters": ENCOUNTER, "armoury": gear_kinds(self.game)["weapon"]}
        ids = sorted(self.store.of(kinds[subject], self.game).ids())
        return address_of(kinds[subject].key(self.game, ids[seed % len(ids)])) if ids else None

    def open_record(self, subject, seed):
        if (address := self.pick(subject, seed)) and address.id:
            self.do(f"{subject}.open", address.id)
        return address

    def type(self, address, word):
        """Type over a field of the open record, whether or not this tab has heard of the other's last save."""
        editor = next((sheet.editor for sheet in self.app.session.sheets), None)
        if address.id and not editor:
            return
        to, field = (editor.to, "notes") if address.id else ("attack", "name")
        self.words -= set(WORD.findall((self.store.value(address.key) or {}).get(field, "")))
        self.send("edit", edits=[{"to": to, "name": field, "value": word}])
        # The calculator saves nothing while it marks a bad value.
        if address.id or self.app.session.scenario:
            self.words.add(word)

    def choose_at_random(self, chance):
        """Answer some of a review's questions."""
        for _ in range(chance.randrange(3)):
            if options := self.page.findall(".//input[@type='radio']"):
                option = chance.choice(options)
                self.set(option.get("name"), option.get("value"))


class Table(RuleBasedStateMachine):
    @initialize(game=st.sampled_from(list(TITLES)))
    def set_up(self, game):
        here, there = (first_disk(game, "a"), set()), (first_disk(game, "b"), set())
        self.tabs = {
            name: Tab(name, *device) for name, device in (("first", here), ("second", here), ("other device", there))
        }
        for tab in self.tabs.values():
            tab.settle()
        self.new_words = (f"word{number}" for number in itertools.count())
        self.links, self.backups = [], []

    @rule(tab=tabs, subject=subjects, seed=seeds)
    def type(self, tab, subject, seed):
        if address := self.tabs[tab].open_record(subject, seed):
            self.tabs[tab].type(address, next(self.new_words))

    @rule(subject=subjects, seed=seeds)
    def type_in_both_tabs_at_once(self, subject, seed):
        opened = [(tab, tab.open_record(subject, seed)) for tab in (self.tabs["first"], self.tabs["second"])]
        for tab, address in opened:
            if address:
                tab.type(address, next(self.new_words))

    @rule(tab=tabs, subject=subjects.filter(lambda each: each != "attack"), seed=seeds, undo=st.booleans())
    def delete(self, tab, subject, seed, undo):
        if address := self.tabs[tab].open_record(subject, seed):
            self.tabs[tab].do(f"{subject}.delete", address.id, undo=undo)

    @rule(tab=tabs, seed=seeds)
    def tap_about(self, tab, seed):
        tab, chance = self.tabs[tab], random.Random(seed)
        tab.do("app.show", chance.choice(pages_of(tab.game)))
        self._tap(tab, chance, 8)

    @rule(tab=tabs, seed=seeds)
    def fight(self, tab, seed):
        tab, chance = self.tabs[tab], random.Random(seed)
        if not tab.store.of(POSITION, tab.game).get() and (address := tab.pick("encounters", seed)):
            tab.do("encounters.start", address.id)
        tab.do("app.show", "fight")
        tab.do("fight.next")
        self._tap(tab, chance, 8)

    def _tap(self, tab, chance, times):
        for _ in range(times):
            kind, message = any_tap(tab, chance)
            # The second of a double tap may be sent before the first is answered, from a page that is out of date.
            for _ in range(2 if chance.random() < 0.15 else 1):
                tab.act(kind, undo=chance.random() < 0.3, **message)
            ids = Counter(element.get("id") for element in tab.page.iter() if element.get("id"))
            assert [name for name, count in ids.items() if count > 1] == []
            assert tab.page.find(".//typed") is None, "typed text became markup"

    @rule(sender=tabs, receiver=tabs, seed=seeds, undo=st.booleans())
    def send(self, sender, receiver, seed, undo):
        """Send the party, the gear and an encounter. The receiver opens that link, or an older one."""
        gm, player, chance = self.tabs[sender], self.tabs[receiver], random.Random(seed)
        address = gm.pick("encounters", seed)
        gm.do("exchange.send_encounter", address.id if address else "")
        gm.send("edit", edits=[{"to": "exchange", "name": "Weapons", "value": True}])
        gm.do("exchange.send")
        self.links += [each.get("data-share") for each in gm.page.iterfind(".//*[@data-share]")]
        if self.links:
            player.open(chance.choice(self.links[-2:]))
            player.choose_at_random(chance)
            player.do("exchange.accept", undo=undo)

    @rule(tab=tabs, seed=seeds, undo=st.booleans())
    def import_a_table(self, tab, seed, undo):
        tab, chance = self.tabs[tab], random.Random(seed)
        command, table = chance.choice(
            [
                ("exchange.bring", f"Name,Damage,Notes\nHeirloom,{chance.randint(1, 4)},Imported"),
                ("exchange.bring_characters", f"Name,Side,Notes\nAda,party,Imported {chance.randrange(2)}"),
            ]
        )
        tab.do(command)
        tab.tap("Preview", table=table)
        tab.choose_at_random(chance)
        tab.do("exchange.accept", undo=undo)

    @rule(
        tab=tabs, damage=st.integers(1, 3), command=st.sampled_from(["attack.keep", "plain.open"]), undo=st.booleans()
    )
    def take_another_attack(self, tab, damage, command, undo):
        tab = self.tabs[tab]
        tab.open(pyrules.link({"ruleset": tab.game, "weapon": {"name": "Gift", "damage": damage}}, BASE))
        tab.do(command, undo=undo)

    @rule(source=tabs, tab=tabs, seed=seeds, is_merged=st.booleans(), undo=st.booleans())
    def back_up_and_restore(self, source, tab, seed, is_merged, undo):
        """Make a backup, and restore or merge that one or an older one."""
        source, tab, chance = self.tabs[source], self.tabs[tab], random.Random(seed)
        source.do("backup.download")
        self.backups.append(source.downloads[-1]["text"])
        tab.do("exchange.open")
        tab.upload("exchange.upload", "backup.json", chance.choice(self.backups[-2:]).encode())
        assert "Merge or restore?" in tab.text
        if is_merged:
            tab.do("backup.merge")
            tab.choose_at_random(chance)
        tab.do("backup.accept" if is_merged else "backup.restore", undo=undo)

    @rule(tab=tabs, seed=seeds, undo=st.booleans())
    def put_back(self, tab, seed, undo):
        tab = self.tabs[tab]
        tab.do("app.show", "backup")
        if kept := tab.page.findall(".//*[@data-command='backup.look']"):
            key = kept[seed % len(kept)].get("value")
            tab.do("backup.look", key)
            tab.do("backup.put_back", key, undo=undo)

    @rule(tab=tabs, failing=st.sampled_from([None, None, "full", "blocked"]))
    def refuse_writes(self, tab, failing):
        note(f"{tab}: saving is {failing or 'allowed'}")
        self.tabs[tab].failing = failing

    @rule(tab=tabs, steps=st.integers(1, 3))
    def go_back(self, tab, steps):
        tab = self.tabs[tab]
        tab.catch_up()
        before = work(tab.store)
        for _ in range(min(steps, tab.history.at)):
            tab.back()
        assert_same(work(tab.store), before)

    @rule(tab=tabs)
    def reload(self, tab):
        tab = self.tabs[tab]
        tab.catch_up()
        unsaved, before, was_shown = tab.store.unsaved(), work(tab.store), tab.shown
        tab.reload()
        assert unsaved or tab.shown == was_shown
        tab.settle()
        # The user has been told that these were not saved.
        tab.words -= set(WORD.findall(str(unsaved)))
        if not unsaved:
            assert_same(work(tab.store), before)

    @invariant()
    def nothing_typed_is_lost(self):
        for tab in self.tabs.values():
            stores = [Store(tab.disk), *(each.store for each in self.tabs.values() if each.disk is tab.disk)]
            lost = tab.words.difference(*map(words_in, stores))
            assert not lost, lost

    @invariant()
    def nothing_is_damaged(self):
        for tab in self.tabs.values():
            assert inventory.faults(tab.store) == {}

    def teardown(self):
        """Once there is room, all that was typed reaches storage."""
        for tab in getattr(self, "tabs", {}).values():
            tab.failing = None
            for page in ("fight", "attack"):
                tab.command("app.show", page)
        for tab in getattr(self, "tabs", {}).values():
            lost = tab.words - words_in(Store(tab.disk)).keys()
            assert not lost, lost


@pytest.fixture
def repeatable_ids(monkeypatch):
    """Ids decide the order of lists, so they must not depend on the clock."""
    monkeypatch.setattr("pyrules.records.store.time", SimpleNamespace(time_ns=itertools.count(10**18, 1000).__next__))
    monkeypatch.setattr("pyrules.records.store.os", SimpleNamespace(urandom=bytes))


@pytest.mark.usefixtures("repeatable_ids")
def test_two_tabs_and_a_second_device_lose_nothing():
    run_state_machine_as_test(Table, settings=SETTINGS)
