import base64
import copy
import random
import re
import zlib
from itertools import pairwise

import pytest

from game.battle.mechanics.combat.guns import Fired
from game.content.scenarios import bundled_scenarios, load_scenario
from game.core.problems import BadInput
from game.records.record import BATTLE, load_record
from game.records.resuming import resume, verify
from tests.records.battles import as_table, backwards, recorded


@pytest.fixture(scope="module")
def whole():
    return as_table(recorded())


@pytest.fixture
def table(whole):
    return copy.deepcopy(whole)


def load(table):
    return BATTLE.unwrap(table, "a.json")


@pytest.mark.parametrize("name", bundled_scenarios())
def test_the_film_gives_back_every_picture_and_event(name):
    scenario = load_scenario(name)
    recorder = recorded(scenario, 3 if len(scenario.ships) > 50 else 48)
    battle, record = recorder.battle, recorder.record()
    assert (record.scenario, record.outcome) == (scenario, battle.outcome)
    film = record.film
    assert [film.picture(time) for time in range(film.first, film.last + 1)] == battle.film
    assert film.all_events() == battle.events
    for side in battle.sides:
        assert film.picture(film.last, side) == battle.film[-1].seen_by(side)
        assert film.all_events(side) == [event for event in battle.events if side in event.seen_by]


def test_the_film_holds_only_changes(whole):
    opening, *later = whole["battle"]["film"]
    assert len(opening["units"]) == 5
    assert max(len(row) for frame in later for row in frame.get("units", ())) < len(opening["units"][0]) / 2


def test_a_file_from_before_an_event_a_column_a_key_and_a_rule_were_added_still_verifies(table):
    body = table["battle"]
    del body["legend"]["events"]["fired"]
    for frame in body["film"]:
        frame["events"] = [row for row in frame.get("events", ()) if row[0] != "fired"]
    body["legend"]["sheet"][body["legend"]["sheet"].index("scanned_by")] = "forgotten"
    del body["scenario"]["regulation_penalty"], body["scenario"]["rules"]["landing_range"]
    del body["scenario"]["rules"]["jump"], body["scenario"]["ships"][0]["crew"]
    assert verify(load(table)) is None


def test_kinds_columns_and_keys_that_this_version_does_not_know_are_passed_over(table, whole):
    body = table["battle"]
    body["legend"]["events"] |= {
        "mutinied": ["unit"],
        "fired": [*body["legend"]["events"]["fired"], "colour"],
    }
    for frame in body["film"]:
        rows = [[*row, "red"] if row[0] == "fired" else row for row in frame.get("events", ())]
        frame |= {"events": [*rows, ["mutinied", "Flag"]], "weather": 1}
    body["medals"] = 3
    events = load(table).film.all_events()
    assert events == load(whole).film.all_events()
    assert any(isinstance(event, Fired) for event in events)


def put(table, key, value):
    for part in key[:-1]:
        table = table[part]
    table[key[-1]] = value


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        (("scenario", "ships", 0, "hex"), [900, 2], r"scenario.ships\[Flag\].hex: .* off the board"),
        (("scenario", "ships", 0, "charge"), 99, "more than its full charge"),
        (("scenario", "sides"), {}, "no side is called 'fleet'"),
        (
            ("scenario", "board", "terrain"),
            [[None] * 400] * 400,
            r"terrain\[1\]\[1\]: must be a whole number, not None$",
        ),
        (("scenario", "start"), dict.fromkeys(map(str, range(16_000))), "16,000 problems"),
        (("scenario", "turns"), 10**9, "scenario.turns"),
        (("scenario", "titel"), "x", "did you mean 'title'"),
        (("seed",), -1, "seed"),
        (("people",), ["nobody"], "people: names a side"),
        (("stopped", "time"), 9000, "film: does not end"),
        (("stopped", "before"), "lunch", "no part called 'lunch'"),
        (("journal", 0, "ship"), "Nobody", r"journal\[1\].ship"),
        (("journal", 0, "order"), {"link": "Nobody"}, r"journal\[1\]: link"),
        (("journal", 0, "order"), {"speed": 99}, r"journal\[1\].order.speed"),
        (("journal", 0, "time"), 90, "out of order"),
        (("film", 3, "units"), [[0, 2, 6]], "damaged at turn 3, impulse 3"),
        (("film", 3, "events"), [["jumped", "\x1b[2J", []]], r"film\[4\]"),
        (("film", 3, "units"), [[0], [0]], "damaged at turn 3, impulse 3"),
        (("journal", 0), {}, r"journal\[1\].time: is missing"),
        (("film", 0, "units"), [], "damaged at the start"),
        (("outcome", "winner"), "nobody", "outcome"),
        (("state", "position.q", 0), 900, "state: position: a unit is off the board"),
        (("state", "position.speed", 0), 33, "state: position.speed: must be whole numbers from 0 to 32"),
        (("state", "position.speed", 0), [1], "state: position.speed: must hold 5 values"),
        (("state", "orders.jump", 0), "yes", "state: orders.jump: must be true or false"),
        (("state", "orders.link", 0), "Flagg", "'Flagg' is not allowed; did you mean 'Flag'"),
        (("state", "boxes.left", 0, 0), 999, "more than it was built with"),
        (("state", "presence.status", 0), "landed", "only a craft can be landed"),
        (("state", "mines.armed"), [], "state: mines.armed: this battle has no such value"),
        (("past",), [], "past: does not end where the battle stopped"),
    ],
)
def test_a_loaded_file_is_checked_like_a_fresh_scenario(table, key, value, message):
    put(table["battle"], key, value)
    with pytest.raises(BadInput, match=f"^a.json: .*{message}"):
        load(table)


