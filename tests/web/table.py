"""A table of drivers: tabs whose shell carries the live table's effects over a relay in memory.

Nothing is encrypted here. A tab is handed only what the real carrier would let it read.
"""

import hashlib
import json
import random
from typing import NamedTuple

from pyrules.core.records import read_record, write_record
from pyrules.fight import party, roster, turns
from pyrules.fight.running import Fight
from pyrules.records.store import wrap
from pyrules.rulesets import ruleset
from tests.web.driver import Driver, parsed, text_of

RELAY = "wss://relay.example/mqtt"
#: The ids of the GM's main buttons.
GO, MAIN = "roll-go", "fight-main"


class Packet(NamedTuple):
    table: tuple
    sender: str
    to: str
    text: str


class Relay:
    """Delivers in order or, with `weather`, drops, repeats and delays packets at random."""

    def __init__(self):
        self.tabs, self.retained, self.in_flight, self.log = [], {}, [], []
        #: What a tab that connects is told.
        self.state = "connected"
        self.weather = None

    def publish(self, packet):
        self.log.append(packet)
        if not packet.to:
            self.retained[packet.table] = packet
        for tab in self.tabs:
            if tab.table == packet.table and tab.key != packet.sender and packet.to in ("", tab.key):
                copies = self.weather.choice((0, 1, 1, 1, 2)) if self.weather else 1
                self.in_flight += [(tab, packet)] * copies

    def run(self):
        """Deliver what is in flight. In bad weather, some of it is left for later."""
        while self.in_flight and not (self.weather and self.weather.random() < 0.1):
            tab, packet = self.in_flight.pop(self.weather.randrange(len(self.in_flight)) if self.weather else 0)
            tab.deliver(packet)

    def restart(self):
        tabs, self.tabs, self.retained, self.in_flight = self.tabs, [], {}, []
        for tab in tabs:
            tab.hear("relay", state="lost", key=tab.key)
        for tab in tabs:
            tab.attach()
            tab.hear("later")

    def wait(self, ticks=1):
        """Let time pass."""
        for _ in range(ticks):
            for tab in list(self.tabs):
                tab.hear("tick")
            self.run()


class Device(Driver):
    def __init__(self, relay, address="", *, site=RELAY, **options):
        self.relay, self.site, self.role = relay, {"relay": site}, None
        self.table, self.key, self.television, self.read = None, "", None, []
        #: Each notice that a message from the relay has put on screen.
        self.notices = []
        self._events, self._is_busy = [], False
        super().__init__(address, **options)

    def reload(self):
        self._detach()
        super().reload()
        if self.role:
            self.hear("resume", role=self.role)
            self.relay.run()

    def send(self, kind, **message):
        super().send(kind, **message)
        self._work()
        if kind != "table":
            self.relay.run()

    def hear(self, event, **details):
        self._events.append({"event": event, **details})
        self._work()

    def _work(self):
        if self._is_busy:
            return
        self._is_busy = True
        try:
            while self._events:
                self.catch_up()
                self.send("table", **self._events.pop(0))
        finally:
            self._is_busy = False

    def deliver(self, packet):
        if self in self.relay.tabs and packet.table == self.table:
            self.read.append(packet.text)
            self.hear("received", **{"from": packet.sender if packet.to else "", "text": packet.text})

    def _exchange(self, message):
        before = self.app.session.notice
        super()._exchange(message)
        if message.get("event") == "received" and self.app.session.notice is not before and self.notice:
            self.notices.append(self.notice)

    def attach(self):
        if self.relay.state == "connected":
            self.relay.tabs.append(self)
            if (kept := self.relay.retained.get(self.table)) and kept.sender != self.key:
                self.relay.in_flight.append((self, kept))
        self._events.append({"event": "relay", "state": self.relay.state, "key": self.key})

    def _detach(self):
        self.relay.tabs = [tab for tab in self.relay.tabs if tab is not self]

    def perform(self, effect):
        match effect["do"]:
            case "later":
                self._events.append({"event": "later"})
            case "find-relay":
                self._events.append({"event": "site", "text": json.dumps(self.site)})
            case "television":
                self.television = effect["html"]
            case "connect":
                self._detach()
                self.key = hashlib.sha256(effect["seed"].encode()).hexdigest()
                self.role, self.address = effect["role"], effect["relay"]
                self.table = effect["secret"], effect["gm"] or self.key
                self.attach()
            case "send" if self in self.relay.tabs:
                self.relay.publish(Packet(self.table, self.key, effect["to"], effect["text"]))
            case "disconnect":
                if effect["clears"] and self in self.relay.tabs:
                    self.relay.retained.pop(self.table, None)
                self._detach()
                self.role = None

    @property
    def status(self):
        found = [
            each
            for each in parsed("masthead", self.regions["masthead"]).iter("div")
            if "live" in each.get("class", "").split()
        ]
        return text_of(found[0].find("p")) if found else ""

    @property
    def station(self):
        return self.app.session.table._connection.station

    @property
    def options(self):
        """The prompts' buttons that can be tapped."""
        buttons = (each for each in self.page.iter("button") if each.get("data-command") == "table.choose")
        return [each for each in buttons if "disabled" not in each.attrib]


