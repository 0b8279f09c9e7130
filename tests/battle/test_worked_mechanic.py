"""The mechanic in docs/architecture.md is one file and its place in the schedule, and needs no other edit."""

import re

import pytest

from tests.altered_game import ROOT, run_in_altered_game


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    example = re.search(r'```python\n("""Rule 2\.8.*?)```', page, re.DOTALL)[1]
    edits = {
        "game/battle/mechanics/mines.py": ("", example),
        "game/battle/schedule.py": (
            "SCHEDULE:", "from game.battle.mechanics.mines import Minefield\nSCHEDULE:",
            "(Movement,)", "(Movement, Minefield)",
        ),
    }  # fmt: skip
    return run_in_altered_game(tmp_path_factory.mktemp("mines"), edits, "tests.battle.with_mines")


def test_it_works_in_the_log_the_save_the_report_the_window_and_the_reference(found):
    assert "Raider strikes a mine for 9" in found["log"]
    assert found["saved"] == {"laid": [True, False], "resumed": True, "verified": True, "checksums": 2}
    assert re.search(r">mines</td>.*?>9\.0<", found["report"], re.DOTALL)
    assert found["window"] == {"ordered": True, "sheet": True, "log": True}
    assert found["reference"] == ["lay_mine", "mine-struck", "mine_damage"]
    assert "lay_mine: must be true or false" in found["bad order"]
    assert found["laid at random"] > 0


def test_its_secret_is_hidden_from_the_enemy(found):
    assert found["lines"] == {"blue": ["mine_laid", "mine_q", "mine_r"], "red": [], "shared": []}
    assert found["in forks"] == {"blue": True, "red": False}
    assert found["leaks"] == [[], []]


def test_released_saves_go_on_as_they_were(found):
    assert found["released"] == {"differences": [], "mine_damage": 0}
