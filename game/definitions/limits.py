"""Limits on size, checked before the contents. pydantic would hold a problem for each bad item."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, cast

from pydantic import BeforeValidator, GetCoreSchemaHandler, ValidationError
from pydantic_core import CoreSchema, core_schema

_LONG = 2000
"""Values, at any depth."""


@dataclass(frozen=True)
class AtMost:
    """Limits a list or a table before its items are checked. Checking a long one stops at a bad item."""

    items: int

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        limited = cast(CoreSchema, {**handler(source), "max_length": self.items})  # For the JSON Schema.
        return core_schema.no_info_wrap_validator_function(self._check, limited)

    def _check(self, given: Any, check: Callable[[Any], Any]) -> Any:
        size = len(given) if isinstance(given, list | tuple | dict) else 0
        if size > self.items:
            raise ValueError(f"must have at most {self.items} items, not {size}")
        if size and _values(given) > _LONG:
            items, kind = (given.items(), dict) if isinstance(given, dict) else (given, list)
            for count, item in enumerate(items, 1):
                try:
                    check(kind([item]))
                except ValidationError:
                    return check(kind(islice(items, count)))  # So that the message has the item's number.
        return check(given)


def containers(data: Any) -> Iterator[list[Any]]:
    """The lists and tables of plain data, one depth at a time."""
    level = [data]
    while level := [one for one in level if type(one) in (dict, list)]:
        yield level
        level = [part for one in level for part in (one.values() if type(one) is dict else one)]


def _values(data: Any) -> int:
    return sum(sum(map(len, level)) for level in containers(data))


def values_at_most(limit: int) -> BeforeValidator:
    """For a part whose own lists have no limits."""

    def check(given: Any) -> Any:
        if _values(given) > limit:
            raise ValueError(f"holds more than the limit of {limit:,} values")
        return given

    return BeforeValidator(check)
