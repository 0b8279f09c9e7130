from dataclasses import dataclass

import esper
import numpy as np

from game.core.world import HasLanes, World


@dataclass
class Score(HasLanes):
    points: np.ndarray


def world_with(*points):
    world = World()
    world.add(Score(np.array([points])))
    return world


def test_two_worlds_do_not_mix():
    first, second = world_with(1, 2), world_with(3)
    first.add(Score(np.array([[4, 5]])))
    assert [score.points.tolist() for score in first.each(Score)] == [[[1, 2]], [[4, 5]]]
    assert second[Score].points.tolist() == [[3]]


def test_lanes_can_be_dropped_and_repeated():
    world = world_with(1, 2, 3)
    world.take_lanes(np.array([2, 2, 0]))
    assert world[Score].points.tolist() == [[3, 3, 1]]


def test_abandoned_worlds_are_freed():
    before = len(esper.list_worlds())
    for _ in range(50):
        world_with(1)
    assert len(esper.list_worlds()) <= before + 2
