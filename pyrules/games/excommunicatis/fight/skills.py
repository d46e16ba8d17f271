"""Offering and rolling an Excommunicatis character's skills."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import attrs

from pyrules.common.skills import NO_SKILL, SkillMoves, SkillOptions, talents_for
from pyrules.contracts.characters import title
from pyrules.contracts.fight import MAX_COUNT, MAX_FIGHTERS, Choices
from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact, signed, tally
from pyrules.core.fields import Flag, Many, Signed, Text, Whole
from pyrules.games.excommunicatis.attack import Contestant
from pyrules.games.excommunicatis.fight.state import Fighter, FightState
from pyrules.games.excommunicatis.model.scenario import Stunt
from pyrules.games.excommunicatis.roll import Attempt, Limits
from pyrules.games.excommunicatis.roll.checks import difficulty
from pyrules.games.excommunicatis.rules import invokes, mobs, skills, stunts
from pyrules.games.excommunicatis.rules.aspects import Result
from pyrules.games.excommunicatis.rules.turns import FULL_DEFENCE
from pyrules.games.excommunicatis.text.notes import Note


@attrs.frozen(kw_only=True)
class RollOptions(SkillOptions):
    """The form for any roll that is no attack."""

    skill: Annotated[str, Text("Skill")] = "notice"
    against: Annotated[int, Signed("Difficulty")] = 2
    modifier: Annotated[int, Signed("Modifier")] = 0
    opposed: Annotated[bool, Flag("Someone rolls against it", hint="The difficulty is then their rating")] = False


@attrs.frozen(kw_only=True)
class Options(RollOptions):
    """The form for a skill roll, which may have helpers and an opponent."""

    opponent: Annotated[int, Whole("Or opposed by", high=MAX_COUNT)] = 0
    opposing_skill: Annotated[str, Text("Their skill")] = NO_SKILL
    helpers: Annotated[
        tuple[int, ...], Many(Whole("Helpers", high=MAX_COUNT, hint="The best of the team rolls"), MAX_FIGHTERS)
    ] = ()


def bonus(me: Fighter, skill: str, switched_on: Sequence[str] = ()) -> list[Fact]:
    """Return all that a character adds to the dice in a roll of the skill. A bare rating has none of it."""
    if skill == NO_SKILL:
        return []
    at_work = tuple(talents_for(me.talents, skill, switched_on))
    return [
        Fact(Note.SKILL, me.rating(skill), title(skill)),
        *stunts.terms(at_work, lambda each: each.skill_bonus),
        mobs.teamwork(me, me.rating(skill)),
        Fact(Note.MODIFIER, me.modifier),
    ]


def attempt(
    state: FightState,
    me: Fighter,
    deed: str,
    options: RollOptions,
    opponent: Fighter | None = None,
    *,
    opposing_skill: str = NO_SKILL,
    helped: Sequence[Fact] = (),
) -> Attempt:
    """Return a fresh roll. [Base] Any skill is rolled, against a difficulty or someone's roll.

    The `opponent` rolls their `opposing_skill`. Without one they roll only if the trial is opposed, at its rating.
    """
    own = tally(
        Note.OWN_BONUS, *bonus(me, options.skill, options.talents), *helped, Fact(Note.MODIFIER, options.modifier)
    )
    is_opposed = options.opposed or bool(opponent and opposing_skill)
    opponent = opponent if is_opposed else None
    if is_opposed:
        rating = (opponent and bonus(opponent, opposing_skill)) or [Fact(Note.SKILL, options.against, "skill")]
        braced = Fact(Note.FULL_DEFENCE, FULL_DEFENCE if opponent and opponent.defending else 0)
        against = Contestant(tally(Note.OPPOSITION, *rating, braced), ())
    else:
        against = difficulty(options.against)
    purses = {Who.ATTACKER: invokes.purse(state, me, opponent or me)}
    return Attempt.between(
        (me.name, opponent.name if opponent else "The opposition"),
        deed,
        (Contestant(own, ()), against),
        Limits(purses | ({Who.TARGET: invokes.purse(state, opponent, me)} if opponent else {})),
    )


def pay_for_invokes(state: FightState, roll: Attempt) -> None:
    """Take what each side spent on the roll."""
    for who, purse in (roll.limits.purses or {}).items():
        invokes.pay(state, purse.owner, roll.hand(who).paid)


class Skills(SkillMoves[FightState, Fighter, Options, Attempt]):
    """Excommunicatis's skill rolls."""

    options = Options()
    party_options = RollOptions()
    bare = "rating"

    def able(self) -> list[Fighter]:
        return [each for each in self.state.fighters.values() if not each.out]

    def levels(self, me: Fighter) -> Mapping[str, int]:
        return me.skill_levels

    def talents(self, me: Fighter) -> Sequence[Stunt]:
        return me.talents

    def figure(self, me: Fighter, skill: str) -> str:
        return signed(sum(term.amount for term in bonus(me, skill)))

    def barred(self, me: Fighter, skill: str) -> str:
        return me.out or ""

    def choices(self, rollers: Sequence[Fighter]) -> Choices:
        sides = {each.side for each in rollers}
        allies = [each for each in self.able() if each.side in sides and [each] != list(rollers)]
        return {**super().choices(rollers), "helpers": {str(each.id): each.name for each in allies}}

    def start(self, me: Fighter, options: Options) -> Attempt:
        if me.out:
            raise ImpossibleError(f"{me.name} is out of the fight, and cannot roll.")
        opponent, opposing_skill = self.opponent(me, options.opponent), options.opposing_skill or options.skill
        if opponent and opponent.id in options.helpers:
            raise ImpossibleError(f"{opponent.name} cannot both help and oppose.")
        if opponent and not opposing_skill:
            raise ImpossibleError(f"Pick the skill that {opponent.name} rolls.")
        helpers = (each for each in self.able() if each.id in options.helpers and each.id != me.id)
        roller, teamwork = skills.teamwork([me, *helpers], options.skill)
        deed = f"rolls {title(options.skill) or f'at {signed(options.modifier)}'}"
        if opponent:
            deed += f" against {opponent.name}'s {title(opposing_skill)}"
        return attempt(self.state, roller, deed, options, opponent, opposing_skill=opposing_skill, helped=[teamwork])

    def apply(self, me: Fighter, options: Options, roll: Attempt) -> None:
        pay_for_invokes(self.state, roll)
        # A boost lasts only for its scene, so none is kept between fights.
        if roll.outcome is Result.STYLE and self.state.scene.round and roll.limits.purses:
            invokes.grant_boost(self.state, roll.limits.purses[Who.ATTACKER].owner)
