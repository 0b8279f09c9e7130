"""A campaign goes on from the state that its save holds, or that one of format 1 implies."""

import random
from dataclasses import replace

import pytest

from game.pursuit.ai import ai_order
from game.pursuit.files.recorder import CampaignRecorder, resume_campaign
from game.pursuit.files.saved_state import CampaignSecrets
from game.pursuit.rules import agenda
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import SIDES
from game.pursuit.rules.setup import CampaignSetup
from game.records.recorder import Recorder
from tests.command import hyperspeed
from tests.pursuit.games import in_hyperspace, reach, second_battle
from tests.pursuit.test_random_play import any_order
from tests.records.battles import FULL


def truth(campaign):
    views = [campaign.view(side) for side in SIDES]
    return views, CampaignSecrets.of(campaign).model_dump(), campaign.asked, campaign.ending


def random_steps(seed):
    """The recording, after each of its steps."""
    recording = CampaignRecorder(campaign := Campaign(reach(turns=1), seed), dict.fromkeys(SIDES, "person"))
    lot = random.Random(seed)
    while not campaign.ending:
        if campaign.engagement:
            recording.resolve(Recorder(recording.new_battle()))
        else:
            recording.give(any_order(campaign, lot))
        yield recording


@pytest.mark.parametrize("seed", range(40 if FULL else 1))
def test_a_save_of_either_format_holds_the_whole_truth(seed):
    for step, recording in enumerate(random_steps(seed)):
        if step % 5 == seed % 5 or recording.campaign.engagement:
            record = recording.record()
            for saved in (record, replace(record, secrets=None)):
                assert truth(resume_campaign(saved).campaign) == truth(recording.campaign)


def with_other_numbers(record):
    terms = record.setup.config
    numbers = terms.campaign.model_copy(update={"skim_minutes": 7, "scan_minutes": 11, "gas_giant_au": 2})
    forces = {side: terms.force(side).model_copy(update={"muster_minutes": 300}) for side in SIDES}
    setup = CampaignSetup(terms.model_copy(update={"campaign": numbers, **forces}))
    return replace(record, secrets=None, seed=record.seed + 1, setup=setup)


@pytest.mark.parametrize("seed", range(40 if FULL else 1))
def test_one_of_format_1_keeps_all_that_it_shows_and_ends_though_its_past_would_go_otherwise(seed):
    for step, recording in enumerate(random_steps(seed)):
        if step % 9 == seed % 9 and not recording.campaign.ending:
            record = with_other_numbers(recording.record())
            campaign, real = resume_campaign(record).campaign, recording.campaign
            assert [campaign.view(side) for side in SIDES] == [real.view(side) for side in SIDES]
            assert bool(campaign.engagement) == bool(real.engagement)
            busy = {name for name, group in campaign.world.groups.items() if group.task.doing != "idle"}
            assert busy == {due.group for due in campaign.world.agenda if isinstance(due, agenda.OfTask)}
            assert "older kind" in record.notices[0]
            while campaign.asked:
                campaign.give(ai_order(campaign))


def test_pursuit_run_plays_a_save_on_as_if_it_had_never_stopped(tmp_path):
    recording, recorder = second_battle()
    recording.save(tmp_path / "mid.json", recorder.body())
    ran = hyperspeed("pursuit", "run", tmp_path / "mid.json")
    (terms := tmp_path / "terms.toml").write_text("campaign.battle_turns = 1\nfleet.size = 30")
    assert ran == hyperspeed("pursuit", "run", "--terms", terms, "--seed", recording.campaign.seed)
    assert "The campaign is over" in ran.out


def test_pursuit_run_takes_the_peoples_seats_and_never_the_save_itself(tmp_path):
    in_hyperspace().save(path := tmp_path / "game.json")
    before = path.read_bytes()
    assert "The campaign is over" in hyperspeed("pursuit", "run", path).out
    assert "a save has its own" in hyperspeed("pursuit", "run", path, "--seed", 0).err
    assert hyperspeed("pursuit", "run", path, "--record", path).status == 2
    assert "pursuit run" in hyperspeed("run", path).err
    assert path.read_bytes() == before
