"""A battle's present moment as the table of a scenario file, from which other battles can start."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from game.battle.battle import Battle
from game.battle.components import Condition
from game.battle.mechanics.escape.charging import Charge
from game.battle.mechanics.escape.voyages import DriveSettings, Wear
from game.battle.mechanics.flight.hangars import HangarOrders
from game.battle.saving.values import fields, unit_values
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy
from game.battle.state import State
from game.battle.views.picture import Missile, Sheet
from game.content.files import Table
from game.content.maps import bundled_maps, load_board
from game.content.rules import load_rules
from game.content.scenarios import resolve_scenario
from game.core.hexes import FACINGS
from game.core.lanes import NOBODY
from game.core.problems import BadInput
from game.definitions.base import Model
from game.definitions.board import Board
from game.definitions.classes import Box
from game.records.recorder import Recorder

_UNCHANGING_KEYS = {
    "name", "side", "ship_class", "crew", "navigator", "pilot", "engineer", "destination", "gifted", "tunes",
    "spare_modules", "engineering", "sensors", "analysis",
}  # fmt: skip
"""The keys of a ship that no battle changes."""
_NOT_IN_STATE_TABLES = ("solution.", "missiles.")


def scenario_table(recorder: Recorder, path: Path) -> Table:
    """The battle must be between impulses, and not over. `path` is what messages should name.

    Each ship has the ordinary keys as far as they go, and the rest of its state in its `state` table.
    """
    battle = recorder.battle
    missiles = [_missile(battle.state, one) for one in battle.picture().missiles]
    table: Table = _situation(battle) | {"ships": _ships(battle), "missiles": missiles}
    for side, captain in recorder.captains.items():
        table["sides"][side]["captain"] = captain
    if battle.state.now > battle.state.setup.first:
        for holder in (table, *table["sides"].values(), *table["ships"]):
            for key in ("calculated", "minutes_left"):  # How far each has got is in its `state`.
                holder.get("destination", {}).pop(key, None)
    opening = fields(deploy(Setup(resolve_scenario(table, path)), 0, [0]))
    for key, field in fields(battle.state).items():
        if key.startswith(_NOT_IN_STATE_TABLES):
            continue
        differs = field.array != (opening[key].array if key in opening else 0)
        for row in set(field.owners[differs.reshape(-1, len(field.owners)).any(axis=0)].tolist()):
            table["ships"][row].setdefault("state", {})[key] = unit_values(field, row)
    return {key: value for key, value in table.items() if value not in ({}, [])}


def _plain(model: Model, **choice: Any) -> Table:
    return model.model_dump(mode="json", by_alias=True, exclude_defaults=True, **choice)


def _situation(battle: Battle) -> Table:
    scenario, now = battle.scenario, battle.state.now
    scripts = {
        key: [_plain(one) for one in entries if scenario.time(one.turn, one.impulse) >= now]
        for key, entries in (("orders", scenario.orders), ("referee", scenario.referee))
    }
    return (
        _plain(scenario, include={"title", "briefing", "regulation_penalty"})
        | {"turns": scenario.turns, "start": {"turn": battle.turn, "impulse": battle.impulse}}
        | _board(scenario.board)
        | {"rules": _changes(load_rules().model_dump(mode="json"), scenario.rules.model_dump(mode="json"))}
        | _plain(scenario, include={"destination", "sides", "classes", "weapons"})
        | scripts
    )


def _board(board: Board) -> Table:
    with suppress(BadInput):
        if board.name in bundled_maps() and load_board(board.name, Path()) == board:
            return {"map": board.name}
    return {"board": _plain(board)} if board != Board() else {}


def _changes(usual: Table, own: Table) -> Table:
    return {
        key: _changes(usual[key], value) if isinstance(value, dict) and key in usual else value
        for key, value in own.items()
        if value != usual.get(key)
    }


def _ships(battle: Battle) -> list[Table]:
    sheets, ships = battle.picture().units, []
    for row, unit in enumerate(battle.state.roster.units):
        sheet = sheets[unit.name]
        keys = _plain(unit, include=_UNCHANGING_KEYS) | {"facing": FACINGS[sheet.contact.facing]}
        if sheet.contact.status != "landed":
            keys["hex"] = list(sheet.contact.hex)
        if sheet.contact.status in ("on-board", "landed"):
            keys |= {key: value for key, value in _condition(battle.state, row, sheet).items() if value}
        ships.append(keys)
    return ships


def _condition(state: State, row: int, sheet: Sheet) -> Table:
    """Each key is kept within what a scenario may say, as `state` makes up the difference."""
    contact, damage, secrets, made = sheet.contact, sheet.damage, sheet.secrets, state.roster.classes[row]
    assert damage
    assert secrets
    wear, carrier = state[Wear], int(state[HangarOrders].carrier[row, 0])
    plot = secrets.plot * int(secrets.plot < state[Condition].phases[row, 0])
    keys: Table = {
        "speed": contact.speed,
        "drifting": contact.drifting,
        "carrier": contact.carrier or (carrier != NOBODY and state.roster.names[carrier]),
        "charge": secrets.charge,
        "spin_up": row < state.roster.ships.stop and secrets.charge and int(state[Charge].spin_up[row, 0]),
        "plot": plot,
        "link": contact.status == "on-board" and not plot and secrets.link,
        "untuned": min(int(wear.untuned[row, 0]), 100),
        "drive_harmed": bool(wear.harmed[row, 0]),
        "damaged_jumps": min(int(wear.damaged_jumps[row, 0]), 100),
    }
    if drive := state.find(DriveSettings):
        keys |= {"tunnel": int(drive.tunnel[row, 0]), "hops_used": int(drive.hops_used[row, 0])}
    if made.kind == "craft":
        return keys | {"damage": made.hit_points - damage.hit_points}
    lost = zip(Box, made.boxes, damage.boxes, strict=True)
    destroyed = {box.key: built - left for box, built, left in lost if left < built}
    return keys | {"destroyed": destroyed, "shields": damage.shields != made.shields and list(damage.shields)}


def _missile(state: State, missile: Missile) -> Table:
    """One that has strayed over the edge is put back on the board."""
    scenario, (row, expires_at) = state.setup.scenario, map(int, missile.name.split("/"))
    limits = zip(missile.hex, (scenario.board.columns, scenario.board.rows), strict=True)
    return {
        "launcher": state.roster.names[state.setup.armoury.pool.units[row]],
        "target": missile.target,
        "weapon": missile.weapon,
        "hex": [min(max(place, 0), size - 1) for place, size in limits],
        "facing": FACINGS[missile.facing],
        "age": state.now - 1 + scenario.weapons[missile.weapon].endurance - expires_at,
    }
