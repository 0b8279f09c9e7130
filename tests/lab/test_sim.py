from collections import Counter

import pytest

from game.api import new_battle
from game.captains.random import RandomCaptain
from game.lab.background_worker import BackgroundWorker
from game.lab.batch import chunk_lanes, split
from game.lab.chunks import Chunk
from game.lab.stats.intervals import paired, wilson
from game.lab.variants import Variant
from tests.command import hyperspeed
from tests.lab.race import BRAWL, RACE, rows_of, saved, timeless


def test_the_totals_are_those_of_the_rows(tmp_path):
    ran = hyperspeed("sim", saved(tmp_path), "-n", 3000, "--rows", tmp_path / "rows.csv", "--json")
    rows, fields = rows_of(tmp_path / "rows.csv"), ran.json
    winners, hare = Counter(row["winner"] for row in rows), fields["sides"]["hare"]
    assert [int(row["battle"]) for row in rows] == list(range(3000))
    assert (fields["battles"], fields["draws"], hare["wins"]) == (3000, winners[""], winners["hare"])
    assert hare["interval"] == list(wilson(winners["hare"], 3000))
    assert hare["rate"] == pytest.approx(0.5, abs=0.03)
    assert fields["mean_impulses"] == pytest.approx((2 * winners["hare"] + 3 * winners[""]) / 3000)
    assert fields["endings"] == {"objective": winners["hare"], "board-clear": 0, "turn-limit": winners[""]}
    assert f"{winners['hare']:,}" in hyperspeed("sim", saved(tmp_path), "-n", 3000).out


def test_row_k_is_battle_k(tmp_path):
    scenario = saved(tmp_path, BRAWL)
    hyperspeed("sim", scenario, "-n", 5, "--seed", 7, "--captain", "red=random", "--rows", tmp_path / "r.csv")
    for number, row in enumerate(rows_of(tmp_path / "r.csv")):
        battle = new_battle(scenario, 7, number, {"red": "random"})
        while not (outcome := battle.outcome):
            battle.step()
        assert (row["winner"] or None, int(row["turn"]), int(row["impulse"]), float(row["points.red"])) == (
            outcome.winner,
            outcome.turn,
            outcome.impulse,
            outcome.points["red"],
        )


def test_jobs_and_chunks_change_nothing(tmp_path):
    def run(*flags):
        rows, report = tmp_path / "rows.csv", tmp_path / "report.html"
        ran = hyperspeed(
            "sim", saved(tmp_path, BRAWL), "-n", 90, "--rows", rows, "--report", report, "--json", *flags
        )
        return timeless(ran.json), rows.read_bytes(), report.read_bytes()

    assert run("--jobs", 1) == run("--jobs", 1, "--chunk", 37) == run("--jobs", 2, "--chunk", 20)


def test_a_captain_that_forks_gets_smaller_chunks(tmp_path, monkeypatch):
    play, sizes = Chunk.play, []
    monkeypatch.setattr(Chunk, "play", lambda chunk: sizes.append(len(chunk.battles)) or play(chunk))
    monkeypatch.setattr(RandomCaptain, "lanes_per_battle", 1000, raising=False)
    hyperspeed("sim", saved(tmp_path), "-n", 40, "--jobs", 1, "--captain", "hound=random")
    assert sum(sizes) == 40
    assert max(sizes) * 1000 <= chunk_lanes(Variant.load(saved(tmp_path)).setup)


def test_a_small_run_starts_no_process(tmp_path, monkeypatch):
    monkeypatch.delattr(BackgroundWorker, "start")
    assert hyperspeed("sim", saved(tmp_path), "-n", 1000, "--jobs", 8).status == 0
    assert hyperspeed("sim", saved(tmp_path), "-n", 1000, "--jobs", 1, "--chunk", 100).status == 0


