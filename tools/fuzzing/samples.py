"""A small, good file of each kind, and what the game does with one once it has loaded."""

import contextlib
import json
import random
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from game.api import new_battle
from game.content.bundled import ASSETS, MAPS
from game.content.files import overlay, read_toml
from game.content.maps import load_board, load_scenery
from game.content.rules import load_rules
from game.content.scenarios import load_scenario
from game.core.problems import BadInput
from game.definitions.scenario import Scenario
from game.hotseat.saves.battle import restore_game
from game.pursuit.ai import ai_order
from game.pursuit.files.config_files import FIRST_SECTOR, FOLDER, load_setup
from game.pursuit.files.record import CAMPAIGN, CampaignRecord, load_campaign
from game.pursuit.files.recorder import CampaignRecorder, resume_campaign, verify_campaign
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import SIDES
from game.pursuit.rules.setup import CampaignSetup
from game.records.as_scenario import scenario_table
from game.records.log import log_lines
from game.records.record import Record, load_record
from game.records.recorder import Recorder
from game.records.resuming import verify
from game.ui.app.settings import UserSettings
from game.ui.app.window import Window
from game.ui.navigation import replay_screen
from game.ui.pursuit.replay_screen import CampaignReplayScreen
from game.ui.replay.screen import ReplayScreen
from tests.content import tmx
from tests.pursuit.games import second_battle
from tests.records.battles import FIXTURES, as_table, recorded
from tests.released.facts import RELEASED
from tools.fuzzing.damage import Files, Key, damaged_bytes, damaged_markup, damaged_table, encoded, shapes
from tools.hands import Hands, unseen

KINDS = (
    "scenario",
    "map",
    "sector",
    "terms",
    "save",
    "replay",
    "campaign",
    "mid-jump",
    "old-save",
    "old-campaign",
    "from-save",
)
_QUICK = {"campaign": {"battle_turns": 1}, "fleet": {"size": 30}}
"""Terms under which a battle comes soon and is soon over."""


@dataclass
class Sample:
    folder: Path
    files: Files
    """By name. The first is the one to load."""
    load: Callable[[Path], Any]
    use: Callable[[Any], object]

    @cached_property
    def _keys(self) -> dict[str, list[list[Key]]]:
        return {name: list(shapes(content).values()) for name, content in self.files.items()}

    def damaged(self, number: int) -> tuple[Files, str]:
        """The files of one case, and what was done to them."""
        dice = random.Random(number)
        name = dice.choice([*self.files, next(iter(self.files))])
        content = self.files[name]
        if dice.random() < 0.05:
            content, how = damaged_bytes(encoded(name, content), dice)
        elif isinstance(content, str):
            content, how = damaged_markup(content, dice)
        else:
            content, how = damaged_table(content, self._keys[name], dice)
        return self.files | {name: content}, f"{name}: {how}"

    def write(self, files: Files) -> None:
        for name, content in files.items():
            (self.folder / name).write_bytes(encoded(name, content))

    def attempt(self, *, use: bool = True) -> str:
        try:
            loaded = self.load(self.folder / next(iter(self.files)))
            if use:
                self.use(loaded)
        except BadInput:
            return "refused"
        return "used"

    def case(self, number: int) -> str:
        self.write(self.damaged(number)[0])
        return self.attempt()


def sample(kind: str, folder: Path) -> Sample:
    """It has been tried undamaged."""
    shutil.copytree(MAPS / "tiles", folder / "tiles")
    tmx.paint_sheet(folder := folder / "mine")
    files, load, use = {
        "scenario": (_scenario, load_scenario, _play_battle),
        "map": (_map, lambda path: load_board(path.name, path.parent), load_scenery),
        "sector": (_sector, lambda path: load_setup(str(path), more=_QUICK), _play_campaign),
        "terms": (_terms, lambda path: load_setup(changes=path), _play_campaign),
        "save": (lambda: {"save.json": as_table(recorded(impulses=5))}, load_record, _use_record),
        "replay": (lambda: {"replay.json": as_table(recorded())}, load_record, _use_record),
        "campaign": (_campaign, load_campaign, _use_campaign),
        "mid-jump": (partial(_released, "format-2/campaign-in-hyperspace"), load_campaign, _use_campaign),
        "old-save": (partial(_released, "format-1/fleet-jump-edited"), load_record, _use_record),
        "old-campaign": (partial(_released, "format-1/campaign-second-battle"), load_campaign, _use_campaign),
        "from-save": (_from_save, load_scenario, _play_battle),
    }[kind]
    one = Sample(folder, files(), load, use)
    one.write(one.files)
    use(load(folder / next(iter(one.files))))
    one.damaged(0)
    return one


