"""What an `[[expect]]` entry can ask of a battle, read from every lane at once."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.battle.components import STATUS_NAMES, Lanes, Position, Presence, Verdict
from game.battle.declaring.events import EVENTS
from game.battle.declaring.reasons import REASONS
from game.battle.mechanics.escape.charging import Charge
from game.battle.mechanics.escape.plotting import Plot
from game.battle.mechanics.escape.voyages import Trips
from game.battle.state import State
from game.battle.views.logs import Tally
from game.core.hexes import FACINGS
from game.core.lanes import Ints, Mask
from game.definitions.scenario import Expectation
from game.jump.drive.tunnel import TunnelProblem
from game.jump.voyage import Fate

UNDECIDED = "undecided"
"""The winner of a battle that is not over."""


class Fact(NamedTuple):
    holds: Mask
    actual: NDArray[Any]
    """With the lanes on its first axis."""


def _of_drive(state: State, field: Ints, row: int) -> Ints:
    """A craft has no charge."""
    return field[row] if row < state.roster.ships.stop else np.zeros(state.lanes, np.int16)


_OF_SHIP: dict[str, Callable[[State, int], NDArray[Any]]] = {
    "status": lambda state, row: np.take(STATUS_NAMES, state[Presence].status[row]),
    "charge": lambda state, row: _of_drive(state, state[Charge].points, row),
    "spin_up": lambda state, row: _of_drive(state, state[Charge].spin_up, row),
    "plot": lambda state, row: state[Plot].done[row],
    "hex": lambda state, row: np.stack(
        state.grid.board.to_hex(state[Position].q[row], state[Position].r[row]), axis=1
    ),
    "facing": lambda state, row: np.take(list(FACINGS), state[Position].facing[row]),
    "speed": lambda state, row: state[Position].speed[row],
    "fate": lambda state, row: np.take([*(fate.word for fate in Fate), "none"], state[Trips].fate[row]),
    "problem": lambda state, row: np.take([one.word for one in TunnelProblem], state[Trips].problem[row]),
    "sectors": lambda state, row: state[Trips].sectors[row],
    "hours": lambda state, row: state[Trips].hours[row].round(9),
    "distance_au": lambda state, row: state[Trips].distance_au[row].round(9),
}
_SPANS = ("hours", "distance_au")
"""Given as [low, high]."""
_WORST_FATE = dict.fromkeys(("problem", "sectors", "hours"), Fate.MISJUMPS) | {"distance_au": Fate.ARRIVES}
"""The worst fate to which each fact applies. A ship that never came out has no travel time, not 0."""


def asked(expectation: Expectation) -> dict[str, Any]:
    """What it expects, by key. An event and its reason are one fact."""
    wanted = expectation.of_ship()
    if expectation.winner:
        wanted["winner"] = expectation.winner
    if expectation.event:
        wanted["event"] = ": ".join(filter(None, (expectation.event, expectation.reason)))
    return wanted


def read(state: State, tally: Tally, expectation: Expectation) -> dict[str, Fact]:
    """Each fact that it asks about, as things stand. An event's is how often it has happened."""
    facts = {}
    rows = [state.roster.row[expectation.ship]] if expectation.ship else slice(None)
    for key, wanted in expectation.of_ship().items():
        row = state.roster.row[str(expectation.ship)]
        actual = _OF_SHIP[key](state, row)
        if key in _SPANS:
            holds = (wanted[0] <= actual) & (actual <= wanted[1])
        else:
            holds = (actual == wanted).reshape(state.lanes, -1).all(axis=1)
        if key in _WORST_FATE:
            has_it = state[Trips].fate[row] >= _WORST_FATE[key]
            holds, actual = holds & has_it, np.where(has_it, actual.astype(object), np.array(None))
        facts[key] = Fact(holds, actual)
    if expectation.winner:
        verdict = state[Verdict]
        winner = np.where(verdict.over, np.take([*state.roster.sides, "none"], verdict.winner), UNDECIDED)
        facts["winner"] = Fact(verdict.over & (winner == expectation.winner), winner)
    if expectation.event:
        reason = REASONS[expectation.reason] if expectation.reason else None
        times = tally.total(EVENTS[expectation.event], reason)[rows].sum(axis=0).take(state[Lanes].start)
        facts["event"] = Fact(times > 0, times)
    return facts
