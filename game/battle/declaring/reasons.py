"""How a mechanic declares why things go wrong, each with its rule and whose rule that is."""

from typing import Any, Self

from pydantic_core import CoreSchema, core_schema

REASONS: dict[str, "Reason"] = {}
_BY_CODE: list["Reason"] = []
_MOST_REASONS = 127
"""Arrays hold their codes in a byte."""


class Reason(str):
    """As text, it is the name that files use. `source` is the rulebook's letter for a source, or "ours"."""

    text: str
    rule: str
    source: str
    code: int
    """The number that stands for it in an array, where 0 is no reason."""

    def __new__(cls, name: str, text: str, rule: str, source: str = "ours") -> Self:
        if name in REASONS or len(REASONS) == _MOST_REASONS:
            raise TypeError(f"the reason '{name}' is declared already, or is one too many")
        REASONS[name] = reason = super().__new__(cls, name)
        _BY_CODE.append(reason)
        reason.text, reason.rule, reason.source, reason.code = text, rule, source, len(REASONS)
        return reason

    @property
    def value(self) -> str:
        return str(self)

    @property
    def cited(self) -> str:
        return f"{self.text} {citation(self.rule, self.source)}"

    @property
    def place(self) -> list[int]:
        """For sorting, in the rulebook's order."""
        return [*rulebook_order(self.rule), self.code]

    def __reduce__(self) -> tuple[Any, ...]:
        return _named, (self.value,)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        return core_schema.no_info_after_validator_function(_named, core_schema.str_schema())


def _named(name: str) -> Reason:
    if name not in REASONS:
        raise ValueError(f"no reason is called '{name}'")
    return REASONS[name]


def reason_of(code: int) -> Reason:
    return _BY_CODE[code - 1]


def rulebook_order(rule: str) -> list[int]:
    """A key that sorts "3.9" before "3.10"."""
    return [int(part) for part in rule.split(".")]


def citation(rule: str, source: str) -> str:
    return f"(rule {rule}, {'ours' if source == 'ours' else f'source {source}'})"
