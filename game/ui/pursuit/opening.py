"""Ways into a saved campaign."""

from functools import partial

from game.pursuit.files.chronicle import resume_campaign
from game.pursuit.files.records import CampaignRecord
from game.pursuit.rules.terms import SideName
from game.table.saves import restore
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
