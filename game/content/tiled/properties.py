"""Classes and custom properties, as text. pytmx fails on a property that is a list or a class."""

import re
from enum import Enum
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from game.content.tiled.xml_files import Node
from game.definitions.base import tidy

MAX_PROPERTIES = 100
_PREFIX = "custom:"
"""Starts each custom property's name, as pytmx confuses one called `width` or `type` with the attribute."""


class NoValue(Enum):
    """Why a custom property has no one value. It is an error only if the property is asked for."""

    CONFLICT = "is given twice, with different values"
    CLASS = "is a custom class; give it a plain value"


Properties = dict[str, str | NoValue]
"""By lower-case name, with the members of any class among them. A list is its items with commas between."""


@lru_cache(maxsize=1024)
def normalised(word: str) -> str:
    """A word without its letter case, spaces and dashes, which make no difference on a map."""
    return re.sub(r"[\s_-]", "", word[:100].casefold())


def custom_properties(read: dict[str, Any]) -> Properties:
    """From what pytmx has read, where a tile's attributes are among them."""
    return {name.removeprefix(_PREFIX): value for name, value in read.items() if name.startswith(_PREFIX)}


def element_for_pytmx(
    tag: str, node: Node, values: dict[str, Any], *children: Element, kind: str = ""
) -> Element:
    """With these attributes, and the node's class, its properties and a `where` for messages."""
    element = Element(tag, values, where=node.where, type=class_of(node) or kind)
    element.extend([*children, repaired_properties(node)])
    return element


def class_of(node: Node) -> str:
    """Tiled 1.9 writes the Class as `class`. Other versions write `type` for tiles and objects."""
    return tidy(node.element.get("class", "")) or tidy(node.element.get("type", ""))


def repaired_properties(node: Node) -> Element:
    names: dict[str, str] = {}
    found: Properties = {}
    for entry in node.element.iterfind("properties//property"):
        name = tidy(entry.get("name", "")).lower()
        name, value = names.setdefault(normalised(name), name), _value(entry)
        if found.get(name, NoValue.CLASS) is NoValue.CLASS:
            found[name] = value
        elif value not in (found[name], NoValue.CLASS):
            found[name] = NoValue.CONFLICT
        if len(found) > MAX_PROPERTIES:
            raise node.error(f"more than the limit of {MAX_PROPERTIES} custom properties")
    properties = Element("properties")
    for name, value in found.items():
        attributes: dict[str, Any] = {"name": _PREFIX + name, "value": value}
        SubElement(properties, "property", attributes).text = ""
    return properties


def _value(entry: Element) -> str | NoValue:
    items = [item for item in (entry, *entry.iter("item")) if item.get("type") != "list"]
    if any(item.get("type") == "class" for item in items):
        return NoValue.CLASS
    return ",".join(tidy(item.get("value") or item.text or "") for item in items)
