"""Bad input, as something to tell the user."""

from collections.abc import Iterable
from difflib import get_close_matches


class BadInput(Exception):
    """Everything that is wrong with a file, a flag or an order: a line each, naming where and why."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*(printable(problem) for problem in problems))

    @property
    def problems(self) -> tuple[str, ...]:
        return self.args

    def __str__(self) -> str:
        return "\n".join(self.args)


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
