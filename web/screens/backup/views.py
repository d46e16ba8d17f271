"""The Your data page, and the preview of a backup."""

from collections import defaultdict
from collections.abc import Sequence

import htpy as h

from pyrules.core.facts import counted
from pyrules.core.text import shorten
from web.app.store import DAMAGED, Store
from web.screens.backup.contents import Contents
from web.screens.backup.file import MAX_BYTES, Backup
from web.ui.icons import icon
from web.ui.widgets import button, card, file_button, list_button, sheet_foot

MAX_NAMED = 20

_OBSTACLES = {
    "blocked": "This browser blocks storage. Your work will go when the page closes, unless you download a backup.",
    "full": "The browser's storage is full, so your latest work is not saved. Download a backup, then free some space.",
    "newer": "Some of it is from a newer version of pyrules. Nothing will be saved or changed until you update.",
}
_KEPT = "Whatever is replaced is kept in Your data, until you discard it."


def page(store: Store, contents: Contents, refusal: str) -> h.Node:
    warning = store.obstacle and h.p(".data-warning.error")[icon("warning"), _OBSTACLES[store.obstacle]]
    return [
        card(
            "Your data",
            warning or h.p(".note")["Saved as you go, in this browser and nowhere else."],
            _summary(contents),
            button("Download a backup", "backup.download", look="primary wide", symbol="download"),
        ),
        bool(contents.replaced) and _replaced(contents),
        bool(contents.damaged) and not store.newer and _damaged(contents),
        card(
            "Restore or merge",
            h.p["Bring a backup from this or another device. You will see what it holds before anything changes."],
            file_button("Choose a backup file", "backup.choose", ".json,application/json", MAX_BYTES),
            refusal and h.p(".error", role="alert")[refusal],
        ),
        card(
            "On an iPhone, iPad or Mac",
            h.p[
                "Safari deletes a site's data after seven days without a visit, so a fortnightly game can lose it all."
            ],
            h.p[
                "An installed app is spared. Download a backup, tap Safari's Share button and then ",
                h.strong["Add to Home Screen"],
                " (Add to Dock on a Mac), and restore the backup in the app, which has storage of its own.",
            ],
        ),
    ]


def preview(backup: Backup, present: Contents, changes: Sequence[str]) -> h.Node:
    damaged = len(backup.contents.damaged)
    return [
        h.h3["In the file", backup.made and f", made on {backup.made}"],
        _summary(backup.contents),
        damaged > 0 and h.p(".note")[f"And {counted(damaged, 'damaged record')}, kept as found."],
        h.h3["On this device"],
        _summary(present),
        bool(changes) and [h.h3["Restore would change or remove"], _first_of(changes)],
        bool(present.summary) and h.p(".note")[f"Merge adds to this, and Restore replaces it. {_KEPT}"],
        sheet_foot(
            bool(present.summary) and button("Merge", "backup.merge"),
            button("Restore", "backup.restore", look="primary"),
        ),
    ]


def differing(titles: Sequence[str]) -> h.Node:
    return [
        h.p["The file and this device hold different versions of these. Everything else is added either way."],
        _first_of(titles),
        h.p(".note")[_KEPT],
        sheet_foot(
            button("Keep this device's", "backup.merge", "mine"), button("Take the file's", "backup.merge", "theirs")
        ),
    ]


def putting_back(key: str, after: Contents, changes: Sequence[str]) -> h.Node:
    return [
        h.h3["With this put back, you will have"],
        _summary(after),
        bool(changes) and [h.h3["That would change or remove"], _first_of(changes)],
        h.p(".note")[_KEPT],
        sheet_foot(
            button("Discard", "backup.forget", key, look="danger", symbol="delete"),
            button("Put back", "backup.put_back", key, look="primary"),
        ),
    ]


def _replaced(contents: Contents) -> h.Element:
    rows = (list_button(each.title, each.made, "backup.look", key) for key, each in contents.replaced.items())
    return card(
        "What was replaced",
        h.p["Kept on this device, and not in backups, until you put it back or discard it."],
        h.div(".list")[rows],
    )


def _first_of(entries: Sequence[h.Node]) -> h.Element:
    more = len(entries) - MAX_NAMED
    return h.ul(".data-list.quote")[
        (h.li[each] for each in entries[:MAX_NAMED]), more > 0 and h.li[f"And {more} more."]
    ]


def _summary(contents: Contents) -> h.Element:
    if not contents.summary:
        return h.p(".quote")["No fights, characters or gear."]
    by_game = defaultdict(list)
    for game, _, holding in (line.partition(": ") for line in contents.summary):
        by_game[game].append(holding)
    return h.ul(".data-list.quote")[(h.li[h.strong[game], " ", "; ".join(by_game[game])] for game in sorted(by_game))]


def _first_key(key: str) -> str:
    return key.split("/", 2)[-1] if key.startswith(DAMAGED) else key


def _damaged(contents: Contents) -> h.Element:
    return card(
        counted(len(contents.damaged), "damaged record"),
        h.p["What cannot be read is kept as it is, and goes into your backups in case it can be mended."],
        _first_of([[h.strong[shorten(_first_key(key))], " ", cause] for key, cause in contents.damaged.items()]),
        button("Delete what is damaged", "backup.discard", look="danger", symbol="delete"),
    )
