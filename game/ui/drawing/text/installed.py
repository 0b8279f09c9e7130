"""Finds an installed font that has a letter, by trying the likeliest files first."""

import os
import re
import sys
import time
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import platformdirs
import pygame

EMOJI = "emoji"
"""Stands for a script's name."""

_USUAL = re.compile(
    "notosanscjk|segoeui$|seguisym|msyh|yugothr|malgun|nirmala|leelawui|ebrima|mmrtext"
    "|hiragino sans gb|applesdgothic|geezapro|arialhb|kohinoor|thonburi|arial unicode"
)
"""The files that systems use for their own menus, where the name does not give the script."""
_STYLED = re.compile("bold|bd$|italic|oblique|thin|light|medium|black|condensed|mono|serif")
_NO_LETTER = "\uffff"


def font_folders() -> list[Path]:
    if sys.platform == "win32":
        system, own = os.environ["WINDIR"], platformdirs.user_data_path() / "Microsoft" / "Windows"
        return [Path(system, "Fonts"), own / "Fonts"]
    if sys.platform == "darwin":
        return [root / "Library" / "Fonts" for root in (Path("/System"), Path("/"), Path.home())]
    shared = platformdirs.site_data_dir(multipath=True).split(os.pathsep)
    homes = platformdirs.user_data_path() / "fonts", Path.home() / ".fonts"
    return [*(Path(folder, "fonts") for folder in shared), *homes]


def has(font: pygame.Font, character: str) -> bool:
    """Pygame does not say, so this compares it with what the font draws for a character that it lacks."""
    if unicodedata.category(character).startswith("M"):  # The shaper moves a mark, even a missing one.
        return font.metrics(character) != font.metrics(_NO_LETTER)
    drawn, lacking = (font.render(f"{one} ", True, "white") for one in (character, _NO_LETTER))
    return bool(drawn.get_bounding_rect()) and drawn.get_buffer().raw != lacking.get_buffer().raw


class InstalledFonts:
    """Looks at no file until it is asked for a letter."""

    def __init__(self) -> None:
        self.fonts_found = 0
        self._files: list[Path] | None = None
        self._opened: dict[Path, pygame.Font] = {}
        self._in_use: dict[str, list[pygame.Font]] = {}
        """By script. These are tried first, so that a word stays in one font."""
        self._answers: dict[tuple[str, str], pygame.Font | None] = {}
        self._searches: dict[tuple[str, str], Iterator[None]] = {}

    def find(self, letter: str, script: str, *, wait: bool) -> pygame.Font | None:
        """Without `wait`, any search of the files is left to `search_for`, and till then it gives None."""
        key = letter, script
        if key not in self._answers:
            self._answers[key] = self._among_those_in_use(letter, script)
            if not self._answers[key]:
                self._searches[key] = self._search(letter, script)
        if wait and key in self._searches:
            list(self._searches.pop(key))
        return self._answers[key]

    def search_for(self, seconds: float) -> None:
        until = time.perf_counter() + seconds
        for key, search in list(self._searches.items()):
            for _ in search:
                if time.perf_counter() > until:
                    return
            del self._searches[key]

    def _among_those_in_use(self, letter: str, script: str) -> pygame.Font | None:
        return next((font for font in self._in_use.get(script, ()) if _has_all(font, letter)), None)

    def _search(self, letter: str, script: str) -> Iterator[None]:
        """Yields between one file and the next."""
        if self._files is None:
            files = []
            for path in (path for folder in font_folders() for path in folder.rglob("*.[oOtT][tT][fFcC]")):
                # This one of macOS has a box for every character.
                files += [path] * (path.stem != "LastResort")
                yield
            self._files = files
        if not (found := self._among_those_in_use(letter, script)):
            for path in sorted(self._files, key=lambda path: _unlikeliness(path.stem.lower(), script)):
                yield
                try:
                    font = self._opened.get(path) or pygame.Font(path)
                    font.size(" ")  # Pygame opens a damaged file. This then raises, where other calls crash.
                except (pygame.error, OSError, ValueError):
                    continue
                if _has_all(font, letter):
                    found = self._opened[path] = font
                    self._in_use.setdefault(script, []).append(font)
                    break
        self._answers[letter, script] = found
        self.fonts_found += bool(found)


def _has_all(font: pygame.Font, letter: str) -> bool:
    try:
        font.set_script("Zyyy")
        font.set_direction(pygame.DIRECTION_LTR)
        return all(has(font, character) for character in letter)
    except pygame.error:  # It has a kind of glyph that FreeType cannot draw.
        return False


def _unlikeliness(stem: str, script: str) -> tuple[bool, bool, bool, int, str]:
    named = "emoji" in stem or "emj" in stem if script == EMOJI else script.lower() in stem
    usual = script != EMOJI and bool(_USUAL.match(stem))
    return bool(_STYLED.search(stem)), not (named or usual), "sans" not in stem, len(stem), stem


@cache
def installed() -> InstalledFonts:
    return InstalledFonts()
