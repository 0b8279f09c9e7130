"""Sector maps, terms, saves and the commands."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game.content.bundled import MAPS
from game.content.maps import load_scenery
from game.core.problems import BadInput
from game.lab.workers import Processes
from game.pursuit import sim
from game.pursuit.files import sectors
from game.pursuit.files.config_files import FOLDER, load_setup
from game.pursuit.files.record import load_campaign
from game.pursuit.files.recorder import resume_campaign, verify_campaign
from game.pursuit.files.sectors import bundled_sectors
from game.pursuit.rules.config import SIDES
from game.records.files import Unreadable
from game.records.resuming import resume
from tests.command import hyperspeed
from tests.pursuit.games import reach, second_battle
from tests.records.battles import as_table, backwards, recorded, written
from tools import build_sectors

OWN_MAP = 'name="battle_map" value="巨星.tmx"/><property '


def test_the_bundled_maps_are_what_the_builder_writes(tmp_path):
    build_sectors.main(tmp_path)
    built = {path.relative_to(tmp_path): path.read_text() for path in tmp_path.glob("*/*.tmx")}
    assert built == {path.relative_to(MAPS): path.read_text() for path in MAPS.glob("*/*.tmx")}
    assert all(load_setup(name).haven for name in bundled_sectors())


def redrawn(folder, pattern, new):
    shutil.copytree(MAPS / "tiles", folder / "tiles")
    text, count = re.subn(pattern, new, bundled_sectors()["long-reach"].read_text(), flags=re.DOTALL)
    assert count
    (path := folder / "mine" / "sector.tmx").parent.mkdir()
    path.write_text(text)
    return path


@pytest.mark.parametrize(
    ("pattern", "new", "words"),
    [
        (
            r'(name="Ember-Cask".*?points=)"[^"]*"',
            r'\1"0,0 0,330"',
            "object 'Ember-Cask': the route leads nowhere",
        ),
        (
            r'<object [^>]*name="Sallow-Solace".*?</object>',
            "",
            "system 'Solace': the haven cannot be reached",
        ),
        (
            'value="haven"',
            'value="heaven"',
            "object 'Solace': role: 'heaven' is not allowed; did you mean 'haven'",
        ),
        ('value="lair"', 'value="start"', "object 'Ives': 'Ember' is the start already"),
        ('name="Cask" type', 'name="Ember" type', "the same name as 'Ember'"),
        (
            'name="Cask" type="system"',
            'name="Cask" type="sistem"',
            "object 'Cask': the class 'sistem' means nothing",
        ),
        ('(name="Ember-Cask") type="safe"', r"\1", "object 'Ember-Cask': a line needs the class"),
        (
            '(name="campaign">)',
            r'\1<properties><property name="Days" value="9"/></properties>',
            "layer 'campaign': days does nothing here; set it on the map",
        ),
        ('name="briefing"', 'name="breifing"', "did you mean 'briefing'"),
        ('name="gas_giant"', 'name="gas_gaint"', "did you mean 'gas_giant'"),
        ('value="large"', 'value="huge"', "object 'Cask': gas_giant: 'huge' is not allowed"),
        (r'(name="needed" type="int") value="\d+"', r'\1 value="99"', "needed: is more than the fleet's"),
        (
            'name="star" type="string" value="orange"',
            'name="battle_map" value="x"',
            "object 'Ember': battle_map: 'x' is neither",
        ),
    ],
)
def test_a_bad_sector_is_refused_by_the_name_of_its_object(tmp_path, pattern, new, words):
    ran = hyperspeed("pursuit", "sim", "--sector", path := redrawn(tmp_path, pattern, new))
    assert ran.status == 2
    assert words in ran.err
    assert ran.err.startswith(str(path))


def test_a_campaign_calls_bundled_maps_by_names_that_any_installation_finds():
    terms = reach().config
    boards = [terms.sector.board, *(arena.board for arena in terms.arenas.values())]
    assert [board.name for board in boards] == ["sectors/long-reach", *(f"systems/{n}" for n in terms.arenas)]
    assert load_scenery(boards[0]) != load_scenery(boards[0].model_copy(update={"name": "gone.tmx"}))


def test_a_sector_reads_the_same_however_its_words_are_typed(tmp_path):
    path = redrawn(tmp_path, 'type="(system|safe|murky)"', lambda found: f'class=" {found[1].upper()}"')
    path.write_text(path.read_text().replace("gas_giant", "Gas Giant").replace('"large"', '"Large"'))
    sector = load_setup(str(path)).sector
    assert (sector.systems, sector.routes) == (reach().sector.systems, reach().sector.routes)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("fleet.tnak = 3", "did you mean 'tank'"),
        ("fleet.fuel = 900", "more than its tank"),
        ('hunter.captain = "os:system"', "never by a file"),
        ('[[ships]]\nname = "A"\nside = "fleet"\nclass = "haulr"', "did you mean 'hauler'"),
        ("classes.hauler.hyperdrive = false", "needs a hyperdrive"),
        ("classes.haulr.hull = 20", "classes.haulr: no ship is of this class; did you mean 'hauler'"),
        ("rules = { impulses = 4, top_speed = 4 }", r"^\S*terms\.toml: weapons"),
        ('[[ships]]\nname = "A"\nside = "fleet"\nclass = "hauler"\ncount = 201', "at most 200 units"),
    ],
)
def test_bad_terms_are_refused(tmp_path, text, words):
    (path := tmp_path / "terms.toml").write_text(text)
    with pytest.raises(BadInput, match=words):
        load_setup(changes=path)


def test_terms_read_the_same_however_their_words_are_typed(tmp_path):
    ships = (FOLDER / "fleets.toml").read_text().partition("[[ships]]")[1:]
    clean = 'rules.base = "tactical"\nclasses.hauler.hull = 77\n' + "".join(ships)
    typed = (
        clean.replace("rules.base", "rules").replace("s.hauler", "s.Hauler").replace('"fleet"', '" Fleet"')
    )
    (tmp_path / "clean.toml").write_text(clean)
    (tmp_path / "typed.toml").write_text(typed, "utf-8-sig", newline="\r\n")
    terms = load_setup(changes=tmp_path / "clean.toml").config
    assert (terms.classes["hauler"].hull, terms.rules.drift_and_dice) == (77, False)
    assert load_setup(changes=tmp_path / "typed.toml").config == terms


@pytest.mark.parametrize("folder", ["星図", os.fsdecode(b"caf\xe9")], ids=["UTF-8", "Latin-1"])
def test_a_sector_in_any_folder_is_played_and_saved_under_an_ascii_locale(tmp_path, folder):
    path = redrawn(tmp_path / folder, '<property name="title"[^>]*>', "")
    path.write_text(path.read_text().replace('name="gas_giant"', OWN_MAP + 'name="gas_giant"'), "utf-8")
    shutil.copy(MAPS / "systems" / "giant.tmx", path.parent / "巨星.tmx")
    path = path.rename(path.with_stem("сектор"))
    script = (
        "import sys, game.pursuit.files.recorder as c, game.pursuit.files.config_files as loading\n"
        "campaign = c.Campaign(loading.load_setup(sys.argv[1]))\n"
        "record = c.CampaignRecorder(campaign, dict.fromkeys(c.SIDES, 'ai')).record()\n"
        "print(ascii(record.setup.sector.title))"
    )
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"}
    ran = subprocess.run([sys.executable, "-c", script, path], env=plain, capture_output=True, text=True)
    assert (ran.stderr, ran.stdout) == ("", ascii("сектор") + "\n")


@pytest.mark.parametrize("limit", ["MAX_SYSTEMS", "MAX_ROUTES", "MAX_ARENA_HEXES"])
def test_a_sector_has_limits(monkeypatch, limit):
    monkeypatch.setattr(sectors, limit, 3)
    with pytest.raises(BadInput, match=r"\.tmx: .*limit of"):
        load_setup()


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    recording, recorder = second_battle()
    recording.save(path := tmp_path_factory.mktemp("saves") / "game.json", recorder.body())
    return recording, recorder, path


def test_a_save_in_mid_battle_carries_on_as_if_it_had_never_stopped(saved):
    recording, recorder, path = saved
    record = load_campaign(path)
    assert record.views_after(len(record.steps) - 1) == {
        side: recording.campaign.view(side) for side in SIDES
    }
    loaded = resume_campaign(record)
    for game, battle in (recording, recorder), (loaded, resume(record.battle)):
        game.resolve(battle)
        game.play_ai()
    assert json.loads(loaded.body()) == json.loads(recording.body())
    assert hyperspeed("replay", path, "--verify", "--json").json["verified"]


def test_a_save_whose_battle_is_of_other_ships_is_refused(saved, tmp_path):
    def swap(body):
        body["battle"] = as_table(recorded(impulses=1))

    with pytest.raises(Unreadable, match="battle: is not the one that the campaign is waiting for"):
        load_campaign(edited(saved[2], tmp_path, swap))


def test_the_order_of_a_saves_keys_makes_no_difference(saved, tmp_path):
    path = written(backwards(json.loads(saved[2].read_bytes())), tmp_path / "sorted.json")
    assert verify_campaign(load_campaign(path)) == ""


def edited(path, folder, change):
    table = json.loads(path.read_text())
    change(table["campaign"])
    (copy := folder / "edited.json").write_text(json.dumps(table, indent=1))
    return copy


def test_an_edited_save_goes_on_from_its_moment_but_does_not_verify(saved, tmp_path):
    path = edited(saved[2], tmp_path, lambda body: body["terms"]["fleet"].update(muster_minutes=1))
    record = load_campaign(path)
    assert (
        resume_campaign(record).campaign.view("fleet") == record.views_after(len(record.steps) - 1)["fleet"]
    )
    ran = hyperspeed("replay", path, "--verify")
    assert (ran.status, "differs at step 2" in ran.out) == (1, True)


def test_verifying_fights_each_battle_again(saved, tmp_path):
    def spare(body):
        next(step for step in body["steps"] if "aftermath" in step)["aftermath"]["misjump_placed"] ^= True

    assert "another aftermath" in verify_campaign(load_campaign(edited(saved[2], tmp_path, spare)))


@pytest.mark.parametrize(
    "change",
    [
        lambda body: body["steps"][1].pop("order"),
        lambda body: body["steps"][0]["views"]["fleet"]["vessels"][0].update(name="Nobody"),
        lambda body: body["steps"][0]["views"]["fleet"].update(asked="Nobody"),
        lambda body: body["terms"]["sector"].update(haven="Nowhere"),
        lambda body: body["terms"]["arenas"].clear(),
        lambda body: body["players"].pop("fleet"),
        lambda body: body["secrets"]["windows"].pop(),
        lambda body: body["secrets"].update(engagement=None),
        lambda body: body["secrets"]["agenda"].append({"kind": "task-ends", "time": 1, "group": "Nobody"}),
        lambda body: body["steps"][-1]["views"]["fleet"]["vessels"].pop(),
    ],
)
def test_a_damaged_save_gets_a_message(saved, tmp_path, change):
    with pytest.raises(Unreadable, match=r"edited\.json"):
        load_campaign(edited(saved[2], tmp_path, change))


def test_a_save_that_is_cut_short_offers_its_backup(saved, tmp_path):
    for _ in range(2):
        saved[0].save(path := tmp_path / "game.json")
    path.write_bytes(path.read_bytes()[:5000])
    ran = hyperspeed("replay", path, "--verify")
    assert ran.status == 2
    assert "game.json.bak" in ran.err


def test_campaigns_do_not_depend_on_their_company_or_their_worker(monkeypatch):
    setup = reach(turns=1)
    together = sim.play_campaigns(setup, 5, range(2))
    monkeypatch.setattr(sim, "_CAMPAIGNS_A_WORKER", 1)
    workers = Processes(2)
    try:
        assert list(sim.simulate(setup.config, 5, 2, workers)) == together
    finally:
        workers.close()
    assert len({one.minutes for one in together}) > 1


def test_sim_reports_every_campaign_and_obeys_a_policy(tmp_path):
    (terms := Path(tmp_path, "short.toml")).write_text("campaign.battle_turns = 1")
    report = hyperspeed("pursuit", "sim", "-n", 2, "--terms", terms, "--risk", "Tunnel=always", "--json").json
    assert (
        report["campaigns"]
        == sum(side["wins"] for side in report["sides"].values())
        == sum(report["endings"].values())
        == 2
    )
    assert report["fleet_choices"]["tunnel"] >= 2
    assert "did you mean 'tunnel'" in hyperspeed("pursuit", "sim", "--risk", "tunel=never").err
