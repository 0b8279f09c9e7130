"""What is worked out once from a campaign's config, for all of its games: chiefly the sector's geometry."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.core import hexes
from game.definitions.base import Hex
from game.definitions.board import Terrain
from game.pursuit.rules.config import DAY, CampaignConfig, System
from game.pursuit.rules.state import Aim, Vessel

DEEP_SPACE = "deep-space"
"""The battle map of a hex with no system."""


class Leg(NamedTuple):
    """A way from a hex to a system."""

    to: System
    route: str
    sectors: int
    direction: int
    number: int | None
    """Among the sector's routes. An uncharted leg has none."""
    mass: tuple[int, System] | None
    """The first system on the line of an uncharted leg, and how many sectors along it lies (rule 5.3)."""


class CampaignSetup:
    def __init__(self, config: CampaignConfig) -> None:
        self.config, self.rules = config, config.rules
        self.numbers, self.sector = config.campaign, config.sector
        self.members = {ship.name: ship for ship in config.ships}
        self.class_of = {ship.name: config.classes[ship.ship_class] for ship in config.ships}
        self.ships = frozenset(name for name, made in self.class_of.items() if made.kind == "ship")
        """The names of the ships, leaving out craft."""
        self.systems = {system.name: system for system in self.sector.systems}
        self.system_at = {system.hex: system for system in self.sector.systems}
        self.haven = self.systems[self.sector.haven]
        self.deadline = self.sector.days * DAY
        self._routes = {frozenset(route.ends): number for number, route in enumerate(self.sector.routes)}
        self._legs: dict[Hex, dict[str, Leg]] = {}

    def ships_among(self, vessels: Iterable[Vessel]) -> list[Vessel]:
        return [one for one in vessels if one.name in self.ships]

    def place(self, where: Hex) -> str:
        return self.system_at[where].name if where in self.system_at else f"deep space {list(where)}"

    def in_nebula(self, where: Hex) -> bool:
        return Terrain.NEBULA in self.sector.board.terrain_at(*where)

    def has_port(self, where: Hex) -> bool:
        return where in self.system_at and self.system_at[where].port

    def distance(self, start: Hex, end: Hex) -> int:
        return int(hexes.distance(*self._offset(start, end)))

    def moved(self, start: Hex, direction: int, sectors: int) -> Hex | None:
        """The hex so many sectors away in this direction, or None if that is off the map."""
        return self._shifted(
            start, int(hexes.STEP_Q[direction]) * sectors, int(hexes.STEP_R[direction]) * sectors
        )

    def legs(self, start: Hex) -> dict[str, Leg]:
        """The leg to every other system, by that system's name."""
        if start not in self._legs:
            others = (system for system in self.sector.systems if system.hex != start)
            self._legs[start] = {system.name: self._leg(start, system) for system in others}
        return self._legs[start]

    def routes(self, start: Hex) -> list[Leg]:
        """The legs that are charted."""
        return [leg for leg in self.legs(start).values() if leg.number is not None]

    def site(self, aim: Aim) -> complex:
        """Where in any system its star, its gas giant or its planet lies. A port is at the planet."""
        return {"gas-giant": self.numbers.gas_giant_au, "planet": self.numbers.planet_au * 1j}.get(aim, 0j)

    def _leg(self, start: Hex, to: System) -> Leg:
        dq, dr = self._offset(start, to.hex)
        sectors, direction = int(hexes.distance(dq, dr)), (int(hexes.bearing(dq, dr)) + 1) // 2 % 6
        number = self._routes.get(frozenset((self.place(start), to.name)))
        if number is not None:
            return Leg(to, self.sector.routes[number].kind, sectors, direction, number, None)
        q, r = (axis[0, :-1, 0].tolist() for axis in hexes.line(dq[None], dr[None]))
        line = enumerate((self._shifted(start, *step) for step in zip(q, r, strict=True)), 1)
        masses = ((along, self.system_at[where]) for along, where in line if where in self.system_at)
        return Leg(to, "uncharted", sectors, direction, None, next(masses, None))

    def _offset(self, start: Hex, end: Hex) -> tuple[np.ndarray, np.ndarray]:
        (q, r), (end_q, end_r) = self.sector.board.to_axial(*start), self.sector.board.to_axial(*end)
        return np.array(end_q - q), np.array(end_r - r)

    def _shifted(self, start: Hex, dq: int, dr: int) -> Hex | None:
        board = self.sector.board
        q, r = board.to_axial(*start)
        where = board.to_hex(q + dq, r + dr)
        return where if board.contains(*where) else None
