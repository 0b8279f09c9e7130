"""Ways into a saved campaign."""

from functools import partial

from game.hotseat.game import HotseatGame
from game.pursuit.files.record import CampaignRecord
from game.pursuit.files.recorder import CampaignRecorder
from game.pursuit.rules.config import SideName
from game.records.folders import SaveWriter
from game.ui.app.screen import Dialog, DialogAnswer
from game.ui.app.window import Window
from game.ui.drawing.theme import WARNING
from game.ui.pursuit.flow import CampaignFlow
from game.ui.pursuit.orders_panel import CampaignDraft
from game.ui.pursuit.replay_screen import CampaignReplayScreen


def resume_campaign_flow(
    window: Window,
    chronicle: CampaignRecorder,
    writer: SaveWriter,
    game: HotseatGame | None,
    choice: CampaignDraft | None,
) -> None:
    flow = CampaignFlow(window, chronicle, writer, game, choice)
    if game:
        flow.start_battle(game, loaded=True)
    else:
        flow.go_on()


def watch_campaign(window: Window, record: CampaignRecord, side: SideName | None = None) -> None:
    show = partial(window.open, CampaignReplayScreen(window, record, side))
    if record.ending is None:
        warning = "A replay can show where each side has been. Watch only if all the players agree."
        answers = [DialogAnswer("Watch it", show), DialogAnswer("Cancel")]
        window.open(Dialog(window, "This campaign is not over", [warning], answers, WARNING))
    else:
        show()
