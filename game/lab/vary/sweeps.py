"""Reads `KEY=A,B`: a dotted key of a scenario, and the values to try for it."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import product
from math import prod
from typing import Any, NamedTuple

from game.core.problems import BadInput, printable

MAX_VALUES = 10_001
MAX_VARIANTS = 256
_MAX_LETTERS = 10_000

_NUMBER = r"\s*([+-]?[0-9]{1,12}(?:\.[0-9]{1,6})?)\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")


class Sweep(NamedTuple):
    key: str
    values: list[Any]


def read_sweep(text: str) -> Sweep:
    key, _, listed = (part.strip() for part in text.partition("="))
    if not key or not listed:
        raise BadInput(f"--vary {text}: give a key and its values, as in rules.plot_phases=8,16")
    if len(text) > _MAX_LETTERS:
        raise BadInput(f"--vary {key[:80]}: longer than the limit of {_MAX_LETTERS:,} letters")
    values: list[Any] = []
    try:
        for item in _items(listed):
            values += _span(*ends.groups()) if (ends := _RANGE.fullmatch(item)) else [_value(item)]
            if len(values) > MAX_VALUES:
                raise ValueError(f"more than the limit of {MAX_VALUES:,} values")
    except ValueError as error:
        raise BadInput(f"--vary {key}: {error}") from None
    return Sweep(key, values)


def grid(sweeps: Sequence[Sweep]) -> list[dict[str, Any]]:
    """Every combination of values. The last key changes fastest."""
    keys = [sweep.key for sweep in sweeps]
    folded = [key.casefold() for key in keys]
    if twice := [key for key in keys if folded.count(key.casefold()) > 1]:
        raise BadInput(f"--vary {twice[0]}: given twice; list all its values at once, as in KEY=A,B")
    if (count := prod(len(sweep.values) for sweep in sweeps)) > MAX_VARIANTS:
        raise BadInput(f"--vary: {count:,} variants are more than the limit of {MAX_VARIANTS}")
    return [dict(zip(keys, values, strict=True)) for values in product(*(one.values for one in sweeps))]


def written(value: Any) -> str:
    """A value as `read_sweep` takes it."""
    if isinstance(value, str) and re.fullmatch(r"[^\W\d][\w:./ -]*\w", value) and _value(value) == value:
        return value
    return _toml(value)


def _toml(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_toml(key)} = {_toml(part)}' for key, part in value.items())}}}"
    return printable(json.dumps(value, ensure_ascii=False, default=str))


def _items(listed: str) -> Iterator[str]:
    """Split at the commas that are outside brackets and double quotes."""
    depth, item = 0, ""
    for token in re.findall(r'"(?:[^"\\]|\\.)*"|.', listed + ",", re.DOTALL):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token != "," or depth:
            item += token
        elif item.strip():
            yield item.strip()
            item = ""
        else:
            raise ValueError("a value is missing beside a comma")
    if item:
        raise ValueError("its brackets do not match")


def _value(item: str) -> Any:
    """TOML, except that a word needs no quotes."""
    if item.lower() in ("true", "false"):
        return item.lower() == "true"
    try:
        return tomllib.loads(f"value = {item}")["value"]
    except (tomllib.TOMLDecodeError, RecursionError):
        if item[0] in '[{"':
            raise ValueError(f"{item[:80]} is not a TOML value; words inside brackets need quotes") from None
        return item


def _span(*ends: str | None) -> list[Any]:
    low, high, step = (Decimal(end or 1) for end in ends)
    if step <= 0 or high < low:
        raise ValueError("a range is LOW..HIGH or LOW..HIGH:STEP, and rises")
    kind = float if any("." in (end or "") for end in ends) else int
    return [kind(low + step * number) for number in range(min(int((high - low) / step), MAX_VALUES) + 1)]
