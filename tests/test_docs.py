"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest

from game.pursuit.files.config_files import load_setup
from game.ui.app.window import Window
from tests.command import hyperspeed
from tests.lab.dask import dask_cluster
from tests.records.battles import FIXTURES

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

SMALLER = {
    "sim": "-n 20",
    "explain": "-n 20",
    "tournament": "-n 2",
    "balance": "-n 10 --no-worth --no-doctrines",
}
FILES_TO_SAVE = {"class Brawler": "brawler.py"}


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def three_frames(window):
    for _ in range(3):
        window.frame(0.1)


@contextmanager
def own_cluster(words):
    """The command line with the address of a cluster of the test's own, if it names one."""
    if "--cluster" not in words:
        yield words
        return
    with dask_cluster(Path.cwd()) as dask:
        dask.add_worker(Path.cwd())
        yield [dask.address if word.startswith("tcp://") else word for word in words]


def run(line, page):
    """The README's commands run as they stand, and the others with few battles."""
    words = shlex.split(line, comments=True)
    if page.name != "README.md" and words:
        words += SMALLER.get(words[0], "").split()
    with own_cluster(words) as words, mock.patch.object(Window, "run", three_frames):
        ran = hyperspeed(*words)
    cannot_tell = ran.status == 1 and "Nearest to" in ran.out  # What balance says of so few battles.
    assert ran.status == 0 or cannot_tell, f"{line}\n{ran.out}{ran.err}"


def follow_the_referees_guide(toml):
    """Its tables go at the end of the file, and its bare keys in the table of Aegis."""
    text, aegis = (path := Path("escape.toml")).read_text("utf-8"), 'name = "Aegis"'
    assert text.count(aegis) == 1
    path.write_text(f"{text}\n{toml}" if toml.startswith("[") else text.replace(aegis, toml + aegis), "utf-8")


@each_page
@pytest.mark.usefixtures("own_folders")
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    if "convoy.json" in page.read_text("utf-8"):
        hyperspeed("run", "convoy", "--record", "convoy.json")
    shutil.copy(FIXTURES / "released" / "format-2" / "fleet-jump-edited.json", "SAVE.json")
    for language, text in blocks(page):
        if language == "python" and "class Minefield" not in text:  # test_worked_mechanic.py runs that one.
            exec(compile(text, page.name, "exec"), {"__name__": "example"})
        elif (language, page.name) == ("toml", "referee.md"):
            follow_the_referees_guide(text)
        elif (language, page.name) == ("toml", "pursuit.md"):
            Path("terms.toml").write_text(text, "utf-8")
            load_setup(changes=Path("terms.toml"))
        for start, name in FILES_TO_SAVE.items():
            if start in text:
                Path(name).write_text(text, "utf-8")
        for line in re.findall(r"^hyperspeed (.*)", text, re.MULTILINE):
            run(line, page)


@each_page
def test_commands_suit_windows_powershell(page):
    """Apart from those that the README gives for bash: 5.1 has no `&&`, and none has `NAME=value command`."""
    lines = [
        line for kind, text in blocks(page) if kind in ("sh", "powershell") for line in text.splitlines()
    ]
    lines += re.findall(r"`([^`\n]*(?:hyperspeed|pytest|pip|python) [^`\n]*)`", page.read_text("utf-8"))
    unfit = [line for line in lines if re.search(r"&&|\|\||\\$|^\w+=", line)]
    assert [line for line in unfit if not line.startswith("python3 -m venv")] == []


def test_the_readme_gives_both_shells_the_same_commands():
    bash = [text for _, text in blocks(PAGES[0]) if text.startswith("python3")]
    for old, new in ("python3", "py"), (" &&", ";"), (".venv/bin/", ".\\.venv\\Scripts\\"):
        bash = [text.replace(old, new) for text in bash]
    assert len(bash) == 2
    assert bash == [text for kind, text in blocks(PAGES[0]) if kind == "powershell"]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).strip().lower().replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
