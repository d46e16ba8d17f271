"""What surrounds every screen: the masthead, the tabs, the notice and the sheet."""

from functools import cache, lru_cache

from pyrules.core.differences import differences
from pyrules.core.records import Record
from pyrules.rulesets import BASE_GAMES, TITLES
from web.app.pages import TABS, pages_of
from web.app.screen import Notice, Screen, Sheet
from web.app.session import ANSWER_PAGES, ATTACK_PAGES, HOME, Session
from web.ui import html as h
from web.ui.commands import Command
from web.ui.icons import icon
from web.ui.widgets import bare_button, brand, button, icon_button, switch

#: The title and icon of each tab that does not go by its key.
_TABS = {"me": ("Me", "sheet"), "characters": ("Party", "person"), "rules": ("Rules", "book")}
_SIBLINGS = {
    "attack": "The attack",
    "advice": "Advice",
    "fight": "This fight",
    "encounters": "Encounters",
    "simulation": "Simulate",
    "characters": "Characters",
    "armoury": "Armoury",
    "rules": "Rulebook",
    "house": "House rules",
}
_HOME = "The author's page"
#: What Share does on each page. On any other it shares the site.
_SHARES: dict[str, Command] = {
    **dict.fromkeys((*ATTACK_PAGES, "fight"), "share.open"),
    "encounters": "exchange.send_encounter",
    "simulation": "exchange.send_encounter",
    "rules": "rules.share_page",
    "house": "exchange.send_rules",
    **dict.fromkeys(("characters", "member", "me"), "exchange.send_party"),
    "armoury": "exchange.choose",
}


def regions(session: Session, screen: Screen) -> dict[str, h.Node]:
    notice = _notice(session.notice) if session.notice else None
    edition = session.calculator.edition or session.calculator.edition_of(session.game)
    pending = session.table.pending() if session.table and session.sheets else None
    return {
        "masthead": [
            _masthead(session.game, session.page, session.calculator.games, edition.title, edition.home),
            session.page != HOME and _siblings(session.game, session.page),
            session.table.banner() if session.table else None,
            session.visitor and _banner(session.visitor.origin),
            session.page in ANSWER_PAGES
            and _changed_rules(session.calculator.usual_rulings(session.game), session.rulings),
        ],
        "tabs": _tabs(session.game, session.page),
        # A modal sheet hides the rest of the page, so the notice goes along with it.
        "notice": None if session.sheets else notice,
        "sheet": _sheet(session.sheets[-1], notice, pending) if session.sheets else None,
        "announcer": session.announcement,
    }


def broken_embed(notice: Notice | None) -> dict[str, h.Node]:
    """Return what an embed shows when its link holds no attack: the cause, and no odds."""
    return {"answer": h.div(".headline.brief")[h.h1["No attack to show"], notice and h.p[notice.text]]}


@cache
def _masthead(game: str, page: str, offered: tuple[str, ...], edition: str, home: str) -> h.Element:
    games = [
        bare_button("app.game", key, aria_pressed=str(key == game).lower())[title, " ", h.small[BASE_GAMES.get(key)]]
        for key, title in TITLES.items()
        if key in (game, *offered)
    ]
    link = h.a(".icon-button", href=home, target="_blank", aria_label=_HOME, title=_HOME)[icon("globe")]
    return h.fragment[
        brand(h.h1, edition),
        len(games) > 1 and h.div(".games", role="group", aria_label="Game")[games],
        home and link,
        icon_button("share", "Share", _SHARES.get(page, "share.site"), data_open_folds=page == "rules"),
        icon_button("more", "More", "menu.open"),
    ]


@lru_cache(maxsize=1)
def _banner(origin: str) -> h.Element:
    keep = button("Keep", "attack.keep", look="quiet", aria_label="Keep this attack as mine")
    return h.div(".visitor")[h.p[origin], keep, button("Back to mine", "attack.leave")]


@lru_cache(maxsize=2)
def _changed_rules(usual: Record, rulings: Record) -> h.Element | None:
    changes = "; ".join(map(str, differences(usual, rulings)))
    words = h.span[h.strong["Changed rules"], " ", changes]
    line = bare_button("app.show", "house", class_="changed-rules")[icon("switches"), words, icon("next")]
    return line if changes else None


@cache
def _tabs(game: str, page: str) -> h.Element:
    def tab(key: str) -> h.Element:
        title, symbol = _TABS.get(key, (key.title(), key))
        return bare_button("app.show", key, aria_current=page in TABS[key] and "page")[icon(symbol), h.span[title]]

    return h.fragment[(tab(key) for key in TABS if key in pages_of(game))]


@cache
def _siblings(game: str, page: str) -> h.Element | None:
    pages = next((pages for pages in TABS.values() if page in pages), ())
    titles = {key: _SIBLINGS[key] for key in pages if key in _SIBLINGS and key in pages_of(game)}
    return h.div(".siblings")[switch("Pages", "app.show", titles, page)] if len(titles) > 1 else None


def _notice(notice: Notice) -> h.Element:
    return h.div(".notice")[
        h.p[notice.text],
        notice.command and button(notice.button, notice.command, notice.value),
        icon_button("close", "Dismiss", "app.dismiss"),
    ]


def _sheet(sheet: Sheet, notice: h.Node, pending: str | None) -> h.Node:
    return [
        h.div(".sheet-head")[h.h2("#sheet-title")[sheet.title], icon_button("close", "Close", "app.close")],
        pending is not None and h.p(".table-pending", role="status")[pending],
        h.div(".sheet-body.stack")[sheet.view()],
        h.div(".sheet-notice", role="status")[notice],
    ]
