"""Lets verbs take a save in place of a scenario. Captains take over from its people."""

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from game.core.problems import BadInput, printable

if TYPE_CHECKING:
    from game.content.files import Table
    from game.records.recorder import Recorder


def is_save(name: str | Path) -> bool:
    """A save is known by its .json name, or else by its opening brace, which no scenario has."""
    from game.content.scenarios import bundled_scenarios

    path = Path(name)
    if ".json" in (suffix.lower() for suffix in path.suffixes[-2:]):
        return path.suffix.lower() != ".toml"
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return str(name).lower() not in bundled_scenarios() and file.read(1000).lstrip().startswith("{")
    except (OSError, ValueError):
        return False


def tell_notices(path: Path, notices: Iterable[str]) -> None:
    for notice in notices:
        print(printable(f"{path}: {notice}"), file=sys.stderr)


def resumed_battle(path: Path, captains: Mapping[str, str] | None = None) -> "Recorder":
    """A battle's save, the branch in play of a referee's, or the battle that a campaign's stopped in."""
    from game.hotseat.saves.any_kind import format_of
    from game.hotseat.saves.referee import SavedRefereeSession
    from game.pursuit.files.record import CampaignRecord
    from game.records.resuming import hand_to_captains, resume, unbundled_captains

    saved = format_of(path).read(path)
    if isinstance(saved, SavedRefereeSession):
        saved = saved.record
    record = saved.battle if isinstance(saved, CampaignRecord) else saved
    if not record:
        raise BadInput(
            f"{path}: holds a campaign that is not in a battle; `hyperspeed pursuit run` plays it on"
        )
    recorder = resume(record, captains=captains)
    strangers = unbundled_captains(record).keys() - (captains or {}).keys()
    stood_in = (
        f"The captain of {side} is not bundled, so `standard` takes its place." for side in sorted(strangers)
    )
    tell_notices(path, (*record.notices, *stood_in))
    hand_to_captains(recorder)
    return recorder


def scenario_file(name: str) -> tuple["Table", Path]:
    """The table of a scenario, or of the moment at which a save stopped; and its file."""
    from game.content.files import read_toml
    from game.content.scenarios import find_scenario

    if not is_save(name):
        return read_toml(path := find_scenario(name)), path
    from game.records.as_scenario import scenario_table

    recorder = resumed_battle(path := Path(name))
    if recorder.battle.state.part:
        recorder.battle.step()
    if outcome := recorder.battle.outcome:
        raise BadInput(f"{path}: its battle is over, so none can start from it. {outcome.text()}")
    return scenario_table(recorder, path), path
