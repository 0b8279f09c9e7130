"""Formatting that several of the calculator's verbs use."""

from collections.abc import Mapping
from typing import Any

from game.cli.shared.output import Page
from game.core.words import signed, spoken

SOURCES = "D Dominion, L Lost Sector, T Jump Tunneling; ours is this game's own."


def itemised(modifiers: Mapping[str, Any]) -> dict[str, int]:
    """The modifiers that are not 0."""
    return {key: int(value) for key, value in modifiers.items() if value}


def show_skill(page: Page, skill: int, modifiers: Mapping[str, int]) -> None:
    rows = [(spoken(key), signed(value)) for key, value in modifiers.items()]
    page.table("lr", [("skill", skill), *rows, ("to roll against", skill + sum(modifiers.values()))])
