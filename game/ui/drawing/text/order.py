"""Where text may wrap, and the order in which its letters stand on a line.

This is simpler than Unicode's bidirectional algorithm, and differs from it on purpose. Most text here is an
English sentence with names in it, so its punctuation ends a right-to-left name: "A → B" and "A: 5" keep
their order whatever the names are written in.
"""

import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

import regex

T = TypeVar("T")

_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "1", "AN": "1"}
_NUMBER = r"1+(?:[.,:/]1+)*%?"
_RIGHT_TO_LEFT_NAME = regex.compile(rf"R(?:[ .'\"/_-]*(?:R|{_NUMBER}))*")
_LEFT_TO_RIGHT_PART = regex.compile(rf"L(?:[^R]*L)?(?:[ -]?{_NUMBER})*|{_NUMBER}")
_WIDE = r"[\p{Line_Break=ID}\p{Line_Break=CJ}]"
_CLOSING = r"[\p{Line_Break=CL}\p{Line_Break=EX}\p{Line_Break=NS}\p{Line_Break=IS}\p{Line_Break=CJ}]"
_WORD = regex.compile(rf"(?:(?={_WIDE})\X{_CLOSING}*|(?:(?![ \u200b]|{_WIDE})\X)+|\X)[ \u200b]*")


def words(paragraph: str) -> list[str]:
    """The parts between which a line may end, each with its spaces. A Chinese or Japanese letter is one."""
    return list(_WORD.findall(paragraph))


def reads_right_to_left(paragraph: str) -> bool:
    """Whether it is written in such a language, as against naming things in one."""
    firsts = [next((kind for kind in map(_kind, word) if kind in "LR"), "") for word in paragraph.split()]
    return firsts.count("R") > 4 * firsts.count("L") and not regex.search("[→·]", paragraph)


def levels(letters: Sequence[str], right_to_left: bool) -> list[int]:
    """How many times each letter's direction is turned: those at odd levels run from right to left."""
    kinds, found = "".join(map(_kind, letters)), [int(right_to_left)] * len(letters)
    for part in regex.finditer(".+", kinds) if right_to_left else _RIGHT_TO_LEFT_NAME.finditer(kinds):
        found[part.start() : part.end()] = [1] * len(part[0])
        for inner in _LEFT_TO_RIGHT_PART.finditer(kinds, part.start(), part.end()):
            found[inner.start() : inner.end()] = [2] * len(inner[0])
    return found


def left_to_right(runs: list[tuple[int, T]]) -> list[tuple[int, T]]:
    """Runs with their levels, from the order in which they are read to that in which they are seen."""
    for level in (2, 1):
        groups = groupby(runs, lambda run: run[0] >= level)  # noqa: B023
        runs = [run for turned, group in groups for run in list(group)[:: -1 if turned else 1]]
    return runs


def _kind(letter: str) -> str:
    """L or R for a letter with a direction, 1 for a digit, and any other as itself."""
    return _KINDS.get(unicodedata.bidirectional(letter[0]), letter[0])
