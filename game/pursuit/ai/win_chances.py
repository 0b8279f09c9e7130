"""The fleet's chance of winning from each system, if it chooses well from there on.

It is worked back from the haven, from the exact odds of each jump and a hunter that may come at any hour.
"""

from functools import lru_cache, reduce
from math import ceil, exp
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.definitions.base import Hex
from game.pursuit.ai import chance_tables
from game.pursuit.ai.candidates import AllowedRisks, usual_jumps, whole_fleet
from game.pursuit.ai.chance_tables import MOST_SPARE, STEPS, ChanceTable, either, fighting, later
from game.pursuit.ai.paths import length_to_haven
from game.pursuit.rules import estimates
from game.pursuit.rules.config import FLEET, System
from game.pursuit.rules.drives import force_reach
from game.pursuit.rules.estimates import JumpEstimate
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import GroupOrder

_WORN_OUT = 4
"""The fleet plans no jump on drives that have made this many jumps since they were tuned."""
_FUEL_LEVELS = 24
"""More fuel counts as this much. A level is one sector, or a sixth of a range that is longer than six."""
_TOO_LATE = 1e-4
"""The haven is worth this after the supplies have run out, so that a hopeless fleet still makes for it."""
_SETTLED = 0.002

_Jump: TypeAlias = tuple[GroupOrder, JumpEstimate]


class FleetState(NamedTuple):
    where: Hex
    fuel: NDArray[np.intp]
    """The fuel levels for which chances are wanted."""
    wear: int


