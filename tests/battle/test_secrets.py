"""Rules 2.6 and 3.12: a side's picture, events, captain and forks hold only what it can know."""

import copy

import pytest

from game.api import new_battle
from game.battle.components import Lanes, Status
from game.battle.mechanics.combat.guns import Fired
from game.battle.views.taking_pictures import take_picture
from game.lab.batch import play_out
from tests.tiny import battle, board, events, foe, play_to, ship

CLOUD = [(column, row) for column in range(8, 20) for row in range(10, 22)]
SCOUT = {"scout": {"warp": 10, "sensors": 1, "advanced_sensors": True}}


@pytest.mark.parametrize(("watcher", "reach"), [("carrier", 10), ("scout", 15), ("fighter", 2)])
def test_damage_and_charging_show_only_within_intelligence_range(watcher, reach):
    game = battle(
        ship("A", watcher), foe("X", at=(10, 40 - reach)), foe("Y", at=(10, 39 - reach)), classes=SCOUT
    )
    for name in "XY":
        game.order(name, hyperdrive=3)
    seen = play_to(game, 1).picture("blue").units
    assert (seen["X"].damage.charging, seen["Y"].damage) == (True, None)
    assert seen["X"].secrets is seen["Y"].secrets is None
    assert [event.unit for event in game.events if "blue" in event.seen_by] == ["X"]


def test_a_nebula_hides_a_ship_where_it_was_last_seen_and_the_gunner_cannot_fire_on_it():
    game = battle(ship("A", "with-dicey", (10, 26)), foe("X", at=(10, 22), speed=4), on=board(nebula=CLOUD))
    game.order("A", fire="free")
    seen = play_to(game, 1).picture("blue").units["X"]
    assert (seen.hidden, seen.contact.hex, seen.damage) == (True, (10, 22), None)
    assert events(game, Fired)[-1].impulse == 7


def test_nothing_that_blue_sees_or_does_depends_on_where_red_hides():
    def blue_story(start, facing):
        red = foe("X", "with-dart", start, facing=facing, speed=1)
        game = battle(
            ship("A", "with-popgun", (60, 45)),
            red,
            on=board(nebula=CLOUD),
            sides={"blue": {"captain": "standard"}},
        )
        play_to(game, 2)
        return [picture.seen_by("blue") for picture in game.film], game.journal

    assert blue_story((11, 15), "A") == blue_story((16, 18), "E")


def test_a_fork_keeps_what_its_side_knows_and_rolls_fresh_dice():
    game = play_to(new_battle("convoy"), 2, 20)
    before = copy.deepcopy(game.picture())
    forked = game.fork("convoy", 8)
    assert all(take_picture(forked, lane).seen_by("convoy") == before.seen_by("convoy") for lane in range(8))
    assert len({*forked[Lanes].key.tolist(), *game.state[Lanes].key.tolist()}) == 9
    assert game.picture() == before


def test_a_fork_knows_nothing_of_the_enemys_script_or_the_referees_plans():
    orders = [{"ship": name, "turn": 1, "impulse": 2, "jump": True} for name in "AX"]
    referee = [{"ship": "A", "turn": 1, "impulse": 3, "destroy": {"warp": 30}}]
    forked = battle(ship("A"), foe("X", at=(50, 5)), orders=orders, referee=referee).fork("blue", 1)
    assert play_out(forked, {}).status.tolist() == [[Status.JUMPED], [Status.ON_BOARD]]


def test_a_fork_supposes_that_a_drifting_fleet_is_about_to_jump():
    game = battle(ship("A"), foe("X"), rules="standard", sides={"red": {"objective": {"jumped": 1}}})
    game.order("X", jump=True)
    results = play_out(play_to(game, 3, 24).fork("blue", 20), {})
    assert set(results.left_at[1].tolist()) == {game.scenario.time(3, 32)}
