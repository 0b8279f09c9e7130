"""Tables for tests."""

from game.hotseat.game import HotseatGame
from game.hotseat.players import PERSON, BreakSettings, HotseatState
from tests.tiny import scenario

NO_BREAKS = BreakSettings(
    enemy_within=0, missiles=False, charging=False, jump_at_risk=False, impossible=False
)


def new_game(*ships, people=None, open_information=False, seed=0, **keys):
    made = scenario(*ships, **keys)
    players = {side: PERSON if side in (people or made.sides) else "none" for side in made.sides}
    return HotseatGame.new(made, HotseatState(players=players, open_information=open_information), seed)


def commit_all(game, breaks=None):
    for side in list(game.waiting):
        planning = game.start_planning(side)
        if breaks:
            planning.note(planning.notes.model_copy(update={"breaks": breaks}))
        game.commit(planning)


def play_turn(game):
    commit_all(game)
    while not (game.waiting or game.battle.over):
        game.step()


def give(game, side, names, **keys):
    planning = game.start_planning(side)
    assert planning.order(names, **keys) == []
    game.commit(planning)
