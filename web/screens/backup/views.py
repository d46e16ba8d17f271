"""The Your data page, and the preview of a backup."""

from collections.abc import Mapping, Sequence

from pyrules.core.facts import counted
from pyrules.core.text import shorten
from pyrules.exchange.backups import MAX_BYTES, Backup
from pyrules.records import inventory, journal
from pyrules.records.kinds import DAMAGED, KEPT, RESTORE
from pyrules.records.store import Store, original_key
from web.app.session import Session
from web.kit.pager import Pager
from web.ui import html as h
from web.ui.icons import icon
from web.ui.widgets import button, card, file_button, list_button, sheet_foot

MAX_NAMED = 20

_OBSTACLES = {
    "blocked": "This browser blocks storage. Your work will go when the page closes, unless you download a backup.",
    "full": "The browser's storage is full, so your latest work is not saved. Download a backup, then free some space.",
    "newer": "Some of it is from a newer version of pyrules. Nothing will be saved or changed until you update.",
}
_KEPT = "Whatever is replaced is kept in Your data, until you discard it."


def page(session: Session, faults: Mapping[str, str], pager: Pager, refusal: str) -> h.Node:
    """Return the Your data page."""
    store, saving = session.store, session.saving
    warning = saving.obstacle and h.p(".data-warning.error")[icon("warning"), _OBSTACLES[saving.obstacle]]
    return [
        card(
            "Your data",
            warning or h.p(".note")["Saved as you go, in this browser and nowhere else."],
            _summary(store),
            button("Download a backup", "backup.download", look="primary wide", symbol="download"),
        ),
        _kept(store, pager),
        bool(faults) and not saving.is_newer and _damaged(faults),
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


def preview(backup: Backup, store: Store, changes: Sequence[str]) -> h.Node:
    """Return what a backup holds beside what this device holds, and the choice between merging and restoring."""
    damaged, has_work = sum(key.startswith(DAMAGED) for key in backup.store.texts), bool(inventory.summary(store))
    return [
        h.h3["In the file", backup.made and f", made on {backup.made}"],
        _summary(backup.store),
        damaged > 0 and h.p(".note")[f"And {counted(damaged, 'damaged record')}, kept as found."],
        h.h3["On this device"],
        _summary(store),
        bool(changes) and [h.h3["Restore would change or remove"], _first_of(changes)],
        has_work and h.p(".note")[f"Merge adds to this, and Restore replaces it. {_KEPT}"],
        sheet_foot(has_work and button("Merge", "backup.merge"), button("Restore", "backup.restore", look="primary")),
    ]


def putting_back(key: str, changes: Sequence[str]) -> h.Node:
    """Return the sheet of one kept entry."""
    return [
        [h.h3["Putting it back does this"], _first_of(changes)] if changes else h.p["Putting it back changes nothing."],
        h.p(".note")[_KEPT],
        sheet_foot(
            button("Discard for good", "backup.forget", key, look="danger", symbol="delete"),
            button("Put back", "backup.put_back", key, look="primary"),
        ),
    ]


def _kept(store: Store, pager: Pager) -> h.Node:
    entries = journal.entries(store, KEPT, RESTORE)

    def row(key: str) -> h.Node:
        return list_button(entries[key].facts[0], entries[key].made, "backup.look", key)

    return bool(entries) and card(
        "Deleted or replaced",
        h.p["What each of these took away is kept, until you put it back or discard it."],
        pager.view("kept", list(entries), row),
    )


def _first_of(entries: Sequence[h.Node]) -> h.Element:
    more = len(entries) - MAX_NAMED
    return h.ul(".data-list.quote")[
        (h.li[each] for each in entries[:MAX_NAMED]), more > 0 and h.li[f"And {more} more."]
    ]


def _summary(store: Store) -> h.Element:
    held = inventory.summary(store)
    if not held:
        return h.p(".quote")["No fights, characters or gear."]
    return h.ul(".data-list.quote")[(h.li[h.strong[game], " ", "; ".join(phrases)] for game, phrases in held.items())]


def _damaged(faults: Mapping[str, str]) -> h.Element:
    return card(
        counted(len(faults), "damaged record"),
        h.p["What cannot be read is kept as it is, and goes into your backups in case it can be mended."],
        _first_of([[h.strong[shorten(original_key(key))], " ", cause] for key, cause in faults.items()]),
        button("Delete what is damaged for good", "backup.discard", look="danger", symbol="delete"),
    )
