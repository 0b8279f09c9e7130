"""What `run` prints of a battle that has ended: its log and a table of ships, or JSON."""

import shutil
import sys
import textwrap
from collections.abc import Mapping
from enum import Enum
from itertools import groupby
from typing import Any

import typer

from game.battle.battle import Battle
from game.battle.components import Presence
from game.battle.declaring.events import Tone
from game.battle.views.picture import Sheet
from game.core.hexes import FACINGS
from game.core.names import name_runs
from game.jump.arrival import Arrival
from game.records.log import log_lines

_COLOURS: dict[Tone, str] = {"harm": "yellow", "setback": "magenta", "loss": "red", "jump": "cyan"}


def summary(battle: Battle, side: str | None) -> dict[str, Any]:
    """What `side` does not know of a ship is null."""
    outcome = battle.play()
    return {
        "scenario": battle.scenario.title,
        "seed": battle.seed,
        "battle": battle.number,
        "winner": outcome.winner,
        "turn": outcome.turn,
        "impulse": outcome.impulse,
        "ending": outcome.ending,
        "decided_by": outcome.decided_by,
        "points": outcome.points,
        "ships": _ships(battle, side),
    }


def _ships(battle: Battle, side: str | None) -> dict[str, dict[str, Any]]:
    times = zip(battle.state.roster.names, battle.state[Presence].left_at[:, 0].tolist(), strict=True)
    left = {
        name: dict(zip(("turn", "impulse"), battle.scenario.clock(time), strict=True))
        for name, time in times
        if time
    }
    sheets, opening = battle.picture(side).units, battle.state.specs.health[:, 0].tolist()
    arrivals = {name: _figures(arrival) for name, arrival in _arrivals(battle, side).items()}
    return {
        unit.name: {"class": unit.ship_class, **_facts(sheets[unit.name]), "full_health": full}
        | {"left": left.get(unit.name), "arrival": arrivals.get(unit.name)}
        for unit, full in zip(battle.state.roster.units, opening, strict=True)
    }


def _arrivals(battle: Battle, side: str | None) -> dict[str, Arrival]:
    """Only its own side learns where a ship came out."""
    sheets, arrivals = battle.film[-1].units, battle.play().arrivals
    return {name: arrival for name, arrival in arrivals.items() if side in (None, sheets[name].side)}


def _figures(arrival: Arrival) -> dict[str, Any]:
    return {
        key: value.name.lower().replace("_", "-") if isinstance(value, Enum) else value
        for key, value in vars(arrival).items()
    }


def _facts(sheet: Sheet) -> dict[str, Any]:
    contact, damage = sheet.contact, sheet.damage
    return {
        "side": sheet.side,
        "status": contact.status,
        "hex": contact.hex,
        "facing": FACINGS[contact.facing],
        "crippled": damage and damage.crippled,
        "health": damage and damage.hit_points,
    }


def tell(battle: Battle, captains: Mapping[str, str], side: str | None, told: int, *, dice: bool) -> None:
    """`told` is how many of its events came before the save that it went on from."""
    scenario = battle.scenario
    commands = (f"{name} ({captains.get(name, one.captain)})" for name, one in scenario.sides.items())
    viewpoint = f", as {side} knew it" if side else ""
    lines = [
        typer.style(scenario.title, bold=True),
        f"Seed {battle.seed}, battle {battle.number}: {' against '.join(commands)}{viewpoint}.",
        "Each line starts with its impulse.",
    ]
    for turn, of_turn in groupby(log_lines(battle.events[told:], side), lambda line: line.turn):
        lines += "", typer.style(f"Turn {turn}", bold=True)
        for impulse, together in groupby(of_turn, lambda line: line.impulse):
            for place, line in enumerate(together):
                text = _wrapped(f"{'' if place else impulse:>4}  ", line.text)
                lines.append(
                    typer.style(text, fg=_COLOURS.get(line.tone), bold=line.tone in ("loss", "jump"))
                )
                lines += (typer.style(_wrapped(" " * 10, roll), dim=True) for roll in line.dice if dice)
    lines += "", *_roll_call(_ships(battle, side)), ""
    lines.append(typer.style(_wrapped("", battle.play().text()), bold=True))
    typer.echo("\n".join(lines))


def _wrapped(start: str, text: str) -> str:
    """Only for a terminal, so that a pipe gets whole lines to search."""
    if not sys.stdout.isatty():
        return start + text
    width = max(shutil.get_terminal_size().columns - 1, 40)
    return textwrap.fill(text, width, initial_indent=start, subsequent_indent=" " * (len(start) + 2))


def _roll_call(ships: dict[str, dict[str, Any]]) -> list[str]:
    """Units that differ only in their numbers share a row."""
    from rich.cells import cell_len

    alike: dict[tuple[str, ...], list[str]] = {}
    for name, ship in sorted(ships.items(), key=lambda item: item[1]["side"]):
        fate = ship["status"].replace("-", " ")
        if ship["left"]:
            fate += ", turn {turn}, impulse {impulse}".format(**ship["left"])
        state = "?" if ship["health"] is None else f"{ship['health']} of {ship['full_health']}"
        state = "" if ship["status"] == "destroyed" else state + (", crippled" if ship["crippled"] else "")
        alike.setdefault((ship["side"], ship["class"], fate, state), []).append(name)
    rows = [("Side", "Ship", "Class", "Fate", "Health")] + [
        (side, run, ship_class, fate, state)
        for (side, ship_class, fate, state), names in alike.items()
        for run in name_runs(names)
    ]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]
    return [typer.style(lines[0], bold=True), *lines[1:]]
