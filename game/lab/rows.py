"""The CSV file of an experiment: written in order as battles end, and read back to resume."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from game.battle.mechanics.victory import DECIDERS, ENDINGS
from game.content import writing
from game.content.files import file_errors
from game.core.lanes import NOBODY
from game.core.problems import BadInput
from game.lab.chunks import Outcomes
from game.lab.variants import Variant
from game.lab.vary.sweeps import written

ROWS = writing.FileKind(
    "a file of rows from sim", rb"battle,winner,turn,impulse,ending,decided_by,", keeps_every_backup=True
)

_LONGEST_LINE = 1_000_000
_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠", "'")  # noqa: RUF001


def spreadsheet_text(text: str) -> str:
    """An apostrophe stops a spreadsheet from taking a name for a formula."""
    return f"'{text}" if text.startswith(_FORMULA_SIGNS) else text


class RowsFile:
    """Each battle has a row for each variant. Its seed and hash tell which experiment wrote it."""

    def __init__(self, path: Path, variants: Sequence[Variant], seed: int) -> None:
        self.path, self._variants, self._seed = path, variants, seed
        sides = variants[0].sides
        self._winners = [*map(spreadsheet_text, sides), ""]
        by_side = [f"{figure}.{side}" for figure in ("points", "jumped", "destroyed") for side in sides]
        outcome = ["battle", "winner", "turn", "impulse", "ending", "decided_by"]
        self._header = _lines(
            [[*outcome, *by_side, *map(spreadsheet_text, variants[0].values), "seed", "rules_hash"]]
        )
        self._read_to = 0
        """The bytes that have been found to be this experiment's."""
        self._length = 0
        """The bytes of the header and the whole battles that the file holds."""
        self.problems: tuple[str, ...] = ()
        """Why it takes no more rows. The experiment goes on, so that its results can still be printed."""

    def write(self, start: int, block: Sequence[Outcomes]) -> None:
        """An older file stays in its place until there are battles to put there."""
        if self.problems:
            return
        text = (b"" if start else self._header) + self._text(start, block)
        try:
            if start:
                writing.append(self.path, text, self._length)
            else:
                writing.write(self.path, text, ROWS)
        except BadInput as error:
            kept = f"{self.path}: holds only the first {start:,} battles; --resume adds the rest"
            self.problems = (*error.problems, kept) if start else error.problems
        self._length += len(text)

    def recover(self) -> int:
        """Check the whole file and drop a battle that was cut short. Returns how many battles it holds."""
        with file_errors(self.path), self.path.open("rb") as file:
            if not self._header.startswith(file.readline(_LONGEST_LINE)):
                raise self._foreign("its columns differ")
        self._read_to, held = len(self._header), 0
        while block := self.read(held, 4096):
            held += len(block[0])
        self._length, self._read_to = self._read_to if held else 0, len(self._header)
        writing.truncate(self.path, self._length)
        return held

    def read(self, start: int, most: int) -> list[Outcomes]:
        """The next whole battles, by variant. `start` is the number of the first."""
        width = len(self._variants)
        with file_errors(self.path), self.path.open("rb") as file:
            file.seek(self._read_to)
            lines = islice(iter(lambda: file.readline(_LONGEST_LINE), b""), min(most, 65536 // width) * width)
            whole = [line for line in lines if line.endswith(b"\n")]
        text = b"".join(whole[: len(whole) - len(whole) % width])
        if not text:
            return []
        try:
            rows = list(csv.reader(io.StringIO(text.decode())))
            block = [self._outcomes(rows[place::width], one) for place, one in enumerate(self._variants)]
            same = self._text(start, block) == text
        except (ValueError, IndexError, OverflowError, csv.Error):
            same = False
        if not same:
            raise self._foreign("its seed, scenario, captains, variants or code differ, or it was edited")
        self._read_to += len(text)
        return block

    def _foreign(self, why: str) -> BadInput:
        return BadInput(f"{self.path}: cannot resume, as another run wrote it: {why}")

    def _text(self, start: int, block: Sequence[Outcomes]) -> bytes:
        rows = (self._rows(start, *pair) for pair in zip(block, self._variants, strict=True))
        return _lines(chain.from_iterable(zip(*rows, strict=True)))

    def _rows(self, start: int, outcomes: Outcomes, variant: Variant) -> Iterator[tuple[Any, ...]]:
        turn, impulse = np.divmod(outcomes.time - 1, variant.scenario.rules.impulses)
        columns = (
            range(start, start + len(outcomes)),
            map(self._winners.__getitem__, outcomes.winner.tolist()),
            (turn + 1).tolist(),
            (impulse + 1).tolist(),
            map(ENDINGS.__getitem__, outcomes.ending.tolist()),
            map(DECIDERS.__getitem__, outcomes.decider.tolist()),
            *(outcomes.points / 100).tolist(),
            *outcomes.jumped.tolist(),
            *outcomes.destroyed.tolist(),
        )
        constant = (*map(written, variant.values.values()), self._seed, variant.rules_hash)
        return (row + constant for row in zip(*columns, strict=True))

    def _outcomes(self, rows: list[list[str]], variant: Variant) -> Outcomes:
        _, winner, turn, impulse, ending, decider, *rest = zip(*rows, strict=True)
        sides = len(variant.sides)
        points, jumped, destroyed = (rest[part * sides : (part + 1) * sides] for part in range(3))
        return Outcomes(
            np.array([self._winners.index(name) if name else NOBODY for name in winner]),
            (np.array(turn, int) - 1) * variant.scenario.rules.impulses + np.array(impulse, int),
            np.array([ENDINGS.index(word) for word in ending]),
            np.array([DECIDERS.index(word) for word in decider]),
            np.array([[round(float(figure) * 100) for figure in side] for side in points]),
            np.array(jumped, int),
            np.array(destroyed, int),
        )


def _lines(rows: Iterable[Sequence[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()
