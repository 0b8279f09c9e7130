"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path
from unittest import mock

import pytest

from game.ui.window import Window
from tests.command import hyperspeed

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

SKIPPED = ("--cluster", "balance ", "tournament ", "SAVE.json")
"""Too long, or not literal. Other tests run these on small inputs."""
FILES_TO_SAVE = {"class Brawler": "brawler.py"}


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def three_frames(window):
    for _ in range(3):
        window.frame(0.1)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.name != "referee.md"], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    if "convoy.json" in page.read_text("utf-8"):
        hyperspeed("run", "convoy", "--record", "convoy.json")
    for language, text in blocks(page):
        if language == "python":
            exec(compile(text, page.name, "exec"), {"__name__": "example"})
        for start, name in FILES_TO_SAVE.items():
            if start in text:
                Path(name).write_text(text, "utf-8")
        for line in re.findall(r"^hyperspeed (.*)", text, re.MULTILINE):
            if not any(word in line for word in SKIPPED):
                smaller = line if page.name == "README.md" else re.sub(r"-n \d+", "-n 20", line)
                with mock.patch.object(Window, "run", three_frames):
                    ran = hyperspeed(*shlex.split(smaller, comments=True))
                assert ran.status == 0, f"{line}\n{ran.err}"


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