class WinChances:
    def __init__(self, setup: CampaignSetup) -> None:
        self.setup, self.ai = setup, setup.config.fleet_ai
        self.allowed = AllowedRisks(self.ai.uncharted != "never", self.ai.tunnel != "never")
        self._unit = ceil(force_reach(setup, FLEET) / 6)
        worn, fuel = whole_fleet(setup, 1), np.arange(self._level(setup.config.fleet.tank) + 1)
        self._minutes_to_tune = max(estimates.retuning_minutes(setup, worn).values())
        shape = _WORN_OUT + 1, len(fuel), min(len(worn) - setup.sector.needed, MOST_SPARE) + 1, STEPS + 1
        self._ready = {where: np.zeros(shape) for where in setup.system_at}
        """The chances of a fleet that is free to go on, with the fuel that it has."""
        self._caught = {where: np.zeros(shape) for where in setup.system_at}
        self._stood = {where: np.zeros(shape) for where in setup.system_at}
        """The chances after a battle that it did not run from."""
        self._deep_space = np.zeros(shape)
        self._ready[setup.haven.hex][...] = [_TOO_LATE, *[1] * STEPS]
        _, *systems = sorted(setup.system_at, key=lambda where: length_to_haven(setup, where))
        states = (FleetState(where, fuel, wear) for where in systems for wear in range(_WORN_OUT + 1))
        options = [(state, *self._options(state)) for state in states]
        while max((self._reconsider(*one) for one in options), default=0) > _SETTLED:
            pass

    def state_at(self, where: Hex, fuel: int, wear: int) -> FleetState:
        return FleetState(where, np.array([self._level(fuel)]), min(wear, _WORN_OUT))

    def ready(self, state: FleetState) -> ChanceTable:
        return self._look_up(self._ready, state)

    def caught(self, state: FleetState) -> ChanceTable:
        return self._look_up(self._caught, state)

    def stood(self, state: FleetState) -> ChanceTable:
        return self._look_up(self._stood, state)

    def besieged(self, minutes: float, then: ChanceTable) -> ChanceTable:
        """The chances if it first spends so long beside a pack that attacks whenever it has rearmed."""
        setup, chances = self.setup, later(self.setup, then, minutes)
        battles = min(minutes / setup.numbers.regroup_minutes - 0.5, MOST_SPARE)
        for fought in range(ceil(battles)):
            again = fighting(setup, chances, self.ai.pack, self.ai.standing)
            chances = either(min(battles - fought, 1), again, chances)
        return chances

    def full(self, state: FleetState) -> ChanceTable:
        return self.ready(state._replace(fuel=np.array([-1])))

    def staying(
        self, state: FleetState, minutes: float, then: ChanceTable, *, seen: bool = False
    ) -> ChanceTable:
        """The chances if it first spends so long in the system. With `seen`, a battle is sure to come."""
        risk = 1 if seen else 1 - exp(-minutes / 60 / self.ai.hours_to_battle)
        battle = later(self.setup, self.caught(state), minutes / 2 * (not seen))
        return either(risk, battle, later(self.setup, then, minutes))

    def on_arrival(self, state: FleetState, fuel_minutes: int | None) -> ChanceTable:
        """The chances on arriving: it goes on at once, or refuels first if that is possible and better."""
        if fuel_minutes is None or state.where == self.setup.haven.hex:
            return self.ready(state)
        return np.maximum(self.ready(state), self.staying(state, fuel_minutes, self.full(state)))

    def jumping(
        self, state: FleetState, order: GroupOrder, estimate: JumpEstimate, ambush: float = 0
    ) -> ChanceTable:
        """The chances as it jumps. A straggler counts as lost, and a fleet that strays as beaten."""
        setup, leg = self.setup, estimate.leg
        fuel = state.fuel - ceil(estimate.fuel / self._unit)

        def coming_out(system: System, ambush: float) -> ChanceTable:
            there = FleetState(system.hex, fuel.clip(0), min(state.wear + 1, _WORN_OUT))
            skim = estimates.fuel_minutes(setup, FLEET, system, order.aim, estimate.scatter_au)
            return either(ambush, self.caught(there), self.on_arrival(there, skim))

        after = coming_out(leg.to, ambush) * (1 - estimate.strays - estimate.pulled_out)
        if leg.mass:
            after += coming_out(leg.mass[1], 0) * estimate.pulled_out
        dead = estimate.stragglers / len(estimate.risks) * (leg.to is not setup.haven)
        risks = (
            *(min(risk + dead, 1) for risk in estimate.risks.values()),
            *(1.0 for _ in estimate.left_behind),
        )
        after = chance_tables.each_risking(setup, later(setup, after, estimate.travel_minutes), risks)
        return after * (fuel >= 0)[:, None, None]

    def _level(self, fuel: int) -> int:
        return min(fuel // self._unit, _FUEL_LEVELS)

    def _look_up(self, tables: dict[Hex, ChanceTable], state: FleetState) -> ChanceTable:
        chances: ChanceTable = tables.get(state.where, self._deep_space)[state.wear]
        return chances.take(state.fuel, axis=0)

    def _options(self, state: FleetState) -> tuple[list[_Jump], list[_Jump]]:
        """The jumps open to it in peace, and under fire, when only a safe route is calculated in time."""
        if state.wear >= (1 if self.ai.untuned == "never" else _WORN_OUT):
            return [], []
        calm = usual_jumps(self.setup, self.allowed, state.where, state.wear)
        runs = usual_jumps(self.setup, AllowedRisks(False, False), state.where, state.wear, under_fire=True)
        return calm, [(order, one) for order, one in runs if one.leg.route == "safe"]

    def _reconsider(self, state: FleetState, calm: list[_Jump], runs: list[_Jump]) -> float:
        """Returns the most by which a chance has risen."""
        setup, ai, before = self.setup, self.ai, self.ready(state)
        jumps = [(one.minutes_to_leave, self.jumping(state, order, one)) for order, one in calm]
        outs = [self.besieged(*jump) for jump in jumps]
        stood = reduce(np.maximum, outs, fighting(setup, before, ai.pack, ai.standing))
        battles = [fighting(setup, self.jumping(state, *run), ai.pack, ai.running) for run in runs]
        battles.append(fighting(setup, stood, ai.pack, ai.standing))
        self._stood[state.where][state.wear] = stood
        self._caught[state.where][state.wear] = reduce(np.maximum, battles)
        ways = [self.staying(state, *jump) for jump in jumps]
        if state.wear and ai.untuned != "always":
            ways.append(self.staying(state, self._minutes_to_tune, self.ready(state._replace(wear=0))))
        after = self._ready[state.where][state.wear] = reduce(np.maximum, ways, before)
        return float((after - before).max())


win_chances_of = lru_cache(maxsize=4)(WinChances)
