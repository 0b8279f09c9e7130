"""Seeded damage to files. A file is held as a table if it is TOML or JSON, and as text if it is Tiled's."""

import json
import random
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

Files = dict[str, Any]
Key = tuple[str | int, ...]

CANARY = "tools.fuzzing.canary:Captain"
_NUMBERS = (-1, 0, 0, 1, 1, 2, 5, 7, 32, 100, 999, 1000, 2**15, 2**31, 10**8, 10**30, 1e-9, 0.5, 1e9, 1e300)
_JUNK = (
    *_NUMBERS, None, True, False, "", " ", "\0", "\x1b[2J", "..", "x" * 500, "宇宙", CANARY,
    [], [[]], [-5, 10**9], ["a", {}], {}, {"a": 1},
)  # fmt: skip
_ATTRIBUTES = (
    *map(str, _NUMBERS), "", "1e-320", "1e400", "nan", "4294967295", "9" * 5000, "٣", "x", "y", ".", "0,0",
    "a/" * 3000, "&#10;", "map.tmx", "base64", "gzip", CANARY,
)  # fmt: skip
_SWELLING = 1_000_000
"""Bytes."""


def encoded(name: str, content: Any) -> bytes:
    if isinstance(content, bytes | str):
        return content.encode() if isinstance(content, str) else content
    if name.endswith(".toml"):
        return "".join(f"{_toml(key)}={_toml(value)}\n" for key, value in content.items()).encode()
    return json.dumps(content, separators=(",", ":")).encode()


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{_toml(key)}={_toml(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list):
        return f"[{','.join(map(_toml, value))}]"
    return "nan" if value is None else json.dumps(value, ensure_ascii=False)


def shapes(table: Any) -> dict[Key, list[Key]]:
    """The keys of all its values, grouped so that the items of a long list count as one."""
    found: dict[Key, list[Key]] = {}

    def walk(value: Any, key: Key, shape: Key) -> None:
        if isinstance(value, dict | list):
            for name in value if isinstance(value, dict) else range(len(value)):
                inner = (*shape, name if isinstance(name, str) else 0)
                found.setdefault(inner, []).append((*key, name))
                walk(value[name], (*key, name), inner)

    walk(table, (), ())
    return found


def _at(table: Any, key: Key) -> Any:
    return _at(table[key[0]], key[1:]) if key else table


def _with(table: Any, key: Key, value: Any) -> Any:
    """A copy with this value, or with `...` none, at the key."""
    copy = table.copy()
    if len(key) == 1 and value is ...:
        del copy[key[0]]
    else:
        copy[key[0]] = _with(table[key[0]], key[1:], value) if key[1:] else value
    return copy


def damaged_table(table: Any, groups: list[list[Key]], dice: random.Random) -> tuple[Any, str]:
    """Most changes keep a value's type, as those get past the first checks."""
    key = dice.choice(alike := dice.choice(groups))
    old = _at(table, key)
    plausible = [_at(table, dice.choice(alike))] * 3 + [_at(table, dice.choice(dice.choice(groups)))]
    if isinstance(old, bool):
        plausible += [not old] * 4
    elif isinstance(old, int | float):
        plausible += dice.choices(_NUMBERS, k=8)
    elif isinstance(old, list):
        plausible += [old[::-1], old * 2, old[1:], old[:-1], []]
    new = dice.choice([..., *dice.choices(_JUNK, k=2), *(one for one in plausible if one != old)])
    return _with(table, key, new), f"{list(key)} = {new!r:.80}"


def damaged_markup(text: str, dice: random.Random) -> tuple[str, str]:
    value, element = r'(?<==")[^"]*', r"<object [^>]*[^/]>.*?</object>|<[^<>]*/>"
    pattern = dice.choice([value] * 4 + [r' \w+="[^"]*"', element])
    spans = list(re.finditer(pattern, text, re.DOTALL))
    old, other = dice.choices(spans, k=2)
    new = dice.choice(["", other[0], dice.choice(_ATTRIBUTES) if pattern == value else old[0] * 2])
    before, after = text[: old.start()], text[old.end() :]
    return before + new + after, f"{old[0]!r:.60} after {before[-40:]!r} = {new!r:.60}"


def damaged_bytes(content: bytes, dice: random.Random) -> tuple[bytes, str]:
    at = dice.randrange(len(content))
    rest = dice.choice([b"", content[at + 1 :], dice.randbytes(1) + content[at + 1 :]])
    return content[:at] + rest, f"byte {at}"


def swellings(files: Files) -> Iterator[tuple[str, Callable[[], Files]]]:
    """Each list, table and kind of XML element in turn, filled with more of its own or with tiny items."""
    for name, content in files.items():
        if isinstance(content, str):
            elements = re.finditer(r"<(\w+) [^<>]*/>|<(object|layer) [^<>]*>.*?</\2>", content, re.DOTALL)
            for tag, one in {found[1] or f"whole {found[2]}": found[0] for found in elements}.items():
                yield f"{name}: {tag}", partial(_repeated, files, name, one)
            continue
        for key in (keys[0] for keys in shapes(content).values()):
            if isinstance(part := _at(content, key), dict | list):
                own = list(part.values() if isinstance(part, dict) else part)[:1]
                for item in {repr(one): one for one in ({}, [0], *own)}.values():
                    yield f"{name}: {list(key)} of {item!r:.30}", partial(_filled, files, (name, *key), item)


def _repeated(files: Files, name: str, element: str) -> Files:
    return files | {name: files[name].replace(element, element * (_SWELLING // len(element)), 1)}


def _filled(files: Files, key: Key, item: Any) -> Files:
    part, size = _at(files, key), len(encoded("", [item])) - 1
    if isinstance(part, list):
        return _with(files, key, [item] * (_SWELLING // size) + part)
    return _with(files, key, part | dict.fromkeys(map(str, range(_SWELLING // (size + 8))), item))
