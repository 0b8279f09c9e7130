"""The words on a map that mean something in a battle."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from functools import lru_cache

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
_LONG_NAMES = {"asteroidfield": "asteroids", "asteroidbelt": "asteroids", "busyspace": "busy"}
_OWN_WORDS = ("start", "stars")
"""Classes that look like slips of the keyboard but are words in their own right."""


def terrains_named(kind: str, properties: dict[str, str], where: str) -> list[str]:
    """The terrain of a tile or an object: its class, and all that its `terrain` property lists."""
    words = [known] if (known := spelt(kind, TERRAINS)) else []
    if listed := property_called("terrain", properties, where):
        if _bare(listed) == _NOTHING:
            return []
        for word in dict.fromkeys(listed.split(",")):
            if not (known := spelt(word, TERRAINS)):
                raise BadInput(f"{where}: terrain: {word!r:.80} is not a terrain{suggest(word, TERRAINS)}")
            words.append(known)
    if words:
        return words
    if _bare(kind) not in _OWN_WORDS and (meant := _nearly(_bare(kind), *TERRAINS)):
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
        elif _nearly(_bare(key), name):
            raise BadInput(f"{where}: unknown property {key!r:.80}; did you mean '{name}'?")
    return found


def spelt(word: str, known: Collection[str]) -> str:
    """The known word that this is, whatever its case, spaces and dashes; or else ''."""
    return next((choice for choice in known if _bare(choice) == _bare(word)), "")


@lru_cache(maxsize=1024)
def _nearly(bare: str, *known: str) -> str:
    """The known word that this is a misspelling or the start of, or else ''."""
    spellings = {_bare(choice): choice for choice in known}
    spellings |= {long: choice for long, choice in _LONG_NAMES.items() if choice in known}
    begun = [spelling for spelling in spellings if len(bare) >= 4 and spelling.startswith(bare)]
    nearest = begun or get_close_matches(bare, spellings, 1, 0.75)
    return spellings[nearest[0]] if nearest else ""


def _bare(word: str) -> str:
    return re.sub(r"[\s_-]", "", word[:100].casefold())
