"""The words on a map that mean something in a battle."""

from collections.abc import Collection
from difflib import get_close_matches
from functools import lru_cache

from game.content.tiled.parts import MapPart
from game.content.tiled.properties import NoValue, normalised
from game.content.tiled.xml_files import Number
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
"""Classes that look like typing mistakes but are words in their own right."""


def terrains_of(part: MapPart) -> list[str]:
    """The terrain of a tile or an object: its class, and all that its `terrain` property lists."""
    kind, where = part.kind, part.where
    words = [known] if (known := known_word(kind, TERRAINS)) else []
    if listed := property_called("terrain", part):
        if normalised(listed) == _NOTHING:
            return []
        for word in dict.fromkeys(listed.split(",")):
            if not (known := known_word(word, TERRAINS)):
                raise BadInput(f"{where}: terrain: {word!r:.80} is not a terrain{suggest(word, TERRAINS)}")
            words.append(known)
    if words:
        return words
    if normalised(kind) not in _OWN_WORDS and (meant := _near_miss(normalised(kind), *TERRAINS)):
        raise BadInput(
            f"{where}: the class {kind!r:.80} is not a terrain; did you mean '{meant}'? "
            f"If it is only decoration, give it the property terrain = {_NOTHING}"
        )
    return []


def kilometres(name: str, part: MapPart) -> float | None:
    text = property_called(name, part)
    return None if text is None else Number(None, 0.001, 1_000_000_000).read(text, f"{part.where}: {name}")


def property_called(name: str, part: MapPart) -> str | None:
    """A property's value. If it is absent, a near miss of its name is an error rather than ignored."""
    if values := [value for key, value in part.properties.items() if known_word(key, [name])]:
        if isinstance(value := values[-1], NoValue):
            raise BadInput(f"{part.where}: the property '{name}' {value.value}")
        return value
    for key, value in part.properties.items():
        # A longer name, such as `terrain_cost`, is another property, unless it holds a terrain.
        longer = len(normalised(key)) > len(name) + 2 and not known_word(str(value), TERRAINS)
        if value is not NoValue.CLASS and not longer and _near_miss(normalised(key), name):
            raise BadInput(f"{part.where}: unknown property {key!r:.80}; did you mean '{name}'?")
    return None


def has_property(name: str, part: MapPart) -> bool:
    return bool(known_word(name, part.properties))


def refuse_misplaced(part: MapPart, names: Collection[str], home: str) -> None:
    """These properties do nothing on this part of a map."""
    for name in names:
        if has_property(name, part):
            raise BadInput(f"{part.where}: {name} does nothing here; set it on {home}")


def known_word(word: str, known: Collection[str]) -> str:
    """The known word that this is, whatever its case, spaces and dashes; or else ''."""
    return next((choice for choice in known if normalised(choice) == normalised(word)), "")


@lru_cache(maxsize=1024)
def _near_miss(word: str, *known: str) -> str:
    """The known word that this is a misspelling or the start of, or else ''."""
    spellings = {normalised(choice): choice for choice in known}
    spellings |= {long: choice for long, choice in _LONG_NAMES.items() if choice in known}
    begun = [spelling for spelling in spellings if len(word) >= 4 and spelling.startswith(word)]
    nearest = begun or get_close_matches(word, spellings, 1, 0.75)
    return spellings[nearest[0]] if nearest else ""
