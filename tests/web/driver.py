"""Drives the app as the shell does, with no browser: tap, type, and read what is on screen."""

import base64
import copy
import json
import random
import re
import sys
from functools import lru_cache
from html import unescape
from typing import ClassVar
from xml.etree.ElementTree import Element, SubElement

from web.app import App

BASE = "https://table.example/pyrules/"
CALCULATOR = ("answer", "attacker", "weapon", "target", "cover", "attack", "breakdown")


# The app's HTML is regular: every element is closed, and values are escaped and in double quotes.
# Reading it so takes a third of the time that html.parser does.
TOKEN = re.compile(r"<(/?)([\w-]+)([^>]*)>|([^<]+)")
ATTRIBUTE = re.compile(r'([^\s="/]+)(?:="([^"]*)")?')
VOID = ("input", "br", "hr", "img")


@lru_cache(maxsize=512)
def parsed(name, html):
    """Return a region's HTML as a tree, in which each run of text is a `text` element."""
    region = Element("form", {"data-edit": "attack"}) if name in CALCULATOR[1:-1] else Element("div")
    unclosed = [region]
    for is_end, tag, attributes, text in TOKEN.findall(html):
        if text:
            SubElement(unclosed[-1], "text").text = unescape(text)
        elif is_end:
            assert unclosed.pop().tag == tag, f"</{tag}> closes another element"
        else:
            values = {key: unescape(value) for key, value in ATTRIBUTE.findall(attributes)}
            element = SubElement(unclosed[-1], tag, values)
            if tag not in VOID and not attributes.endswith("/"):
                unclosed.append(element)
    return region


def text_of(element):
    return " ".join(" ".join(element.itertext()).split())


class Storage:
    """One tab's connection to a disk, as web/shell/storage.js keeps it."""

    #: Each disk's revision, by its id. The disk is held too, so that no other takes that id.
    _revisions: ClassVar[dict] = {}

    def __init__(self, disk, *, exists):
        self.disk, self.exists = disk, exists
        self._meta = self._revisions.setdefault(id(disk), {"disk": disk, "revision": 0})
        self._revision, self._prefixes = 0, []

    def read(self, wanted):
        if not self.exists:
            return {"records": {}, "prefixes": wanted, "stale": False}
        stale = self._meta["revision"] != self._revision and bool(self._prefixes)
        self._revision, self._prefixes = self._meta["revision"], list(dict.fromkeys(self._prefixes + wanted))
        prefixes = self._prefixes if stale else wanted
        records = {key: self.disk[key] for key in sorted(self.disk) if key.startswith(tuple(prefixes))}
        return {"records": records, "prefixes": prefixes, "stale": stale}

    def save(self, effect, failing):
        """Gives None, or the cause of failure."""
        if not self.exists:
            return "blocked"
        if effect["shared"] and self._meta["revision"] != self._revision:
            return "conflict"
        if failing:
            return failing
        for key, text in effect["records"].items():
            self.disk.pop(key, None)
            self.disk.update({} if text is None else {key: text})
        if effect["shared"]:
            self._revision = self._meta["revision"] = self._revision + 1
        return None


class History:
    """One tab's entries, as web/shell/history.js keeps them. `before` is the place of the entry before."""

    def __init__(self, address, place):
        self.entries, self.at = [{"address": address, "place": place, "before": None}], 0

    @property
    def where(self):
        return {key: self.entries[self.at][key] for key in ("address", "place")}

    def push(self, address, place=None, before=None):
        self.at += 1
        self.entries[self.at :] = [{"address": address, "place": place, "before": before}]

    def follow(self, reply, *, arriving):
        here, place = self.entries[self.at], reply["place"]
        if place != here["place"] and not arriving:
            if place == here["before"]:
                self.at -= 1
            else:
                self.push(reply["address"], place, here["place"])
        self.entries[self.at].update(address=reply["address"], place=place)


