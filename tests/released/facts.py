"""What a save must still mean when it is resumed, in terms that outlast the code.

Beside each released save is a file of these facts, as the version that wrote it resumed it.
"""

import json
import sys
from pathlib import Path

from pydantic_core import to_jsonable_python

from game.battle.mechanics.escape.navigation import NavigatorRoll
from game.hotseat.saves.any_kind import format_of
from game.hotseat.saves.referee import SavedRefereeSession
from game.jump.crew.skill import SkillResult
from game.pursuit.files.record import CampaignRecord
from game.pursuit.files.recorder import resume_campaign
from game.records.resuming import resume

RELEASED = Path(__file__).parents[1] / "fixtures" / "released"
SAVES = sorted(RELEASED.glob("format-*/*.json"))


def expected(save):
    return json.loads(save.with_suffix(".facts").read_bytes())


def facts_of(path):
    saved = format_of(path).read(path)
    if isinstance(saved, CampaignRecord):
        records, facts = (
            filter(None, [saved.battle]),
            {"campaign": of_campaign(resume_campaign(saved).campaign)},
        )
    else:
        records, facts = saved.records if isinstance(saved, SavedRefereeSession) else [saved], {}
    return to_jsonable_python(facts | {"battles": [of_battle(resume(one).battle) for one in records]})


def of_battle(battle):
    picture, units = battle.picture(), {}
    for name, sheet in picture.units.items():
        units[name] = sheet.contact._asdict() | sheet.damage._asdict() | sheet.secrets._asdict()
        units[name]["weapons"] = [weapon._asdict() for weapon in sheet.secrets.weapons]
        units[name]["allocation"] = sheet.secrets.allocation and sheet.secrets.allocation._asdict()
        units[name]["lost_by"] = {side: contact._asdict() for side, contact in sheet.last_seen}
        units[name]["orders"] = battle.orders_of(name).model_dump()
        for reckoning in battle.state.each(NavigatorRoll):
            cell = battle.state.roster.row[name], 0
            secret = SkillResult(reckoning.result[cell]).word, bool(reckoning.unsafe[cell])
            units[name]["navigator"] = secret if reckoning.made[cell] else None
    missiles = [(one.side, one.weapon, one.hex, one.facing, one.target) for one in picture.missiles]
    winner = battle.outcome and [battle.outcome.winner, battle.outcome.points]
    return {
        "next": [battle.turn, battle.impulse],
        "units": units,
        "missiles": sorted(missiles),
        "won": winner,
    }


def of_campaign(campaign):
    world, due = campaign.world, campaign.engagement
    return {
        "now": world.now,
        "groups": world.groups,
        "vessels": world.vessels,
        "clues": world.clues,
        "entries": {side: len(journal) for side, journal in world.journals.items()},
        "asked": campaign.asked and campaign.asked.name,
        "attacker": world.attacker,
        "battle": due and [due.number, due.place, due.destination.name],
        "ending": campaign.ending,
    }


def differences(wanted, got, key=""):
    """A later version may know more than the one that wrote the facts."""
    if isinstance(wanted, dict) and isinstance(got, dict):
        return [line for name in wanted for line in differences(wanted[name], got.get(name), f"{key}.{name}")]
    if isinstance(wanted, list) and isinstance(got, list) and len(wanted) == len(got):
        return [
            line
            for pair in enumerate(zip(wanted, got, strict=True))
            for line in differences(*pair[1], f"{key}[{pair[0]}]")
        ]
    return [] if wanted == got else [f"{key}: {got!r}, not {wanted!r}"]


if __name__ == "__main__":
    print(json.dumps({name: facts_of(Path(name)) for name in sys.argv[1:]}))
