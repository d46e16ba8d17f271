"""What a fight is in any game, and the interface through which it asks a game for its rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from random import Random
from typing import Annotated, Concatenate, Generic, NamedTuple, ParamSpec, Self, TypeVar

import attrs

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.rolling import Rolling, Who
from pyrules.contracts.ruleset import Scenario
from pyrules.core.fields import LIMIT, Flag, Many, Maybe, Text, Whole
from pyrules.core.records import JsonObject, Part, Record, copier, evolve

MAX_FIGHTERS = 200
MAX_COUNT = 10**9
FIGHT_IS_RUNNING = "They are in a fight. Attack there, so that the target takes the harm."

_FIGHTER = Whole("Fighter", high=MAX_COUNT)
# The id of a fighter, where 0 is nobody.
FighterId = Annotated[int, _FIGHTER]
FighterIds = Annotated[tuple[int, ...], Many(_FIGHTER, most=MAX_FIGHTERS)]
Count = Annotated[int, Whole("Count", high=MAX_COUNT)]
# A place in a fighter's list of weapons, where None is bare hands.
WeaponPlace = Annotated[int | None, Maybe(Whole("Weapon"), "Bare hands")]
# For some of a form's keys, the values that the fight allows, each with its label.
Choices = Mapping[str, Mapping[str, str]]
_Places = Annotated[tuple[int, ...], Many(Whole("Talent"))]


@attrs.frozen(kw_only=True)
class Aim(Record):
    """The attack that a fighter means to make: its target, weapon and options. Their last one is remembered."""

    target: FighterId = 0
    weapon: WeaponPlace = None
    # The further targets of an attack with a `Spread`, where None is its usual ones.
    also: Annotated[tuple[int, ...] | None, Maybe(Many(_FIGHTER, most=MAX_FIGHTERS))] = None
    # The places of each side's talents that the players have switched, on or off, for this attack alone.
    switched: _Places = ()
    target_switched: _Places = ()
    # A player made it from their own phone, so the GM has not yet said how an NPC meets it.
    from_phone: Annotated[bool, Flag("From a phone")] = False

    def turned_on(self, target: int) -> Self:
        """Return the aim at another target."""
        return evolve(self, target=target)

    def armed_with(self, weapon: int | None) -> Self:
        """Return the aim with the weapon at that place, or with bare hands for None."""
        return evolve(self, weapon=weapon)

    def repeated(self) -> Self:
        """Return the aim without what holds for one attack only."""
        is_plain = self.also is None and not (self.switched or self.target_switched or self.from_phone)
        return self if is_plain else evolve(self, also=None, switched=(), target_switched=(), from_phone=False)


@attrs.frozen(kw_only=True, slots=False)
class Fighter(BaseCharacter):
    """A character in a fight, with their place in it."""

    id: FighterId = 0
    # The saved character that this fighter was made from.
    origin: Annotated[str, Text("Origin")] = ""
    # The last rounds in which their turn began and ended.
    began: Count = 0
    ended: Count = 0
    hidden: Annotated[bool, Flag("Hidden from the players", hint="At the live table, until you show them")] = False
    aim: Annotated[Aim, Part("Last attack", Aim)] = Aim()


@attrs.frozen(kw_only=True)
class Suppression(Record):
    """Fire that lasts until the shooter's next turn. It covers the `area`'s fighters, or all foes in a `zone`."""

    shooter: FighterId = 0
    weapon: WeaponPlace = None
    area: FighterIds = ()
    zone: Annotated[int | None, Maybe(Whole("Zone"))] = None
    # Who has drawn its attack, and which of those attacks are still to be rolled.
    drawn: FighterIds = ()
    owed: FighterIds = ()
    # How many of them have been made, and not held.
    shots: Count = 0
    # Nothing is being fired yet: the shooter only stands ready to.
    watch: Annotated[bool, Flag("Overwatch")] = False

    @property
    def kind(self) -> str:
        """What to call it in a sentence."""
        return "overwatch" if self.watch else "suppressing fire"


@attrs.frozen(kw_only=True)
class Scene(Record):
    """All of a fight but its fighters. Round 0 is the line-up before it starts."""

    round: Count = 0
    acting: FighterId = 0
    last_id: FighterId = 0
    # How long the log was when this fight's line-up began.
    opened: Count = 0
    # The id of the prepared encounter that is being fought.
    encounter: Annotated[str, Text("Encounter")] = ""
    suppressions: Annotated[tuple[Suppression, ...], Many(Part("Suppression", Suppression), MAX_FIGHTERS)] = ()


F = TypeVar("F", bound=Fighter)
S = TypeVar("S", bound=Scene)
A = TypeVar("A", bound=Aim)
H = TypeVar("H", bound=Record)
T = TypeVar("T")
R = TypeVar("R")


@attrs.define
class FightState(Generic[F, S]):
    """A working copy of a fight. An action changes it and says what happened, and it is then kept or dropped whole."""

    scene: S
    fighters: dict[int, F]
    random: Random
    rulings: Record
    said: list[str] = attrs.Factory(list)
    # The dice and sums behind what is said.
    steps: list[str] = attrs.Factory(list)
    # What the players may be told, besides the changes that they can see.
    announced: tuple[str, ...] = ()
    is_over: bool = False
    # Set in a simulation, where nobody reads the log, so none is kept.
    is_quiet: bool = False

    def copy(self) -> Self:
        """Return a copy to try things on, with nothing said yet. It shares the same source of dice."""
        return attrs.evolve(self, fighters=dict(self.fighters), said=[], steps=[], announced=())

    def say(self, *sentences: object) -> None:
        """Add sentences to the action's log entry."""
        if not self.is_quiet:
            self.said += map(str, sentences)

    def summarise(self) -> None:
        """Keep only the first sentence in the action's log entry, and move the rest in front of its dice and sums."""
        self.said, self.steps = self.said[:1], self.said[1:] + self.steps

    def announce(self, sentence: str) -> None:
        """Add to the action's public line. It must hold no foe's figure, and name nobody who is hidden."""
        self.announced += (sentence,)

    def show_working(self, *steps: object) -> None:
        """Add dice and sums to the action's log entry."""
        if not self.is_quiet:
            self.steps += map(str, steps)

    def show_roll(self, roll: Rolling) -> None:
        """Add a roll's steps to the action's log entry."""
        if not self.is_quiet:
            self.show_working(*roll.lines())

    def now(self, fighter: F) -> F:
        """Return the fighter as they are now, since the action may have changed them."""
        return self.fighters[fighter.id]

    def put(self, fighter: F) -> F:
        """Store the fighter, and return them."""
        self.fighters[fighter.id] = fighter
        return fighter

    def next_id(self) -> int:
        """Return an id that no fighter has had."""
        return max(self.scene.last_id, *self.fighters, 0) + 1

    def is_fighting(self, fighter: F) -> bool:
        """Return whether a fight is running with them in it. Those who are gathered for one move have later ids."""
        return self.scene.round > 0 and fighter.id <= self.scene.last_id

    def others(self, fighter: F) -> list[F]:
        """Return everyone but this fighter."""
        return [other for other in self.fighters.values() if other.id != fighter.id]

    def suppression_by(self, shooter: F) -> Suppression | None:
        """Return the shooter's suppressing fire or overwatch, or None."""
        for fire in self.scene.suppressions:
            if fire.shooter == shooter.id:
                return fire
        return None

    def put_suppression(self, shooter: int, fire: Suppression | None) -> None:
        """Set the suppressing fire of the shooter with that id, or end it with None."""
        kept = tuple(other for other in self.scene.suppressions if other.shooter != shooter)
        self.scene = evolve(self.scene, suppressions=(*kept, fire) if fire else kept)

    def draw_fire(self, fire: Suppression, victim: F) -> None:
        """Note that the victim has drawn the fire's attack, which is then played before anything else."""
        self.say(f"{victim.name} draws {self.fighters[fire.shooter].name}'s {fire.kind}")
        self.put_suppression(fire.shooter, evolve(fire, drawn=(*fire.drawn, victim.id), owed=(*fire.owed, victim.id)))


