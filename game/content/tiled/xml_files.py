"""Tiled's XML files, parsed within limits, and their attributes, checked. pytmx does neither."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

from game.content import inputs
from game.content.files import on_disk, read_bytes, with_slashes
from game.core.problems import BadInput, suggest

MAX_BYTES = 32_000_000
MAX_ELEMENTS = 500_000
MAX_NESTING = 32
MAX_PIXELS = 100_000_000
_FORMATS = {"map": "TMX", "tileset": "TSX", "template": "TX"}


class Number(NamedTuple):
    """What a number may be. With no default, it must be given."""

    default: float | None = 0
    low: float = -MAX_PIXELS
    high: float = MAX_PIXELS
    whole: bool = False

    def read(self, text: str | None, where: str) -> float:
        if text is None:
            if self.default is None:
                raise BadInput(f"{where} is missing")
            return self.default
        with contextlib.suppress(ValueError):
            if self.low <= (value := float(text)) <= self.high:
                if self.whole and not value.is_integer():
                    raise BadInput(f"{where}: must be a whole number, not {value}")
                return int(value) if self.whole else value
        raise BadInput(f"{where}: must be a number from {self.low:,} to {self.high:,}, not {text!r:.80}")


ANY, COUNT = Number(), Number(low=0, whole=True)
Allowed = Mapping[str, Number | tuple[str, ...]]
"""By attribute: a number, or a choice of words of which the first is the default."""


@dataclass(frozen=True)
class Node:
    """An element, with the file that it is in and the words that point to it in a message."""

    element: Element
    path: Path
    where: str

    def error(self, cause: str) -> BadInput:
        return BadInput(f"{self.where}: {cause}")

    def inner(self, element: Element, noun: str = "") -> "Node":
        name = element.get("name")
        label = f"{name!r:.80}" if name else element.get("id", "")[:20]
        return Node(element, self.path, f"{self.where}: {noun or element.tag} {label}".rstrip())

    def children(self, tag: str) -> Iterator["Node"]:
        return map(self.inner, self.element.findall(tag))

    def child(self, tag: str) -> "Node | None":
        return next(self.children(tag), None)

    def attributes(self, allowed: Allowed) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for key, rule in allowed.items():
            if isinstance(rule, Number):
                values[key] = rule.read(self.element.get(key), f"{self.where}: {key}")
            elif (word := self.element.get(key, rule[0]).strip().lower()) in rule:
                values[key] = word
            else:
                raise self.error(f"{key}: {word!r:.80} is not allowed{suggest(word, rule)}")
        return values

    def file(self, key: str, what: str) -> Path:
        """The file that an attribute names, which must exist."""
        name = self.element.attrib[key]
        path = self.path.parent / with_slashes(on_disk(name))
        with contextlib.suppress(OSError):
            if path.is_file():
                inputs.note(path)  # An image is not read until it is drawn.
                return path.resolve()
        raise self.error(f"the {what} {name!r:.200} is missing; it should be at {path!s:.400}")


class XmlFiles:
    """Opens a map and the files that it names, within limits that they share."""

    def __init__(self) -> None:
        self._bytes = self._elements = 0

    def open(self, path: Path, tag: str) -> Node:
        content = read_bytes(path, MAX_BYTES)
        self._bytes += len(content)
        self._elements += content.count(b"<") - content.count(b"</")
        if self._bytes > MAX_BYTES:
            raise BadInput(f"{path}: the map's files pass the limit of {MAX_BYTES // 1_000_000} MB together")
        if self._elements > MAX_ELEMENTS:
            raise BadInput(f"{path}: more than the limit of {MAX_ELEMENTS:,} XML elements")
        if content.startswith(b"{"):
            raise BadInput(f"{path}: this is JSON; in Tiled, use File > Save As and choose {_FORMATS[tag]}")
        if re.search(b"<!(ENTITY|ATTLIST)", content.replace(b"\0", b"")):  # The zeros are UTF-16's.
            raise BadInput(f"{path}: its DOCTYPE declares entities or defaults, which are not allowed")
        try:
            level = [root := fromstring(content)]
        except (ParseError, LookupError, ValueError) as error:
            raise BadInput(f"{path}: not valid XML: {error}") from None
        for _ in range(MAX_NESTING):
            for element in level:
                element.tag = element.tag.rpartition("}")[2]  # Without any namespace.
            level = [child for element in level for child in element]
        if level:
            raise BadInput(f"{path}: elements nest more than {MAX_NESTING} deep")
        if root.tag != tag:
            raise BadInput(f"{path}: not a Tiled {tag}: it holds <{root.tag:.80}>, not <{tag}>")
        return Node(root, path, str(path))