def first_shot(body):
    return next(
        (place, row)
        for place, frame in enumerate(body["film"])
        for row in frame.get("events", ())
        if row[0] == "fired"
    )


def test_verifying_names_the_first_impulse_that_differs(whole):
    def differs(change):
        table = copy.deepcopy(whole)
        change(table["battle"])
        return verify(load(table))

    def reroll(body):
        first_shot(body)[1][1 + body["legend"]["events"]["fired"].index("roll")] = 7

    edit = {"time": 96, "edit": {"ship": "Hunter", "destroy": {"hull": 1}}}
    assert differs(lambda body: body["journal"].append(edit))[:3] == (96, 3, 32)
    assert differs(lambda body: put(body, ("film", 9, "checksum"), "0")).impulse == 9
    assert differs(reroll).impulse == first_shot(whole["battle"])[0]
    moved = differs(lambda body: body["film"][5].setdefault("units", []).append([0, 1, [1, 1]]))
    assert (moved.impulse, moved.what[:12]) == (5, "Flag has hex")
    assert "outcome" in differs(lambda body: put(body, ("outcome", "points", "fleet"), 12345)).what
    assert differs(lambda body: put(body, ("seed",), 99))
    assert "orders are not" in differs(lambda body: put(body, ("state", "orders.repair", 0), 1)).what


@pytest.mark.parametrize(
    "block", ["", "not Base64", "AAAA", base64.b64encode(zlib.compress(b"[1]")).decode()]
)
def test_a_damaged_past_gets_a_message_and_leaves_the_film_watchable(table, block):
    table["battle"]["past"][0] = block
    record = load(table)
    with pytest.raises(BadInput, match="past: the file is damaged"):
        resume(record, record.film.first + 1)
    assert resume(record).battle.outcome == record.outcome


def test_a_field_that_a_save_lacks_is_as_the_scenario_opens(table):
    del table["battle"]["state"]["orders.range"]
    assert resume(load(table)).battle.orders_of("Hunter").range == 8


def test_a_file_cut_or_spoiled_at_any_byte_loads_or_gets_a_message(tmp_path):
    chance, content, refused = random.Random(2), BATTLE.wrap(recorded(impulses=5).body()), 0
    for _ in range(100):
        at = chance.randrange(len(content) - 2)
        (tmp_path / "a.json").write_bytes(content[:at])
        with pytest.raises(BadInput, match="cut short"):
            load_record(tmp_path / "a.json")
        (tmp_path / "a.json").write_bytes(content[:at] + chance.randbytes(1) + content[at + 1 :])
        try:
            load_record(tmp_path / "a.json")
        except BadInput:
            refused += 1
    assert refused > 50


def test_the_journal_tells_a_captains_orders_from_a_players_and_keeps_its_reasons():
    recorder = recorded(impulses=0)
    recorder.battle.order("Hunter", speed=5)
    recorder.battle.step()
    journal = {entry.action.ship: entry for entry in recorder.record().journal}
    assert (journal["Hunter"].by_captain, journal["Hunter"].why) == (False, "")
    assert all(journal[name].by_captain and journal[name].why for name in ("Flag", "Hauler 1", "Picket"))
    assert journal["Flag"].why != journal["Hauler 1"].why


@pytest.mark.parametrize("key", ["ships", "missiles", "orders", "referee", "expect"])
def test_an_overlong_list_is_refused_before_its_items_are_checked(table, key):
    table["battle"]["scenario"][key] = [{}] * 30_000
    with pytest.raises(BadInput) as caught:
        load(table)
    (problem,) = caught.value.problems
    assert re.fullmatch(rf"a\.json: scenario\.{key}: must have at most \d+ items, not 30000", problem)


@pytest.mark.parametrize("key", ["classes", "weapons"])
def test_checking_a_long_table_stops_at_its_first_bad_item(table, key):
    table["battle"]["scenario"][key] = dict.fromkeys(map(str, range(3000)), 0)
    with pytest.raises(BadInput) as caught:
        load(table)
    assert list(caught.value.problems) == [f"a.json: scenario.{key}.0: must be a table, not 0"]


def test_checking_a_long_list_stops_at_its_first_bad_item(table):
    ships = table["battle"]["scenario"]["ships"]
    ships[:] = ships[:1] * 150 + [0] * 1000
    with pytest.raises(BadInput) as caught:
        load(table)
    assert list(caught.value.problems) == ["a.json: scenario.ships[151]: must be a table, not 0"]


def test_a_part_with_no_limits_of_its_own_is_counted_before_it_is_checked(table):
    table["battle"]["outcome"]["winner"] = [[0] * 1000] * 100
    with pytest.raises(BadInput, match="outcome: holds more than the limit of 100,000 values"):
        load(table)


def test_a_loaded_record_holds_each_order_and_each_unchanged_part_of_a_sheet_once(table):
    table["battle"]["journal"][:0] = table["battle"]["journal"][:1]
    record = load(table)
    assert record.journal[0].action.order is record.journal[1].action.order
    times = range(record.film.first, record.film.last + 1)
    damage = [record.film.picture(time).units["Hunter"].damage for time in times]
    assert all(one is other for one, other in pairwise(damage) if one == other)
    assert len(set(damage)) < len(times) / 2


def test_the_order_of_keys_makes_no_difference(whole):
    assert verify(load(backwards(whole))) is None
