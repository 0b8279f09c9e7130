"""Saves from every released version go on from their own moment, whatever has changed since."""

import json
from hashlib import sha256

import pytest

from game.hotseat.saves.any_kind import format_of
from game.pursuit.files.record import CAMPAIGN
from game.records.newer_keys import with_newer_keys
from game.records.record import BATTLE
from tests.altered_game import run_in_altered_game
from tests.command import hyperspeed
from tests.released.facts import RELEASED, SAVES, differences, expected, facts_of

each_save = pytest.mark.parametrize("save", SAVES, ids=lambda path: f"{path.parent.name}/{path.stem}")


def test_no_released_file_has_been_changed_and_each_format_has_some():
    for version in range(1, max(BATTLE.version, CAMPAIGN.version) + 1):
        folder = RELEASED / f"format-{version}"
        listed = dict(line.split()[::-1] for line in (folder / "SHA256SUMS").read_text().splitlines())
        assert listed == {path.name: sha256(path.read_bytes()).hexdigest() for path in folder.glob("*.*")}


@each_save
def test_it_resumes_as_the_version_that_wrote_it_did(save):
    assert differences(expected(save), facts_of(save)) == []


@each_save
def test_it_plays_on_to_the_end_and_is_saved_again(save, tmp_path):
    verb = ("pursuit", "run") if CAMPAIGN.holds(save) else ("run",)
    assert hyperspeed(*verb, save, "--record", tmp_path / "on.json").status == 0
    ended = facts_of(tmp_path / "on.json")
    assert ended["campaign"]["ending"] if CAMPAIGN.holds(save) else ended["battles"][0]["won"]


def keys_lacking(old, new, key=""):
    if isinstance(old, list):
        return {one for pair in zip(old, new, strict=True) for one in keys_lacking(*pair, key)}
    if not isinstance(old, dict):
        return set()
    inner = (keys_lacking(old[name], new[name], f"{key}.{name}") for name in new.keys() & old.keys())
    return {f"{key}.{name}" for name in new.keys() - old.keys()}.union(*inner)


@pytest.mark.parametrize(
    "save", [one for one in SAVES if "referee" not in one.name], ids=lambda one: one.stem
)
def test_each_key_that_it_lacks_has_a_value_chosen_for_older_saves(save):
    """If not, add to assets/older-saves.toml the value that leaves a game as it was."""
    kind, table = format_of(save), json.loads(save.read_bytes())
    body, loaded = table[kind.name], kind.read(save)
    for migrate in kind.migrations[table["format"] - 1 :]:
        body = migrate(body)
    part, model = ("terms", loaded.setup.config) if kind is CAMPAIGN else ("scenario", loaded.scenario)
    today = model.model_dump(mode="json", by_alias=True, exclude_none=True)
    assert keys_lacking(with_newer_keys(body[part], part), today) == set()


MECHANICS = "game/battle/mechanics"
LATER_VERSION = {
    f"{MECHANICS}/combat/damage.py": ("shields, damage))", "shields, damage * 2 + 1))"),
    f"{MECHANICS}/flight/speed.py": ("speed_per_turn_hex), 1)", "speed_per_turn_hex), 1) + 2"),
    f"{MECHANICS}/power.py": ("boxes[Box.WARP, ships] +", "boxes[Box.WARP, ships] // 2 +"),
    f"{MECHANICS}/combat/guns.py": (
        "    nebula_to_hit:",
        "    IN_OLDER_SAVES = {'fast_to_hit': 0}\n    fast_to_hit: Modifier = -2\n    nebula_to_hit:",
    ),
    "game/jump/route/durations.py": ("def travel_hours(", "travel_hours = lambda *a: 2 * _h(*a)\ndef _h("),
    "game/pursuit/rules/config.py": ("    planet_au:", "    mended_a_day: Count\n    planet_au:"),
    "assets/pursuit/campaign.toml": ("[campaign]\n", "[campaign]\nmended_a_day = 7\n"),
    "assets/older-saves.toml": ("\n[", "\n[terms.campaign]\nmended_a_day = 0\n["),
}
"""In each file, some text and what replaces it."""


def test_each_goes_on_unchanged_in_a_version_with_other_rules_and_new_keys(tmp_path):
    found = run_in_altered_game(tmp_path, LATER_VERSION, "tests.released.in_a_later_version")
    assert (set(found["differ"]), set(found["keys"]), set(found["taken over"])) == ({True}, {0}, {True})
    for save, facts in zip(SAVES, found["facts"], strict=True):
        assert differences(expected(save), facts) == [], save
