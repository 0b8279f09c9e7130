"""Rule 2.4: craft and their carriers."""

import pytest

from game.battle.battle import Refused
from game.battle.mechanics.combat.leaving import Destroyed
from game.battle.mechanics.flight.hangars import Landed, Launched
from tests.tiny import battle, events, foe, play_to, reasons, sheet, ship, times

EVERY_BOX = {"warp": 30, "thrusters": 2, "bridge": 1, "auxiliary": 1, "flag_bridge": 1, "bays": 1, "hull": 10}


def loaded(*others, **keys):
    return battle(ship("A", speed=4), ship("F", "fighter", None, carrier="A", count=2), *others, **keys)


def test_a_bay_launches_one_craft_at_a_time_from_where_the_carrier_is():
    game = play_to(loaded(), 1, 16)
    game.order("F 1", launch=True, speed=20)
    game.order("F 2", launch=True)
    play_to(game, 1, 20)
    assert sheet(game, events(game, Launched)[0].unit).contact.hex == (10, 38)
    assert times(play_to(game, 1), Launched) == [(1, 20), (1, 24)]
    assert sheet(game, "F 1").contact.speed == 14


def test_a_carrier_with_no_bay_launches_nothing():
    game = loaded()
    game.edit("A", destroy={"bays": 1})
    game.order("F 1", launch=True)
    assert events(play_to(game, 1), Launched) == []


def test_a_recalled_craft_flies_home_lands_and_rearms():
    armed = {"bomber": {"kind": "craft", "mounts": [{"weapon": "dart", "arc": "all"}]}}
    game = battle(ship("A"), ship("F", "bomber", (14, 34), carrier="A"), foe("X", at=(20, 20)), classes=armed)
    game.order("F", fire="free")
    assert sheet(play_to(game, 2), "F").secrets.weapons[0].ammunition == 0
    game.order("F", launch=False, speed=8, fire="hold")
    while not events(game, Landed):
        game.step()
    assert sheet(game, "F").contact[:2] == ("landed", (10, 40))
    game.order("F", launch=True)
    play_to(game, 6)
    (landed,), (launched,) = (times(game, kind) for kind in (Landed, Launched))
    assert game.scenario.time(*launched) - game.scenario.time(*landed) == 16
    assert sheet(game, "F").secrets.weapons[0].ammunition == 2


def test_a_full_carrier_takes_no_more():
    game = loaded(ship("G", "fighter", (10, 39), carrier="A"))
    game.order("G", launch=False)
    assert events(play_to(game, 1), Landed) == []


def test_craft_in_a_bay_share_their_carriers_fate():
    game = loaded(ship("B", at=(20, 20)))
    game.edit("A", destroy=EVERY_BOX)
    assert reasons(game, Destroyed) == ["wrecked", "carrier-lost", "carrier-lost"]
    game = loaded()
    game.order("A", jump=True)
    assert set(game.play().statuses.values()) == {"jumped"}


def test_nothing_launches_on_the_last_phase():
    game = loaded()
    game.order("A", jump=True)
    play_to(game, 1, 15).order("F 1", launch=True)
    assert game.play().statuses["F 1"] == "jumped"


@pytest.mark.parametrize(
    ("unit", "order", "why"),
    [
        ("F 1", {"carrier": "X"}, "own side"),
        ("A", {"launch": False}, "only craft"),
        ("F 1", {"plot": True}, "not on the board"),
    ],
)
def test_refusals(unit, order, why):
    with pytest.raises(Refused, match=why):
        loaded(foe("X", "carrier")).order(unit, **order)
