"""A report's curves, as inline SVG. matplotlib escapes their text, and is told to read no TeX in it.

Text stays text, so the browser shapes it and finds a font for its script.
"""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import matplotlib as mpl
import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from rich.cells import cell_len

from game.core.letters import shortened
from game.lab.report.figures import funnel, jump_times
from game.lab.stats.scores import Score
from game.lab.vary.sweeps import written

_PALETTE = {
    "blue": "#2f7fd1",
    "red": "#e0533f",
    "gold": "#c99700",
    "green": "#2a9d68",
    "violet": "#8657d9",
    "grey": "#5f6f86",
    "orange": "#ee8422",
    "crimson": "#b81d68",
}
_MARKERS = "o^sDP*Xv"
_MOST_TICKS = 12
_LONGEST_TICK = 18


def colours(sides: Sequence[str]) -> list[str]:
    """A side that is named after a colour has it."""
    free = dict(_PALETTE)
    named = [free.pop(side.lower(), None) for side in sides]
    return [colour or free.pop(next(iter(free))) for colour in named]


@contextmanager
def _axes(height: float, svg: io.StringIO) -> Iterator[Axes]:
    with mpl.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        mpl.rcdefaults()
        mpl.rc("svg", fonttype="none", hashsalt="hyperspeed")
        mpl.rc("text", parse_math=False)
        mpl.rc("font", size=9)
        axes = Figure(figsize=(5.4, height), layout="constrained").subplots()
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.spines["bottom"].set_color("#b8c1cf")
        axes.tick_params(length=0, labelcolor="#566379", pad=5)
        axes.grid(axis="y", color="#e6eaf0")
        axes.set_axisbelow(True)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        yield axes
        unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        axes.figure.figure.savefig(svg, format="svg", transparent=True, metadata=unsigned)


def _inline(svg: io.StringIO) -> Markup:
    text = svg.getvalue()
    return Markup(text[text.index("<svg") :])


def sweep_curve(scores: Sequence[Score], key: str) -> Markup:
    """Each side's win rate against the value of one key. Words are spaced evenly and not joined."""
    values = [score.variant.values[key] for score in scores]
    numeric = all(type(value) in (int, float) for value in values)
    places = np.array(values if numeric else range(len(values)), float)
    order, sides = np.argsort(places, kind="stable"), scores[0].variant.sides
    with _axes(2.9, svg := io.StringIO()) as axes:
        for side, colour in enumerate(colours(sides)):
            rates = [scores[place].rate(side) for place in order]
            middle, ends = np.array([one.value for one in rates]), np.array([one.interval for one in rates]).T
            style = _MARKERS[side] + ("-" if numeric else "")
            shifted = places[order] + (0 if numeric else 0.06 * (side - (len(sides) - 1) / 2))
            axes.errorbar(
                shifted, middle, abs(ends - middle), fmt=style, color=colour, ms=4, capsize=3, lw=1.4
            )
        if not numeric:
            labels = [_tick(written(value)) for value in values]
            crowded = len(labels) * max(map(cell_len, labels)) > 60
            # By its anchor, a label ends at its tick however wide the browser's font makes it.
            align = "right" if crowded else "center"
            axes.set_xticks(places, labels, rotation=40 * crowded, ha=align, rotation_mode="anchor")
            axes.set_xlim(-0.5, len(values) - 0.5)
        elif len(values) <= _MOST_TICKS:
            axes.set_xticks(places, list(map(written, values)))
        axes.set_ylim(-0.02, 1.02)
        axes.set_xlabel(shortened(key, 70), color="#566379")
    return _inline(svg)


def jump_curve(score: Score) -> Markup:
    """The share of each side's ships that have jumped, as the turns go by."""
    setup = score.variant.setup
    impulses, sides = setup.scenario.rules.impulses, score.variant.sides
    by_side = [jump_times(score, side) for side in range(len(sides))]
    end = max(time for times in by_side for time, _ in times) // impulses + 1
    with _axes(2.5, svg := io.StringIO()) as axes:
        for side, (times, colour) in enumerate(zip(by_side, colours(sides), strict=True)):
            if times:
                when, ships = np.array([(setup.first - 1, 0), *times, (end * impulses, 0)]).T
                shares = ships.cumsum() / funnel(score, side)[0]
                axes.step(when / impulses, shares, where="post", color=colour, lw=1.6)
                axes.fill_between(when / impulses, shares, step="post", color=colour, alpha=0.1, lw=0)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set_ylim(0)
        axes.margins(x=0)
        axes.set_xlabel("end of turn", color="#566379")
    return _inline(svg)


def _tick(text: str) -> str:
    """Half as many letters fit if they are wide, as Chinese ones are."""
    return shortened(text, _LONGEST_TICK * len(text) // max(cell_len(text), len(text)))
