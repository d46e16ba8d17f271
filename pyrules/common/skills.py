"""The moves that roll skills in any game: one skill, a choice of them, or one for the whole party."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, Generic, Protocol, TypeVar

import attrs

from pyrules.common.characters import recast
from pyrules.contracts.characters import Talent, title
from pyrules.contracts.fight import Choices, F, FightState, Move, Skill
from pyrules.contracts.rolling import Rolling, Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import Many, Signed, Text
from pyrules.core.records import Record, evolve

#: In place of a skill: the modifier is the whole pool or rating.
NO_SKILL = ""
#: A roller who has no name.
SOMEONE = "Someone"
# Whoever tries has their dice asked for, even an NPC. The opposition's follow by themselves.
_AUTOMATIC = frozenset({Who.TARGET})


@attrs.frozen(kw_only=True)
class SkillOptions(Record):
    """What a skill roll asks for in every game."""

    skill: Annotated[str, Text("Skill")] = NO_SKILL
    modifier: Annotated[int, Signed("Modifier")] = 0
    talents: Annotated[tuple[str, ...], Many(Text("Also counts this time"))] = ()


class SkillRolling(Rolling, Protocol):
    """A skill roll in progress, in any game."""

    @property
    def title(self) -> str:
        """Who rolls what."""

    @property
    def summary(self) -> str:
        """The finished roll's result, in a few words."""

    def chance(self) -> Fraction:
        """Return the chance of success before any dice."""

    def odds(self) -> Mapping[str, Fraction]:
        """Return the chance of each outcome before any dice."""


Options = TypeVar("Options", bound=SkillOptions)
GameTalent = TypeVar("GameTalent", bound=Talent)
Roll = TypeVar("Roll", bound=SkillRolling)
GameState = TypeVar("GameState", bound=FightState[Any, Any])


def talents_for(talents: Sequence[GameTalent], skill: str, switched_on: Sequence[str] = ()) -> list[GameTalent]:
    """Return the talents that add to a roll of the skill. One that is off counts only if it is named."""
    return [each for each in talents if each.helps_with(skill) and (not each.off or each.name in switched_on)]


