"""Whatever a command is told to write, and whatever goes wrong, no file and no result is lost."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest
from PIL import Image

from game.content import inputs
from game.content.bundled import MAPS
from game.content.files import read_bytes
from game.lab.chunks import Chunk
from game.lab.rows import RowsFile
from game.pursuit.files.record import load_campaign
from game.records.record import load_record
from game.ui.app.settings import UserSettings, load_settings, save_settings, settings_path
from game.ui.menus.title import open_window
from tests.command import hyperspeed
from tests.content import tmx
from tests.lab.race import RACE, rows_of, timeless

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full or a limit on files' size")

CAPTAIN = "class Idle:\n    interval = 8\n\n    def command(self, view):\n        pass\n"
SIM = "sim race.toml -n 20 --jobs 1"
WRITERS = {
    "out.json": "run race.toml --record",
    "one.json": "sim race.toml --battle 1 --record",
    "out.csv": f"{SIM} --rows",
    "out.html": f"{SIM} --report",
    "out.png": "replay race.json --export",
    "out.gif": "replay race.json --length 1 --export",
    "campaign.json": "pursuit run --sector sector.tmx --terms terms.toml --record",
}


def command(line):
    return hyperspeed(*line.split())


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def one_day_sector():
    text = (MAPS / "sectors" / "long-reach.tmx").read_text("utf-8")
    return re.sub(r'(name="days"[^>]*value=)"\d+"', r'\1"1"', text).replace('"../', f'"{MAPS.as_posix()}/')


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A scenario with an included file and a map of its own, a record of it, and a short campaign."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    tmx.paint_sheet(tmp_path)
    scenario = RACE.replace("[10, 10]", "[1, 1]").replace("[30, 30]", "[7, 7]")
    texts = {
        "race.toml": f'include = ["classes.toml"]\nmap = "board.tmx"\n{scenario}',
        "classes.toml": "",
        "board.tmx": tmx.text(tmx.layer({(4, 4): tmx.NEBULA}), '<tileset firstgid="1" source="tiles.tsx"/>'),
        "tiles.tsx": tmx.tileset(head=""),
        "idle_captain.py": CAPTAIN,
        "terms.toml": "",
        "sector.tmx": one_day_sector(),
    }
    for name, text in texts.items():
        Path(name).write_text(text, "utf-8")
    assert command("run race.toml --record race.json").status == 0
    yield
    sys.modules.pop("idle_captain", None)


def refused(line, message):
    before = files()
    with mock.patch.object(Chunk, "play", side_effect=AssertionError("work was begun")):
        ran = command(line)
    assert (ran.status, ran.out, files()) == (2, "", before)
    assert message in ran.err


@pytest.mark.parametrize("writer", ["out.json", "one.json", "out.csv", "out.html"])
def test_no_input_of_a_battle_is_written_over(writer):
    line = WRITERS[writer].replace("race.toml", "race.toml --captain hound=idle_captain:Idle")
    for name in ("race.toml", "classes.toml", "board.tmx", "tiles.tsx", "sheet.png", "idle_captain.py"):
        refused(f"{line} {name}", "this command reads that file")


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_input_is_known_through_a_link(link):
    link("classes.toml", "out.csv")
    link("race.json", "out.png")
    for flags in ("", "--resume"):
        refused(f"{SIM} --rows out.csv {flags}", "this command reads that file")
    refused("replay race.json --export out.png", "this command reads that file")


def test_a_tilesets_picture_is_not_exported_over_even_if_it_looks_like_an_export():
    Image.new("RGB", (1920, 1080)).save("sheet.png")
    refused("replay race.json --export sheet.png", "this command reads that file")


def test_no_input_of_a_campaign_is_written_over():
    for name in ("terms.toml", "sector.tmx"):
        refused(f"{WRITERS['campaign.json']} {name}", "this command reads that file")


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_of_another_kind_is_not_written_over(name):
    if name.endswith((".png", ".gif")):
        Image.new("RGB", (64, 64)).save(name)
    elif name in ("out.json", "one.json"):
        Path(name).write_text('{"hyperspeed":"campaign","campaign":{"battle":{"hyperspeed":"battle"}}}')
    else:
        shutil.copy("race.json", name)
    refused(f"{WRITERS[name]} {name}", "the file that is there is not")


@contextmanager
def disk_full_after(size):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with mock.patch.object(sys, "dont_write_bytecode", True):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)


@on_linux
@pytest.mark.parametrize("name", WRITERS)
def test_a_rerun_keeps_a_backup_and_a_full_disk_loses_nothing(name):
    line = f"{WRITERS[name]} {name}"
    whole, before = command(line), files()
    with disk_full_after(300):
        ran = command(line)
    assert (ran.status, ran.err, files()) == (2, f"{name}: not saved: File too large\n", before)
    assert ran.out.partition("Took")[0] == whole.out.partition("Took")[0].removeprefix(f"Wrote {name}\n")
    assert (command(line).status, files()) == (0, before | {f"{name}.bak": before[name]})


@on_linux
@pytest.mark.parametrize("line", ["new duel", f"{SIM} --rows out.csv --report out.html"])
def test_a_full_disk_leaves_no_part_of_a_new_file(line):
    before = files()
    with disk_full_after(300):
        ran = command(line)
    assert (ran.status, files()) == (2, before)
    assert ran.err.count("not saved") == max(line.count("out."), 1)


@on_linux
def test_rows_that_fill_the_disk_are_whole_and_can_be_resumed():
    line = "sim race.toml -n 100 --jobs 1 --chunk 10 --json --rows"
    whole = command(f"{line} whole.csv").json
    with disk_full_after(Path("whole.csv").stat().st_size * 55 // 100):
        ran = command(f"{line} out.csv")
    assert (ran.status, timeless(ran.json)) == (2, timeless(whole))
    assert "holds only the first 50 battles" in ran.err
    assert rows_of(Path("out.csv")) == rows_of(Path("whole.csv"))[:50]
    assert command(f"{line} out.csv --resume").status == 0
    assert Path("out.csv").read_bytes() == Path("whole.csv").read_bytes()


def test_every_earlier_file_of_rows_is_kept():
    for seed in range(3):
        assert command(f"{SIM} --rows out.csv --seed {seed}").status == 0
    kept = [rows_of(Path(name)) for name in ("out.csv.bak", "out.csv.2.bak", "out.csv")]
    assert [[row["seed"] for row in rows] for rows in kept] == [[seed] * 20 for seed in "012"]


@pytest.mark.parametrize("second", ["out.csv --seed 1", "out.csv --resume", "link.csv"])
def test_a_second_run_on_the_same_rows_is_refused(monkeypatch, second):
    command(f"{SIM} --rows alone.csv")
    Path("link.csv").symlink_to("out.csv")
    write, others = RowsFile.write, []

    def write_then_start_another(rows, start, block):
        write(rows, start, block)
        if not start:
            others.append(command(f"{SIM} --rows {second}"))

    monkeypatch.setattr(RowsFile, "write", write_then_start_another)
    assert command(f"{SIM} --chunk 5 --rows out.csv").status == 0
    assert [(ran.status, "another run is writing it" in ran.err) for ran in others] == [(2, True)]
    assert Path("out.csv").read_bytes() == Path("alone.csv").read_bytes()
    assert not [*Path().glob(".*"), *Path().glob("*.bak")]


def test_outputs_may_be_thrown_away():
    ran = command(f"{SIM} --chunk 5 --json --rows {os.devnull} --report {os.devnull}")
    assert (ran.status, "funnel" in ran.json) == (0, True)


def test_the_window_may_save_over_what_the_command_loaded(own_folders):
    save_settings(UserSettings(volume=1))
    with inputs.protected():
        read_bytes(settings_path(), 1000)
        open_window()
        save_settings(UserSettings(volume=2))
    assert load_settings().volume == 2


def test_damaged_settings_can_be_saved_over(own_folders):
    save_settings(UserSettings())
    settings_path().write_text("damaged")
    save_settings(UserSettings(volume=2))
    assert (load_settings().volume, Path(f"{settings_path()}.bak").read_text()) == (2, "damaged")


def as_a_process(line, stdout):
    words = [sys.executable, "-c", "from game.cli import main; main()", *line.split()]
    return subprocess.run(words, stdout=stdout, stderr=subprocess.PIPE, text=True)


def test_a_closed_pipe_is_no_error_and_the_record_is_written():
    reader, writer = os.pipe()
    os.close(reader)
    ran = as_a_process(f"{WRITERS['campaign.json']} campaign.json", writer)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert load_campaign(Path("campaign.json")).ending


@on_linux
@pytest.mark.parametrize(
    "line", ["--help", "scenarios", "scenarios --json", "run race.toml --record out.json"]
)
def test_output_that_cannot_be_written_gives_one_line(line):
    with Path("/dev/full").open("w") as full:
        ran = as_a_process(line, full)
    assert (ran.returncode, ran.stderr) == (2, "cannot write to standard output: No space left on device\n")
    if "--record" in line:
        assert load_record("out.json").outcome
