"""Ways into a saved game, whether it is a battle or a campaign."""

from functools import partial
from pathlib import Path

from game.pursuit.files.chronicle import resume_campaign
from game.pursuit.files.records import CampaignRecord, is_campaign, load_campaign
from game.pursuit.rules.terms import SideName
from game.table.saves import restore
from game.ui.loading import load, read_then, watch_file
from game.ui.pursuit.chase import Chase
from game.ui.pursuit.viewer import CampaignViewer
from game.ui.screen import Answer, Dialog
from game.ui.theme import WARNING
from game.ui.window import Window


def carry_on(window: Window, record: CampaignRecord) -> None:
    chase = Chase(window, resume_campaign(record))
    if record.battle:
        chase.take_table(restore(record.battle), loaded=True)
    else:
        chase.go_on()


def watch_campaign(window: Window, record: CampaignRecord, side: SideName | None = None) -> None:
    show = partial(window.open, CampaignViewer(window, record, side))
    if record.ending is None:
        warning = "A replay can show where each side has been. Watch only if all the players agree."
        answers = [Answer("Watch it", show), Answer("Cancel")]
        window.open(Dialog(window, "This campaign is not over", [warning], answers, WARNING))
    else:
        show()


def open_save(window: Window, path: Path) -> None:
    if is_campaign(path):
        read_then(window, path, load_campaign, carry_on)
    else:
        load(window, path)


def watch_save(window: Window, path: Path) -> None:
    if is_campaign(path):
        read_then(window, path, load_campaign, watch_campaign)
    else:
        watch_file(window, path)
