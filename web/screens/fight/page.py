"""The Fight screen's page around the turn's card: the round, the board, the latest action and the order of turns."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import lru_cache

from pyrules.contracts.fight import BaseState, BaseStrike, Fighter, Scene
from pyrules.fight import attacks, party, roster, turns
from pyrules.fight.running import Fight
from pyrules.records.entries import Entry
from web.contracts.fight import BaseFightViews
from web.games import game_views
from web.kit.fights import badges, in_brief
from web.kit.recruits import role
from web.ui import html as h
from web.ui.commands import Command
from web.ui.icons import icon
from web.ui.widgets import bare_button, button, dotted, empty_state, icon_button

# Four rows on a phone. A longer board scrolls, and so begins with whoever acts.
MAX_IN_VIEW = 16
NEARLY_DOWN = Fraction(1, 3)
# In a great battle, whoever is acting would be lost in the list.
MAX_ROWS = 20
ROWS_NEARBY = 12
MAX_FACTS_IN_VIEW = 7
#: The id of the big button. It keeps the focus as its job changes.
MAIN = "fight-main"
_SPOKEN = {"enemy": "foe", "low": "nearly down"}


def welcome(fight: Fight) -> h.Node:
    """Draw the page while there is no fight."""
    has_party = bool(party.members(fight.sheets.all()))
    example = button("Start an example fight", "fight.example", look="" if has_party else "primary")
    own = button("Add fighters", "fight.recruit", look="primary" if has_party else "", symbol="add")
    return empty_state(
        "fight",
        "Run a whole fight",
        "Turns, wounds and ammunition are tracked for you, and every action is saved as it happens.",
        [own, example] if has_party else [example, own],
        # Everyone's sheet may have been deleted in mid-fight.
        fight.scene.round > 0 and button("End the fight", "fight.finish"),
        fight.can_undo and button("Undo", "fight.undo", symbol="undo", data_repeats=True),
        fight.can_redo and button("Redo", "fight.redo", symbol="redo", data_repeats=True),
    )


def under_way(fight: Fight, state: BaseState, turn: h.Node, *, shows_all: bool) -> h.Node:
    """Draw the page of a line-up or a running fight, around what is shown of the turn."""
    views, scene, latest = _views(fight), state.scene, next(fight.history(), None)
    return h.div(".broad.stack.fight")[
        h.div(".row.fight-bar")[
            h.h2[f"Round {scene.round}" if scene.round else "Line-up", h.small[views.scene_summary(scene)]],
            button("Menu", "fight.scene", symbol="switches", aria_label="Fight menu", aria_haspopup="dialog"),
            icon_button("undo", "Undo", "fight.undo", disabled=not fight.can_undo, data_repeats=True),
            icon_button("redo", "Redo", "fight.redo", disabled=not fight.can_redo, data_repeats=True),
        ],
        h.div(".stack.fight-turn")[turn, latest is not None and _latest(latest)],
        h.section(".stack.fight-order", aria_label="Order of turns")[
            views.overview(state),
            _order(fight, state, shows_all=shows_all),
            h.div(".actions")[
                button("Add fighters", "fight.recruit", symbol="add"),
                scene.round > 0 and button("End the fight", "fight.finish"),
            ],
        ],
    ]


def turn_key(scene: Scene) -> str:
    """Return what tells the turn in progress from any other."""
    return f"{scene.round} {scene.acting}"


def dock(fight: Fight, state: BaseState, is_turn_over: bool = False) -> h.Element:
    """Draw what every turn may need, always in the same place. Once the turn is over, Next turn is the main button."""
    acting = state.fighters.get(state.scene.acting)
    look, element_id = ("primary", MAIN) if is_turn_over else ("", "fight-next")
    return h.div(".dock")[
        button("Harm", "fight.harm"),
        button("Log", "fight.log"),
        button("Other action", "fight.moves", disabled=fight.rules.is_out(acting)) if acting else None,
        button("Next turn", "fight.next", turn_key(state.scene), look=look, id=element_id) if acting else None,
    ]


def board(fight: Fight, state: BaseState, strike: BaseStrike | None) -> h.Node:
    """Draw everyone at a glance, and what is in play. A tap on a fighter takes aim."""
    rules, scene = fight.rules, state.scene
    order, following = turns.order(rules, state), turns.next_up(rules, state)
    if len(order) > MAX_IN_VIEW:
        order = sorted(_from_acting(state, order), key=rules.is_out)
    caught = attacks.also(rules, state, strike) if strike else ()
    may_aim = scene.acting in state.fighters and not (strike and strike.triggered)

    def token(fighter: Fighter) -> h.Element:
        is_out, left = rules.is_out(fighter), rules.health_left(fighter)
        states = {
            "now": fighter.id == scene.acting,
            "next": following is not None and fighter.id == following.id != scene.acting,
            "out": is_out,
            "gone": scene.round <= fighter.ended,
            "low": not is_out and left <= NEARLY_DOWN,
            "caught": fighter.id in caught,
            "aimed": strike is not None and fighter.id == strike.target.id,
            fighter.side.value: True,
        }
        command: Command = "fight.target" if may_aim and not states["now"] else "fight.open"
        looks = tuple(status for status, holds in states.items() if holds)
        glance = "Hidden" if fighter.hidden else _views(fight).glance(state, fighter)
        return _token(fighter.id, fighter.name, command, looks, glance, round(100 * left))

    tokens = h.div("#board.board", role="group", aria_label="Fighters in order")[[token(each) for each in order]]
    return [tokens, badges(_views(fight).in_play(state))]


def _from_acting(state: BaseState, order: list[Fighter]) -> list[Fighter]:
    place = next((place for place, each in enumerate(order) if each.id == state.scene.acting), 0)
    return order[place:] + order[:place]


@lru_cache(maxsize=256)
def _token(number: int, name: str, command: Command, looks: Collection[str], glance: str, left: int) -> h.Element:
    tag, stem = next((tag for tag in ("Now", "Next", "Out") if tag.lower() in looks), ""), roster.stem(name)
    glance = "" if "out" in looks else glance
    spoken = [words for look, words in _SPOKEN.items() if look in looks]
    label = ", ".join(filter(None, (name, tag.lower(), *spoken, glance)))
    pressed = command == "fight.target" and str("aimed" in looks).lower()
    token = bare_button(
        command, number, id=f"fighter-{number}", class_=[*looks], aria_label=label, aria_pressed=pressed
    )
    return token[
        # A long name is cut short, but never the number that tells copies apart.
        h.strong[h.span[stem], name.removeprefix(stem)],
        tag and h.b[tag],
        h.small["low" in looks and icon("warning"), h.span[glance]],
        "aimed" in looks and h.i(".crosshair"),
        h.progress(value=str(left), max=100, aria_hidden="true"),
    ]


def _order(fight: Fight, state: BaseState, *, shows_all: bool) -> h.Node:
    order = turns.order(fight.rules, state)
    if len(order) <= MAX_ROWS:
        return _rows(fight, state, order)
    shown = order if shows_all else _from_acting(state, order)[:ROWS_NEARBY]
    label = f"Show only the next {ROWS_NEARBY}" if shows_all else f"Show all {len(order)} fighters"
    return [button(label, "fight.show_all"), _rows(fight, state, shown)]


def _rows(fight: Fight, state: BaseState, fighters: Iterable[Fighter]) -> h.Element:
    def row(fighter: Fighter) -> h.Element:
        has_gone = 0 < state.scene.round <= fighter.ended
        status = "out" if fight.rules.is_out(fighter) else "gone" if has_gone else ""
        place = dotted(_views(fight).whereabouts(state, fighter))
        conditions = *(["Hidden"] if fighter.hidden else []), *fight.rules.conditions(state, fighter)
        return _row(fight.ruleset.key, fighter, status, place, conditions, acts=fighter.id == state.scene.acting)

    return h.ol("#lineup.lineup")[[row(fighter) for fighter in fighters]]


@lru_cache(maxsize=256)
def _row(game: str, fighter: Fighter, status: str, place: str, conditions: tuple[str, ...], *, acts: bool) -> h.Element:
    return h.li(class_=[fighter.side.value, status], aria_current=acts and "step")[
        bare_button("fight.open", fighter.id)[
            h.span(".who")[
                h.strong[fighter.name],
                h.small[f"{role(fighter)} · {place}", status == "gone" and h.span(".unseen")[", has had their turn"]],
            ],
            h.span(".health")[game_views(game).fight().health(fighter)],
            badges(conditions),
        ]
    ]


def _views(fight: Fight) -> BaseFightViews:
    return game_views(fight.ruleset.key).fight()


def _latest(entry: Entry) -> h.Element:
    title = entry.facts[0]
    return h.p(".quote.latest")[h.strong[title], in_brief(entry, MAX_FACTS_IN_VIEW).removeprefix(title)]
