import pytest

from game.battle.battle import Refused
from game.battle.events.combat import Fired, Struck
from game.definitions.classes import SHIELD_NAMES
from game.table import commands
from game.table.ledger import PRESETS, ledger, preset_plan
from game.table.losses import losses
from game.table.shots import preview
from tests.table.seats import commit_all, give, play_turn, seated
from tests.tiny import board, events, foe, sheet, ship

FAR = foe("Far", at=(70, 5))


def test_the_rehearsed_path_is_the_one_that_is_flown():
    table = seated(ship("Aegis", speed=12), ship("Tender", at=(12, 42), speed=9), FAR)
    sitting = table.sit("blue")
    for place in ((18, 34), (24, 38)):
        commands.add_waypoint(sitting, ["Aegis", "Tender"], place)
    rehearsal = sitting.rehearsal.finish()
    table.commit(sitting)
    play_turn(table)
    play_turn(table)
    for name in ("Aegis", "Tender"):
        flown = [picture.units[name].contact[1:3] for picture in table.battle.film[1:]]
        assert [place[:2] for place in rehearsal.path(name)][:64] == flown
        assert len({facing for _, facing in flown}) > 1
    assert commands.waypoints_of(sitting, "Tender") != commands.waypoints_of(sitting, "Aegis")


def test_a_draft_changes_nothing_until_it_is_committed_and_undoes_by_steps():
    table = seated(ship("Aegis"), FAR)
    sitting = table.sit("blue")
    sitting.order(["Aegis"], hyperdrive=4)
    for speed in (3, 4, 5):
        sitting.order(["Aegis"], speed=speed)
    sitting.rehearsal.finish()
    assert (table.battle.journal, table.battle.events) == ([], [])
    sitting.undo()
    assert (sitting.orders_of("Aegis").speed, sitting.orders_of("Aegis").hyperdrive) == (0, 4)
    assert sitting.rehearsal.finish().path("Aegis")[-1].hex == (10, 40)
    sitting.redo()
    table.commit(sitting)
    assert table.battle.orders_of("Aegis").speed == 5
    assert not table.sit("blue").can_undo


def test_overspending_shows_on_its_row_and_cannot_be_committed():
    table = seated(ship("Aegis", speed=20), ship("Tender"), FAR)
    sitting = table.sit("blue")
    sitting.order(["Aegis"], hyperdrive=15)
    assert [(row.name, row.overspent) for row in ledger(sitting)] == [("Aegis", 6), ("Tender", 0)]
    assert sitting.orders_of("Aegis").hyperdrive == 15
    with pytest.raises(Refused, match="Aegis is overspent by 6"):
        table.commit(sitting)
    assert table.battle.journal == []
    sitting.order(["Aegis"], speed=14)
    assert ledger(sitting)[0].paid[:3] == (1, 15, 14)


def test_an_unpaid_charge_is_warned_of_with_its_price():
    sitting = seated(ship("Aegis", charge=15), FAR).sit("blue")
    assert losses(sitting) == []
    sitting.order(["Aegis"], hyperdrive=2)
    assert [loss.text for loss in losses(sitting)] == ["Aegis loses its 15 points unless you pay 3"]


def test_power_that_damage_took_is_shown_but_asks_for_no_answer():
    table = seated(ship("Aegis", speed=20), FAR)
    table.battle.edit("Aegis", destroy={"warp": 20})
    sitting = table.sit("blue")
    assert ledger(sitting)[0].warning == "Aegis can pay only 9 of 20 for movement"
    assert [loss.needs_an_answer for loss in losses(sitting)] == [False]


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
@pytest.mark.parametrize("lost", [0, 11, 16])
def test_a_preset_is_affordable_and_keeps_a_charge(preset, lost):
    gunship = ship("Gun", "with-big-gun", speed=10, charge=10, destroyed={"warp": lost})
    sitting = seated(gunship, FAR).sit("blue")
    sitting.change(preset_plan(sitting, preset, ["Gun"]))
    (row,) = ledger(sitting)
    assert (row.overspent, row.warning, row.paid.hyperdrive) == (0, "", 2)


def test_run_and_charge_spreads_the_charge_over_the_spin_up():
    sitting = seated(ship("Aegis", speed=20), FAR, rules="standard").sit("blue")
    sitting.change(preset_plan(sitting, PRESETS[1], ["Aegis"]))
    assert (ledger(sitting)[0].paid.hyperdrive, ledger(sitting)[0].speed) == (5, 24)


def test_a_refused_order_gives_its_reason_and_the_others_take_it():
    sitting = seated(ship("Aegis"), ship("Hulk", destroyed={"warp": 30}), FAR).sit("blue")
    (objection,) = sitting.order(["Aegis", "Hulk"], jump=True)
    assert "Hulk" in objection
    assert "no warp box" in objection
    assert [sitting.orders_of(name).jump for name in ("Aegis", "Hulk")] == [True, False]


def test_a_group_handed_to_the_captain_is_flown_by_it_until_it_is_given_an_order():
    table = seated(ship("Gun", "with-popgun"), ship("Idle", "with-popgun", (14, 40)), FAR)
    sitting = table.sit("blue")
    sitting.order(["Gun"], autopilot=True)
    assert sitting.rehearsal.finish().path("Gun")[-1].hex != (10, 40)
    table.commit(sitting)
    play_turn(table)
    assert [sheet(table.battle, name).contact.speed > 0 for name in ("Gun", "Idle")] == [True, False]
    give(table, "blue", ["Gun"], speed=1)
    assert not table.battle.orders_of("Gun").autopilot


def test_a_preview_agrees_with_the_shot():
    table = seated(ship("Gun", "with-dicey"), foe("Mark", at=(12, 36), facing="B"))
    found = preview(table.sit("blue").rehearsal.states[0], "Gun", "Mark")
    play_turn(table)
    shot, struck = events(table.battle, Fired)[0], events(table.battle, Struck)[0]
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
    table = seated(ship("Gun", kind), mark, on=board(body=[(11, 38), (11, 39)]))
    assert preview(table.sit("blue").rehearsal.states[0], "Gun", "Mark").shots[0].why_not == why_not
    commit_all(table)
    table.step()
    assert not events(table.battle, Fired)
    assert not table.battle.picture().missiles


def test_a_new_group_takes_its_units_out_of_their_old_ones():
    notes = seated(ship("A"), ship("B"), ship("F", "fighter", None, carrier="A"), FAR).sit("blue").notes
    assert notes.regrouped(("B", "F")).groups == {"Transports": ("A",), "Group 1": ("B", "F")}
