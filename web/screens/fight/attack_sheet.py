"""An attack's sheet: the defender's replies, and then one roll or the list of a volley's."""

from collections.abc import Mapping

import htpy as h
from markupsafe import Markup

from pyrules.contracts.fight import Aim, BaseStrike, Reply
from pyrules.core.errors import ImpossibleError
from pyrules.core.odds import average, main_amount, percent
from pyrules.encounter import strikes
from pyrules.headline import leading_chances
from web.screens.fight.attacking import Attack, Line
from web.screens.fight.rolling import GO, go
from web.ui.icons import icon
from web.ui.widgets import bare_button, button, dotted, sheet_foot, switch

_TARGET, _REPLY = "target-of-", "reply-to-"
# In a great battle, each line would list every fighter. Foes come first.
_MAX_TARGETS = 20
_GRAVE = "down", "crit_back"


class AttackSheet(Attack):
    def edit(self, name: str, value: object) -> bool:
        if name.startswith(_TARGET):
            self.retarget(int(name.removeprefix(_TARGET)), self.fight.fighter(str(value)).id)
        elif name.startswith(_REPLY):
            self.reply(name.removeprefix(_REPLY), str(value))
        return name.startswith((_TARGET, _REPLY))

    def view(self) -> h.Node:
        if self.is_single:
            return self.line_view()
        asked = {} if self.is_declared else self.defenders()
        return [
            [self._question(line, key) for key, line in asked.items()],
            h.form(data_edit="fight")[h.ol(".volley")[[self._row(line) for line in self.lines.values()]]],
            h.p(".quote.warning")[self.refusal.reason] if self.refusal else None,
            sheet_foot(self._foot()),
        ]

    def line_view(self) -> h.Node:
        line = self.lines.get(self.opened)
        if line and not self.is_declared:
            return self._question(line, line.key)
        back = go("Next roll", "fight.line") if self.waiting else go("Back to the list", "app.close", symbol="check")
        if not (line and line.panel):
            return sheet_foot(back)
        return [self._second_thoughts(line), self.roll_view(line.panel, None if self.is_single else back)]

    def _foot(self) -> h.Node:
        if self.is_ready:
            return go("Apply all", "fight.confirm", symbol="check")
        has_players = any(line.strike.attacker.player or line.strike.target.player for line in self.lines.values())
        return [
            has_players and button("Real dice", "fight.line"),
            go("Roll the rest" if self.is_declared else "Roll all", "fight.roll_all"),
        ]

    def _question(self, line: Line, key: str) -> h.Element:
        """Each reply, with the attack's odds against it. In a list it is picked; alone, it is made."""
        replies = self.fight.rules.replies(line.table, line.strike)
        chosen = self.reply_to(line.strike) or replies[0].label

        def figures(reply: Reply[Aim]) -> list[str]:
            return self._figures(line, line.strike._replace(aim=reply.aim), in_full=self.is_single)

        buttons = [
            bare_button(
                "fight.reply",
                f"{key} {reply.label}",
                aria_pressed=not self.is_single and str(reply.label == chosen).lower(),
                id=GO if self.is_single and not place else None,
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

    def _second_thoughts(self, line: Line) -> h.Node:
        """The reply can be changed, unless it has brought a secret to light."""
        rules = self.fight.rules
        labels = {f"{line.key} {each.label}": each.label for each in rules.replies(line.table, line.strike)}
        if not labels or rules.secrets(line.table, line.strike):
            return None
        chosen = f"{line.key} {self.reply_to(line.strike)}"
        current = chosen if chosen in labels else next(iter(labels))
        return switch(f"{line.strike.target.name}'s reply", "fight.reply", labels, current)

    def _row(self, line: Line) -> h.Element:
        strike, panel = line.strike, line.panel
        if panel and panel.is_decided:
            headline, details = panel.verdict.headline, list(panel.verdict.details)
        elif line.said and not panel:
            headline, details = "No attack", [line.said[-1]]
        elif self._is_throw(line):
            headline, details = "To roll", []
        else:
            met = strikes.answered(self.fight.rules, line.table, strike, self.reply_to(strike))
            headline, *details = self._figures(line, met)
        outcome = h.span[h.strong[headline], h.small[", ".join(details)]]
        label = f"{line.title}: {', '.join([headline, *details])}"
        opener = bare_button("fight.line", line.key, class_="outcome", aria_label=label)[outcome, icon("next")]
        return h.li[self._parties(line), opener if panel else h.div(".outcome")[outcome]]

    def _is_throw(self, line: Line) -> bool:
        spread = None if line.strike.nth else self.fight.rules.spread(line.table, line.strike)
        return spread is not None and spread.has_throw

    def _parties(self, line: Line) -> h.Node:
        """Who the line is about, and what the GM can change: an attacker's target, or a victim's reply."""
        strike, rules = line.strike, self.fight.rules
        if strike.nth and (replies := rules.replies(line.table, strike)):
            name, labels = strike.target.name, {each.label: each.label for each in replies}
            return [h.strong[name], _select(f"{_REPLY}{line.key}", name, labels, self.reply_to(strike))]
        if strike.nth or not self.volley.whole_turns:
            return h.strong(".parties")["The throw" if self._is_throw(line) else strike.target.name]
        me, others = strike.attacker, strikes.targets(rules, line.table, strike.attacker)
        labels = {str(each.id): each.name for each in (*others[:_MAX_TARGETS], strike.target)}
        return [h.strong[me.name], _select(f"{_TARGET}{me.id}", f"{me.name}'s target", labels, str(strike.target.id))]

    def _figures(self, line: Line, strike: BaseStrike, *, in_full: bool = False) -> list[str]:
        game = self.fight.encounter.ruleset
        try:
            odds = strikes.odds(game, line.table, strike)
        except ImpossibleError as error:
            return ["Not possible", error.reason]
        chances = [leading_chances(game.key, odds)[0], *(name for name in _GRAVE if odds.chances.get(name))]
        amounts = (name for name in (main_amount(odds), "damage_back") if in_full and odds.mean(name))
        return [
            *(f"{game.labels[name]} {percent(odds.chances[name])}" for name in chances),
            *(f"{average(odds.mean(name))} {game.labels[name].lower()}" for name in amounts),
        ]


def _select(name: str, label: str, options: Mapping[str, str], chosen: str) -> h.Element:
    # Written by hand, as every line has one and every tap draws them all.
    option = Markup('<option value="{}"{}>{}</option>')
    listed = (option.format(value, " selected" * (value == chosen), text) for value, text in options.items())
    return h.select(name=name, aria_label=label)[Markup().join(listed)]
