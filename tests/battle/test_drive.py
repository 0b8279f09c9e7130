"""Rules 3.1 to 3.13 and 4.5: one ship's way out."""

import pytest

from game.battle.battle import Refused
from game.battle.mechanics.combat.guns import Fired
from game.battle.mechanics.combat.missiles import MissileHit
from game.battle.mechanics.escape.charging import ChargeLost, SpinUpLost
from game.battle.mechanics.escape.jump_dice import SkillRolled
from game.battle.mechanics.escape.jumping import Jumped, RegulationsBroken
from game.battle.mechanics.escape.plotting import PlotBegun, PlotLost
from game.battle.mechanics.flight.speed import Drifted
from tests.tiny import WEAPONS, battle, board, events, foe, play_to, reasons, sheet, ship, times


def paying(*payments, rules="tactical", unit=None):
    orders = [{"ship": "A", "turn": turn, "hyperdrive": paid} for turn, paid in enumerate(payments, 1)]
    return battle(unit or ship("A"), rules=rules, orders=orders)


def after_each_turn(game, turns, fact):
    return [getattr(sheet(play_to(game, turn), "A").secrets, fact) for turn in range(1, turns + 1)]


def leaving(unit=None, *others, **keys):
    game = battle(unit or ship("A"), *others, **keys)
    game.order("A", jump=True)
    return game


def test_the_charge_is_half_the_warp_when_new_rounded_up():
    game = paying(9, 9, 9, unit=ship("A", destroyed={"warp": 10}))
    assert after_each_turn(game, 3, "charge") == [9, 15, 15]
    assert sheet(game, "A").secrets.allocation.hyperdrive == 3
    odd = battle(
        ship("A", "odd"), classes={"odd": {"warp": 11}}, orders=[{"ship": "A", "turn": 1, "hyperdrive": 9}]
    )
    assert after_each_turn(odd, 2, "charge") == [6, 6]
    assert sheet(odd, "A").secrets.allocation.hyperdrive == 2


def test_a_missed_payment_or_a_short_holding_cost_empties_the_drive():
    game = paying(1, 0, 15, 2, 1)
    assert after_each_turn(game, 5, "charge") == [1, 0, 15, 0, 1]
    assert reasons(game, ChargeLost) == ["no-payment", "holding-unpaid"]


def test_spin_up_counts_turns_that_fill_the_drive_or_pay_the_holding_cost():
    game = paying(3, 2, 9, 1, 3, rules="standard")
    assert after_each_turn(game, 5, "spin_up") == [1, 0, 1, 2, 3]
    assert reasons(game, SpinUpLost) == ["low-payment"]


@pytest.mark.parametrize(
    ("rules", "when"), [("standard", (3, 32)), ("tactical", (1, 16)), ("roleplay", (3, 32))]
)
def test_jump_leaves_at_the_earliest_legal_impulse(rules, when):
    game = leaving(ship("A", speed=6), rules=rules)
    game.play()
    assert times(game, Jumped) == [when]
    assert times(game, Drifted) == ([] if rules == "tactical" else [(3, 1)])


@pytest.mark.parametrize(
    ("rules", "when"), [("standard", (4, 2)), ("tactical", (4, 2)), ("roleplay", (4, 2))]
)
def test_a_weak_ship_times_its_plot_for_the_impulse_after_its_charge_fills(rules, when):
    game = leaving(ship("A", "hulk", destroyed={"warp": 16}), rules=rules)
    game.play()
    assert (times(game, Jumped), events(game, PlotLost)) == ([when], [])


def test_with_no_plot_the_order_waits_for_the_drive():
    game = battle(ship("A"), rules="roleplay")
    game.order("A", hyperdrive=5, drift=True, plot=True)
    game.play()
    assert (times(game, Jumped), events(game, PlotLost)) == ([(3, 32)], [])


