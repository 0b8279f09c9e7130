"""Tables for tests."""

from game.table.notes import PERSON, Breaks, Seating
from game.table.table import Table
from tests.tiny import scenario

NO_BREAKS = Breaks(enemy_within=0, missiles=False, charging=False, jump_at_risk=False, impossible=False)


def seated(*ships, people=None, open_information=False, seed=0, **keys):
    made = scenario(*ships, **keys)
    players = {side: PERSON if side in (people or made.sides) else "none" for side in made.sides}
    return Table.new(made, Seating(players=players, open_information=open_information), seed)


def commit_all(table, breaks=None):
    for side in list(table.waiting):
        sitting = table.sit(side)
        if breaks:
            sitting.note(sitting.notes.model_copy(update={"breaks": breaks}))
        table.commit(sitting)


def play_turn(table):
    commit_all(table)
    while not (table.waiting or table.battle.over):
        table.step()


def give(table, side, names, **keys):
    sitting = table.sit(side)
    assert sitting.order(names, **keys) == []
    table.commit(sitting)
