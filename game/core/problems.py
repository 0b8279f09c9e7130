"""Bad input, as something to tell the user."""

import contextlib
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

MAX_PROBLEMS = 100


class BadInput(Exception):
    """Everything that is wrong with a file, a flag or an order: a line each, naming where and why."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*(printable(problem) for problem in problems))

    @property
    def problems(self) -> tuple[str, ...]:
        return self.args

    def __str__(self) -> str:
        return "\n".join(self.args)


class Problems:
    """Gathers what is wrong with each part of something, to report it all at once."""

    def __init__(self) -> None:
        self._lines: list[str] = []

    @contextlib.contextmanager
    def gathered(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.add(*error.problems)

    def add(self, *problems: str) -> None:
        self._lines += problems
        if len(self._lines) >= MAX_PROBLEMS:
            self.report()

    def report(self) -> None:
        if self._lines:
            raise BadInput(*dict.fromkeys(self._lines))


def printable(text: str) -> str:
    """Spell out control characters, so that users' text cannot drive a terminal."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: its nearest spelling, or else the choices."""
    spellings = {choice.casefold(): choice for choice in known}
    if nearest := get_close_matches(word.strip().casefold()[:100], spellings, n=1):
        return f"; did you mean '{spellings[nearest[0]]}'?"
    if 0 < len(spellings) <= 20:
        return f"; choose from {', '.join(spellings.values())}"
    return ""