def _all_rules() -> Any:
    return load_rules().model_dump(mode="json")


def _scenario() -> Files:
    own = read_toml(FIXTURES / "fleet-jump.toml") | {"rules": "rules.toml", "include": ["weapons.toml"]}
    return {
        "battle.toml": own,
        "rules.toml": _all_rules(),
        "weapons.toml": read_toml(ASSETS / "weapons.toml"),
    }


def _map() -> Files:
    things = tmx.objects(
        f'<object type="moon" x="50" y="50">{tmx.properties(radius_km=20_000)}<point/></object>',
        '<object type="busy" x="9" y="9" width="80" height="50" rotation="10"><ellipse/></object>',
        '<object type="nebula" x="90" y="90"><polygon points="0,0 80,0 40,70"/></object>',
        '<object type="busy" x="90" y="90"><polyline points="0,0 80,0 80,0"/></object>',
        '<object template="rock.tx" x="100" y="200" visible="1"/>',
    )
    layers = "".join(
        tmx.layer({(1, 1): 1, (2, 5): 5}, form, 'offsetx="3"') for form in ("csv", "zlib", "gzip")
    )
    tileset = '<tileset firstgid="1" source="set.tsx"/>'
    body = f'{tmx.properties(hex_km=9000)}<group opacity="0.5" offsety="1">{layers}{things}</group>'
    return {
        "map.tmx": tmx.text(body, tileset),
        "set.tsx": tmx.tileset(head="", inside='<tileoffset x="1" y="2"/>'),
        "rock.tx": f'<template>{tileset}<object gid="1" width="9"/></template>',
    }


def _sector() -> Files:
    sector = (MAPS / "sectors" / f"{FIRST_SECTOR}.tmx").read_text("utf-8")
    own_map = '<property name="battle_map" value="map.tmx"/><property name="gas_giant"'
    return {
        "sector.tmx": sector.replace('<property name="gas_giant"', own_map),
        "map.tmx": (MAPS / "systems" / "giant.tmx").read_text("utf-8"),
    }


def _terms() -> Files:
    terms = {key: value for path in sorted(FOLDER.glob("*.toml")) for key, value in read_toml(path).items()}
    terms["rules"] = {"jump": _all_rules()["jump"]}
    return {"terms.toml": overlay(terms, _QUICK)}


def _campaign() -> Files:
    recording, recorder = second_battle(load_setup(more=_QUICK), impulses=1)
    return {"campaign.json": json.loads(CAMPAIGN.wrap(recording.body(recorder.body())))}


def _released(name: str) -> Files:
    return {"save.json": json.loads((RELEASED / f"{name}.json").read_bytes())}


def _from_save() -> Files:
    return {"battle.toml": scenario_table(recorded(impulses=20), Path("save.json"))}


def _play_battle(scenario: Scenario) -> None:
    recorder = Recorder(new_battle(scenario))
    for _ in range(4):
        recorder.battle.step()
    _must_load(recorder.record)


def _play_campaign(setup: CampaignSetup) -> None:
    recording = CampaignRecorder(campaign := Campaign(setup), dict.fromkeys(SIDES, "ai"))
    for _ in range(30):
        if campaign.asked:
            recording.give(ai_order(campaign))
        elif campaign.engagement and not campaign.battles and setup.numbers.battle_turns == 1:
            recording.resolve(Recorder(recording.new_battle()))
    _must_load(recording.record)


def _must_load(record: Callable[[], object]) -> None:
    try:
        record()
    except BadInput as error:
        raise AssertionError("the game's own save is refused") from error


def _watch(viewer: Callable[[Window], ReplayScreen | CampaignReplayScreen], moments: range) -> None:
    """A viewer runs no rule, so it has only the loader between it and the file."""
    with unseen():
        hands = Hands((640, 360))
        hands.window.change_settings(UserSettings(odds=False))
        hands.window.open(screen := viewer(hands.window))
        for moment in moments:
            screen.seek(moment)
            hands.frame()


def _use_record(record: Record) -> None:
    _watch(partial(replay_screen, record=record), range(record.film.first, record.film.last + 1)[::-20])
    log_lines(record.film.all_events())
    verify(record)
    restore_game(record).battle.step()


def _use_campaign(record: CampaignRecord) -> None:
    _watch(partial(CampaignReplayScreen, record=record), range(len(record.steps)))
    with contextlib.suppress(BadInput):
        verify_campaign(record)
    recording = resume_campaign(record)
    if record.battle:
        recording.resolve(restore_game(record.battle).recorder)
    for _ in range(5):
        if recording.campaign.asked:
            recording.give(ai_order(recording.campaign))
