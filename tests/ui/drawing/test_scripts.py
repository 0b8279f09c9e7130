"""Text in other scripts, with no fonts installed but the tiny ones that are built here."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pygame
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from hypothesis import given
from hypothesis import strategies as st

from game.core.letters import shortened
from game.core.problems import printable
from game.ui.board.units.labels import plate
from game.ui.drawing.colours import WHITE
from game.ui.drawing.text import mixed, order
from game.ui.drawing.text.installed import installed
from game.ui.drawing.theme import Theme
from tools.hands import Hands

ALEF, BET, BEH, NOON = "\u05d0", "\u05d1", "\u0628", "\u0646"
PERSIAN, ASTRONAUT = "\u0645\u06cc\u200c\u062e", "👩\u200d🚀"
SIZE = 50
HEIGHTS = {"大": 10, "和": 20, ALEF: 12, BET: 22, BEH: 14, "🚀": 30, "क": 16}
JOINED = 34
"""Each glyph is a bar so many pixels high. This is the Arabic letter's height as it starts a word."""


def build_font(path, heights):
    bars = {".notdef": 5, "space": 0, "joined": JOINED} | {
        f"u{ord(c):X}": high for c, high in heights.items()
    }
    glyphs = {}
    for name, high in bars.items():
        pen = TTGlyphPen(None)
        if high:
            pen.moveTo((200, 0))
            for point in (200, 20 * high), (800, 20 * high), (800, 0):
                pen.lineTo(point)
            pen.closePath()
        glyphs[name] = pen.glyph()
    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder(list(bars))
    font.setupCharacterMap({32: "space"} | {ord(c): f"u{ord(c):X}" for c in heights})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(bars, (1000, 200)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": path.stem, "styleName": "Regular"})
    if BEH in heights:
        font.addOpenTypeFeatures("languagesystem arab dflt; feature init { sub u628 by joined; } init;")
    font.save(path)


@pytest.fixture(autouse=True, scope="module")
def tiny_fonts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fonts")
    (folder / "a.ttf").write_text("not a font")
    (folder / "c.otf").touch()
    build_font(folder / "b.ttf", {"x": 9, "大": 0})
    build_font(folder / "Bars.TTF", HEIGHTS)
    build_font(folder / "Bars-Bold.ttf", dict.fromkeys(HEIGHTS, 40))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("game.ui.drawing.text.installed.font_folders", lambda: [folder, folder / "missing"])
        installed.cache_clear()
        yield
    installed.cache_clear()


def bars(image):
    """The height of each patch of ink, from left to right, to the nearest two pixels."""
    columns = (pygame.surfarray.array_alpha(image) > 128).sum(axis=1)
    patches = np.split(columns, np.flatnonzero(columns == 0))
    return [round(patch.max() / 2) * 2 for patch in patches if patch.any()]


def drawn(text, wrap=0):
    return Theme().font(SIZE).render(text, WHITE, wrap)


def pixels(image):
    return pygame.image.tobytes(image, "RGBA")


@pytest.mark.parametrize(
    ("text", "heights"),
    [("大和", [10, 20]), ("🚀क", [30, 16]), (ALEF + BET, [22, 12]), (BEH * 2, [14, JOINED])],
    ids=["Chinese", "emoji and Hindi", "Hebrew runs from the right", "Arabic joins"],
)
def test_letters_come_from_the_plainest_font_that_has_them(text, heights):
    assert bars(drawn(text)) == heights


def test_a_mixed_name_keeps_its_latin_letters_and_their_baseline():
    name = drawn("H 大和 2")
    assert bars(name) == [*bars(drawn("H")), 10, 20, *bars(drawn("2"))]
    assert drawn("大").get_bounding_rect(128).bottom == drawn("H").get_bounding_rect(128).bottom


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("A B hits C", "B A hits C"),
        ("A 12 hits B for 5", "12 A hits B for 5"),
        ("A → B", "A → B"),
        ("fire at A, B and C: 5", "fire at A, B and C: 5"),
        ("A B 1.5 C hms 2 A B!", "!B A hms 2 C 1.5 B A"),
    ],
)
def test_right_to_left_words_stand_in_reading_order(text, seen):
    hebrew = str.maketrans("ABC", ALEF + BET + BEH)
    text = text.translate(hebrew)
    runs = mixed.runs(Theme().font(), text, order.reads_right_to_left(text))
    assert "".join(run.text[:: -1 if run.right_to_left else 1] for run in runs) == seen.translate(hebrew)