@pytest.mark.parametrize(
    ("keys", "phases"),
    [
        ({}, 16),
        ({"crew": "outstanding"}, 12),
        ({"crew": "poor"}, 20),
        ({"destroyed": {"bridge": 1}}, 20),
        ({"crew": "poor", "destroyed": {"bridge": 1, "warp": 27}}, 28),
    ],
)
def test_plot_modifiers(keys, phases):
    game = battle(ship("A", **keys))
    game.order("A", plot=True)
    assert events(play_to(game, 1, 1), PlotBegun)[0].phases == phases


def test_modifiers_are_fixed_at_the_start_and_never_go_under_four():
    game = leaving(ship("A", crew="outstanding"), rules={"base": "tactical", "plot_phases": 6})
    play_to(game, 1, 1).edit("A", destroy={"bridge": 1})
    assert game.play().impulse == 4


@pytest.mark.parametrize(
    ("rules", "paid", "impulse", "reason"),
    [
        ("tactical", 8, 18, "not-charged"),
        ("tactical", 1, 1, "not-charged"),
        ("standard", 15, 1, "not-spun-up"),
    ],
)
def test_a_plot_that_ends_unready_is_lost_and_the_charge_stays(rules, paid, impulse, reason):
    orders = [
        {"ship": "A", "turn": 1, "hyperdrive": paid},
        {"ship": "A", "turn": 1, "impulse": impulse, "plot": True},
    ]
    game = play_to(battle(ship("A", speed=8), rules=rules, orders=orders), 2)
    assert (reasons(game, PlotLost), events(game, ChargeLost)) == ([reason], [])
    assert sheet(game, "A").contact[:2] == ("on-board", (10, 24))


def test_a_plot_can_be_cancelled():
    game = battle(ship("A"))
    game.order("A", hyperdrive=15, plot=True)
    with pytest.raises(Refused, match="plotting already"):
        play_to(game, 1, 5).order("A", plot=True)
    game.order("A", plot=False)
    assert reasons(play_to(game, 1), PlotLost) == ["cancelled"]


@pytest.mark.parametrize(
    ("lost", "reason"),
    [({"warp": 30}, "no-warp"), ({"bridge": 1, "auxiliary": 1, "flag_bridge": 1}, "no-control")],
)
def test_losing_eligibility_loses_everything(lost, reason):
    game = play_to(leaving(rules="standard"), 3, 20)
    game.edit("A", destroy=lost)
    assert sheet(game, "A").secrets[:5] == (False, 0, 0, 0, 0)
    assert reasons(game, ChargeLost) == reasons(game, PlotLost) == [reason]
    with pytest.raises(Refused, match=r"rule 3\.1"):
        game.order("A", plot=True)


def test_a_ship_with_no_hyperdrive_refuses():
    with pytest.raises(Refused, match="no hyperdrive"):
        leaving(ship("A", "tug"), classes={"tug": {"warp": 9, "hyperdrive": False}})


def test_on_its_last_phase_a_ship_neither_moves_nor_fires_and_leaves_before_direct_fire():
    game = leaving(ship("A", "with-dicey", speed=2), foe("X", "with-dicey", (10, 36), facing="D"))
    game.order("A", fire="free")
    game.order("X", fire="free")
    game.play()
    assert times(game, Fired, "A")[-1] == times(game, Fired, "X")[-1] == (1, 15)
    assert sheet(game, "A").contact[:2] == ("jumped", (10, 40))


@pytest.mark.parametrize(
    ("row", "warhead", "status", "hits"),
    [(24, 1, "jumped", 1), (24, 99, "destroyed", 1), (23, 99, "jumped", 0)],
)
def test_a_missile_can_hit_on_the_last_phase(row, warhead, status, hits):
    racer = {
        "kind": "missile",
        "reload": 32,
        "speed": 32,
        "endurance": 32,
        "table": [{"range": 30, "damage": warhead}],
    }
    missiles = [{"launcher": "X", "target": "A", "weapon": "racer", "hex": [10, row]}]
    made = battle(ship("A"), foe("X", at=(50, 5)), missiles=missiles, weapons={**WEAPONS, "racer": racer})
    made.order("A", jump=True)
    assert made.play().statuses["A"] == status
    assert times(made, MissileHit) == [(1, 16)] * hits


