"""Reads a sector, and its systems' battle maps, from Tiled maps."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from game.content.boards.meanings import known_word, property_called, refuse_misplaced
from game.content.boards.terrain import make_board
from game.content.bundled import MAPS, bundled
from game.content.files import as_text, locate, on_disk
from game.content.maps import map_name
from game.content.tiled.parts import HexMap, MapObject
from game.content.tiled.reader import read_map
from game.content.tiled.xml_files import Number
from game.core.problems import BadInput, Problems, prefixed, printable, suggest
from game.definitions.board import Board, Terrain
from game.definitions.checking import checked
from game.pursuit.rules import config
from game.pursuit.rules.config import MAX_ROUTES, MAX_SYSTEMS, SIDES, Arena, ChartedRoute, Sector, System
from game.pursuit.rules.setup import DEEP_SPACE

MAX_ARENA_HEXES = 2_000_000
"""For all of a sector's battle maps together, as a save holds them all."""
ROLES = ("start", "haven", "lair")
_KINDS = ("system", "safe", "murky")
_MAP_NUMBERS = {
    "days": Number(20, 1, config.MAX_DAYS),
    "needed": Number(1, 1, 1000),
    "head_start_hours": Number(0, 0, 1000),
}


def bundled_sectors() -> dict[str, Path]:
    return bundled(MAPS / "sectors", ".tmx")


def _objects(hexmap: HexMap) -> Iterator[MapObject]:
    return (thing for layer in hexmap.layers for thing in layer.objects)


def read_sector(name: str) -> tuple[Sector, dict[str, Arena], Path]:
    """A bundled sector by its name, or a map by its path."""
    path = locate(name, bundled_sectors(), Path(), "sector")
    hexmap, problems = read_map(path), Problems()
    board, keys = make_board(hexmap, map_name(path)), dict[str, Any]()
    systems, arenas = list[System](), {DEEP_SPACE: read_arena(DEEP_SPACE, path.parent)}
    things = [(known_word(thing.kind, _KINDS), thing) for thing in _objects(hexmap)]
    count = Counter(kind for kind, _ in things)
    if count["system"] > MAX_SYSTEMS or count["safe"] + count["murky"] > MAX_ROUTES:
        raise BadInput(f"{path}: more than the limit of {MAX_SYSTEMS} systems or {MAX_ROUTES:,} routes")
    for kind, thing in things:
        with problems.gathered():
            if kind == "system":
                systems.append(system := _system(hexmap, board, thing, systems))
                _note_role(thing, keys)
                if system.battle_map not in arenas:
                    with prefixed(f"{thing.where}: battle_map: "):
                        arenas[system.battle_map] = read_arena(system.battle_map, path.parent)
            elif not kind and (meant := suggest(thing.kind, _KINDS)).endswith("?"):
                raise BadInput(f"{thing.where}: the class {thing.kind!r:.80} means nothing{meant}")
            elif not kind and not thing.kind and thing.shape == "polyline":
                raise BadInput(f"{thing.where}: a line needs the class safe or murky to be a route")
        if sum(one.board.columns * one.board.rows for one in arenas.values()) > MAX_ARENA_HEXES:
            raise BadInput(f"{path}: its battle maps pass the limit of {MAX_ARENA_HEXES:,} hexes together")
    for layer in hexmap.layers:
        refuse_misplaced(layer, [*_MAP_NUMBERS, "title", "briefing"], "the map")
    for key, allowed in _MAP_NUMBERS.items():
        with problems.gathered():
            value = allowed.read(property_called(key, hexmap), f"{path}: {key}")
            keys[key] = int(value) if value == int(value) else value
    problems.report()
    routes = list[ChartedRoute]()
    for kind, thing in things:
        with problems.gathered():
            if kind in ("safe", "murky"):
                routes.append(_route(hexmap, kind, thing, systems, routes))
    for role in ROLES:
        with problems.gathered():
            if role not in keys:
                raise BadInput(f"{path}: no system has the property role = {role}")
    problems.report()
    for key, unnamed in ("title", printable(as_text(path.stem))), ("briefing", ""):
        keys[key] = property_called(key, hexmap) or unnamed
    return checked(Sector, keys | {"board": board, "systems": systems, "routes": routes}, path), arenas, path


