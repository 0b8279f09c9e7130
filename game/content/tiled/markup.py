"""Tiled's XML files, parsed within limits, and their attributes, checked."""

import contextlib
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from game.content import inputs
from game.content.files import on_disk, read_bytes, with_slashes
from game.core.problems import BadInput, suggest
from game.definitions.base import tidy

MAX_BYTES = 32_000_000
"""For a map together with its tilesets and each use of a template."""
MAX_ELEMENTS = 500_000
MAX_NESTING = 32
MAX_PIXELS = 100_000_000
MAX_PROPERTIES = 100
_FORMATS = {"map": "TMX", "tileset": "TSX", "template": "TX"}


@dataclass(frozen=True)
class Node:
    """An element, with the file that it is in and the words that point to it in a message."""

    element: Element
    path: Path
    where: str

    def fault(self, cause: str) -> BadInput:
        return BadInput(f"{self.where}: {cause}")

    def inner(self, element: Element, noun: str) -> "Node":
        name = element.get("name")
        label = f"{name!r:.80}" if name else element.get("id", "")[:20]
        return Node(element, self.path, f"{self.where}: {noun} {label}".rstrip())

    def child(self, tag: str) -> "Node | None":
        element = self.element.find(tag)
        return None if element is None else self.inner(element, tag)

    def text(self, key: str, default: str | None = None) -> str:
        text = self.element.get(key, default)
        if text is None:
            raise self.fault(f"{key} is missing")
        return text

    def word(self, key: str, choices: tuple[str, ...]) -> str:
        """One of the choices, the first by default."""
        word = self.text(key, choices[0]).strip().lower()
        if word not in choices:
            raise self.fault(f"{key}: {word!r:.80} is not allowed{suggest(word, choices)}")
        return word

    def number(
        self, key: str, default: float | None = None, low: float = -MAX_PIXELS, high: float = MAX_PIXELS
    ) -> float:
        text = self.text(key, None if default is None else str(default))
        return number(text, low, high, f"{self.where}: {key}")

    def whole(self, key: str, default: int | None = None, low: int = 0, high: int = MAX_PIXELS) -> int:
        value = self.number(key, default, low, high)
        if not value.is_integer():
            raise self.fault(f"{key}: must be a whole number, not {value}")
        return int(value)

    def file(self, key: str, what: str) -> Path:
        """The file that an attribute names, which must exist."""
        path = self.path.parent / with_slashes(on_disk(self.text(key)))
        with contextlib.suppress(OSError):
            if path.is_file():
                inputs.note(path)  # An image is not read until it is drawn.
                return path.resolve()
        raise self.fault(f"the {what} {self.text(key)!r:.200} is missing; it should be at {path!s:.400}")

    @property
    def kind(self) -> str:
        """What Tiled calls the Class. Version 1.9 writes it as `class`, and the others as `type`."""
        return tidy(self.text("class", "")) or tidy(self.text("type", ""))

    @property
    def properties(self) -> dict[str, str]:
        """Custom properties as text, by lower-case name, with the members of any class among them."""
        found: dict[str, str] = {}
        entries = self.element.findall("properties//property")
        if len(entries) > MAX_PROPERTIES:
            raise self.fault(f"more than the limit of {MAX_PROPERTIES} custom properties")
        for entry in entries:
            name, value = tidy(entry.get("name", "")).lower(), tidy(entry.get("value") or entry.text or "")
            if entry.get("type") != "class" and found.setdefault(name, value) != value:
                raise self.fault(f"the property {name!r:.80} is given twice, with different values")
        return found


def number(text: str, low: float, high: float, where: str) -> float:
    with contextlib.suppress(ValueError):
        if low <= float(text) <= high:
            return float(text)
    raise BadInput(f"{where}: must be a number from {low:,} to {high:,}, not {text!r:.80}")


class Files:
    """Opens a map and the files that it names, within limits that they share."""

    def __init__(self) -> None:
        self._parsed: dict[Path, tuple[Element, int] | BadInput] = {}
        self._bytes = self._elements = 0

    def open(self, path: Path, tag: str) -> Node:
        if path not in self._parsed:
            try:
                content = read_bytes(path, MAX_BYTES)
                self._parsed[path] = self._parse(content, path, tag), len(content)
            except BadInput as error:
                self._parsed[path] = error
        parsed = self._parsed[path]
        if isinstance(parsed, BadInput):
            raise BadInput(*parsed.problems)
        root, size = parsed
        self._bytes += size
        if self._bytes > MAX_BYTES:
            raise BadInput(f"{path}: the map's files pass the limit of {MAX_BYTES // 1_000_000} MB together")
        if root.tag != tag:
            raise BadInput(f"{path}: not a Tiled {tag}: it holds <{root.tag:.80}>, not <{tag}>")
        return Node(root, path, str(path))

    def _parse(self, content: bytes, path: Path, tag: str) -> Element:
        if content.startswith(b"{"):
            raise BadInput(f"{path}: this is JSON; in Tiled, use File > Save As and choose {_FORMATS[tag]}")
        builder, parser, depth = TreeBuilder(), expat.ParserCreate(), 0

        def start(name: str, attributes: dict[str, str]) -> None:
            nonlocal depth
            depth += 1
            self._elements += 1
            if depth > MAX_NESTING:
                raise BadInput(f"{path}: elements nest more than {MAX_NESTING} deep")
            if self._elements > MAX_ELEMENTS:
                raise BadInput(f"{path}: more than the limit of {MAX_ELEMENTS:,} XML elements")
            builder.start(name, attributes)

        def end(name: str) -> None:
            nonlocal depth
            depth -= 1
            builder.end(name)

        def doctype(_name: str, _system: str | None, _public: str | None, declares: bool) -> None:
            if declares:
                raise BadInput(f"{path}: its DOCTYPE declares entities or defaults, which are not allowed")

        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, doctype
        try:
            parser.Parse(content, True)
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise BadInput(f"{path}: not valid XML: {error}") from None
        return builder.close()
