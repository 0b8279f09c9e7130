import pytest

from game.battle.battle import Refused
from game.battle.mechanics.combat.damage import Struck
from game.battle.mechanics.combat.guns import Fired
from game.definitions.classes import SHIELD_NAMES
from game.hotseat.planning import commands
from game.hotseat.planning.energy_table import PRESETS, energy_rows, preset_plan
from game.hotseat.planning.shots import preview_shots
from game.hotseat.planning.warnings import draft_warnings
from tests.hotseat.games import commit_all, give, new_game, play_turn
from tests.tiny import board, events, foe, sheet, ship

FAR = foe("Far", at=(70, 5))


def test_the_rehearsed_path_is_the_one_that_is_flown():
    game = new_game(ship("Aegis", speed=12), ship("Tender", at=(12, 42), speed=9), FAR)
    planning = game.start_planning("blue")
    for place in ((18, 34), (24, 38)):
        commands.add_waypoint(planning, ["Aegis", "Tender"], place)
    preview = planning.preview.finish()
    game.commit(planning)
    play_turn(game)
    play_turn(game)
    for name in ("Aegis", "Tender"):
        flown = [picture.units[name].contact[1:3] for picture in game.battle.film[1:]]
        assert [place[:2] for place in preview.path(name)][:64] == flown
        assert len({facing for _, facing in flown}) > 1
    assert commands.waypoints_of(planning, "Tender") != commands.waypoints_of(planning, "Aegis")


def test_a_draft_changes_nothing_until_it_is_committed_and_undoes_by_steps():
    game = new_game(ship("Aegis"), FAR)
    planning = game.start_planning("blue")
    planning.order(["Aegis"], hyperdrive=4)
    for speed in (3, 4, 5):
        planning.order(["Aegis"], speed=speed)
    planning.preview.finish()
    assert (game.battle.journal, game.battle.events) == ([], [])
    planning.undo()
    assert (planning.orders_of("Aegis").speed, planning.orders_of("Aegis").hyperdrive) == (0, 4)
    assert planning.preview.finish().path("Aegis")[-1].hex == (10, 40)
    planning.redo()
    game.commit(planning)
    assert game.battle.orders_of("Aegis").speed == 5
    assert not game.start_planning("blue").can_undo


def test_overspending_shows_on_its_row_and_cannot_be_committed():
    game = new_game(ship("Aegis", speed=20), ship("Tender"), FAR)
    planning = game.start_planning("blue")
    planning.order(["Aegis"], hyperdrive=15)
    assert [(row.name, row.overspent) for row in energy_rows(planning)] == [("Aegis", 6), ("Tender", 0)]
    assert planning.orders_of("Aegis").hyperdrive == 15
    with pytest.raises(Refused, match="Aegis is overspent by 6"):
        game.commit(planning)
    assert game.battle.journal == []
    planning.order(["Aegis"], speed=14)
    assert energy_rows(planning)[0].paid[:3] == (1, 15, 14)


def test_an_unpaid_charge_is_warned_of_with_its_price():
    planning = new_game(ship("Aegis", charge=15), FAR).start_planning("blue")
    assert draft_warnings(planning) == []
    planning.order(["Aegis"], hyperdrive=2)
    assert [loss.text for loss in draft_warnings(planning)] == ["Aegis loses its 15 points unless you pay 3"]


def test_power_that_damage_took_is_shown_but_asks_for_no_answer():
    game = new_game(ship("Aegis", speed=20), FAR)
    game.battle.edit("Aegis", destroy={"warp": 20})
    planning = game.start_planning("blue")
    assert energy_rows(planning)[0].warning == "Aegis can pay only 9 of 20 for movement"
    assert [loss.needs_an_answer for loss in draft_warnings(planning)] == [False]


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
@pytest.mark.parametrize("lost", [0, 11, 16])
def test_a_preset_is_affordable_and_keeps_a_charge(preset, lost):
    gunship = ship("Gun", "with-big-gun", speed=10, charge=10, destroyed={"warp": lost})
    planning = new_game(gunship, FAR).start_planning("blue")
    planning.change(preset_plan(planning, preset, ["Gun"]))
    (row,) = energy_rows(planning)
    assert (row.overspent, row.warning, row.paid.hyperdrive) == (0, "", 2)


def test_run_and_charge_spreads_the_charge_over_the_spin_up():
    planning = new_game(ship("Aegis", speed=20), FAR, rules="standard").start_planning("blue")
    planning.change(preset_plan(planning, PRESETS[1], ["Aegis"]))
    assert (energy_rows(planning)[0].paid.hyperdrive, energy_rows(planning)[0].speed) == (5, 24)


def test_a_refused_order_gives_its_reason_and_the_others_take_it():
    planning = new_game(ship("Aegis"), ship("Hulk", destroyed={"warp": 30}), FAR).start_planning("blue")
    (objection,) = planning.order(["Aegis", "Hulk"], jump=True)
    assert "Hulk" in objection
    assert "no warp box" in objection
    assert [planning.orders_of(name).jump for name in ("Aegis", "Hulk")] == [True, False]


def test_a_group_handed_to_the_captain_is_flown_by_it_until_it_is_given_an_order():
    game = new_game(ship("Gun", "with-popgun"), ship("Idle", "with-popgun", (14, 40)), FAR)
    planning = game.start_planning("blue")
    planning.order(["Gun"], autopilot=True)
    assert planning.preview.finish().path("Gun")[-1].hex != (10, 40)
    game.commit(planning)
    play_turn(game)
    assert [sheet(game.battle, name).contact.speed > 0 for name in ("Gun", "Idle")] == [True, False]
    give(game, "blue", ["Gun"], speed=1)
    assert not game.battle.orders_of("Gun").autopilot


def test_a_preview_agrees_with_the_shot():
    game = new_game(ship("Gun", "with-dicey"), foe("Mark", at=(12, 36), facing="B"))
    found = preview_shots(game.start_planning("blue").preview.states[0], "Gun", "Mark")
    play_turn(game)
    shot, struck = events(game.battle, Fired)[0], events(game.battle, Struck)[0]
    assert (found.range, found.shots[0].chance, found.expected) == (shot.range, shot.needed / 6, 0.5)
    assert found.shield == SHIELD_NAMES[struck.shield]


@pytest.mark.parametrize(
    ("kind", "mark", "why_not"),
    [
        ("with-popgun", foe("Mark", at=(10, 30)), "out of range: reaches 6"),
        ("with-popgun", foe("Mark", at=(10, 43)), "outside its arc"),
        ("with-big-gun", foe("Mark"), "armed 1 of 2 turns"),
        ("with-dart", foe("Mark", "fighter"), "cannot seek a craft"),
        ("with-popgun", foe("Mark", at=(12, 37)), "a planet or moon is in the way"),
    ],
)
def test_a_weapon_that_cannot_fire_says_why_and_does_not(kind, mark, why_not):
    game = new_game(ship("Gun", kind), mark, on=board(body=[(11, 38), (11, 39)]))
    assert (
        preview_shots(game.start_planning("blue").preview.states[0], "Gun", "Mark").shots[0].why_not
        == why_not
    )
    commit_all(game)
    game.step()
    assert not events(game.battle, Fired)
    assert not game.battle.picture().missiles


def test_a_new_group_takes_its_units_out_of_their_old_ones():
    notes = (
        new_game(ship("A"), ship("B"), ship("F", "fighter", None, carrier="A"), FAR)
        .start_planning("blue")
        .notes
    )
    assert notes.regrouped(("B", "F")).groups == {"Transports": ("A",), "Group 1": ("B", "F")}
