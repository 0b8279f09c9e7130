"""The words on a map that mean something in a battle."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from game.content.tiled.markup import number
from game.core.problems import BadInput, suggest
from game.definitions.board import Terrain

TERRAINS = {
    "nebula": Terrain.NEBULA,
    "busy": Terrain.BUSY,
    "jump-point": Terrain.JUMP_POINT,
    "asteroids": Terrain.ASTEROIDS,
    "moon": Terrain.BODY,
    "planet": Terrain.BODY,
    "star": Terrain.BODY,
}
_NOTHING = "none"
_OWN_WORDS = ("start", "stars", "plane", "plant")
"""Classes that look like slips of the keyboard but are words in their own right."""


def terrains_named(kind: str, properties: dict[str, str], where: str) -> list[str]:
    """The terrain of a tile or an object: its `terrain` property, which may list several, or its class."""
    if listed := property_called("terrain", properties, where):
        words = [word for word in listed.split(",") if _bare(word) != _NOTHING]
        for word in words:
            if not spelt(word, TERRAINS):
                raise BadInput(f"{where}: terrain: {word!r:.80} is not a terrain{suggest(word, TERRAINS)}")
        return [spelt(word, TERRAINS) for word in words]
    if known := spelt(kind, TERRAINS):
        return [known]
    if _bare(kind) not in _OWN_WORDS and (meant := _nearly(kind, TERRAINS)):
        raise BadInput(
            f"{where}: the class {kind!r:.80} is not a terrain; did you mean '{meant}'? "
            f"If it is only decoration, give it the property terrain = {_NOTHING}"
        )
    return []


def kilometres(name: str, properties: dict[str, str], where: str) -> float | None:
    text = property_called(name, properties, where)
    return None if text is None else number(text, 0.001, 1_000_000_000, f"{where}: {name}")


def property_called(name: str, properties: dict[str, str], where: str) -> str | None:
    """A property's value. Any near miss of its name is an error, as it would otherwise be ignored."""
    found = None
    for key, value in properties.items():
        if spelt(key, [name]):
            found = value
        elif _nearly(key, [name]):
            raise BadInput(f"{where}: unknown property {key!r:.80}; did you mean '{name}'?")
    return found


def spelt(word: str, known: Collection[str]) -> str:
    """The known word that this is, whatever its case, spaces and dashes; or else ''."""
    return next((choice for choice in known if _bare(choice) == _bare(word)), "")


def _nearly(word: str, known: Collection[str]) -> str:
    bare = _bare(word)
    for choice in known:
        shortened = len(bare) >= 4 and _bare(choice).startswith(bare)
        extended = bare.removeprefix(_bare(choice)[:-1]) in ("field", "sfield", "belt", "sbelt", "yspace")
        if shortened or (extended and len(bare) > 7) or get_close_matches(bare, [_bare(choice)], 1, 0.75):
            return choice
    return ""


def _bare(word: str) -> str:
    return re.sub(r"[\s_-]", "", word[:100].casefold())
