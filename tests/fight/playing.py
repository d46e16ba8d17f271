"""Plays a fight without the page, on dice that a test may fix."""

from random import Random

from pyrules.core.records import fields_of, read_record, write_record
from pyrules.fight import attacks, crowds, moves, roster, strikes, turns
from pyrules.fight.running import Fight
from pyrules.records.store import Store, wrap
from pyrules.rulesets import ruleset


class Loaded(Random):
    """Gives the faces in `coming` first, and then those of its seed."""

    coming = ()

    def _next(self, otherwise):
        face, *self.coming = self.coming or [otherwise]
        return face

    def randint(self, low, high):
        return self._next(super().randint(low, high))

    def choice(self, faces):
        return self._next(super().choice(faces))


def play_crowd(rules, table, crowd):
    """Play a crowd's turns, with every reply and roll as the odds assume."""
    list(crowds.play_each(rules, table, crowd, attacks.automatic))


class Play:
    """Fighters are named in place of their ids."""

    def __init__(self, game, **fighters):
        self.game, self.random, self.store = ruleset(game), Loaded(0), Store()
        self.fight = Fight(self.store, game)
        self.rules = self.fight.rules
        for name, figures in fighters.items():
            self.add(name, **figures)

    def __getitem__(self, name):
        return next(each for each in self.fight.fighters.values() if each.name == name)

    @property
    def state(self):
        return self.fight.state(self.random)

    @property
    def scene(self):
        return self.fight.scene

    @property
    def acting(self):
        return self.fight.fighters[self.scene.acting]

    @property
    def order(self):
        return [each.name for each in turns.order(self.rules, self.state)]

    @property
    def said(self):
        return " | ".join(next(self.fight.history()).facts)

    @property
    def owed(self):
        return strikes.owed_strike(self.rules, self.state)

    def conditions(self, name):
        return list(self.rules.conditions(self.state, self[name]))

    def disk(self):
        """Return storage as a tab that is on this fight would leave it."""
        return self.store.texts | {"app/game": wrap(self.game.key), "app/page": wrap("fight")}

    def reopened(self):
        return Fight(Store(self.store.texts), self.game.key)

    def act(self, action):
        self.fight.act(action, self.random)
        return self

    def do(self, action, *arguments):
        return self.act(lambda table: action(self.rules, table, *arguments))

    def add(self, name, copies=1, **figures):
        character = read_record(self.game.characters().Character, {"name": name, **figures})
        return self.do(roster.add, character, copies)

    def next(self, times=1):
        for _ in range(times):
            self.do(turns.next_turn)
        return self

    def next_round(self):
        now = self.scene.round
        while self.scene.round == now:
            self.next()
        return self

    def overrule(self, name, **figures):
        return self.act(lambda table: roster.overrule(table, _revised(self[name], figures).following(self[name])))

    def set_scene(self, **figures):
        return self.act(lambda table: roster.overrule_scene(self.rules, table, _revised(self.scene, figures)))

    def harm(self, *names, **figures):
        return self.do(roster.deal_harm, [self[name].id for name in names], _revised(self.rules.harm, figures))

    def strike(self, target, **aim):
        return strikes.planned_strike(
            self.state, self.acting, _revised(self.acting.aim.turned_on(self[target].id), aim)
        )

    def scenario(self, target, **aim):
        return self.rules.scenario(self.state, self.strike(target, **aim))

    def hindrance(self, target, **aim):
        return self.rules.hindrance(self.state, self.strike(target, **aim))

    def attack(self, target, dice=(), then=None, **aim):
        return self.carry_out(self.strike(target, **aim), dice, then)

    def carry_out(self, strike, dice=(), then=None):
        """`then` takes the roll further once its dice are down."""
        self.random.coming = dice
        roll = self.rules.roll(self.state, strike).played(self.random)
        roll = (then(roll) if then else roll).finished(self.random)
        self.random.coming = ()
        return self.do(strikes.play, strike, roll)

    def remedy(self, target, **aim):
        strike = self.strike(target, **aim)
        return self.act(lambda table: strikes.remedies(self.rules, table, strike)[0].do())

    def offers(self, table, fighter):
        return [*self.rules.moves(table, fighter), *self.rules.mishaps(table, fighter), *self.rules.scene_moves(table)]

    def move(self, label, picked=None, *, by=None, dice=(), **form):
        def action(table):
            move = next(
                each
                for each in self.offers(table, self[by] if by else self.acting)
                if each.key == label or each.label.startswith(label)
            )
            picks = () if picked is None else picked if move.several else (picked,)
            moves.make(table, move, moves.Answers(picks, move.form and _revised(move.form, form)))

        self.random.coming = dice
        return self.act(action)


def _revised(record, figures):
    return read_record(type(record), write_record(record) | figures)


def held(game, name, **figures):
    return {**fields_of(ruleset(game).scenario)["weapon"].kind.preset(name), "held": True, **figures}


def state(fight):
    return fight.scene, dict(fight.fighters), fight.actions