@pytest.mark.parametrize(
    ("count", "most", "workers", "parts"), [(10_000, 8192, 2, 2), (17, 5, 3, 6), (2, 9, 4, 2)]
)
def test_battles_are_split_evenly_among_workers(count, most, workers, parts):
    found = list(split(range(5, 5 + count), most, workers))
    assert [number for part in found for number in part] == list(range(5, 5 + count))
    assert len(found) == parts
    assert max(map(len, found)) <= min(most, min(map(len, found)) + 1)


def test_variants_share_dice(tmp_path):
    flags = "--vary", "ships.Hare.pilot=10,11,10", "--rows", tmp_path / "rows.csv", "--json"
    first, better, same = hyperspeed("sim", saved(tmp_path), "-n", 2000, *flags).json["variants"]
    gained = better["sides"]["hare"]["wins"] - first["sides"]["hare"]["wins"]
    assert better["values"] == {"ships.Hare.pilot": 11}
    assert better["sides"]["hare"]["difference"] == {
        "change": gained / 2000,
        "interval": list(paired(gained, 0, 2000)),
        "verdict": "higher",
    }
    assert gained / 2000 == pytest.approx(27 / 216, abs=0.025)
    assert same["sides"]["hare"]["difference"]["verdict"] == "cannot tell"
    order = [(row["battle"], row["ships.Hare.pilot"]) for row in rows_of(tmp_path / "rows.csv")[:4]]
    assert order == [("0", "10"), ("0", "11"), ("0", "10"), ("1", "10")]


def test_precision_stops_at_the_same_battle_for_any_chunk(tmp_path):
    runs = [
        timeless(hyperspeed("sim", saved(tmp_path), "--precision", 0.02, "--json", "--jobs", 1, *flags).json)
        for flags in ((), ("--chunk", 333))
    ]
    low, high = runs[0]["sides"]["hare"]["interval"]
    assert runs[0] == runs[1]
    assert 0.036 < high - low <= 0.04


def test_precision_says_when_it_was_not_reached(tmp_path):
    ran = hyperspeed("sim", saved(tmp_path), "--precision", 0.001, "-n", 700, "--json")
    assert ran.json["battles"] == 700
    assert "short of --precision" in ran.err


def test_names_stay_text_in_the_rows(tmp_path):
    text = RACE.replace('"hare"', '"=1+1, é"').replace("sides.hare", 'sides."=1+1, é"')
    flags = "--vary", "title=@x,-y", "--vary", "rules.drift_to_hit=-1", "--rows", tmp_path / "rows.csv"
    hyperspeed("sim", saved(tmp_path, text), "-n", 20, *flags)
    rows = rows_of(tmp_path / "rows.csv")
    assert {row["winner"] for row in rows} == {"", "'=1+1, é"}
    assert {(row["title"], row["rules.drift_to_hit"]) for row in rows} == {('"@x"', "-1"), ('"-y"', "-1")}
    assert hyperspeed("sim", saved(tmp_path, text), "-n", 30, *flags, "--resume").status == 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--precision", "1"], "±1 point is 0.01"),
        (["--precision", "nan"], "±1 point is 0.01"),
        (["--resume"], "--resume needs --rows"),
        (["--rows", "scenario.toml"], "this command reads that file"),
        (["--rows", "kept.csv", "--report", "kept.csv"], "same file as --rows"),
        (["--rows", "kept.csv", "--report", "nowhere/report.html"], "a folder that exists"),
        (["--rows", "kept.csv", "--captain", "hair=random"], "did you mean 'hare'"),
        (["--rows", "kept.csv", "--vary", "turns=0"], "turns: must be"),
        (["--battle", "3"], "--battle and --record go together"),
        (["--jobs", "2", "--cluster", "127.0.0.1:1"], "cannot go together"),
    ],
)
def test_bad_flags_are_refused_and_touch_no_file(tmp_path, monkeypatch, flags, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept.csv").write_text("kept")
    ran = hyperspeed("sim", saved(tmp_path), *flags)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
    assert ((tmp_path / "kept.csv").read_text(), (tmp_path / "scenario.toml").read_text()) == ("kept", RACE)
