"""How the calculator lays out its answers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from game.cli.output import console
from game.core.words import spoken

WIDTH = 80
SOURCES = "Sources: D Dominion, L Lost Sector, T Jump Tunneling; ours is this game's own."


def percent(chance: float) -> str:
    """Only what is impossible or certain shows as 0% or 100%."""
    chance = round(chance, 12)
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.01%" if chance < 0.0001 else ">99.99%" if chance > 0.9999 else f"{chance:.2%}"


def signed(modifier: Any) -> str:
    return f"{int(modifier):+}" if modifier else "0"


def itemised(modifiers: Mapping[str, Any]) -> dict[str, int]:
    """The modifiers that count."""
    return {key: int(value) for key, value in modifiers.items() if value}


class Page:
    def __init__(self) -> None:
        self._console = console()
        self._console.width = min(self._console.width, WIDTH)
        self.block = "#" if self._console.options.ascii_only else "█"
        self._blank = True

    def heading(self, text: str) -> None:
        self.gap()
        self._console.print(text, style="bold")

    def gap(self) -> None:
        if not self._blank:
            self._console.print()
        self._blank = False

    def say(self, *lines: str) -> None:
        for line in lines:
            self._console.print(line)

    def table(self, align: str, rows: Iterable[Sequence[object]], header: Sequence[str] = ()) -> None:
        """`align` has a letter per column: l or r, or w for text that may wrap."""
        from rich.padding import Padding
        from rich.table import Table

        table = Table(box=None, show_header=bool(header), pad_edge=False, header_style="underline")
        for column, side in enumerate(align):
            name = header[column] if header else ""
            table.add_column(name, justify="right" if side == "r" else "left", no_wrap=side != "w")
        for row in rows:
            table.add_row(*map(str, row))
        self._console.print(Padding(table, (0, 0, 0, 2), expand=False))

    def skill(self, skill: int, modifiers: Mapping[str, int]) -> None:
        rows = [(spoken(key), signed(value)) for key, value in modifiers.items()]
        self.table("lr", [("skill", skill), *rows, ("to roll against", skill + sum(modifiers.values()))])

    def chart(self, chances: Mapping[str, float]) -> None:
        scale = min(44, self._console.width // 2) / max(chances.values())
        bars = ((name, percent(share), self.block * round(share * scale)) for name, share in chances.items())
        self.table("rrl", bars)
