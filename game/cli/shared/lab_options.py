"""What `sim`, `balance` and `tournament` share: where battles are played, and the progress bar."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

from game.cli.shared.output import console
from game.core.problems import BadInput

if TYPE_CHECKING:
    from rich.progress import Progress

    from game.lab.experiment import Lab

MAX_BATTLES = 1_000_000_000
_BATTLES_A_WORKER = 5000
"""Enough to repay a worker in even the smallest scenario."""

Jobs: TypeAlias = Annotated[
    int | None, typer.Option("--jobs", "-j", min=1, max=256, help="Worker processes. [default: one a core]")
]
ChunkSize: TypeAlias = Annotated[
    int | None,
    typer.Option(
        "--chunk", min=1, help="The most battles that a worker plays at once. Fewer use less memory."
    ),
]
ClusterAddress: TypeAlias = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Play on this dask scheduler's workers.")
]


@contextmanager
def open_lab(jobs: int | None, chunk: int | None, cluster: str | None, battles: int = 0) -> Iterator["Lab"]:
    """For a run that is known to have many `battles`, workers are started before anything else is loaded."""
    from game.lab.workers import Processes, Workers

    if cluster and jobs:
        raise BadInput("--jobs and --cluster cannot go together; a cluster has its own workers")
    workers: Workers = Processes(jobs)
    if cluster:
        from game.lab.cluster.client import Cluster

        workers = Cluster(cluster.strip())
    with closing(workers):
        if not cluster:
            workers.scale_to(battles // _BATTLES_A_WORKER)
        from game.lab.experiment import Lab

        with _progress_bar() as bar:
            task = bar.add_task("", total=0)
            yield Lab(
                workers,
                chunk,
                expect=lambda more: bar.update(task, total=bar.tasks[0].completed + more),
                advance=lambda done: bar.advance(task, done),
            )


def _progress_bar() -> "Progress":
    """It goes to standard error, and only to a terminal."""
    from rich import progress

    terminal = console(stderr=True)
    return progress.Progress(
        progress.SpinnerColumn("line"),
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,.0f} of {task.total:,.0f} battles"),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=terminal,
        transient=True,
        refresh_per_second=4,
        disable=not terminal.is_terminal,
    )
