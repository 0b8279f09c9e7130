"""The calculator's odds against the rulebook's figures, and against icepool."""

import icepool
import numpy as np
import pytest
from icepool import d6, d10

from game.jump.odds import skill_odds
from tests.command import hyperspeed
from tests.jump.bench import JUMP, RESULTS, THREE_D6, by_the_book, chance, resisted, skill_die

approx = pytest.approx


def ask(line):
    ran = hyperspeed("jump", *line.split(), "--json")
    assert ran.status == 0, ran.err
    return ran.json


def shares(die, names=RESULTS):
    return approx({name: chance(die, index) for index, name in enumerate(names)})


@pytest.mark.parametrize(("maneuver", "ways"), [("drift", 160), ("other", 56), ("disabled", 4)])
def test_pilot_14(maneuver, ways):
    pilot = ask(f"odds --pilot 14 --maneuver {maneuver}")["pilot"]
    assert pilot["critical_success"] + pilot["success"] == approx(ways / 216)


def test_the_rulebooks_other_figures():
    assert skill_odds(JUMP, np.array(12)) * 216 == approx([4, 156, 52, 3, 1])
    assert ask("odds --navigator 14 --pilot 14 --window 0")["mean_au"] == approx(1.20, abs=0.005)
    tunnel = ask("odds --tunnel 3 --engineering 3")["tunnel"]
    assert (tunnel["recalibrates"], tunnel["problem"]) == approx((26 / 36, 0.5))
    assert ask("odds --navigator 15 --route uncharted")["uncharted"]["survives_unsafe"] == approx(
        0.206, abs=5e-4
    )
    assert ask("track --sensors 16 --analysis 16")["direction"] == approx(0.02, abs=0.001)
    assert ask("scan")["seen"] == approx(160 / 216)


def test_every_skill():
    for skill in range(-12, 32):
        die = skill_die(skill)
        assert skill_odds(JUMP, np.array(skill)) == approx([chance(die, level) for level in range(5)])


@pytest.mark.parametrize(
    ("flags", "modifier"),
    [
        ("--arrive close", -2),
        ("--arrive far", -1),
        ("--arrive close --harder 3", -5),
        ("--target large-gas-giant", -2),
        ("--target medium-gas-giant", -3),
        ("--target small-gas-giant", -4),
        ("--target large-planet", -6),
        ("--target standard-planet", -7),
        ("--target small-planet", -9),
        ("--target tiny-planet", -11),
        ("--target object --arrive far", -14),
        ("--modules 3", 2),
        ("--modules 2 --spare-modules 1", 3),
        ("--no-data", -4),
        ("--route uncharted", -4),
        ("--route uncharted --no-data", -4),
        ("--route murky", 0),
        ("--easy", 4),
    ],
)
def test_navigator_modifiers(flags, modifier):
    answer = ask(f"odds --navigator 14 --window -1 {flags}")
    assert sum(answer["modifiers"]["navigator"].values()) == modifier - 1
    assert answer["navigator"] == shares(skill_die(13 + modifier))


def test_unused_modules_hinder_the_pilot():
    answer = ask("odds --pilot 18 --modules 3 --spare-modules 1 --unused-modules 2 --unused-spares 1")
    assert answer["pilot"] == shares(skill_die(10), (*RESULTS, "disaster"))


@pytest.mark.parametrize(("target", "modifier"), [("star", 0), ("small-gas-giant", -4)])
@pytest.mark.parametrize(("untuned", "damaged"), [(0, 0), (1, 0), (1, 2)])
def test_scatter(target, modifier, untuned, damaged):
    navigator = THREE_D6.map(lambda window: skill_die(15 + modifier + window - 10))
    pilot = skill_die(11).map(lambda level: min(level + untuned + damaged, 5))

    def hundredths(plotted, flown):
        dice = flown + 1 - (plotted <= 1 and target != "star")
        return (dice @ d6) * (5, 10, 50, 100, 500)[plotted]

    scatter = icepool.map(hundredths, navigator, pilot.reroll([5], depth="inf"))
    answer = ask(
        f"odds --navigator 15 --pilot 13 --maneuver drift --target {target} "
        f"--untuned {untuned} --damaged {damaged}"
    )
    assert answer["navigator"] == shares(navigator)
    assert answer["pilot"] == shares(pilot, (*RESULTS, "disaster"))
    assert answer["mean_au"] == approx(float(scatter.mean()) / 100)
    found = {round(point["au"] * 100): point["chance"] for point in answer["scatter"]}
    assert found == approx({au: chance(scatter, au) for au in scatter.outcomes()})


