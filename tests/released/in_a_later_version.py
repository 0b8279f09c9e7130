"""What `test_saves.py` runs in its altered copy of the game."""

import json

from game.pursuit.ai import ai_order
from game.pursuit.files.record import load_campaign
from game.pursuit.files.recorder import resume_campaign, verify_campaign
from game.records.record import load_record
from game.records.resuming import resume, verify
from tests.released.facts import SAVES, facts_of

found = {"facts": [facts_of(save) for save in SAVES], "differ": [], "keys": [], "taken over": []}
for save in SAVES:
    if save.stem.startswith("campaign"):
        record = load_campaign(save)
        found["differ"].append(bool(verify_campaign(record)))
        found["keys"] += record.setup.numbers.mended_a_day, record.setup.rules.fast_to_hit
        campaign = resume_campaign(record).campaign
        while campaign.asked:
            campaign.give(ai_order(campaign))
    elif save.stem.startswith("convoy"):
        film = (record := load_record(save)).film
        found["differ"].append(bool(verify(record)))
        found["keys"].append(record.scenario.rules.fast_to_hit)
        for time in (film.first, 32, 45, film.last):
            battle = resume(record, time).battle
            found["taken over"].append(battle.picture() == film.picture(time))
            battle.step()
print(json.dumps(found))