class SkillMoves(ABC, Generic[GameState, F, Options, Roll]):
    """A game's skill rolls in one state of a fight. None of them needs the roller's turn."""

    #: The starting options of a roll by one character, and of one by the whole party.
    options: Options
    party_options: SkillOptions
    #: What the game calls a roll of no skill.
    bare: str

    def __init__(self, state: GameState) -> None:
        self.state = state

    @abstractmethod
    def able(self) -> list[F]:
        """Return everyone who is fit to roll."""

    @abstractmethod
    def levels(self, me: F) -> Mapping[str, int]:
        """Return the character's level in each skill."""

    @abstractmethod
    def talents(self, me: F) -> Sequence[Talent]:
        """Return the character's talents or stunts."""

    @abstractmethod
    def figure(self, me: F, skill: str) -> str:
        """Return the pool or rating as a sheet shows it, with all that always counts."""

    def penalty(self, me: F, skill: str) -> int:
        """Return the part of the figure, 0 or less, that is due to injuries."""
        return 0

    def barred(self, me: F, skill: str) -> str:
        """Return in a few words why the skill cannot be rolled, or nothing if it can."""
        return ""

    @abstractmethod
    def start(self, me: F, options: Options) -> Roll:
        """Return the roll before any dice. Raises ImpossibleError if the rules forbid it."""

    @abstractmethod
    def apply(self, me: F, options: Options, roll: Roll) -> None:
        """Carry out whatever follows from a finished roll, besides telling its result."""

    def skills(self, me: F) -> Iterator[Skill]:
        """Yield each of the character's skills, with the moves that roll it."""
        for skill, level in self.levels(me).items():
            options, barred = evolve(self.options, skill=skill), self.barred(me, skill)
            start = partial(self.start, me, options)
            roll = Move(
                title(skill),
                partial(self._finish, me, options),
                barred,
                roll=start,
                automatic=_AUTOMATIC,
                affordable=not barred,
                key=f"skill-{skill}",
                odds=partial(self._odds, me, options),
            )
            with_options = self._asking(me, options, f"skill-options-{skill}")
            yield Skill(title(skill), level, self.figure(me, skill), self.penalty(me, skill), roll, with_options)

    def own_move(self, me: F) -> Move:
        """Return the move by which one character rolls any skill."""
        return self._asking(me, self.options, "skill")

    def _asking(self, me: F, options: Options, key: str) -> Move:
        return Move(
            "Roll a skill",
            partial(self._finish, me),
            form=options,
            roll=partial(self.start, me),
            automatic=_AUTOMATIC,
            key=key,
            odds=partial(self._odds, me),
            choices=partial(self.choices, [me]),
        )

    def party_moves(self) -> Iterator[Move]:
        """Yield a roll by whoever is picked, and one by the whole party at once."""
        able = {each.id: each for each in self.able()}
        if len(able) == 1:
            yield self.own_move(*able.values())
        elif able:
            yield Move(
                "Roll a skill",
                lambda who, options, roll: self._finish(able[who], options, roll),
                among={number: each.name or SOMEONE for number, each in able.items()},
                form=self.options,
                roll=lambda who, options: self.start(able[who], options),
                automatic=_AUTOMATIC,
                key="skill",
                odds=lambda who, options: self._odds(able[who], options),
                choices=partial(self.choices, list(able.values())),
            )
        party = [each for each in able.values() if each.is_in_party]
        if len(party) > 1:
            yield Move(
                "Roll for the party",
                partial(self._roll_for_all, party),
                form=self.party_options,
                key="party-skill",
                odds=partial(self._chances, party),
                choices=partial(self.choices, party),
            )

    def choices(self, rollers: Sequence[F]) -> Choices:
        """Return what the options' form offers. Skills show their figures if there is only one who could roll."""
        skills = self._skill_names(rollers)
        if len(rollers) == 1:
            (me,) = rollers
            skills = {key: f"{name} ({self.barred(me, key) or self.figure(me, key)})" for key, name in skills.items()}
        talents = (talent for each in rollers for talent in self.talents(each))
        others = [each for each in self.able() if [each] != list(rollers)]
        return {
            "skill": skills | {NO_SKILL: f"None: the modifier is the {self.bare}"},
            "talents": {each.name: f"{each.name} ({each.skill})" for each in talents if each.off and each.skill},
            "opponent": {"0": "Nobody", **{str(each.id): each.name for each in others}} if others else {},
            "opposing_skill": {NO_SKILL: "The same", **self._skill_names(others)} if others else {},
        }

    def _skill_names(self, characters: Sequence[F]) -> dict[str, str]:
        return {skill: title(skill) for skill in sorted({skill for each in characters for skill in self.levels(each)})}

    def opponent(self, me: F, number: int) -> F | None:
        """Return the character who was picked to oppose a roll, if any."""
        if number == me.id:
            raise ImpossibleError(f"{me.name} cannot oppose their own roll.")
        return next((each for each in self.able() if each.id == number), None)

    def _odds(self, me: F, options: Options) -> Mapping[str, Fraction]:
        return self.start(me, options).odds()

    def _finish(self, me: F, options: Options, roll: Roll) -> None:
        self.state.say(f"{roll.title}: {roll.summary}")
        self.apply(me, options, roll)

    def _chances(self, party: Sequence[F], asked: SkillOptions) -> dict[str, Fraction]:
        options = recast(asked, type(self.options))
        return {each.name: self.start(each, options).chance() for each in party if not self.barred(each, asked.skill)}

    def _roll_for_all(self, party: Sequence[F], asked: SkillOptions) -> None:
        """Roll with the app's dice. Nobody rerolls or spends anything, since that is each player's own choice."""
        state, options = self.state, recast(asked, type(self.options))
        rolls = {
            each.id: self.start(each, options).finished(state.random)
            for each in party
            if not self.barred(each, options.skill)
        }
        summaries = {number: roll.summary for number, roll in rolls.items()}
        results = (
            f"{each.name or SOMEONE}: {summaries.get(each.id) or self.barred(each, options.skill)}" for each in party
        )
        state.say(f"The party rolls {title(options.skill) or f'a bare {self.bare}'}. {'. '.join(results)}")
        for each in party:
            if each.id in rolls:
                state.show_roll(rolls[each.id])
                self.apply(each, options, rolls[each.id])
