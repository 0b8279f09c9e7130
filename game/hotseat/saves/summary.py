"""What the Load screen says of a save. It is kept beside the save, and tells no secret."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from pydantic import Field

from game.battle.views.outcome import Outcome
from game.definitions.base import MAX_SIDES, Flag, Line, Model, Name, Prose
from game.definitions.scenario import Scenario
from game.hotseat.players import PERSON
from game.pursuit.rules.config import DAY, SIDES, SideName
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import Ending

Mode: TypeAlias = Literal["battle", "tutorial", "campaign", "referee"]

_PLAYERS = {PERSON: "a person", "ai": "the AI", "none": "nobody"}


class SideSummary(Model):
    name: Name
    title: Line
    player: Prose


class SaveSummary(Model):
    mode: Mode
    title: Line
    sides: tuple[SideSummary, ...] = Field(max_length=MAX_SIDES)
    standing: Prose
    """The turn, or the result."""
    over: Flag


def battle_summary(
    scenario: Scenario,
    players: Mapping[str, str],
    now: int,
    outcome: Outcome | None,
    mode: Mode = "battle",
    branches: int = 1,
) -> SaveSummary:
    """`now` is the impulse that is next to be played."""
    sides = {
        name: _side(name, side.title, players.get(name, side.captain))
        for name, side in scenario.sides.items()
    }
    if outcome:
        result = f"Victory: {sides[outcome.winner].title}" if outcome.winner else "A draw"
        standing = f"{result}, on turn {outcome.turn}"
    else:
        turn, impulse = scenario.clock(now)
        standing = f"Turn {turn} of {scenario.turns}" + f", impulse {impulse}" * (impulse > 1)
    standing += f"  ·  {branches} branches" * (branches > 1)
    return SaveSummary(
        mode=mode, title=scenario.title, sides=tuple(sides.values()), standing=standing, over=bool(outcome)
    )


def campaign_summary(
    setup: CampaignSetup, players: Mapping[SideName, str], now: int, ending: Ending | None, fighting: bool
) -> SaveSummary:
    """It names no place, as where a side has been is secret."""
    sides = {name: _side(name, setup.config.force(name).title, players[name]) for name in SIDES}
    day = now // DAY + 1
    if ending:
        standing = f"Victory: {sides[ending.winner].title}, on day {day}"
    else:
        standing = f"Day {day} of {setup.sector.days}" + ", in a battle" * fighting
    return SaveSummary(
        mode="campaign",
        title=setup.sector.title,
        sides=tuple(sides.values()),
        standing=standing,
        over=bool(ending),
    )


def _side(name: str, title: str, player: str) -> SideSummary:
    return SideSummary(name=name, title=title or name, player=_PLAYERS.get(player, f"the {player} AI"))
