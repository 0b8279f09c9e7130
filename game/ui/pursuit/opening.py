"""Ways into a saved campaign."""

from functools import partial

from game.pursuit.files.record import CampaignRecord
from game.pursuit.files.recorder import CampaignRecorder
from game.pursuit.rules.config import SideName
from game.records.folders import SaveWriter
from game.table.table import Table
from game.ui.pursuit.chase import Chase
from game.ui.pursuit.choosing import Choice
from game.ui.pursuit.viewer import CampaignViewer
from game.ui.screen import Answer, Dialog
from game.ui.theme import WARNING
from game.ui.window import Window


def carry_on(
    window: Window,
    chronicle: CampaignRecorder,
    writer: SaveWriter,
    table: Table | None,
    choice: Choice | None,
) -> None:
    chase = Chase(window, chronicle, writer, table, choice)
    if table:
        chase.take_table(table, loaded=True)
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
