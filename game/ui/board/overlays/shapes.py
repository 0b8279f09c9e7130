"""What a screen can ask to have marked on the board. All of it is cheap to make afresh each frame."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.core.lanes import Mask
from game.hotseat.planning.preview import Place
from game.ui.board.ground.layout import Hex
from game.ui.drawing.colours import ACCENT, DANGER, MUTED, Colour


class Arc(NamedTuple):
    """The hexes that a weapon covers."""

    hex: Hex
    facing: int
    arc: str
    """A key of `ARCS`."""
    reach: int
    colour: Colour = ACCENT
    label: str = ""


class Ring(NamedTuple):
    """One outline round all hexes in range of any centre: a range ring, or a side's intelligence radius."""

    around: tuple[tuple[Hex, int], ...]
    """Each centre and its range."""
    colour: Colour = MUTED
    label: str = ""


class Zone(NamedTuple):
    """Any set of hexes, such as a gravity limit or the places where a jump is legal."""

    hexes: Mask
    """By row and column. Pass the same array each frame, and a new one when it changes."""
    colour: Colour = DANGER
    label: str = ""


class PlannedPath(NamedTuple):
    """A planned course, from where the unit is. Of several steps in one hex, the first shows its time."""

    unit: str
    steps: Sequence[Place]
    colour: Colour = ACCENT
    numbered: bool = True


class DashedLine(NamedTuple):
    """Dashes that run from one unit to another."""

    unit: str
    to: str
    colour: Colour = DANGER
    sights: bool = True
    """Ends in cross-hairs, as for a target. A link has none."""


@dataclass(frozen=True)
class Overlays:
    selected: Collection[str] = ()
    hovered: str | None = None
    hover_hex: Hex | None = None
    areas: Sequence[Arc | Ring | Zone] = ()
    paths: Sequence[PlannedPath] = ()
    waypoints: Sequence[Hex] = ()
    ghosts: Sequence[tuple[str, Place]] = ()
    """Faint copies of units, at their previewed places."""
    lines: Sequence[DashedLine] = ()
    labels: bool = True
    grid: bool = True
