"""Takes up an experiment from its rows. A report's findings are not in those, so are kept beside them."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from game.core.problems import BadInput
from game.definitions.base import Model
from game.definitions.checking import checked
from game.lab.experiment import Experiment
from game.lab.rows import RowsFile
from game.records.files import Format


class _SavedFindings(Model):
    seed: int
    hashes: list[str]
    battles: int
    findings: list[list[tuple[tuple[str | int, ...], int]]]


_FINDINGS = Format("findings", lambda body, source: checked(_SavedFindings, body, source))


def resume(experiment: Experiment, rows: RowsFile, battles: int) -> None:
    """If a report's findings were not kept, the battles in `rows` will be played again to gather them."""
    held = rows.recover()
    if held > battles:
        raise BadInput(f"{rows.path}: holds {held:,} battles already; give -n {held} or more")
    experiment.rows, experiment.in_file = rows, held
    if not experiment.for_report:
        experiment.reusable = held
        return
    with suppress(BadInput):
        kept = _FINDINGS.read_alone(_beside(rows))
        hashes = [variant.rules_hash for variant in experiment.variants]
        if (kept.seed, kept.hashes) == (experiment.seed, hashes) and kept.battles <= held:
            experiment.reusable = kept.battles
            for score, findings in zip(experiment.scores, kept.findings, strict=False):
                score.findings = Counter(dict(findings))


def keep_findings(experiment: Experiment, finished: bool) -> None:
    if not (experiment.rows and experiment.for_report and experiment.done >= max(experiment.reusable, 1)):
        return
    path = _beside(experiment.rows)
    if finished:
        with suppress(OSError):
            path.unlink()
    else:
        kept = _SavedFindings(
            seed=experiment.seed,
            hashes=[variant.rules_hash for variant in experiment.variants],
            battles=experiment.done,
            findings=[list(score.findings.items()) for score in experiment.scores],
        )
        _FINDINGS.overwrite(path, kept.model_dump_json().encode())


def _beside(rows: RowsFile) -> Path:
    return rows.path.with_name(f"{rows.path.name}.findings.json")
