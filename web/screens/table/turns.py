"""A player's turn on their phone: the target, the attack and its odds, and their other moves."""

from functools import partial
from itertools import islice

import attrs

from pyrules.contracts.characters import Talented
from pyrules.contracts.fight import Aim, BaseState, BaseStrike, Fighter
from pyrules.contracts.pending import Intent
from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.odds import percent
from pyrules.core.records import write_record
from pyrules.fight import attacks, public, strikes, turns
from pyrules.links import leading_chances
from pyrules.play.aiming import AimEditor
from pyrules.table.prompts import Look, Menu, Offer
from pyrules.table.view import public_lines
from web.contracts.table import ROLL
from web.kit.fights import PLAYERS_PLAN, current_plan, keep_plan
from web.screens.table.moves import Moves
from web.screens.table.questions import Questions, Wording
from web.screens.table.rolls import Rolls
from web.screens.table.seat import Seat, Stage

_MAX_TARGETS_IN_VIEW = 8


class Turns:
    """Keeps the players' own plan, apart from the GM's, which may hold an NPC's secret choice."""

    def __init__(self, stage: Stage, rolls: Rolls, moves: Moves) -> None:
        self._stage, self._rules, self._rolls, self._moves = stage, stage.rules, rolls, moves
        self._plan: AimEditor | None = None

    def _planned(self, state: BaseState) -> tuple[Fighter | None, BaseStrike | None]:
        """Return who acts next, and their attack if it has a target that they know of."""
        plan = self._plan = current_plan(self._stage.fight, state, self._plan, PLAYERS_PLAN)
        if plan is None:
            return None, None
        owed = strikes.owed_strike(self._rules, state)
        me = owed.attacker if owed else state.fighters[state.scene.acting]
        seen = partial(public.is_seen, state.scene)
        if not owed and (target := state.fighters.get(plan.aim.target)) and not seen(target):
            target = next(filter(seen, strikes.foes(self._rules, state, me)), None)
            plan.aim = self._rules.aim_at(state, me, plan.aim, target) if target else plan.aim.turned_on(0)
        plan.aim = attrs.evolve(plan.aim, from_phone=True)
        keep_plan(self._stage.fight, plan, PLAYERS_PLAN)
        strike = plan.strike(state)
        return me, strike if strike and seen(strike.target) else None

    def pending(self) -> str:
        """Return whom a seated player is aiming at, or that their turn has no room for that attack."""
        stage = self._stage
        me, strike = self._planned(stage.state) if stage.seated else (None, None)
        if not (me and strike and me.origin in stage.seated):
            return ""
        hindrance = None if strike.triggered else self._rules.hindrance(stage.state, strike)
        if hindrance and hindrance.ends_turn:
            return f"{me.name} has yet to end their turn"
        return f"{me.name} is aiming at {strike.target.name}"

    def menu(self, seat: Seat) -> Menu | None:
        """Return the menu of a seat whose turn it is, or who owes a triggered shot."""
        stage, state = self._stage, self._stage.state
        me, strike = self._planned(state)
        is_triggered = strikes.owed_strike(self._rules, state) is not None
        if me is None or me.origin != seat.character or not self._plan or (is_triggered and not strike):
            return None
        title = f"Your shot at {strike.target.name}" if strike and is_triggered else "Your turn"
        menu = Menu(title, (state.scene.round, stage.fight.done), is_due=True)
        if self._rolls.is_busy:
            menu.lines.append("The GM has a roll to finish first.")
            return menu
        menu.lines += islice(public_lines(stage.fight, state), 1)
        menu.lines.append(" · ".join(stage.fight_views.whereabouts(state, me)).capitalize())
        hindrance = self._rules.hindrance(state, strike) if strike and not is_triggered else None
        is_over = bool(hindrance and hindrance.ends_turn)
        if not is_triggered:
            self._targets(menu, self._plan, state, me)
        if strike:
            self._options(menu, self._plan, state, strike)
        if strike and hindrance:
            menu.lines += filter(stage.is_public, [hindrance.reason])
            remedies = (
                self._moves.offer(seat, f"remedy 0 {each.key}", each, strike.aim) for each in hindrance.remedies
            )
            menu.add("", Look.MAIN, remedies)
        elif strike:
            self._attack(menu, seat, state, strike)
        if strike and is_triggered:
            hold = stage.deed(stage.fight.act, lambda it: strikes.hold_fire(it, strike), stage.random)
            menu.add("", Look.ACTIONS, [Offer("Hold fire", hold)])
            return menu
        end = stage.deed(stage.fight.act, partial(turns.next_turn, self._rules), stage.random)
        menu.add("", Look.MAIN if is_over else Look.ACTIONS, [Offer("End my turn", end)])
        menu.add("", Look.ACTIONS, self._moves.own(seat, state, me), fold="Other actions")
        return menu

    def _targets(self, menu: Menu, plan: AimEditor, state: BaseState, me: Fighter) -> None:
        others = [each for each in strikes.targets(self._rules, state, me) if public.is_seen(state.scene, each)]
        foes = {each.id for each in strikes.foes(self._rules, state, me)}
        usual = [each for each in others if each.id in foes][:_MAX_TARGETS_IN_VIEW]
        usual += [each for each in others if each.id == plan.aim.target and each not in usual]

        def offer(target: Fighter) -> Offer:
            aim = self._stage.deed(plan.aim_at, state, target)
            return Offer(target.name, aim, public.standing(self._rules, target), chosen=target.id == plan.aim.target)

        menu.add("Target", Look.CHOICES, map(offer, usual))
        menu.add("", Look.CHOICES, (offer(each) for each in others if each not in usual), fold="Other targets")

    def _options(self, menu: Menu, plan: AimEditor, state: BaseState, strike: BaseStrike) -> None:
        stage, me, aim = self._stage, strike.attacker, strike.aim
        options = stage.fight_views.options(state, strike)

        def take(new: Aim) -> None:
            stage.revision += 1
            plan.aim = new

        wording = Wording(stage.fight_views.LABELS, options.offered, {}, options.forbidden, options.placeholders)
        questions, fold = Questions(menu, aim, take, wording), f"Weapon: {options.summary}"
        if not strike.triggered:
            weapons: dict[int | None, str] = {place: each.name or "Weapon" for place, each in enumerate(me.weapons)}
            offers = (
                Offer(name, stage.deed(take, aim.armed_with(place)), chosen=place == aim.weapon)
                for place, name in (weapons | {None: "Bare hands"}).items()
            )
            menu.add("Weapon", Look.CHOICES, offers, fold=fold)
        for path in options.paths:
            if path in stage.views.AIM:
                questions.ask(path, fold)
        talents = (
            Offer(each.name or each.sentence, stage.deed(plan.switch_talent, "attacker", place), chosen=not each.off)
            for place, each in enumerate(me.talents if isinstance(me, Talented) else ())
        )
        menu.add("Counts in this attack, if it suits", Look.CHOICES, talents, fold=fold)
        for path in options.upfront:
            if path in stage.views.AIM:
                questions.ask(path)
        self._spread(menu, plan, state, strike)

    def _spread(self, menu: Menu, plan: AimEditor, state: BaseState, strike: BaseStrike) -> None:
        if (spread := self._rules.spread(state, strike)) is None:
            return
        also = attacks.also(self._rules, state, strike)

        def offer(other: Fighter) -> Offer:
            toggled = [each for each in also if each != other.id] if other.id in also else [*also, other.id]
            return Offer(other.name, self._stage.deed(plan.reach, toggled), chosen=other.id in also)

        others = (each for each in strikes.targets(self._rules, state, strike.attacker) if each.id != strike.target.id)
        seen = [each for each in others if public.is_seen(state.scene, each)]
        count = attacks.count_in_words(strike.attacker, [each for each in seen if each.id in also])
        menu.add("", Look.CHOICES, map(offer, seen), fold=f"{spread.label}: {count}")

    def _attack(self, menu: Menu, seat: Seat, state: BaseState, strike: BaseStrike) -> None:
        stage, rules, game = self._stage, self._rules, self._stage.fight.ruleset
        met = strikes.answered(rules, state, strike)
        try:
            odds, roll = strikes.odds(game, state, met), rules.roll(state, met)
        except ImpossibleError as error:
            menu.lines.append(error.reason if stage.is_public(error.reason) else "That attack cannot be made.")
            return
        # Any other chance would tell the target's armour or health.
        shown = leading_chances(game.key, odds) if seat.shows_figures else game.headline[:1]
        chances = [f"{game.labels[name]} {percent(odds.chances[name])}" for name in shown]
        if (spread := rules.spread(state, strike)) and spread.has_throw:
            chances[0] = f"then {chances[0].lower()}"
        details = filter(None, (stage.views.dice(roll), *chances, stage.fight_views.options(state, strike).cost))
        begin = partial(stage.deed, self._rolls.begin, seat, Intent(aim=write_record(strike.aim)))
        # The dice can be thrown at once only if nobody else has a choice to make first.
        at_once = [] if rules.replies(state, strike) or strike.target.player else [ROLL]
        # A hidden fighter in the blast must not change what is offered.
        is_single = sum(public.is_seen(state.scene, it.target) for it in attacks.of(rules, state, strike).strikes) == 1
        menu.add("", Look.MAIN, [Offer(f"Attack {strike.target.name}", begin(*at_once), " · ".join(details))])
        keypad = stage.fight_views.keypad(roll, Who.ATTACKER)
        if keypad and at_once and is_single and not rules.secrets(state, strike):
            keys = [Offer(label, begin(step)) for step, label in keypad.keys.items()]
            menu.add(f"Real dice. {keypad.question}", Look.NUMBERS, [*keys, Offer("…", begin())])
        elif at_once:
            menu.add("", Look.ACTIONS, [Offer("Real dice: see which to roll", begin())])