@attrs.frozen
class Move:
    """Something that can be done, bound to the `FightState` that offered it.

    `do` is given whichever of these the move has: what was picked from `among` (one key, or with `several` a tuple
    of them), the filled `form`, and the result of the `roll`, whose `automatic` sides are NPCs. A roll that depends on
    the picks and the form is a function of them, and so are the `odds`, which name the chance of each outcome.
    """

    label: str
    do: Callable[..., None]
    cost: str = ""
    among: Mapping[int, str] | None = None
    several: bool = False
    form: Record | None = None
    roll: Rolling | Callable[..., Rolling] | None = None
    automatic: frozenset[Who] = frozenset()
    affordable: bool = True
    # What to know before making it. Each remedy is also among the scene's moves.
    warning: "Hindrance | None" = None
    # Its name among the moves on offer, which outlasts any change of wording or order: "reload-0".
    key: str = attrs.field(kw_only=True)
    odds: Callable[..., Mapping[str, Fraction]] | None = attrs.field(default=None, kw_only=True)
    # Gives what the form's fields offer. A field that is left with no choice is not asked.
    choices: Callable[[], Choices] = attrs.field(default=dict, kw_only=True)
    # A fighter who has a say in it although it is not their turn: they interrupt, or they roll against it.
    concerns: int = attrs.field(default=0, kw_only=True)

    @property
    def asks(self) -> bool:
        """Whether it needs a pick or a form."""
        return self.among is not None or self.form is not None

    @property
    def is_plain(self) -> bool:
        """Whether it needs no pick, form or dice."""
        return not (self.asks or self.roll)

    def unasked(self, key: str) -> "Move":
        """Return the same move under another key, with its form answered as it stands. It must have no `among`."""
        roll = partial(self.roll, self.form) if callable(self.roll) else self.roll
        odds = partial(self.odds, self.form) if self.odds else None
        return evolve(self, do=partial(self.do, self.form), form=None, roll=roll, key=key, odds=odds, choices=dict)


