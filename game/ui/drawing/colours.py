"""The game's colours, and each side's colour and emblem."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

Colour: TypeAlias = tuple[int, int, int]

SPACE: Colour = (6, 9, 18)
PANEL: Colour = (15, 21, 35)
RAISED: Colour = (28, 38, 58)
LINE: Colour = (58, 76, 106)
TEXT: Colour = (228, 235, 246)
MUTED: Colour = (146, 160, 184)
WHITE: Colour = (255, 255, 255)
ACCENT: Colour = (255, 208, 112)
GOOD: Colour = (116, 226, 156)
WARNING: Colour = (255, 180, 70)
DANGER: Colour = (255, 96, 86)
DRIVE: Colour = (196, 160, 255)
SHIELD: Colour = (110, 200, 255)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = start
    return (
        int(red + (end[0] - red) * share + 0.5),
        int(green + (end[1] - green) * share + 0.5),
        int(blue + (end[2] - blue) * share + 0.5),
    )


def health_colour(share: float) -> Colour:
    return GOOD if share > 0.75 else WARNING if share > 0.5 else DANGER


class SideStyle(NamedTuple):
    """A side's colour and emblem. No two share an emblem, or look alike in greyscale."""

    name: str
    colour: Colour
    emblem: str

    @property
    def ink(self) -> Colour:
        """Its colour, light enough to read on a dark panel."""
        return mix(self.colour, WHITE, 0.42)


SIDE_STYLES = (
    SideStyle("blue", (116, 200, 255), "circle"),
    SideStyle("red", (248, 70, 58), "triangle"),
    SideStyle("gold", (255, 220, 84), "square"),
    SideStyle("green", (48, 196, 112), "diamond"),
    SideStyle("violet", (124, 62, 240), "cross"),
    SideStyle("white", (240, 244, 250), "star"),
    SideStyle("orange", (255, 142, 36), "hourglass"),
    SideStyle("crimson", (186, 24, 100), "bar"),
)


def side_styles(sides: Iterable[str]) -> dict[str, SideStyle]:
    """A side named after a colour gets that colour. The others take what is left, in order."""
    free = {style.name: style for style in SIDE_STYLES}
    named = {side: free.pop(side.lower(), None) for side in sides}
    return {side: style or free.pop(next(iter(free))) for side, style in named.items()}
