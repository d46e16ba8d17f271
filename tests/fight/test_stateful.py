"""Whatever is done in a fight, undo and redo are exact, saving changes nothing, and no state is impossible."""

import contextlib

import attrs
import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from hypothesis.stateful import run_state_machine_as_test as run

from pyrules import ImpossibleError
from pyrules.fight import attacks, crowds, moves, roster, strikes, turns
from pyrules.rulesets import TITLES
from tests.fight.playing import Play, held, play_crowd, state

PICKS = st.integers(0, 59)
CROWD_MOVES = ("overwatch", "advantage", "build", "overcome", "add-aspect", "gather", "split")
OVERRULINGS = {
    "any": [{"player": True}, {"player": False}, {"side": "enemy"}, {"side": "party"}, {"weapons": []}],
    "dancer": [{"hp": 20}, {"mp": 20}, {"max_hp": 2}, {"strength": 1}, {"stunned": 1}, {"grappled": True}],
    "excommunicatis": [{"out": "conceded"}, {"defending": True}],
}


def check_dancer(table):
    for shooter in (table.fighters[fire.shooter] for fire in table.scene.suppressions):
        assert not (shooter.stunned or shooter.dazed or shooter.grappled)
    for each in table.fighters.values():
        assert max(each.hit_points, each.hp or 0) <= each.full_hit_points
        assert max(each.mind_points, each.mp or 0) <= each.full_mind_points


def check_excommunicatis(table):
    for fire in table.scene.suppressions:
        weapon = table.fighters[fire.shooter].weapons[fire.weapon]
        assert weapon.held
        assert ("semi" if fire.zone is None else "auto") in weapon.modes
        assert (fire.zone or 0) < len(table.scene.zones)
    for each in table.fighters.values():
        assert each.mob >= 1
        assert not (each.out and (each.defending or each.reloading is not None))
    for aspect in table.scene.aspects:
        assert aspect.fighter in (0, *table.fighters)
        assert (aspect.zone or 0) < len(table.scene.zones)


CHECKS = {"dancer": check_dancer, "excommunicatis": check_excommunicatis}


def pick(items, number):
    items = list(items)
    return items[number % len(items)]