class Driver:
    """One tab. Tabs that are given the same `disk` share their storage.

    A tab hears of another's save before its next command, when its own save conflicts, or on `catch_up`.
    While `failing` is "full" or "blocked", its saves fail so.
    """

    #: How many slices of long work the user waits for.
    most_slices = sys.maxsize

    def __init__(self, address="", *, disk=None, place=None, storage=True, seed=0, edition=None):
        #: The site's edition, as JSON. Change it and reload, as when its author publishes the next.
        self.edition = edition
        self.disk = {} if disk is None else disk
        self.history = History(address.rpartition("#")[2], place)
        self.downloads, self.taps, self.failing = [], 0, None
        self._has_storage, self._seed = storage, seed
        self.reload()

    def reload(self):
        """Reload this tab, which keeps only its disk and its history."""
        self.app, self.regions, self.reply = App(random.Random(self._seed)), {}, {}
        self._storage = Storage(self.disk, exists=self._has_storage)
        records = self._storage.read(["app/", "character/"])["records"]
        site = {"base": BASE, "edition": self.edition}
        self.send("start", records=records, storage=self._has_storage, **site, **self.history.where)

    def reloaded(self):
        """A second tab, as this one would be after a reload."""
        tab = copy.copy(self)
        tab.history, tab.downloads, tab.taps = copy.deepcopy(self.history), [], 0
        tab.reload()
        return tab

    def open(self, link):
        """Follow a link in this tab, while the app runs."""
        self.history.push(link.rpartition("#")[2])
        self.send("navigate", **self.history.where)

    def back(self):
        assert self.history.at > 0, "Back leaves the app"
        self.history.at -= 1
        self.send("navigate", **self.history.where)

    def forward(self):
        assert self.history.at + 1 < len(self.history.entries), "there is nothing to go forward to"
        self.history.at += 1
        self.send("navigate", **self.history.where)

    def catch_up(self):
        """Look whether another tab has saved."""
        if (news := self._storage.read([]))["stale"]:
            self._exchange({"kind": "records", **news})

    def send(self, kind, *, finish=True, **message):
        """Long work is run to its end, unless `finish` is false."""
        if kind == "command":
            self.catch_up()
        self._exchange({"kind": kind, **message})
        for _ in range(self.most_slices if finish else 0):
            if not self.reply["working"]:
                break
            self._exchange({"kind": "advance"})

    def _exchange(self, message):
        while "needs" in (reply := json.loads(self.app.handle(json.dumps(message)))):
            self._exchange({"kind": "records", **self._storage.read(reply["needs"]["records"])})
        if not reply:
            return
        self.reply = reply
        assert not any("could not be shown" in html for html in reply["regions"].values()), "a screen has raised"
        self.regions |= reply["regions"]
        self.history.follow(reply, arriving=message["kind"] not in ("command", "edit"))
        for effect in reply["effects"]:
            if effect["do"] in ("download", "zip"):
                self.downloads.append(effect)
            if effect["do"] == "save" and (cause := self._storage.save(effect, self.failing)):
                self._exchange({"kind": "unsaved", "cause": cause})
                if cause == "conflict":
                    self.catch_up()
            self.perform(effect)

    def perform(self, effect):
        """Carry out any further effect. Only a tab with a relay, in table.py, has use for the live table's."""

    @property
    def notice(self):
        """The words of the notice, wherever it shows."""
        found = self.page.find(".//*[@class='notice']/p")
        return "" if found is None else text_of(found)

    @property
    def page(self):
        """What can be used: the sheet if one is open, or else the screen and its frame."""
        hidden = () if self.reply["root"]["screen"] == "attack" else CALCULATOR
        root = Element("body")
        for name in ["sheet"] if self.regions["sheet"] else self.regions:
            if name not in (*hidden, "announcer"):
                root.append(parsed(name, self.regions[name]))
        return root

    @property
    def text(self):
        return text_of(self.page)

    @property
    def odds(self):
        return {found.get("data-chance"): found.get("data-exact") for found in self.page.iterfind(".//*[@data-chance]")}

    def command(self, name, value="", **fields):
        self.send("command", name=name, value=value, fields=fields)

    def upload(self, name, file_name, data):
        self.command(name, {"name": file_name, "size": len(data), "base64": base64.b64encode(data).decode()})

    def tap(self, label, **typed):
        """Tap the button with that label, or else the first that starts with it. `typed` fills in its form."""
        page = self.page
        buttons = [(b.get("aria-label") or text_of(b), b) for b in page.iter("button") if "disabled" not in b.attrib]
        found = [b for text, b in buttons if text == label] or [b for text, b in buttons if text.startswith(label)]
        assert found, f"no button {label!r} among {[text for text, _ in buttons]}"
        form = next((form for form in page.iter("form") if found[0] in form.iter()), Element("form"))
        fields = {name: value_in(form, name) for c in form.iter() if (name := c.get("name"))} | typed
        self.taps += 1
        name = found[0].get("data-command") or form.get("data-command")
        self.send("command", name=name, value=found[0].get("value", ""), fields=fields)

    def set(self, name, value, *, typing=False):
        """Change a control that is on screen."""
        forms = self.page.findall(".//*[@data-edit]")
        form = next((form for form in forms if form.find(f".//*[@name='{name}']") is not None), None)
        assert form is not None, f"no control named {name}"
        edit = {"to": form.get("data-edit"), "name": name, "value": str(value) if type(value) is int else value}
        self.send("edit", edits=[edit], typing=name if typing else None)

    def value(self, name):
        return value_in(self.page, name)


def value_in(within, name):
    controls = within.findall(f".//*[@name='{name}']")
    first, ticked = controls[0], [control.get("value") for control in controls if "checked" in control.attrib]
    if first.tag == "select":
        options = list(first.iter("option"))
        return next((option for option in options if "selected" in option.attrib), options[0]).get("value")
    if first.get("type") == "radio":
        return ticked[0] if ticked else ""
    if first.get("type") == "checkbox":
        return ticked if "data-many" in first.attrib else bool(ticked)
    return "".join(first.itertext()) if first.tag == "textarea" else first.get("value", "")
