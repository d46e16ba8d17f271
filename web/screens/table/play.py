"""A game as the players meet it on their phones: the common view, and each seat's menus."""

from collections.abc import Collection, Iterator, Sequence
from random import Random

from pyrules.contracts.characters import UNNAMED, BaseCharacter
from pyrules.contracts.fight import BaseState
from pyrules.core.differences import differences, first_few
from pyrules.fight import party, public, roster
from pyrules.fight.running import Fight
from pyrules.records.kinds import ROLL
from pyrules.table.prompts import Menu
from pyrules.table.view import View, players_view
from web.app.session import Session
from web.screens.table.moves import Moves
from web.screens.table.rolls import Rolls
from web.screens.table.seat import Seat, Stage
from web.screens.table.turns import Turns


class Play:
    """Builds what the host sends. Most messages change nothing, so all of it is cached until the game changes."""

    def __init__(self, session: Session, game: str) -> None:
        self._session = session
        self._stage = Stage(Fight(session.store, game), session.random)
        self._rolls = Rolls(self._stage)
        self._moves = Moves(self._stage, self._rolls)
        self._turns = Turns(self._stage, self._rolls, self._moves)
        self._view: tuple[object, View] | None = None
        self._menus: dict[str, tuple[object, list[Menu]]] = {}

    @property
    def news(self) -> list[str]:
        """What the GM has yet to be told. Whoever tells them empties it."""
        return self._stage.news

    def view(self, *, shows_figures: bool) -> View:
        """Return what everyone sees."""
        version = self._session.store.revision, shows_figures
        if self._view is None or self._view[0] != version:
            self._view = version, players_view(self._stage.fight, shows_figures=shows_figures)
        return self._view[1]

    def seat(self, characters: Collection[str]) -> None:
        """Note whose players have a phone at the table."""
        self._stage.seated = frozenset(characters)

    def menus(self, character: str, *, shows_figures: bool) -> Sequence[Menu]:
        """Return all that the player of a saved character may do now, with what the table waits for first."""
        store, stage = self._session.store, self._stage
        rolls = store.of(ROLL, stage.fight.ruleset.key)
        version = store.revision, stage.revision, stage.seated, shows_figures, [rolls.get(each) for each in rolls.ids()]
        if character not in self._menus or self._menus[character][0] != version:
            found = list(self._build(Seat(character, shows_figures)))
            self._menus[character] = version, sorted(found, key=lambda menu: not menu.is_due)
        return self._menus[character][1]

    def _build(self, seat: Seat) -> Iterator[Menu]:
        in_fight, own = self._rolls.in_fight(seat), self._rolls.own(seat)
        question = None if in_fight else self._moves.question(seat)
        turn = None if in_fight or question else self._turns.menu(seat)
        skills = None if in_fight or own or question else self._moves.skills(seat)
        yield from filter(None, (in_fight, own, question, turn, self._moves.out_of_turn(seat), skills))

    def pending(self) -> tuple[str, bool]:
        """Return what the seated players are in the middle of, and whether a roll waits for the GM."""
        doing, awaits_gm = self._rolls.pending()
        return "; ".join(filter(None, doing)) or self._turns.pending(), awaits_gm

    def rolling(self) -> list[str]:
        """Return the names of the seated players' characters who have a part in the fight's roll."""
        return self._rolls.taking_part()

    def change_sheet(self, character: str, sheet: BaseCharacter) -> None:
        """Store a player's edit: in the fight's log if they are fighting, and else with a notice that has Undo."""
        fight = self._stage.fight
        before = fight.sheets.get(character) or sheet
        title = f"{before.name or UNNAMED}'s player changes the sheet"
        changes = list(differences(before, sheet))

        def change(state: BaseState) -> None:
            if fighter := party.fighter_of(state, character):
                roster.overrule(state, party.with_sheet(fighter, sheet))
                state.said = [title, *map(str, changes)]

        if not (fight.scene.round and fight.act(change, self._session.random)):
            fight.sheets.put(character, sheet)
            self._session.offer_undo(f"{title}. {first_few(changes)}.")

    def in_public(self, reason: str) -> str:
        """Return a refusal's reason, unless it names someone whom the players do not know of."""
        is_secret = public.names_unseen(self._stage.fight.state(Random(0)), reason)
        return "That cannot be done just now." if is_secret else reason
