"""Tiny battles for tests, with classes and weapons of their own so that balancing never breaks them."""

from pathlib import Path

from game.api import new_battle
from game.content.scenarios import resolve_scenario
from game.definitions.board import Board, Body, Terrain

WEAPONS = {
    "popgun": {"reload": 8, "power": 1, "table": [{"range": 3, "damage": 4}, {"range": 6, "damage": 2}]},
    "dicey": {"reload": 1, "table": [{"range": 9, "to_hit": 3, "damage": 1}]},
    "big-gun": {"reload": 1, "power": 3, "arming_turns": 2, "table": [{"range": 9, "damage": 500}]},
    "dart": {
        "kind": "missile", "reload": 32, "speed": 32, "endurance": 20, "ammunition": 2,
        "table": [{"range": 30, "damage": 5}],
    },
    "swatter": {"kind": "point-defence", "reload": 4, "table": [{"range": 2, "damage": 1}]},
}  # fmt: skip
CLASSES = {
    "carrier": {"warp": 30, "flag_bridge": 1, "bays": 1, "berths": 2},
    "hulk": {"warp": 20, "hull": 100, "shields": [10] * 6},
    "fighter": {"kind": "craft", "hit_points": 12},
    **{
        f"with-{name}": {"warp": 20, "sensors": 1, "mounts": [{"weapon": name, "arc": "forward"}]}
        for name in WEAPONS
    },
}


def ship(name, kind="carrier", at=(10, 40), side="blue", **keys):
    return {"name": name, "side": side, "class": kind, **({"hex": list(at)} if at else {}), **keys}


def foe(name, kind="hulk", at=(10, 38), **keys):
    return ship(name, kind, at, "red", **keys)


def board(bodies=(), size=(80, 50), **terrain):
    """`terrain` gives the hexes of each kind, as in nebula=[(3, 4)]."""
    cells = [[0] * size[0] for _ in range(size[1])]
    for kind, hexes in terrain.items():
        for column, row in hexes:
            cells[row][column] |= Terrain[kind.upper()]
    bodies = tuple(Body(name=kind, kind=kind, radius_km=km, hex=at) for kind, km, at in bodies)
    return Board(columns=size[0], rows=size[1], terrain=cells, bodies=bodies)


def scenario(*ships, rules="tactical", on=None, sides=None, classes=None, **keys):
    sides = {one["side"]: {"captain": "none"} | (sides or {}).get(one["side"], {}) for one in ships}
    goals = {name: side.pop("objective") for name, side in sides.items() if on and "objective" in side}
    table = {"rules": rules, "ships": list(ships), "sides": sides, "weapons": WEAPONS, "turns": 8} | keys
    made = resolve_scenario(table | {"classes": CLASSES | (classes or {})}, Path("tiny.toml"))
    if on is None:
        return made
    data = made.model_dump() | {"board": on}
    for name, objective in goals.items():
        data["sides"][name]["objective"] = objective
    return type(made).model_validate(data)


def battle(*ships, seed=0, **keys):
    return new_battle(scenario(*ships, **keys), seed)


def play_to(game, turn, impulse=32):
    """Play until that impulse is over."""
    while not game.over and (game.turn, game.impulse) <= (turn, impulse):
        game.step()
    return game


def sheet(game, name):
    return game.picture().units[name]


def events(game, kind, unit=None):
    return [event for event in game.events if isinstance(event, kind) and unit in (None, event.unit)]


def reasons(game, kind, unit=None):
    return [event.reason.value for event in events(game, kind, unit)]


def times(game, kind, unit=None):
    return [(event.turn, event.impulse) for event in events(game, kind, unit)]
