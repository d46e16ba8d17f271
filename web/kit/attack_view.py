"""An attack's sheet: the defender's replies, and then one roll or a list of strikes."""

from collections.abc import Collection, Iterator, Mapping
from itertools import groupby

from pyrules.contracts.fight import Aim, BaseStrike, Reply
from pyrules.core.errors import ImpossibleError
from pyrules.core.odds import average, main_amount, percent
from pyrules.fight import strikes
from pyrules.fight.attacks import key_of
from pyrules.links import leading_chances
from pyrules.play.pending import FIRE, HOLD, PendingAttack, PendingStrike
from pyrules.play.slots import RollSlot
from web.games import game_views
from web.kit.roll_panel import GO, Panel, go
from web.ui import html as h
from web.ui.icons import icon
from web.ui.moves import HOST
from web.ui.widgets import bare_button, button, dotted, sheet_foot, switch

#: How the names of the list's menus start.
TARGET, REPLY, CAUGHT = "target-of-", "reply-to-", "caught-by-"
# In a great battle, each line would list every fighter. Foes come first.
_MAX_TARGETS = 20
_GRAVE = "down", "crit_back"


class AttackView:
    """Draws an attack in progress. Its buttons and menus are the roll host's."""

    def __init__(self, slot: RollSlot, attack: PendingAttack) -> None:
        self._slot, self._attack, self._rules = slot, attack, attack.fight.rules

    def view(self) -> h.Node:
        """Draw a single attack's question or dice, or else the list of several strikes."""
        attack = self._attack
        refusal = h.p(".quote.warning")[attack.refusal.reason] if attack.refusal else None
        if attack.is_single:
            key = key_of(attack.strike)
            if key in attack.lines and not attack.record.is_declared:
                return self._question(attack.lines[key], key)
            return self.line_view(key) if key in attack.progress else refusal
        defenders = attack.defenders()
        asked = {} if attack.record.is_declared else defenders
        return [
            [self._question(line, key) for key, line in asked.items()],
            h.form(data_edit=HOST)[h.ol(".strikes")[self._rows(defenders)]],
            refusal,
            sheet_foot(self._foot()),
        ]

    def line_view(self, key: str) -> h.Node:
        """Draw the dice of one line."""
        attack = self._attack
        back = go("Next roll", "host.line") if attack.waiting else go("Back to the list", "app.close", symbol="check")
        if key not in attack.progress:
            return sheet_foot(back)
        return [self._second_thoughts(attack.lines[key]), self._panel(key).in_sheet(None if attack.is_single else back)]

    def _panel(self, key: str) -> Panel:
        return Panel(self._slot, self._attack, key, "host.dice")

    def _foot(self) -> h.Node:
        if self._attack.is_ready:
            return go("Apply all", "host.confirm", symbol="check")
        return [
            self._attack.asks_players() and button("Real dice for players", "host.line"),
            go("Roll the rest" if self._attack.record.is_declared else "Roll all", "host.roll_all"),
        ]

    def _question(self, line: PendingStrike, key: str) -> h.Element:
        """Draw each reply with the attack's odds against it. In a list it is picked; alone, it is made."""
        replies = self._rules.replies(line.state, line.strike)
        chosen = self._attack.reply_to(line.strike) or replies[0].label

        def figures(reply: Reply[Aim]) -> list[str]:
            return self._figures(line, line.strike._replace(aim=reply.aim), in_full=self._attack.is_single)

        buttons = [
            bare_button(
                "host.reply",
                f"{key} {reply.label}",
                aria_pressed=not self._attack.is_single and str(reply.label == chosen).lower(),
                id=GO if self._attack.is_single and not place else None,
            )[
                h.strong[reply.label],
                reply.cost and h.small[reply.cost],
                h.small[dotted(figures(reply))],
            ]
            for place, reply in enumerate(replies)
        ]
        name = line.strike.target.name
        return h.section(".stack.replies", role="group", aria_label=f"{name}'s reply")[
            h.h3[f"How does {name} meet it?"], h.div[buttons]
        ]

    def _second_thoughts(self, line: PendingStrike) -> h.Node:
        """Offer to change the reply, unless it has revealed a secret."""
        rules = self._rules
        labels = {f"{line.key} {each.label}": each.label for each in rules.replies(line.state, line.strike)}
        if not labels or rules.secrets(line.state, line.strike):
            return None
        chosen = f"{line.key} {self._attack.reply_to(line.strike)}"
        current = chosen if chosen in labels else next(iter(labels))
        return switch(f"{line.strike.target.name}'s reply", "host.reply", labels, current)

    def _rows(self, defenders: Collection[str]) -> Iterator[h.Node]:
        """Yield each attack's lines. Those of a throw end with the offer to catch someone else."""
        for _, group in groupby(self._attack.lines.values(), key=lambda line: key_of(line.strike._replace(nth=0))):
            lines = list(group)
            yield [self._row(line, defenders) for line in lines]
            if self._attack.is_throw(lines[0]) and not lines[0].excuse:
                yield _catcher(*lines)

    def _row(self, line: PendingStrike, defenders: Collection[str]) -> h.Element:
        strike, progress = line.strike, self._attack.progress.get(line.key)
        if line.excuse:
            headline, details = "No attack", [line.excuse]
        elif progress and progress.is_decided:
            verdict = self._panel(line.key).verdict
            headline, details = verdict.headline, list(verdict.details)
        elif self._attack.is_throw(line):
            headline, details = "To roll", []
        else:
            met = strikes.answered(self._rules, line.state, strike, self._attack.reply_to(strike))
            headline, *details = self._figures(line, met)
        if str(strike.target.id) in defenders and (note := self._why_no_reply(line)):
            details.append(note)
        outcome = h.span[h.strong[headline], h.small[", ".join(details)]]
        label = f"{line.title}: {', '.join([headline, *details])}"
        opener = bare_button("host.line", line.key, class_="outcome", aria_label=label)[outcome, icon("next")]
        return h.li[self._parties(line), opener if progress else h.div(".outcome")[outcome]]

    def _why_no_reply(self, line: PendingStrike) -> str:
        """Return why a target who has met an earlier attack cannot meet this one, if they cannot."""
        if line.excuse or self._rules.replies(line.state, line.strike):
            return ""
        return game_views(self._attack.game.key).fight().options(line.state, line.strike).note

    def _parties(self, line: PendingStrike) -> h.Node:
        """Draw who the line is about, with a menu for the attacker's target, a victim's reply or holding fire."""
        strike, rules = line.strike, self._rules
        me, target, reply = strike.attacker, strike.target, f"{REPLY}{line.key}"
        if strike.triggered:
            label, labels = f"{me.name}'s shot at {target.name}", {FIRE: FIRE, HOLD: HOLD}
            return [
                h.strong[f"{me.name} at {target.name}"],
                _select(reply, label, labels, self._attack.reply_to(strike)),
            ]
        if strike.nth and (replies := rules.replies(line.state, strike)):
            labels = {each.label: each.label for each in replies}
            return [h.strong[target.name], _select(reply, target.name, labels, self._attack.reply_to(strike))]
        if strike.nth or not self._attack.is_crowd:
            return h.strong(".parties")["The throw" if self._attack.is_throw(line) else target.name]
        if strike.repeat:
            return h.span(".parties")[f"{me.name} again, at {target.name}"]
        labels = {str(each.id): each.name for each in (*strikes.targets(rules, line.state, me)[:_MAX_TARGETS], target)}
        return [h.strong[me.name], _select(f"{TARGET}{me.id}", f"{me.name}'s target", labels, str(target.id))]

    def _figures(self, line: PendingStrike, strike: BaseStrike, *, in_full: bool = False) -> list[str]:
        game = self._attack.game
        try:
            odds = strikes.odds(game, line.state, strike)
        except ImpossibleError as error:
            return ["Not possible", error.reason]
        chances = [leading_chances(game.key, odds)[0], *(name for name in _GRAVE if odds.chances.get(name))]
        amounts = (name for name in (main_amount(odds), "damage_back") if in_full and odds.mean(name))
        return [
            *(f"{game.labels[name]} {percent(odds.chances[name])}" for name in chances),
            *(f"{average(odds.mean(name))} {game.labels[name].lower()}" for name in amounts),
        ]


def _catcher(throw: PendingStrike, *victims: PendingStrike) -> h.Node:
    """Return the menu of everyone whom a blast has yet to catch, its thrower too."""
    caught = {line.strike.target.id for line in victims}
    others = {str(number): each.name for number, each in throw.state.fighters.items() if number not in caught}
    menu = _select(f"{CAUGHT}{throw.key}", "Catch someone else in the blast", {"": "Pick…", **others}, "")
    return bool(others) and h.li[h.span["Also caught"], menu]


def _select(name: str, label: str, options: Mapping[str, str], chosen: str) -> h.Element:
    listed = (h.option(value=value, selected=value == chosen)[text] for value, text in options.items())
    return h.select(name=name, aria_label=label)[listed]
