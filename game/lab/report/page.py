"""Fills the report's template. Everything put into it is escaped, except the charts."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import jinja2

from game import __version__
from game.content import writing
from game.core.problems import printable
from game.core.words import percent
from game.lab.report import REPORT, charts, figures, heat_maps
from game.lab.stats.scores import Score, share
from game.lab.vary.sweeps import written


def write_report(path: Path, scores: Sequence[Score], scenario: str, seed: int) -> None:
    """`scenario` is its name or path, as the commands that replay battles should give it."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("game.lab.report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "percent": partial(percent, places=1),
        "width": "{:.2%}".format,
        "count": "{:,}".format,
        "written": written,
    }
    first = scores[0].variant
    templates.globals |= {
        "figures": figures,
        "charts": charts,
        "heat": heat_maps,
        "share": share,
        "scores": scores,
        "first": first,
        "sides": list(zip(range(len(first.sides)), first.sides, charts.colours(first.sides), strict=True)),
        "scenario": printable(scenario),
        "seed": seed,
        "version": __version__,
        "curves": _curves(scores),
    }
    writing.write(path, templates.get_template("page.html").render().encode(), REPORT)


def _curves(scores: Sequence[Score]) -> list[tuple[str, str, list[Score]]]:
    """The key with the most values runs along each chart. There is a chart for each setting of the others."""
    if len(scores) < 2:
        return []
    along = max(
        scores[0].variant.values, key=lambda key: len({written(one.variant.values[key]) for one in scores})
    )
    curves = defaultdict(list)
    for score in scores:
        others = (f"{key}={written(value)}" for key, value in score.variant.values.items() if key != along)
        curves[", ".join(others)].append(score)
    return [(caption, along, points) for caption, points in curves.items()]