def _system(hexmap: HexMap, board: Board, thing: MapObject, earlier: list[System]) -> System:
    where = hexmap.grid.hex_at(thing.middle)
    if not thing.name:
        raise BadInput(f"{thing.where}: a system needs a name")
    if not board.contains(*where):
        raise BadInput(f"{thing.where}: it lies off the map")
    for other in earlier:
        if other.hex == where or other.name.casefold() == thing.name.casefold():
            raise BadInput(
                f"{thing.where}: it has the same {'hex' if other.hex == where else 'name'} as '{other.name}'"
            )
    keys: dict[str, Any] = {"name": thing.name, "hex": where}
    for key in ("star", "planet", "gas_giant", "port", "battle_map"):
        if text := property_called(key, thing):
            keys[key] = {"true": True, "false": False}.get(text.lower(), text) if key == "port" else text
    usual = {
        "veil": Terrain.NEBULA in board.terrain_at(*where),
        "port": keys.get("port") is True,
        "giant": keys.get("gas_giant", "none").lower() != "none",
        DEEP_SPACE: True,
    }
    return checked(
        System, {"battle_map": next(name for name, fits in usual.items() if fits)} | keys, thing.where
    )


def _note_role(thing: MapObject, roles: dict[str, Any]) -> None:
    if text := property_called("role", thing):
        if not (role := known_word(text, ROLES)):
            raise BadInput(f"{thing.where}: role: {text!r:.80} is not allowed{suggest(text, ROLES)}")
        if roles.setdefault(role, thing.name) != thing.name:
            raise BadInput(f"{thing.where}: '{roles[role]}' is the {role} already")


def _route(
    hexmap: HexMap, kind: str, thing: MapObject, systems: list[System], earlier: list[ChartedRoute]
) -> ChartedRoute:
    if thing.shape != "polyline":
        raise BadInput(
            f"{thing.where}: a route is an open line from one system to another, not a {thing.shape}"
        )
    names = {system.hex: system.name for system in systems}
    places = [hexmap.grid.hex_at(point) for point in (thing.points[0], thing.points[-1])]
    if nowhere := [list(place) for place in places if place not in names]:
        raise BadInput(f"{thing.where}: the route leads nowhere: there is no system at {nowhere[0]}")
    first, second = (names[place] for place in places)
    if first == second:
        raise BadInput(f"{thing.where}: both ends of the route are at {first}")
    if any({first, second} == set(other.ends) for other in earlier):
        raise BadInput(f"{thing.where}: {first} and {second} have a route already")
    return checked(ChartedRoute, {"ends": (first, second), "kind": kind}, thing.where)


def read_arena(name: str, beside: Path) -> Arena:
    """A battle map with an object of the class `fleet` and one of the class `hunter`."""
    path = locate(on_disk(name), bundled(MAPS / "systems", ".tmx"), beside, "system map")
    hexmap, starts = read_map(path), {}
    board = make_board(hexmap, map_name(path))
    for side in SIDES:
        marks = [thing for thing in _objects(hexmap) if known_word(thing.kind, [side])]
        if len(marks) != 1:
            raise BadInput(
                f"{path}: it needs one object of the class {side}, for its start; it has {len(marks)}"
            )
        if not board.contains(*(where := hexmap.grid.hex_at(marks[0].middle))):
            raise BadInput(f"{marks[0].where}: it lies off the map")
        starts[side] = where, property_called("facing", marks[0]) or "A"
    return checked(Arena, {"board": board, "starts": starts}, path)
