"""What never changes about each unit's look."""

from typing import NamedTuple

import numpy as np

from game.battle.picture import Sheet
from game.battle.roster import charge_required
from game.definitions.classes import ShipClass
from game.definitions.rules import Rules
from game.ui.board.ships import LENGTHS, Design, Wear
from game.ui.theme import Livery

_SCARRED_BELOW = 0.88


class Actor(NamedTuple):
    ship_class: ShipClass
    silhouette: str
    length: float
    """In hex radii."""
    craft: bool
    hit_points: int
    full_charge: int
    spin_up_turns: int

    @classmethod
    def of(cls, design: Design, rules: Rules) -> "Actor":
        made, silhouette = design.ship_class, design.silhouette
        if made.kind == "craft":
            return cls(made, silhouette, min(LENGTHS[silhouette], 1), True, made.hit_points, 0, 0)
        charge = int(charge_required(rules, np.array(made.warp)))
        length = max(LENGTHS[silhouette], 1.5)
        return cls(made, silhouette, length, False, sum(made.boxes), charge, rules.spin_up_turns)

    def health(self, sheet: Sheet) -> float | None:
        """The share of it that is left, if that is known."""
        return sheet.damage.hit_points / self.hit_points if sheet.damage else None

    def wear(self, sheet: Sheet) -> Wear:
        if sheet.hidden:
            return Wear.GHOST
        if sheet.damage is None:
            return Wear.WHOLE
        if sheet.damage.crippled:
            return Wear.CRIPPLED
        return Wear.DAMAGED if sheet.damage.hit_points < _SCARRED_BELOW * self.hit_points else Wear.WHOLE


class Cast(NamedTuple):
    actors: dict[str, Actor]
    liveries: dict[str, Livery]
