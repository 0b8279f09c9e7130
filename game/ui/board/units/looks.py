"""What never changes about each unit's look."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from game.battle.mechanics.escape.charging import ChargeRules
from game.battle.setup.roster import charge_required
from game.battle.views.picture import Sheet
from game.definitions.classes import ShipClass
from game.definitions.rules import Rules
from game.ui.board.units.sprites import LENGTHS, HullLook, ShipDesign
from game.ui.drawing.colours import SideStyle, side_styles

_SCARRED_BELOW = 0.88


class UnitLook(NamedTuple):
    ship_class: ShipClass
    silhouette: str
    length: float
    """In hex radii."""
    craft: bool
    hit_points: int
    full_charge: int
    spin_up_turns: int

    @classmethod
    def of(cls, design: ShipDesign, rules: Rules) -> "UnitLook":
        made, silhouette = design.ship_class, design.silhouette
        if made.kind == "craft":
            return cls(made, silhouette, min(LENGTHS[silhouette], 1), True, made.hit_points, 0, 0)
        charge = int(charge_required(rules, np.array(made.warp)))
        length = max(LENGTHS[silhouette], 1.5)
        return cls(
            made, silhouette, length, False, sum(made.boxes), charge, rules.of(ChargeRules).spin_up_turns
        )

    def health(self, sheet: Sheet) -> float | None:
        """The share of its hit points that is left, if that is known."""
        return sheet.damage.hit_points / self.hit_points if sheet.damage else None

    def wear(self, sheet: Sheet) -> HullLook:
        if sheet.hidden:
            return HullLook.GHOST
        if sheet.damage is None:
            return HullLook.WHOLE
        if sheet.damage.crippled:
            return HullLook.CRIPPLED
        return (
            HullLook.DAMAGED if sheet.damage.hit_points < _SCARRED_BELOW * self.hit_points else HullLook.WHOLE
        )


class Looks(NamedTuple):
    units: dict[str, UnitLook]
    styles: dict[str, SideStyle]

    @classmethod
    def of(cls, designs: Mapping[str, ShipDesign], sides: Iterable[str], rules: Rules) -> "Looks":
        return cls({unit: UnitLook.of(design, rules) for unit, design in designs.items()}, side_styles(sides))
