"""Rule 2.7."""

import pytest

from game.core.problems import BadInput
from tests.tiny import battle, board, foe, scenario, ship

EVERY_BOX = {"warp": 20, "thrusters": 2, "bridge": 1, "auxiliary": 1, "hull": 100}


def verdict(game):
    outcome = game.play()
    return outcome.winner, outcome.ending, outcome.decided_by


@pytest.mark.parametrize(
    ("lost", "jumps", "points"),
    [({"hull": 1}, False, 1), ({"hull": 1}, True, 2.5), ({"hull": 70}, True, 5), (EVERY_BOX, False, 10)],
)
def test_only_the_highest_share_of_a_ships_value_counts(lost, jumps, points):
    game = battle(ship("A"), foe("X"), turns=1)
    game.order("X", jump=jumps)
    game.edit("X", destroy=lost)
    assert (game.play().winner, game.outcome.points) == ("blue", {"blue": points, "red": 0})


def test_level_points_at_the_turn_limit_are_a_draw():
    game = battle(ship("A"), foe("X"), turns=2)
    assert verdict(game) == (None, "turn-limit", "draw")
    assert (game.outcome.turn, game.outcome.impulse) == (2, 32)


def test_an_objective_beats_points_and_its_jump_is_not_a_retreat():
    game = battle(ship("A"), ship("B"), foe("X"), sides={"blue": {"objective": {"jumped": 1}}})
    game.edit("B", destroy={"hull": 1})
    game.order("A", jump=True)
    assert verdict(game) == ("blue", "objective", "objective")
    assert game.outcome.points == {"blue": 0, "red": 1}


@pytest.mark.parametrize("objective", [{"destroy": "X"}, {"points": 10}])
def test_destroying_a_named_ship_or_scoring_enough_ends_the_battle(objective):
    game = battle(ship("A"), foe("X"), foe("Y"), sides={"blue": {"objective": objective}})
    game.edit("X", destroy=EVERY_BOX)
    assert verdict(game) == ("blue", "objective", "objective")


def test_points_decide_when_both_objectives_are_met_at_once():
    goal = {"objective": {"jumped": 1}}
    game = battle(ship("A"), foe("X"), sides={"blue": goal, "red": goal})
    game.edit("A", destroy={"hull": 1})
    for name in "AX":
        game.order(name, jump=True)
    assert verdict(game) == ("red", "objective", "points")


def test_a_lone_side_plays_until_the_board_is_empty():
    game = battle(ship("A"), ship("B", crew="poor"))
    for name in "AB":
        game.order(name, jump=True)
    assert (verdict(game), game.outcome.impulse) == ((None, "board-clear", "draw"), 20)


def test_three_sides_fight_on_until_one_is_left():
    game = battle(ship("A"), foe("X"), ship("G", side="green"), turns=1)
    game.edit("X", destroy=EVERY_BOX)
    assert game.play().ending == "turn-limit"


def test_a_scenario_may_fine_a_jump_that_breaks_regulations():
    game = battle(ship("A"), foe("X"), on=board([("star", 696_000, (0, -900))]), regulation_penalty=7)
    game.order("A", jump=True)
    assert game.play().points == {"blue": -7, "red": 2.5}


def test_an_escape_with_no_legal_hex_does_not_load():
    with pytest.raises(BadInput, match="no jump point"):
        scenario(ship("A"), sides={"blue": {"objective": {"jumped": 1}, "jump_point": True}})