class Fighting(RuleBasedStateMachine):
    def __init__(self, game):
        super().__init__()
        self.play = Play(game)
        self.done, self.undone = [state(self.play.fight)], []

    @initialize(seed=PICKS)
    def start(self, seed):
        self.play.random.seed(seed)
        with self.action():
            self.play.do(roster.start_example, self.play.game)

    @contextlib.contextmanager
    def action(self):
        try:
            yield
        except ImpossibleError:
            return
        if state(self.play.fight) != self.done[-1]:
            self.done.append(state(self.play.fight))
            self.undone.clear()

    def fighter(self, number):
        return pick(self.play.state.fighters.values(), number)

    def has_fighters(self):
        return self.play.fight.fighters

    @rule(which=PICKS, copies=st.integers(1, 3))
    def add(self, which, copies):
        with self.action():
            self.play.do(roster.add, pick(roster.examples(self.play.game).values(), which), copies)

    @rule()
    def next_turn(self):
        with self.action():
            self.play.next()

    @precondition(lambda self: self.play.scene.acting)
    @rule(target_=PICKS, weapon=PICKS)
    def attack(self, target_, weapon):
        me = self.play.acting
        aim = me.aim.turned_on(self.fighter(target_).id).armed_with(pick([*range(len(me.weapons)), None], weapon))
        if strike := self.play.owed or strikes.planned_strike(self.play.state, me, aim):
            with self.action():
                self.play.carry_out(strike)

    @precondition(lambda self: self.play.scene.acting and not self.play.owed)
    @rule(target_=PICKS, group=PICKS)
    def blast(self, target_, group):
        play = self.play
        with self.action():
            play.overrule(play.acting.name, weapons=[held(play.game.key, "Grenade", uses=2)])
        rules, table, me = play.rules, play.state, play.acting
        aim = rules.aim_at(table, me, me.aim.armed_with(0), self.fighter(target_))
        also = pick([None, *roster.groups(rules, table).values()], group)
        if strike := strikes.planned_strike(table, me, attrs.evolve(aim, also=also)):
            with self.action():
                play.do(attacks.play, attacks.of(rules, table, strike))

    @precondition(lambda self: self.play.scene.acting and not self.play.owed)
    @rule(weapon=PICKS)
    def batch(self, weapon):
        play, rules = self.play, self.play.rules
        for leader in [each for each in turns.waiting(rules, play.state) if not each.player][:1]:
            with self.action():
                play.do(turns.give_turn, leader)
        table, me = play.state, play.acting
        aim = strikes.remembered_aim(rules, table, me).armed_with(pick([*range(len(me.weapons)), None], weapon))
        if strike := strikes.planned_strike(table, me, aim):
            with self.action():
                play.do(play_crowd, crowds.of(rules, table, strike))

    @precondition(lambda self: self.play.scene.acting)
    @rule(which=PICKS, choice=PICKS)
    def crowd_move(self, which, choice):
        """Left to chance, these are seldom made."""
        me = self.play.acting
        offers = [each for each in self.play.offers(self.play.state, me) if each.key.startswith(CROWD_MOVES)]
        if offers:
            self.make(me, pick(offers, which), choice)
        if self.play.state.suppression_by(me):
            self.next_turn()
        for move in list(self.play.rules.interruptions(self.play.state))[:1]:
            with self.action():
                self.play.act(lambda table, key=move.key: moves.find(self.play.rules.interruptions(table), key).do())

    @precondition(has_fighters)
    @rule(group=PICKS, amount=st.integers(1, 3))
    def harm_a_group(self, group, amount):
        table = self.play.state
        if groups := roster.groups(self.play.rules, table):
            with self.action():
                self.play.harm(*(table.fighters[each].name for each in pick(groups.values(), group)), amount=amount)

    @precondition(has_fighters)
    @rule(who=PICKS, which=PICKS, choice=PICKS)
    def move(self, who, which, choice):
        fighter = self.fighter(who)
        if offers := self.play.offers(self.play.state, fighter):
            self.make(fighter, pick(offers, which), choice)

    def make(self, fighter, move, choice):
        picked = pick(move.among, choice) if move.among else None
        picks, form = (picked,) * bool(move.among) if move.several else picked, {"name": f"Aspect {choice % 3}"}
        with self.action():
            self.play.move(move.key, picks, by=fighter.name, **form)

    @precondition(has_fighters)
    @rule(who=PICKS, amount=st.integers(1, 8))
    def harm(self, who, amount):
        with self.action():
            self.play.harm(self.fighter(who).name, amount=amount)

    @precondition(has_fighters)
    @rule(who=PICKS, which=PICKS)
    def overrule(self, who, which):
        figures = pick([*OVERRULINGS["any"], *OVERRULINGS[self.play.game.key]], which)
        with self.action():
            self.play.overrule(self.fighter(who).name, **figures)

    @precondition(lambda self: self.play.game.key == "excommunicatis")
    @rule(zones=st.lists(st.sampled_from(["Yard", "Doorway", "Hall", "Gallery"]), min_size=1, unique=True))
    def rearrange_zones(self, zones):
        def places():
            return {each.name: self.play.scene.zone_name(each.zone) for each in self.play.fight.fighters.values()}

        before, named = places(), self.play.scene.zones
        with self.action():
            self.play.set_scene(zones=zones)
        for name, zone in places().items():
            was_renamed = before[name] not in zones and zone not in named
            assert zone == before[name] or was_renamed or name in self.play.said

    @precondition(lambda self: self.play.scene.acting)
    @rule(choice=PICKS, is_upset=st.booleans(), which=PICKS)
    def suppress(self, choice, is_upset, which):
        """Left to chance, fire is seldom laid down, and then seldom interrupted."""
        me = self.play.acting
        for move in self.play.offers(self.play.state, me):
            if move.label.startswith("Suppress") and move.among:
                self.make(me, move, choice)
                break
        if is_upset and (mishaps := list(self.play.rules.mishaps(self.play.state, self.play[me.name]))):
            self.make(me, pick(mishaps, which), choice)

    @precondition(has_fighters)
    @rule(who=PICKS)
    def remove(self, who):
        with self.action():
            self.play.do(roster.remove, self.fighter(who))

    @precondition(lambda self: self.play.fight.actions > 10)
    @rule()
    def finish(self):
        with self.action():
            self.play.do(turns.finish)
        assert self.play.scene.round == 0
        assert all(each.side != "enemy" for each in self.play.fight.fighters.values())

    @precondition(lambda self: self.play.fight.can_undo)
    @rule()
    def undo(self):
        self.play.fight.undo()
        self.undone.append(self.done.pop())

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.play.fight.redo()
        self.done.append(self.undone.pop())

    @rule()
    def reopen(self):
        self.play.fight = self.play.reopened()
        self.play.store = self.play.fight.store

    @invariant()
    def is_the_state_expected_and_the_state_saved(self):
        live, saved = self.play.fight, self.play.reopened()
        assert state(live) == self.done[-1] == state(saved)
        assert live.can_redo == bool(self.undone) == saved.can_redo

    @invariant()
    def is_possible(self):
        rules, table = self.play.rules, self.play.state
        assert not any(each.player and each.side == "enemy" for each in table.fighters.values())
        assert not any(rules.is_out(table.fighters[fire.shooter]) for fire in table.scene.suppressions)
        CHECKS[self.play.game.key](table)

    @invariant()
    def names_each_move_once(self):
        table = self.play.state
        for fighter in list(table.fighters.values())[:2]:
            for offered in (self.play.rules.moves(table, fighter), self.play.rules.mishaps(table, fighter)):
                keys = [move.key for move in offered]
                assert len(keys) == len(set(keys))

    def teardown(self):
        store = self.play.reopened().store
        assert not any(map(store.fault, store.texts))
        while self.play.fight.can_undo:
            self.undo()
            assert state(self.play.fight) == self.done[-1]


@pytest.mark.parametrize("game", TITLES)
def test_undo_restores_the_exact_state_and_saving_changes_nothing(game):
    seeded = settings(
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        max_examples=20,
        stateful_step_count=50,
        suppress_health_check=list(HealthCheck),
    )
    run(lambda: Fighting(game), settings=seeded)
