"""Rules 2.6 and 3.12: a side's picture, events, captain and forks hold only what it can know."""

import copy

import numpy as np
import pytest

from game.api import new_battle
from game.battle.components import Lanes, Presence, Status
from game.battle.declaring.components import Component, Rows
from game.battle.declaring.events import Known
from game.battle.mechanics.combat.guns import Fired
from game.battle.mechanics.escape.charging import Charge
from game.battle.orders import order_arrays
from game.battle.setup.armoury import Mounts
from game.battle.sight import knows
from game.battle.starting.building import duplicate
from game.battle.views.fork import fork
from game.battle.views.taking_pictures import take_picture
from game.battle.views.view import consult
from game.content.captains import captain_names, load_captain
from game.core.lanes import Selection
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


def scramble_secrets(state, side, random):
    """Change everything about the other side that `side` cannot know."""
    shape = state[Presence].active.shape
    everyone = Selection.where(np.ones(shape, bool))
    changed = 0
    for entity in state.entities():
        rows = [part.units for part in entity if isinstance(part, Rows | Mounts)]
        for part in entity:
            if rows and isinstance(part, Component) and part.KNOWN in (Known.TO_OWNER, Known.IF_SCANNED):
                hidden = ~knows(state, side, part.KNOWN, everyone).reshape(shape)[rows[0]]
                for name, array in vars(part).items():
                    noise = random.integers(0, 2, array.shape)
                    if isinstance(part, Charge) and name == "points":  # That it is charging may be seen.
                        noise = (array + 1) * (array > 0)
                    np.copyto(array, noise.astype(array.dtype), where=hidden)
                    changed += hidden.sum()
    return changed


def same_arrays(one, other):
    pairs = zip(one.entities(), other.entities(), strict=True)
    parts = [pair for ours, theirs in pairs for pair in zip(ours, theirs, strict=True)]
    return all(
        np.array_equal(array, vars(theirs)[name])
        for ours, theirs in parts
        if isinstance(ours, Component)
        for name, array in vars(ours).items()
    )


@pytest.mark.parametrize(
    ("name", "impulses"), [("duel", 64), ("squadrons", 32), ("convoy", 32), ("convoy", 64)]
)
@pytest.mark.parametrize("side", [0, 1])
def test_changing_one_sides_secrets_changes_no_picture_fork_or_captains_order_of_the_other(
    name, impulses, side
):
    game = new_battle(name, seed=3)
    for _ in range(impulses):
        game.step()
    real, altered = game.state, duplicate(game.state)
    assert scramble_secrets(altered, side, np.random.default_rng(0)) > 0
    viewer, own = game.sides[side], real.roster.rows_of_side[side]
    assert not same_arrays(real, altered)
    assert take_picture(real).seen_by(viewer) == take_picture(altered).seen_by(viewer)
    assert same_arrays(fork(real, side, 4), fork(altered, side, 4))
    for captain in filter(None, map(load_captain, captain_names())):
        decided = []
        for state in map(duplicate, (real, altered)):
            consult(state, {viewer: captain})
            decided.append({key: array[..., own, :].tolist() for key, array in order_arrays(state).items()})
        assert decided[0] == decided[1]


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
