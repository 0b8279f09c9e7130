"""How verbs print: tables for people, one JSON object for scripts."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import typer

from game.core.words import percent

if TYPE_CHECKING:
    from rich.console import Console

AsJson: TypeAlias = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]

_WIDTH = 80
_UNWRAPPED = 1000


def print_json(fields: dict[str, Any]) -> None:
    print(json.dumps(fields, allow_nan=False))


def console(*, stderr: bool = False) -> "Console":
    """A console that prints users' names as they are, never as markup."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)


class Page:
    def __init__(self, *, wide: bool = False) -> None:
        """A `wide` one is for users' long names: it takes the whole terminal, and in a pipe wraps nothing."""
        self._console = console()
        if not wide:
            self._console.width = min(self._console.width, _WIDTH)
        elif not self._console.is_terminal:
            self._console.width = _UNWRAPPED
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

    def chart(self, chances: Mapping[str, float]) -> None:
        scale = min(44, self._console.width // 2) / max(chances.values())
        bars = ((name, percent(share), self.block * round(share * scale)) for name, share in chances.items())
        self.table("rrl", bars)
