"""Bad input, as something to tell the user."""

import contextlib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

_MOST_GATHERED = 1000
_MOST_SHOWN = 30
_MOST_ALIKE = 3
_NUMBER = re.compile(r"-?\d+")
_NUMBER_OR_NAME = re.compile(r"\d+|'[^']*'|\[[^]\[]*]")


class BadInput(Exception):
    """Everything that is wrong with a file, a flag or an order: a line each, naming where and why."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*(printable(problem) for problem in problems))

    @property
    def problems(self) -> tuple[str, ...]:
        return self.args

    @property
    def summary(self) -> list[str]:
        """The lines to show: one for many that differ only in their place or numbers, and not too many."""
        alike: dict[tuple[str, str], list[str]] = {}
        for problem in self.problems:
            place, _, cause = problem.rpartition(": ")
            alike.setdefault((_NUMBER_OR_NAME.sub("", place), without_numbers(cause)), []).append(problem)
        lines = dict.fromkeys(self.problems, 1)
        for first, *others in alike.values():
            if len(others) >= _MOST_ALIKE:
                lines |= dict.fromkeys(others, 0) | {first: len(others) + 1}
        shown = [(line, count) for line, count in lines.items() if count]
        left = sum(count for _, count in shown[_MOST_SHOWN:])
        rest = [f"and {left:,} more"] if left else []
        return [and_more(line, count - 1) for line, count in shown[:_MOST_SHOWN]] + rest

    def __str__(self) -> str:
        return "\n".join(self.summary)


class Problems:
    """Gathers what is wrong with each part of something, to report it all at once."""

    def __init__(self) -> None:
        self._lines: list[str] = []

    def __len__(self) -> int:
        return len(self._lines)

    @contextlib.contextmanager
    def gathered(self, prefix: str = "") -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.add(*(prefix + problem for problem in error.problems))

    def add(self, *problems: str) -> None:
        self._lines += problems
        if len(self._lines) >= _MOST_GATHERED:
            self._lines.append("The rest has not been checked.")
            self.report()

    def report(self) -> None:
        if self._lines:
            raise BadInput(*dict.fromkeys(self._lines))


@contextlib.contextmanager
def prefixed(prefix: str) -> Iterator[None]:
    """Say where the problems that are raised inside it come from."""
    try:
        yield
    except BadInput as error:
        raise BadInput(*(prefix + problem for problem in error.problems)) from None


def without_numbers(text: str) -> str:
    return _NUMBER.sub("", text)


def and_more(problem: str, others: int) -> str:
    return f"{problem} (and {others:,} more like it)" if others else problem


def printable(text: str) -> str:
    """Spell out control characters, so that users' text cannot drive a terminal.

    Joiners, direction marks and wide spaces stay where a script or an emoji may need them. Among plain
    letters they are spelled out, because there they are an unseen typing mistake.
    """
    shown = []
    for place, letter in enumerate(text):
        beside = text[max(place - 1, 0) : place] + text[place + 1 : place + 2]
        needed = _is_part_of_writing(letter) and not beside.isascii()
        shown.append(letter if letter.isprintable() or needed else repr(letter)[1:-1])
    return "".join(shown)


def _is_part_of_writing(letter: str) -> bool:
    """An unassigned character may be newer than Python's tables. Controls that reorder text are left out."""
    reorders = "\u202a" <= letter <= "\u202e" or "\u2066" <= letter <= "\u2069"
    return unicodedata.category(letter) in ("Cf", "Zs", "Cn") and not reorders


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: its nearest spelling, or else the choices."""
    spellings = {choice.casefold(): choice for choice in known}
    if nearest := get_close_matches(word.strip().casefold()[:100], spellings, n=1):
        return f"; did you mean '{spellings[nearest[0]]}'?"
    if 0 < len(spellings) <= 20:
        return f"; choose from {', '.join(spellings.values())}"
    return ""
