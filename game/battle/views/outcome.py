"""How a battle ended, and why."""

from dataclasses import dataclass, field

from game.battle.components import STATUS_NAMES, Presence, Status, Verdict
from game.battle.mechanics.escape.voyages import Trips
from game.battle.mechanics.flight.hangars import Berth
from game.battle.mechanics.victory import DECIDERS, ENDINGS, Decider, Ending
from game.battle.state import State
from game.core.lanes import NOBODY
from game.definitions.scenario import StatusName
from game.jump.arrival import Arrival

_ENDINGS = {
    "objective": "an objective was met",
    "board-clear": "a side had nothing left on the board",
    "turn-limit": "the turns ran out",
}


@dataclass(frozen=True)
class Outcome:
    winner: str | None
    turn: int
    impulse: int
    ending: Ending
    decided_by: Decider
    points: dict[str, float]
    statuses: dict[str, StatusName]
    arrivals: dict[str, Arrival] = field(default_factory=dict)
    """Where and when each unit that tried to jump came out, if the scenario names a destination."""

    def text(self) -> str:
        how = "by its objective" if self.decided_by == "objective" else "on points"
        result = f"{self.winner} wins {how}" if self.winner else "Nobody wins"
        score = ", ".join(f"{side} {points:g}" for side, points in self.points.items())
        when = f"turn {self.turn}, impulse {self.impulse}"
        return f"{result}: {_ENDINGS[self.ending]} on {when}. Points: {score}."


def outcome(state: State, lane: int = 0) -> Outcome | None:
    """None until the battle is over."""
    verdict, roster = state[Verdict], state.roster
    if not verdict.over[lane]:
        return None
    turn, impulse = state.setup.scenario.clock(int(verdict.time[lane]))
    statuses = state[Presence].status[:, lane].tolist()
    return Outcome(
        winner=roster.sides[verdict.winner[lane]] if verdict.winner[lane] != NOBODY else None,
        turn=turn,
        impulse=impulse,
        ending=ENDINGS[verdict.ending[lane]],
        decided_by=DECIDERS[verdict.decider[lane]],
        points=dict(zip(roster.sides, (verdict.points[:, lane] / 100).tolist(), strict=True)),
        statuses={name: STATUS_NAMES[status] for name, status in zip(roster.names, statuses, strict=True)},
        arrivals=arrivals(state, lane),
    )


def restore_outcome(state: State, result: Outcome) -> None:
    """Marks a restored battle as over."""
    verdict, sides = state[Verdict], state.roster.sides
    verdict.over[:], state[Presence].active[:] = True, False
    verdict.time[:] = state.now - 1
    verdict.winner[:] = sides.index(result.winner) if result.winner else NOBODY
    verdict.ending[:], verdict.decider[:] = ENDINGS.index(result.ending), DECIDERS.index(result.decided_by)
    for side, name in enumerate(sides):
        verdict.points[side] = round(min(max(result.points[name], -2e7), 2e7) * 100)


def arrivals(state: State, lane: int = 0) -> dict[str, Arrival]:
    """Of the units that have tried to jump so far. Craft in a bay share their carrier's."""
    found, roster, presence = {}, state.roster, state[Presence]
    if trips := state.find(Trips):
        for row, name in enumerate(roster.names):
            flown_by = row
            if row >= roster.craft.start and presence.status[row, lane] > Status.LANDED:
                carrier = int(state[Berth].aboard[row - roster.craft.start, lane])
                if carrier != NOBODY and presence.left_at[carrier, lane] == presence.left_at[row, lane]:
                    flown_by = carrier
            if (controller := trips.controller[flown_by, lane]) != NOBODY:
                found[name] = Arrival.of(trips, str(state.setup.voyages.names[controller]), (flown_by, lane))
    return found
