"""How soon live odds arrive, what they cost the window, and how well they foretell AI battles.

Waits are by the clock, with the worker already started. The window's costs are in processor time.
"""

import time
from collections.abc import Iterator

import numpy as np

from game.api import new_battle
from game.battle.components import Lanes, Status, Verdict
from game.battle.orders import order_arrays
from game.battle.starting.deploy import deploy
from game.battle.views.fork import fork
from game.content.scenarios import load_scenario
from game.hotseat.game import HotseatGame
from game.hotseat.planning import commands
from game.hotseat.players import PERSON, HotseatState
from game.lab.background_worker import BackgroundWorker
from game.lab.batch import play_out
from game.odds.chances import DraftedOrders, OddsQuery
from game.odds.packed_state import PackedState

_BATTLES, _ROLLOUTS, _EVERY = 200, 12, 24


def _asking(worker: BackgroundWorker, name: str) -> tuple[float, float]:
    """Seconds until the first figures for a fleet jump on turn 1, and the most ms that a frame spent."""
    scenario = load_scenario(name)
    game = HotseatGame.new(scenario, HotseatState(players=dict.fromkeys(scenario.sides, PERSON)))
    planning = game.start_planning(next(side for side, one in scenario.sides.items() if one.objective.jumped))
    commands.align_and_jump(planning, planning.units)
    draft = DraftedOrders(order_arrays(planning.drafted), tuple(planning.notes.paced))
    began, start = time.perf_counter(), time.process_time()
    request = worker.ask(OddsQuery(PackedState.of(game.battle.state), planning.side, game.players, draft))
    costs = [time.process_time() - start]
    while not request.answers:
        assert request.stage == "working"
        time.sleep(1 / 60)
        start = time.process_time()
        worker.poll()
        costs.append(time.process_time() - start)
    return time.perf_counter() - began, 1000 * max(costs)


def _forecasts(name: str) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """What each side's forks said at moments through many battles, and whether it then came about."""
    battle = new_battle(name)
    setup, captains, said = battle.state.setup, battle.captains, []

    def look(state) -> None:
        live = ~state[Verdict].over
        for side in range(len(setup.sides)) if state.now % _EVERY == 1 and live.any() else ():
            trials = play_out(fork(state, side, _ROLLOUTS), captains)
            ships = np.flatnonzero((state.specs.side == side) & state.specs.is_ship)
            wins = (trials.winner == side).reshape(-1, _ROLLOUTS).mean(axis=-1)
            jumps = (trials.status[ships] == Status.JUMPED).reshape(len(ships), -1, _ROLLOUTS).mean(axis=-1)
            said.append((side, ships, state[Lanes].start[live], wins[live], jumps[:, live]))

    real = play_out(deploy(setup, 1, np.arange(_BATTLES)), captains, look)
    for number, side in enumerate(battle.sides):
        own = [one[1:] for one in said if one[0] == number]
        wins = np.hstack([(wins, real.winner[lanes] == number) for _, lanes, wins, _ in own])
        yield f"{side} to win", *wins
        if setup.sides[number].objective.jumped:
            gone = real.status == Status.JUMPED
            jumps = [(jumps.ravel(), gone[ships][:, lanes].ravel()) for ships, lanes, _, jumps in own]
            yield f"{side}'s ships to escape", *np.hstack(jumps)


def measure() -> Iterator[tuple[str, float, str, float | None]]:
    worker = BackgroundWorker()
    try:
        _asking(worker, "convoy")
        for name, limit in (("convoy", 2), ("exodus", None)):
            wait, cost = np.median([_asking(worker, name) for _ in range(3)], axis=0)
            yield f"{name} odds, first figures, median of three", float(wait), "s", limit
            yield f"{name} odds, most that they add to a frame", float(cost), "ms", 8
    finally:
        worker.close()
    for name in ("duel", "convoy"):
        for what, said, came in _forecasts(name):
            yield (
                f"{name} odds, {what}, said less happened",
                100 * float((said - came).mean()),
                "points",
                None,
            )
            yield f"{name} odds, {what}, Brier score", float(((said - came) ** 2).mean()), "of 1", 0.25
