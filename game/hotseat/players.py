"""What a game remembers besides its battle: who plays, and each player's notes. A save holds it all."""

from collections import defaultdict

from pydantic import Field

from game.battle.setup.roster import Roster
from game.definitions.base import Count, Flag, Model, Name
from game.definitions.scenario import Scenario
from game.hotseat.planning.draft_orders import listing_order

PERSON = "person"
"""In place of a captain's name, for a side that a person plays."""


class BreakSettings(Model):
    """What a player wants play to stop for."""

    enemy_within: Count = 10
    """0 for never."""
    missiles: Flag = True
    charging: Flag = True
    jump_at_risk: Flag = True
    impossible: Flag = True
    each_move: Flag = False


class PlayerNotes(Model):
    groups: dict[Name, tuple[Name, ...]]
    breaks: BreakSettings = BreakSettings()
    paced: tuple[Name, ...] = ()
    """Under "align and jump": their speeds are worked out afresh whenever their player plans."""
    asking: tuple[Name, ...] = ()
    """They hold their guns, and play stops when an enemy comes within reach."""

    def fit(self, scenario: Scenario, side: str) -> bool:
        """Whether they name only this side's units."""
        own = {unit.name for unit in scenario.ships if unit.side == side}
        return side in scenario.sides and own >= set().union(self.paced, self.asking, *self.groups.values())

    def regrouped(self, names: tuple[str, ...]) -> "PlayerNotes":
        """With these units taken out of their groups to make a new one."""
        kept = {
            title: rest
            for title, members in self.groups.items()
            if (rest := tuple(name for name in members if name not in names))
        }
        title = next(title for number in range(1, len(kept) + 2) if (title := f"Group {number}") not in kept)
        return self.model_copy(update={"groups": kept | {title: names}})


class HotseatState(Model):
    players: dict[Name, Name]
    """By side: `PERSON`, or a captain's name."""
    open_information: Flag = False
    notes: dict[Name, PlayerNotes] = Field({})
    """Of the people who have given orders."""
    ordered_at: dict[Name, int] = Field({})
    """How many impulses had been played when each person last gave orders."""
    waiting: tuple[Name, ...] | None = None
    """The sides that must plan before play goes on. None in a game that has not begun."""
    spent: tuple[tuple[Name, Name], ...] = ()
    """The side and kind of each break that has fired this turn."""


def first_notes(roster: Roster, side: str) -> PlayerNotes:
    """Ships that can attack, ships that cannot, and each carrier's craft."""
    groups = defaultdict(list)
    for name in listing_order(roster):
        unit, made = roster.units[roster.row[name]], roster.classes[roster.row[name]]
        if unit.side != side:
            continue
        if made.kind == "craft":
            title = f"{unit.carrier[:70]} wing" if unit.carrier else "Craft"
        else:
            title = "Warships" if len(made.mounts) > 1 else "Transports"
        groups[title].append(unit.name)
    return PlayerNotes(groups={title: tuple(members) for title, members in groups.items()})
