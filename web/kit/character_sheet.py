"""A character's sheet as it is played from: numbers to read, and a button for each roll and each mark."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pyrules.common.characters import in_hand
from pyrules.contracts.characters import UNNAMED
from pyrules.contracts.fight import BaseState, Fighter, Skill, SoloAttack
from pyrules.core.facts import signed
from pyrules.core.odds import percent
from pyrules.core.records import evolve
from pyrules.play.moves import on_sheet
from pyrules.rulesets import ruleset
from web.app.screen import AtTable
from web.contracts.own_sheet import Offers
from web.games import game_views
from web.kit.fights import badges
from web.ui import html as h
from web.ui.commands import Command
from web.ui.icons import icon
from web.ui.widgets import card, fold, switch


class SheetCommands(NamedTuple):
    """What a sheet's buttons send."""

    #: Takes the key of one of the moves in `pyrules.play.moves.on_sheet`.
    move: Command
    #: Takes the value to pass back as `picked`, which says what weapon is in view, and how it is used.
    pick: Command


class CharacterSheet:
    """Draws one character. It reads nothing but its arguments, so the character may be saved here or sent here."""

    def __init__(self, game: str, state: BaseState, me: Fighter, commands: SheetCommands, picked: str = "") -> None:
        self._rules, self._views = ruleset(game).fight(), game_views(game).own_sheet()
        self._state, self._me, self._commands, self._picked = state, me, commands, picked
        self._all_skills = list(self._rules.skills(state, me))
        self._attacks = list(self._rules.solo_attacks(state, me))
        moves = on_sheet(self._rules, state.copy(), me, [*self._all_skills, *self._attacks])
        self._offers = Offers({each.key: each for each in moves}, commands.move)

    def view(
        self,
        *,
        tools: h.Node = None,
        in_fight: h.Node = None,
        more: h.Node = None,
        at_table: AtTable | None = None,
    ) -> h.Element:
        """Draw the sheet, with `tools` beside the name and `more` at its end.

        While they are in a running fight, `in_fight` stands in place of the button that attacks.
        At a live table every roll is made on the GM's device, so `at_table` stands in place of that button and of
        the skills. In a fight there, the GM's device also deals the harm, as a stun is no part of a sheet.
        """
        me, views = self._me, self._views
        actions = (self._offers_at_table() if at_table else self._offers).buttons(*views.ACTIONS)
        first: h.Node
        second: h.Node
        if at_table:
            first, second = at_table.due, [at_table.offered, self._weapons()]
        else:
            first, second = self._attack(in_fight), self._skills()
        return h.div(".broad.own-sheet")[
            h.div(".stack")[self._head(tools), first],
            h.div(".stack")[
                second,
                not (at_table and at_table.is_fight_running) and card("Harm and rest", h.div(".moves")[actions]),
                card("Traits", views.traits(me), me.notes and h.p(".written.note")[me.notes]),
                more,
            ],
        ]

    def _offers_at_table(self) -> Offers:
        """Return the offers, with any roll by a healer left to the GM. This device's copy of them may be stale."""
        barred = {
            key: evolve(move, affordable=False, cost="Ask the GM")
            for key, move in self._offers.moves.items()
            if move.among and move.odds
        }
        return self._offers._replace(moves={**self._offers.moves, **barred})

    def _head(self, tools: h.Node) -> h.Element:
        state, me = self._state, self._me
        health = h.fragment[self._views.health(me, self._offers)]
        # A fight names wounds among its conditions, and the sheet has listed those already.
        conditions = (each for each in self._rules.conditions(state, me) if h.render(each) not in str(health))
        return h.section(".headline.stack.vitals", aria_label="Health")[
            h.div(".row")[h.h2[me.name or UNNAMED], tools],
            health,
            state.is_fighting(me) and badges(conditions),
        ]

    def _weapons(self) -> h.Element:
        """List the weapons with nothing to pick, since at a live table the turn's own card asks which is used."""
        places = dict.fromkeys(each.weapon for each in self._attacks)
        weapons = (self._views.weapon(self._state, self._me, place) for place in places)
        rows = [
            h.div(".row")[h.p(".grow")[h.strong[name], " ", h.small[figures]], ammunition and h.strong[ammunition]]
            for name, figures, ammunition in weapons
        ]
        return card("Weapons", rows)

    def _attack(self, in_fight: h.Node) -> h.Node:
        attacks = self._attacks
        chosen = self._chosen(attacks)
        weapons = {each.weapon: self._views.weapon(self._state, self._me, each.weapon) for each in attacks}
        names = {str(place): name for place, (name, _, _) in weapons.items()}
        manners = {_value(each): each.manner for each in attacks if each.weapon == chosen.weapon}
        _, figures, ammunition = weapons[chosen.weapon]
        reload = f"reload-{chosen.weapon}"
        may_top_up = reload in self._offers.moves and not (chosen.hindrance and chosen.hindrance.remedies)
        rolling = [switch("Kind of attack", self._commands.pick, manners, _value(chosen)), self._trigger(chosen)]
        return h.section(".card.stack.arms", aria_label="Attack")[
            switch("Weapon", self._commands.pick, names, str(chosen.weapon)),
            h.div(".row.loaded")[
                h.small(".grow")[figures[:1].upper() + figures[1:]],
                ammunition and h.strong[ammunition],
                may_top_up and self._offers.press(reload, class_="button quiet")["Reload"],
            ],
            in_fight if self._state.is_fighting(self._me) and in_fight else rolling,
        ]

    def _chosen(self, attacks: Sequence[SoloAttack]) -> SoloAttack:
        """Return the attack that is picked, or else the usual one with the weapon that is picked or in hand."""
        held = in_hand(self._me.weapons)
        wanted = self._picked.partition(" ")[0]
        first = attacks[0].weapon if held is None else held
        weapon = next((each.weapon for each in attacks if str(each.weapon) == wanted), first)
        with_weapon = (each for each in attacks if each.weapon == weapon)
        return max(with_weapon, key=lambda each: (_value(each) == self._picked, each.is_usual))

    def _trigger(self, attack: SoloAttack) -> h.Element:
        """Draw the button that rolls the attack or, if something is in the way, the one that clears it."""
        press, move = self._offers.press, attack.roll
        if not attack.hindrance:
            chances = move.odds() if move.odds and not move.asks else {}
            odds = ", ".join(f"{name} {percent(chance)}" for name, chance in chances.items())
            main = press(move.key, class_="button primary wide")[f"Roll {attack.figure}", " ", h.small[odds]]
        else:
            remedy = next((each for each in attack.hindrance.remedies if each.key in self._offers.moves), None)
            main = press(remedy.key if remedy else "", class_="button wide")[
                remedy.label if remedy else "No attack", " ", h.small[attack.hindrance.reason]
            ]
        options = press(attack.with_options.key, class_="button", aria_label="Attack with options")
        return h.div(".trigger")[main, options[icon("switches"), h.small["Options"]]]

    def _skills(self) -> h.Node:
        skills = self._all_skills
        trained = sorted((each for each in skills if each.level > 0), key=lambda each: -each.level)
        others = [self._skill(each) for each in skills if each.level <= 0]
        options = self._offers.press((trained or skills)[0].with_options.key, class_="button quiet")
        return card(
            None,
            h.div(".row.skills-head")[h.h2["Skills"], options[icon("switches"), "With options"]],
            bool(trained) and h.div(".skills")[map(self._skill, trained)],
            bool(others) and fold("other-skills", "Other skills", h.div(".skills")[others], opened=not trained),
        )

    def _skill(self, skill: Skill) -> h.Element:
        barred = None if skill.roll.affordable else skill.roll.cost
        return self._offers.press(skill.roll.key)[_skill_label(skill.name, skill.figure, skill.penalty, barred)]


@lru_cache(maxsize=128)
def _skill_label(name: str, figure: str, penalty: int, barred: str | None) -> h.Element:
    injured = bool(penalty) and h.small(".error")[f"{signed(penalty)} injured"]
    return h.fragment[h.span[name, " ", injured], " ", h.strong[figure] if barred is None else h.small[barred]]


def _value(attack: SoloAttack) -> str:
    return f"{attack.weapon} {attack.manner}"