class Skill(NamedTuple):
    """One of a character's skills, and the moves that roll it. Neither needs their turn, or a fight."""

    name: str
    level: int
    # The pool or rating with all that always counts, as "6" or "+3", and how much of that is lost to injuries.
    figure: str
    penalty: int
    # It asks for nothing but the dice. If it is not `affordable`, its `cost` says why.
    roll: Move
    # It asks first for a modifier, helpers and the opposition.
    with_options: Move


def names(fighters: Iterable[Fighter]) -> dict[int, str]:
    """Return the fighters' names, by id."""
    return {fighter.id: fighter.name for fighter in fighters}


def npcs(attacker: Fighter, target: Fighter | None = None) -> frozenset[Who]:
    """Return the sides of a roll that are played automatically. Without a target, the one roller stands for both."""
    sides = {Who.ATTACKER: attacker, Who.TARGET: target or attacker}
    return frozenset(who for who, fighter in sides.items() if not fighter.player)


class Urgent(str):
    """A condition that the GM must not overlook."""


class Hindrance(NamedTuple):
    """Why an attack must wait, and the moves that would clear the way. With `ends_turn`, nothing is left to do."""

    reason: str
    remedies: tuple[Move, ...] = ()
    ends_turn: bool = False


class SoloAttack(NamedTuple):
    """One way to attack with one weapon outside a fight, so that only the attacker has a sheet.

    The result is told before the target's armour, and only the attacker's sheet changes.
    """

    weapon: int | None
    # Such as "Aimed" or "Burst".
    manner: str
    # What is rolled, with all that always counts: "8 dice" or "at +3".
    figure: str
    hindrance: Hindrance | None
    # It asks for nothing that has a usual answer. Unless there is a hindrance, it has `odds` if it asks nothing.
    roll: Move
    # It asks first for the range, a modifier and the like.
    with_options: Move
    # Whether this manner is picked at first, in place of the weapon's first.
    is_usual: bool = False


class Strike(NamedTuple, Generic[F, A]):
    """An attack on one target. One that suppression triggered is made out of turn, and is already paid for."""

    attacker: F
    target: F
    aim: A
    triggered: bool = False
    # Its place among the strikes of an attack with a `Spread`. Only the first, 0, is paid for or can be hindered.
    nth: int = 0
    # The result of that first strike's roll, once it has been made.
    lead: object = None
    # How many times the attacker has already made this attack in a crowd's turn.
    repeat: int = 0


