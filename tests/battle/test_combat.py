"""Rules 2.2, 2.3 and 2.5: weapons, shields, missiles and damage."""

import numpy as np
import pytest
from scipy import stats

from game.battle.components import Boxes
from game.battle.mechanics.combat.damage import Struck
from game.battle.mechanics.combat.guns import Fired, FiredAtMissile
from game.battle.mechanics.combat.missiles import MissileHit, MissileLaunched, MissileLost
from game.battle.schedule import play_impulse
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy
from tests.tiny import battle, board, events, foe, play_to, reasons, scenario, sheet, ship, times


def firing(weapon, target, *others, **keys):
    game = battle(ship("A", f"with-{weapon}"), target, *others, **keys)
    game.order("A", fire="free")
    return game


def test_nobody_attacks_until_told_to():
    assert events(play_to(battle(ship("A", "with-popgun"), foe("X")), 1), Fired) == []


@pytest.mark.parametrize(("row", "damage"), [(37, [4]), (36, [2]), (34, [2]), (33, [])])
def test_the_range_table(row, damage):
    game = play_to(firing("popgun", foe("X", at=(10, row))), 1, 1)
    assert [shot.damage for shot in events(game, Fired)] == damage


def test_a_weapon_fires_as_often_as_it_reloads():
    assert times(play_to(firing("popgun", foe("X")), 1), Fired) == [(1, 1), (1, 9), (1, 17), (1, 25)]


def test_a_weapon_does_not_fire_out_of_its_arc_or_past_the_range_ordered():
    assert events(play_to(firing("popgun", foe("X", at=(10, 42))), 1), Fired) == []
    game = firing("popgun", foe("X", at=(10, 36)))
    game.order("A", fire_range=3)
    assert events(play_to(game, 1), Fired) == []


def test_the_given_target_comes_before_the_nearest_if_it_is_in_range():
    game = firing("popgun", foe("Near"), foe("Far", at=(10, 35)), foe("Beyond", at=(10, 20)))
    game.order("A", target="Far")
    play_to(game, 1, 1).order("A", target="Beyond")
    assert [shot.target for shot in events(play_to(game, 1, 9), Fired)] == ["Far", "Near"]


def test_the_facing_shield_takes_the_damage_and_then_reinforcement_and_boxes_do():
    game = firing("popgun", foe("X", facing="B"))
    game.order("X", reinforce=2)
    hit = sheet(play_to(game, 1), "X").damage
    assert hit.shields == (10, 10, 0, 10, 10, 10)
    assert hit.hit_points == 124 - (16 - 10 - 1)


def test_lowered_shields_stop_nothing():
    game = firing("popgun", foe("X"))
    game.order("X", shields=False)
    assert sheet(play_to(game, 1, 1), "X").damage[1:3] == ((10,) * 6, 120)


def test_a_heavy_gun_arms_over_turns_and_ships_can_kill_each_other():
    game = firing("big-gun", foe("X", "with-big-gun", facing="D"))
    game.order("X", fire="free")
    outcome = game.play()
    assert times(game, Fired) == [(2, 1), (2, 1)]
    assert (outcome.winner, set(outcome.statuses.values())) == (None, {"destroyed"})


def test_simultaneous_hits_all_count():
    game = firing("popgun", foe("X"), ship("B", "with-popgun"))
    game.order("B", fire="free")
    assert [hit.damage for hit in events(play_to(game, 1, 1), Struck)] == [8]


def test_a_knocked_out_weapon_is_silent():
    game = firing("popgun", foe("X"))
    game.edit("A", destroy={"weapons": 1})
    assert events(play_to(game, 1), Fired) == []


def test_what_changes_the_roll_to_hit():
    def needed(target, prepare=lambda game: None, **keys):
        game = firing("dicey", target, **keys)
        prepare(game)
        return events(play_to(game, 1, 1), Fired)[0].needed

    assert needed(foe("X")) == 3
    assert needed(foe("X"), lambda game: game.order("X", drift=True)) == 4
    assert needed(foe("X"), lambda game: game.edit("A", destroy={"sensors": 1})) == 2
    assert needed(foe("X"), on=board(nebula=[(10, 38)])) == 2
    assert needed(foe("X", "fighter")) == 1