class Table:
    """A GM with a saved party, and a phone for each player who joins."""

    def __init__(self, game, party, seed=0):
        self.game, self.relay, self.phones = game, Relay(), {}
        disk = {"app/game": wrap(game)}
        for name, sheet in party.items():
            disk[f"character/{game}/{name.lower()}"] = wrap(sheet | {"name": name, "side": "party", "player": True})
        self.gm = Device(self.relay, disk=disk, seed=seed)
        self.random = random.Random(seed)
        self.open()

    def open(self):
        self.gm.command("table.show")
        self.gm.tap("Open the table")
        self.link = self.gm.page.find(".//*[@data-share]").get("data-share")
        self.gm.command("app.close")

    def join(self, name, **options):
        phone = self.phones[name] = Device(self.relay, self.link, **options)
        phone.tap("Join")
        phone.tap(name)
        self.gm.tap("Let in")
        return phone

    @property
    def fight(self):
        return Fight(self.gm.app.session.store, self.game)

    def fighter(self, name):
        return next(each for each in self.fight.fighters.values() if each.name == name)

    def act(self, action):
        """Change the fight as a script would, and let the GM's page catch up."""
        self.fight.act(lambda state: action(self.fight.rules, state), self.random)
        self.gm.command("app.dismiss")


def example(game, name):
    """Return one of a game's example characters, as JSON."""
    return dict(ruleset(game).characters().EXAMPLES[name])


PLAYERS = {
    "dancer": {"Dov": "Soldier", "Mira": "Medic", "Kai": "Duellist", "Zed": "Soldier"},
    "excommunicatis": {"Dov": "Hunter", "Mira": "Hunter", "Kai": "Templar", "Zed": "Templar"},
}
FOES = {"dancer": "Corsair", "excommunicatis": "Thug"}


def seated(game, *names, seed=0):
    """Return a table at which these players have been let in. Dov and Mira shoot; Kai and Zed have swords."""
    table = Table(game, {name: example(game, PLAYERS[game][name]) for name in names}, seed)
    for name in names:
        table.join(name)
    return table


def begin_fight(table, *foes, first=""):
    """Start a fight of the party against these foes, each given as its differences from the game's usual one."""

    def begin(rules, state):
        party.muster(rules, state, table.fight.sheets.all())
        for foe in foes or [{}]:
            roster.add(
                rules, state, read_record(rules.fighter, example(table.game, FOES[table.game]) | {"name": "Rook"} | foe)
            )
        turns.next_turn(rules, state)

    table.act(begin)
    if first:
        give_turn(table, first)
    table.gm.command("app.show", "fight")
    return table


def give_turn(table, name):
    table.act(lambda rules, state: turns.give_turn(rules, state, table.fighter(name)))


def change(table, name, **values):
    """Have the GM overrule a fighter's values."""
    fighter = table.fighter(name)
    table.act(lambda _, state: roster.overrule(state, read_record(type(fighter), write_record(fighter) | values)))


def last_entry(table):
    return next(table.fight.history())


def wander(table, chance):
    """Make one random tap on a phone that has something due, or else play on as the GM."""
    due = [phone for phone in table.phones.values() if phone.station and any(it.is_due for it in phone.station.prompts)]
    if chance.random() < 0.1:
        due = list(table.phones.values())
    if due and chance.random() < 0.9 and (options := (phone := chance.choice(due)).options):
        main = [each for each in options if "primary" in each.get("class", "")]
        phone.command("table.choose", chance.choice(main if main and chance.random() < 0.6 else options).get("value"))
        return
    gm = table.gm
    buttons = [each for each in gm.page.iter("button") if "disabled" not in each.attrib]
    onward = [each for each in buttons if each.get("id") in (GO, MAIN) and each.get("data-command") != "fight.finish"]
    if onward and chance.random() < 0.9:
        gm.command(onward[0].get("data-command"), onward[0].get("value", ""))
    else:
        gm.command(chance.choice(["fight.next", "fight.next", "fight.undo"]))