def test_a_certain_disaster_has_no_scatter():
    answer = ask("odds --untuned 5")
    assert answer["mean_au"] is None
    assert list(answer["fates"].values()) == approx([2 / 6, 1 / 6, 1 / 6, 2 / 6, 0, 0, 0, 0])


def test_an_easy_plot_ignores_the_coefficient():
    for navigator in 3, 20:
        assert ask(f"odds --navigator {navigator} --easy --orbits 2,6")["mean_au"] == approx(4)


@pytest.mark.parametrize("skill", [2, 3, 10, 16, 30])
def test_travel_time(skill):
    def thousandths(total):
        level = by_the_book(skill, total)
        if level > 1:
            return 1000 + 10 * THREE_D6
        return 1000 - min(max(skill - total, 0) * (50 if level == 0 else 25), 500)

    mean = float((THREE_D6.map(thousandths) * (10 + d10)).mean()) / 10_000
    answer = ask(f"odds --engineer {skill} --route murky --sectors 6 --ftl-speed 4")
    assert answer["mean_hours"] == approx(mean * 6 / 4)
    assert answer["engineer_harms_drive"] == approx(chance(skill_die(skill) >= 3, True))


@pytest.mark.parametrize("skill", [2, 9, 15, 20])
def test_uncharted(skill):
    fails = chance(THREE_D6.map(lambda window: skill_die(skill - 4 + window - 10)) > 1, True)
    uncharted = ask(f"odds --navigator {skill} --route uncharted --one-plot")["uncharted"]
    assert uncharted["looks_safe_but_is_not"] == approx(fails / 2)
    assert uncharted["flown_unsafe"] == approx(fails)
    assert uncharted["survives_unsafe"] == approx(resisted(min(skill, 15), 18))


@pytest.mark.parametrize(("tunnel", "level"), [(1, 0), (2, 1), (4, 2), (5, 4), (6, 5)])
def test_tunnels(tunnel, level):
    names = (
        "power_plant maneuver_drive jump_drive computer drive_failure hull hold fuel misjump turret turret"
    )
    table = (2 @ d6).map(lambda total: names.split()[total - 2])
    rigged = 2 @ d6 + level >= 10
    answer = ask(f"odds --tunnel {tunnel} --engineering {level}")["tunnel"]
    assert answer["recalibrates"] == approx(chance(2 @ d6 + 3 * level >= 15, True))
    assert answer["problems"] == approx({name: chance(table, name) * tunnel / 6 for name in table})
    assert (answer["drive_failure"], answer["misjump"]) == approx((5 * tunnel / 216, 3 * tunnel / 216))
    assert answer["jury_rig_in_time"] == approx(chance(d6 @ rigged > 0, True))


@pytest.mark.parametrize(("flags", "modifier"), [("", 0), ("--tracker", 6), ("--tracker --interference", -4)])
def test_tracking(flags, modifier):
    def reading(skill):
        def read(own, theirs):
            level = by_the_book(skill, own)
            return 2 - level if level <= 1 and skill - own > 20 - theirs else 0

        return icepool.map(read, THREE_D6, THREE_D6)

    both = reading(17 + modifier) * reading(14 + modifier)
    answer = ask(f"track --sensors 17 --analysis 14 {flags}")
    assert answer["direction"] == approx(chance(both > 0, True))
    assert answer["places_misjump"] == approx(chance(both > 1, True))


def test_retuning_odds():
    hours = skill_die(13).map(lambda level: (2 + 3, 3 + 3, 8 + 3, 14, 14)[level])
    assert ask("retune --engineer 13 --ftl-speed 3 --seed 0")["mean_module_hours"] == approx(
        float(hours.mean())
    )


def test_routes():
    answer = ask("travel --sectors 6 --ftl-speed 3")
    for route, minutes, tenths in ("safe", d6, d6 * 0), ("murky", d6 * 10, d10), ("uncharted", d6 * 100, d10):
        assert answer[route]["calculation_minutes"]["mean"] == approx(float(minutes.mean()))
        assert answer[route]["hours"]["mean"] == approx(2 * (1 + float(tenths.mean()) / 10))
    assert answer["sublight_hours"] == 600
    unaided = ask("travel --no-navicomputer --craft --sectors 3")
    assert unaided["murky"]["calculation_minutes"]["most"] == 6 * 17 * 60
    assert (unaided["safe"]["hours"]["mean"], unaided["stored_hop"]) == (approx(6), False)


def test_tactical_rules_make_a_jump_certain():
    answer = ask("odds --rules Tactical --navigator 3 --pilot 3 --untuned 9 --route uncharted")
    assert (answer["fates"]["arrives"], answer["mean_au"]) == (1, 0)