def test_names_that_no_font_has_are_seen_and_told_apart():
    names = ["이순신", "세종", "เรือ", NOON, "😀", "\u200b"]
    assert all(drawn(name).get_bounding_rect() for name in names)
    assert len({pixels(plate(Theme(), name, WHITE, 11)) for name in names}) == len(names)


def test_text_without_spaces_wraps_and_loses_nothing():
    for text in "大和" * 3, "क" * 6:
        image, line = drawn(text, 2 * SIZE + 10), drawn(text[:2])
        assert image.height == 3 * line.height
        assert all(
            bars(image.subsurface(line.get_rect(y=row * line.height))) == bars(line) for row in range(3)
        )


def test_text_is_cut_between_whole_letters():
    assert shortened("कि" * 5, 3) == "किकि…"
    assert shortened(ASTRONAUT * 5, 3) == ASTRONAUT * 2 + "…"
    cut = Theme().font(SIZE).render_within("大和" * 5, WHITE, 4 * SIZE + 20)
    assert bars(cut) == [10, 20, 10, *bars(drawn("…"))]


@given(
    st.text(
        st.sampled_from(f"a1 \n\t.(大क\u093f\u0301\u200b\u200d\u202e\ufe0f\u3000🚀세{ALEF}{BEH}"), max_size=30
    )
)
def test_any_text_wraps_within_its_width(text):
    assert "".join(order.words(text)) == text
    assert Theme().font().render(text, WHITE, 120).width <= 120


def test_the_window_searches_a_little_each_frame_and_then_redraws(own_folders, monkeypatch):
    installed.cache_clear()
    monkeypatch.setattr("game.ui.app.window._FONT_SEARCH_A_FRAME", 0)
    hands = Hands()
    hands.window.ask("大和", [])
    hands.frame()
    font = hands.window.gui.theme.font(SIZE)
    assert bars(font.render("大和", WHITE)) != [10, 20]
    for _ in range(20):
        hands.frame()
    assert bars(font.render("大和", WHITE)) == [10, 20]


@pytest.mark.skipif(sys.platform != "linux", reason="only here are open files listed in a folder")
def test_a_new_size_holds_no_file_open():
    drawn("a大")
    before = len(list(Path("/proc/self/fd").iterdir()))
    for size in range(8, 30):
        Theme().font(size).render("a大", WHITE)
    assert len(list(Path("/proc/self/fd").iterdir())) <= before


def test_latin_text_looks_for_no_font():
    script = (
        "import sys; from game.ui.drawing.theme import Theme; from game.ui.drawing.text import installed\n"
        "installed.font_folders = None\n"
        "Theme().font().render_within('Łódź → Ægir × 2 · Жук', (9, 9, 9), 60)\n"
        "assert not {'regex', 'fontTools'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    "name", [PERSIAN, ASTRONAUT, "ශ්\u200dරී", "大和\u3000丸", f"{ALEF}\u200f 2", "🐦\U0001fae9"]
)
def test_messages_keep_what_a_script_needs(name):
    assert printable(f"'{name}'") == f"'{name}'"


@pytest.mark.parametrize("text", ["speed\u200b", "大\x1b[2J", f"{ALEF}\u202e", "大\u2028", "大\udc80"])
def test_messages_spell_out_controls_and_stray_unseen_characters(text):
    assert printable(text).isprintable()
