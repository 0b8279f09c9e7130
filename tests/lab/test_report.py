import shlex
from collections import Counter
from html.parser import HTMLParser

import numpy as np
import pytest

from game.api import new_battle
from game.battle.mechanics.combat.condition import NO_WARP
from game.battle.mechanics.combat.damage import Struck
from game.battle.mechanics.combat.guns import Fired
from game.battle.mechanics.escape.jumping import ENGINES_NOT_CUT
from game.definitions.board import Board
from game.lab.chunks import Outcomes
from game.lab.experiment import Experiment, Lab
from game.lab.report import figures, heat_maps
from game.lab.report.collector import findings_on
from game.lab.report.example_battles import ExamplePicker
from game.lab.variants import Variant
from tests.command import hyperspeed
from tests.lab.race import BRAWL, RACE, rows_of, saved


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.texts = Counter(), [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.links += [value for key, value in attributes if key.endswith(("src", "href"))]

    def handle_data(self, data):
        self.texts.append((self.lasttag, data.strip()))

    def within(self, tag):
        return [text for inside, text in self.texts if inside == tag and text]


def for_report(folder, text, battles):
    experiment = Experiment(Lab(), [Variant.load(saved(folder, text))], seed=0, for_report=True)
    experiment.run(battles)
    return experiment.scores[0]


def test_the_funnel_says_where_ships_stopped_and_why(tmp_path):
    score = for_report(tmp_path, RACE, 200)
    wins = score.wins(0)
    ships, steps = figures.funnel(score, 0)
    assert [ships, *(step.ships for step in steps)] == [200, 200, 200, 200, wins, wins]
    assert [step.stopped_by for step in steps] == [[], [], [], [(ENGINES_NOT_CUT, 200 - wins)], []]
    assert figures.funnel(score, 1)[1][0].stopped_by == [(None, 200)]
    assert figures.median_jump(score, 0) == "turn 1, impulse 31"
    assert figures.losses(score, 0) == [("boat", 1, 0, wins / 200)]
    assert findings_on(score.findings, "flown", 1).keys() == {(30, 30)}


def test_a_drifting_ship_that_loses_its_drive_stops_at_the_last_step(tmp_path):
    blow = '[[referee]]\nship = "Hare"\nturn = 1\nimpulse = 31\ndestroy = { warp = 10 }'
    score = for_report(tmp_path, RACE.replace("plot = 14", "plot = 14\ndrifting = true") + blow, 10)
    assert figures.funnel(score, 0)[1][-1] == ("jumped", 0, [(NO_WARP, 10)])


def test_damage_is_what_the_battles_own_logs_add_up_to(tmp_path):
    score, events = for_report(tmp_path, BRAWL, 4), []
    for number in range(4):
        battle = new_battle(saved(tmp_path, BRAWL), 0, number)
        while not battle.over:
            battle.step()
        events += battle.events
    taken = sum(one.damage for one in events if isinstance(one, Fired) and one.target.startswith("Red"))
    struck = sum(one.damage for one in events if isinstance(one, Struck) and one.unit.startswith("Red"))
    assert figures.damage(score, 1) == [("gun", taken / 4)]
    assert findings_on(score.findings, "struck", 1).total() == struck > 0


def test_the_typical_closest_and_oddest_battles(tmp_path):
    winner, red_points = [1, 0, 0, 0, 0, 1, -1], [900, 100, 200, 450, 100, 900, 500]
    ones, none = np.ones(7, int), np.zeros((2, 7), int)
    outcomes = Outcomes(
        np.array(winner), ones, 2 * ones, ones, np.array([500 * ones, red_points]), none, none
    )
    highlights = ExamplePicker(Variant.load(saved(tmp_path, BRAWL)).setup)
    highlights.add(outcomes, 100)
    picks = {kind: example.battle for kind, example in highlights.picks().items()}
    assert picks == {"typical": 101, "closest": 103, "oddest": 106}


@pytest.mark.parametrize("axis", ["x", "y"])
@pytest.mark.parametrize("index", ["odd", "even"])
def test_the_heat_map_staggers_hexes_as_tiled_does(axis, index):
    column, row = heat_maps._hex_under_each_pixel(
        Board(columns=6, rows=6, stagger_axis=axis, stagger_index=index)
    )
    middles = [np.argwhere((column == at) & (row == at)).mean(axis=0) for at in (2, 3)]
    step = (middles[1] - middles[0])[:: 1 if axis == "x" else -1]
    assert step[0] / step[1] == pytest.approx((1.5 if index == "odd" else 0.5) / 0.866, abs=0.02)


@pytest.mark.parametrize("sweep", [[], ["--vary", "ships.Hare.pilot=8,12", "--captain", "hound=none"]])
def test_each_command_in_the_report_replays_its_battle(tmp_path, monkeypatch, sweep):
    monkeypatch.chdir(tmp_path)
    flags = "-n", 30, "--seed", 5, "--report", "report.html", "--rows", "rows.csv", *sweep
    hyperspeed("sim", saved(tmp_path), *flags)
    page, rows = Page(tmp_path / "report.html"), rows_of(tmp_path / "rows.csv")
    assert {"5", rows[0]["rules_hash"]} <= set(page.within("dd"))
    assert len(page.within("code")) >= 2
    for command in page.within("code"):
        recording, replaying = (shlex.split(part)[1:] for part in command.splitlines())
        number = recording[recording.index("--battle") + 1]
        pilot = recording[3].partition("=")[2] if sweep else None
        (row,) = (row for row in rows if (row["battle"], row.get("ships.Hare.pilot")) == (number, pilot))
        assert (hyperspeed(*recording, "--json").json["winner"] or "") == row["winner"]
        assert hyperspeed(*replaying, "--verify").status == 0


def test_a_curves_labels_are_cut_by_width_and_between_whole_letters(tmp_path):
    flags = "--vary", f"briefing={'大和' * 6},{'कि' * 30}", "--report", tmp_path / "report.html"
    assert hyperspeed("sim", saved(tmp_path, BRAWL), "-n", 5, *flags).status == 0
    labels = Page(tmp_path / "report.html").within("text")
    assert "大和" * 4 + "…" in labels
    assert '"' + "कि" * 16 + "…" in labels


def test_names_stay_text_and_the_page_needs_no_network(tmp_path):
    name = "<script>$船^$&"
    text = BRAWL.replace("weapons.gun", f'weapons."{name}"').replace("classes.boat", f'classes."{name}"')
    for word in ("Brawl", "blue", "boat", "gun"):
        text = text.replace(f'"{word}"', f'"{name}"')
    flags = "--vary", f"briefing={name},other", "--report", tmp_path / "report.html"
    assert hyperspeed("sim", saved(tmp_path, text), "-n", 5, *flags).status == 0
    page = Page(tmp_path / "report.html")
    assert "script" not in page.tags
    assert all(name in page.within(tag) for tag in ("h1", "bdi", "td"))
    assert f'"{name}"' in page.within("text")
    assert {link[:5] if link[0] != "#" else "#" for link in page.links} == {"data:", "#"}