def test_a_forced_roll_is_used_once():
    game = firing("dicey", foe("X"))
    game.edit("A", force={"to_hit": 6})
    rolls = [shot.roll for shot in events(play_to(game, 1), Fired)]
    assert rolls[0] == 6
    assert len(set(rolls)) > 3


def test_a_moon_blocks_fire_but_a_shot_that_grazes_it_gets_past():
    assert events(play_to(firing("popgun", foe("X"), on=board(body=[(10, 39)])), 1), Fired) == []
    assert events(play_to(firing("popgun", foe("X", at=(11, 38)), on=board(body=[(10, 39)])), 1), Fired)
    both_sides = board(body=[(10, 39), (11, 39)])
    assert events(play_to(firing("popgun", foe("X", at=(11, 38)), on=both_sides), 1), Fired) == []


def test_every_box_is_equally_likely_to_be_hit():
    shot = scenario(
        ship("A", "with-popgun"), foe("X", "carrier"), orders=[{"ship": "A", "turn": 1, "fire": "free"}]
    )
    state = deploy(Setup(shot), 0, np.arange(20_000))
    play_impulse(state)
    built = np.array(shot.classes["carrier"].boxes)
    lost = built[:, None] - state[Boxes].left[:, 1]
    assert (lost.sum(axis=0) == 4).all()
    warp = stats.hypergeom(built.sum(), 30, 4).pmf(range(5)) * 20_000
    assert stats.chisquare(np.bincount(lost[0]), warp).pvalue > 0.001
    assert (
        stats.chisquare(lost.sum(axis=1)[built > 0], built[built > 0] / built.sum() * 80_000).pvalue > 0.001
    )


@pytest.mark.parametrize(
    ("lost", "crippled"),
    [({"warp": 17}, False), ({"warp": 18}, True), ({"hull": 61}, False), ({"hull": 62}, True)],
)
def test_crippled_at_a_tenth_of_its_warp_or_half_its_boxes(lost, crippled):
    assert sheet(battle(ship("A", "hulk", destroyed=lost)), "A").damage.crippled == crippled


def test_a_missile_seeks_hits_and_the_rack_runs_dry():
    game = play_to(firing("dart", foe("X", at=(10, 30))), 4)
    assert times(game, MissileLaunched) == [(1, 1), (2, 1)]
    assert times(game, MissileHit) == [(1, 11), (2, 11)]
    assert sheet(game, "X").damage.shields == (10, 10, 10, 0, 10, 10)


def test_a_missile_follows_a_moving_ship():
    game = play_to(firing("dart", foe("X", at=(10, 30), facing="C", speed=12)), 1)
    assert len(events(game, MissileHit)) == 1


def test_a_missile_runs_out_of_fuel_or_hits_a_moon():
    game = play_to(firing("dart", foe("X", at=(10, 19))), 1)
    assert (times(game, MissileLost), reasons(game, MissileLost)) == ([(1, 21)], ["endurance"])
    in_flight = [{"launcher": "A", "target": "X", "weapon": "dart", "hex": [10, 35]}]
    game = battle(ship("A"), foe("X", at=(10, 30)), missiles=in_flight, on=board(body=[(10, 33)]))
    assert reasons(play_to(game, 1), MissileLost) == ["body"]


def test_point_defence_shoots_down_a_missile_aimed_at_a_neighbour_unless_it_holds_fire():
    def attacked():
        return firing("dart", foe("X", at=(10, 30)), foe("Guard", "with-swatter", (10, 29), facing="D"))

    game = play_to(attacked(), 1)
    assert (len(events(game, FiredAtMissile, "Guard")), events(game, MissileHit)) == (1, [])
    game = attacked()
    game.order("Guard", fire="hold")
    assert len(events(play_to(game, 1), MissileHit)) == 1
