"""Layout by cutting pieces off a box. Lengths are as they are at scale 1."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass


@dataclass(slots=True)
class GuiBox:
    x: float
    y: float
    width: float
    height: float

    def top(self, height: float, gap: float = 0) -> "GuiBox":
        """Cuts a strip off, and returns it. `gap` more is thrown away."""
        strip = GuiBox(self.x, self.y, self.width, height)
        self.y += height + gap
        self.height -= height + gap
        return strip

    def bottom(self, height: float, gap: float = 0) -> "GuiBox":
        self.height -= height + gap
        return GuiBox(self.x, self.y + self.height + gap, self.width, height)

    def left(self, width: float, gap: float = 0) -> "GuiBox":
        strip = GuiBox(self.x, self.y, width, self.height)
        self.x += width + gap
        self.width -= width + gap
        return strip

    def right(self, width: float, gap: float = 0) -> "GuiBox":
        self.width -= width + gap
        return GuiBox(self.x + self.width + gap, self.y, width, self.height)

    def inset(self, across: float = 0, down: float | None = None) -> "GuiBox":
        """A new, smaller box. With no arguments, a copy."""
        down = across if down is None else down
        return GuiBox(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: float, height: float) -> "GuiBox":
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def columns(self, count: int, gap: float = 4) -> list["GuiBox"]:
        width = (self.width - gap * (count - 1)) / count
        return [GuiBox(self.x + (width + gap) * place, self.y, width, self.height) for place in range(count)]

    def wrapping(
        self, widths: Iterable[float], gap: float, height: float, below: float
    ) -> Iterator["GuiBox"]:
        """Cells of these widths, in as many rows as they need. The rows are cut off the top."""
        row = GuiBox(0, 0, 0, 0)
        for width in widths:
            row = row if row.width >= width else self.top(height, below)
            yield row.left(width, gap)