@pytest.mark.parametrize(("roll", "status"), [(12, "jumped"), (13, "on-board")])
def test_a_ship_under_power_must_cut_its_engines(roll, status):
    orders = [
        {"ship": "A", "turn": 1, "hyperdrive": 5},
        {"ship": "A", "turn": 3, "impulse": 17, "plot": True},
    ]
    game = battle(ship("A", speed=4), rules="standard", orders=orders)
    game.edit("A", force={"cut_engines": roll})
    after = sheet(play_to(game, 3), "A")
    assert (after.contact.status, after.secrets.charge) == (status, 15)
    assert reasons(game, PlotLost) == ([] if status == "jumped" else ["engines-not-cut"])


@pytest.mark.parametrize(
    ("keys", "drift", "skill"), [({}, True, 10), ({}, False, 6), ({"destroyed": {"thrusters": 2}}, True, 2)]
)
def test_the_pilots_modifier(keys, drift, skill):
    game = battle(ship("A", **keys), rules="roleplay")
    game.order("A", hyperdrive=5, drift=drift, plot=True)
    game.edit("A", force={"cut_engines": 3})
    game.play()
    assert [roll.skill for roll in events(game, SkillRolled) if roll.purpose == "pilot"] == [skill]


@pytest.mark.parametrize(
    ("die", "status"),
    [(1, "lost"), (2, "lost"), (3, "on-board"), (4, "destroyed"), (5, "destroyed"), (6, "destroyed")],
)
def test_a_disaster_sets_the_status_at_once(die, status):
    game = leaving(ship("A", untuned=2, destroyed={"warp": 15}), rules="standard")
    game.edit("A", force={"pilot": 11, "disaster": die})
    assert sheet(play_to(game, 3), "A").contact.status == status
    if status == "on-board":
        assert reasons(game, ChargeLost) == reasons(game, PlotLost) == ["disaster"]


def test_one_level_short_of_disaster_is_a_jump_and_tactical_rules_roll_nothing():
    game = leaving(ship("A", untuned=2, destroyed={"warp": 14}), rules="standard")
    game.edit("A", force={"pilot": 11})
    assert game.play().statuses["A"] == "jumped"
    game = leaving(ship("A", untuned=9))
    assert (game.play().statuses["A"], events(game, SkillRolled)) == ("jumped", [])


@pytest.mark.parametrize(
    ("body", "barred"),
    [
        (("moon", 500, (10, 30)), True),
        (("moon", 500, (10, 29)), False),
        (("planet", 6371, (10, -87)), True),
        (("planet", 6371, (10, -88)), False),
        (("star", 696_000, (10, -500)), False),
    ],
)
def test_gravity_bars_a_jump_within_200_radii(body, barred):
    game = battle(ship("A"), on=board([body]))
    game.order("A", hyperdrive=15, plot=True)
    assert reasons(play_to(game, 1), PlotLost) == (["gravity"] if barred else [])
    assert bool(events(game, RegulationsBroken)) == (not barred and body[0] != "moon")


def test_jump_waits_until_the_ship_is_clear_of_a_shadow():
    game = leaving(ship("A", speed=4), on=board([("moon", 500, (10, 42))]))
    game.play()
    assert (times(game, Jumped), events(game, PlotLost)) == ([(3, 9)], [])


def test_a_scenario_may_require_a_jump_point():
    game = battle(
        ship("A"),
        ship("B", at=(20, 40)),
        on=board(jump_point=[(10, 40)]),
        sides={"blue": {"jump_point": True}},
    )
    for name in "AB":
        game.order(name, hyperdrive=15, plot=True)
    assert reasons(play_to(game, 1), PlotLost, "B") == ["no-jump-point"]
    assert [event.unit for event in events(game, Jumped)] == ["A"]


@pytest.mark.parametrize(("damage", "status"), [(8, "jumped"), (9, "on-board")])
def test_a_craft_needs_no_charge_or_spin_up_but_a_third_of_its_hit_points(damage, status):
    game = play_to(leaving(ship("A", "fighter"), rules="standard"), 1, 4)
    game.edit("A", damage=damage)
    assert sheet(play_to(game, 1, 16), "A").contact.status == status