class Spread(NamedTuple):
    """How an attack reaches more than its target: the label for the others, and who they are unless they are picked."""

    label: str
    usual: tuple[int, ...] = ()
    # The first strike only places it, so the target has a second.
    has_throw: bool = False


class Reply(NamedTuple, Generic[A]):
    """One way for a target to meet an attack, and the aim that it makes."""

    label: str
    aim: A
    cost: str = ""


def within_limit(number: int) -> int:
    """Return the number, clamped to what a scenario's fields allow."""
    return max(-LIMIT, min(LIMIT, number))


class FightRules(ABC, Generic[T, F, S, A, H, R]):
    """A game's rules for whole fights, in terms of its own state, fighter, scene, aim, harm and roll's result."""

    state: type[T]
    fighter: type[F]
    scene: type[S]
    # The form for harm that comes from no attack.
    harm: H
    # A fighter's keys that say where they stand. A prepared encounter sets them for each foe.
    place: tuple[str, ...] = ("cover", "hidden")
    # The scene's keys that carry over into a prepared encounter, unless it sets them.
    lasting: tuple[str, ...] = ()

    @abstractmethod
    def precedence(self, fighter: F, state: T) -> tuple[object, ...]:
        """Return the key that orders the turns. The highest acts first."""

    @abstractmethod
    def is_out(self, fighter: F) -> bool:
        """Return whether their turn is passed over."""

    def health_left(self, fighter: F) -> Fraction:
        """Return the share of their health that is left, from 1 for unhurt to 0 for out."""
        return Fraction(not self.is_out(fighter))

    @abstractmethod
    def entering(self, fighter: F) -> F:
        """Return a newcomer made ready for the fight."""

    @abstractmethod
    def leaving(self, fighter: F) -> BaseCharacter:
        """Return the character that a fighter is once the fight is over."""

    def settle(self, state: T) -> None:
        """Tidy up after any action."""

    def scene_changed(self, state: T, before: S) -> None:
        """Carry out whatever follows from the GM's editing the scene."""

    def start_round(self, state: T) -> None:
        """Carry out whatever comes before a round's first turn."""

    @abstractmethod
    def start_turn(self, state: T, fighter: F) -> None:
        """Carry out whatever happens as the fighter's turn begins."""

    @abstractmethod
    def conditions(self, state: T, fighter: F) -> Iterator[str]:
        """Yield the fighter's conditions in a few words each, the gravest first."""

    @abstractmethod
    def moves(self, state: T, me: F) -> Iterator[Move]:
        """Yield what the fighter can do now, other than attack."""

    @abstractmethod
    def mishaps(self, state: T, me: F) -> Iterator[Move]:
        """Yield the moves that the GM can make on this fighter at any time."""

    def skills(self, state: T, me: F) -> Iterator[Skill]:
        """Yield every skill of the game, and any of the fighter's own, by name."""
        yield from ()

    def solo_attacks(self, state: T, me: F) -> Iterator[SoloAttack]:
        """Yield the character's attacks on a target who has no sheet here, weapon by weapon."""
        yield from ()

    def sheet_moves(self, state: T, me: F) -> Iterator[Move]:
        """Yield what a player marks on their own sheet at any time, such as a lost point or a wound."""
        yield from ()

    def scene_moves(self, state: T) -> Iterator[Move]:
        """Yield the moves that the GM can make on the whole scene."""
        yield from ()

    def interruptions(self, state: T) -> Iterator[Move]:
        """Yield what others may do just now, out of turn. It is offered beside the turn in progress."""
        yield from ()

    def groups(self, state: T) -> Mapping[str, Sequence[int]]:
        """Return the groups of fighters, other than sides, who may be picked at once."""
        return {}

    def aim_at(self, state: T, attacker: F, aim: A, target: F) -> A:
        """Return the aim turned on that target, with whatever is remembered of the pair."""
        return aim.turned_on(target.id)

    def scenario_for_advice(self, state: T, strike: Strike[F, A]) -> Scenario:
        """Return the strike as a scenario that also says how much of the turn is left."""
        return self.scenario(state, strike)

    def aim_for(self, state: T, strike: Strike[F, A], advised: Scenario) -> A:
        """Return the aim that makes an attack which Advice offers for the strike's scenario."""
        return strike.aim

    def spread(self, state: T, strike: Strike[F, A]) -> Spread | None:
        """Return how the attack reaches more than its target, or None if it does not."""
        return None

    def replies(self, state: T, strike: Strike[F, A]) -> Sequence[Reply[A]]:
        """Return the ways in which the target may meet the attack, if they must be asked. The first is the default."""
        return ()

    def secrets(self, state: T, strike: Strike[F, A]) -> Sequence[tuple[A, Fraction]]:
        """Return the aims that the NPCs' secret choices may make, each with its chance.

        One is drawn after any reply.
        """
        return ()

    @abstractmethod
    def deal(self, state: T, victim: F, harm: H) -> None:
        """Deal harm that comes from no attack."""

    @abstractmethod
    def triggered_aim(self, state: T, fire: Suppression, target: F) -> A:
        """Return the aim of the shot that this fire makes at the target."""

    @abstractmethod
    def hindrance(self, state: T, strike: Strike[F, A]) -> Hindrance | None:
        """Return what stops the attack from being made now, or None."""

    @abstractmethod
    def scenario(self, state: T, strike: Strike[F, A]) -> Scenario:
        """Return the strike as a scenario, from both fighters as they are now."""

    @abstractmethod
    def roll(self, state: T, strike: Strike[F, A]) -> Rolling:
        """Return a fresh roll of that scenario, without the choices that the fight forbids."""

    @abstractmethod
    def apply(self, state: T, strike: Strike[F, A], result: R) -> None:
        """Carry out the result of a roll of that scenario."""

    @abstractmethod
    def foresee(self, state: T, strike: Strike[F, A]) -> None:
        """Spend both fighters' actions on the strike, and draw the fire that it would, whatever its dice show."""

    # The players at a live table see of a foe only their name, their side and what `visible` lists.

    def visible(self, state: T, foe: F) -> JsonObject:
        """Return the fields of a foe that anyone in the room could see, by key."""
        return {}

    def forget_absent(self, state: T) -> None:
        """Take out of the scene whatever belongs to a fighter who is not in this copy of the fight."""

    def health_in_words(self, fighter: F) -> str:
        """Return a fighter's health with its figures, in one line."""
        return ""

    def place_in_words(self, state: T, fighter: F) -> str:
        """Return where a fighter stands, in a game that keeps track of it."""
        return ""

    def setting(self, state: T) -> Iterator[str]:
        """Yield what everyone knows of the scene, such as its zones and aspects."""
        yield from ()

    # Between fights, moves are made on a state in round 0, which holds the party and any one other who is cared for.

    def ailments(self, fighter: F) -> Iterator[str]:
        """Yield what is wrong with the fighter, and for how long. Whatever cannot wait is `Urgent`."""
        yield from ()

    def party_moves(self, state: T) -> Iterator[Move]:
        """Yield what can be done for everyone at once, such as resting."""
        yield from ()

    def care(self, state: T, me: F) -> Iterator[Move]:
        """Yield what can be done for this one alone, such as first aid."""
        yield from ()


# What shared code sees of any game.
BaseState = FightState[Fighter, Scene]
BaseStrike = Strike[Fighter, Aim]
BaseRules = FightRules[BaseState, Fighter, Scene, Aim, Record, object]


P = ParamSpec("P")


def changer(fighter: Callable[P, F], scene: type[S]) -> Callable[Concatenate[FightState[F, S], F, P], F]:
    """Return a game's `FightState.change`, which changes a fighter's fields and returns the changed fighter.

    It is built for each game so that mypy checks its keywords against that game's fighter.
    """
    copy = copier(fighter, fighter)

    def change(state: FightState[F, S], who: F, /, *_: P.args, **changes: P.kwargs) -> F:
        new: F = copy(state.fighters[who.id], changes)
        state.fighters[who.id] = new
        return new

    return change


def setter(fighter: type[F], scene: Callable[P, S]) -> Callable[Concatenate[FightState[F, S], P], None]:
    """Return a game's `FightState.set`, which changes the scene's fields."""
    copy = copier(scene, scene)

    def change(state: FightState[F, S], /, *_: P.args, **changes: P.kwargs) -> None:
        state.scene = copy(state.scene, changes)

    return change
