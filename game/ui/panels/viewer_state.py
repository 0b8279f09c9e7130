"""One viewer's camera, selection and open panels. Each player has their own, as they are secret."""

from game.ui.panels.board_pane import BoardPane
from game.ui.panels.log import LogPanel
from game.ui.panels.scenario_info import ScenarioInfo


class ViewerState:
    def __init__(self, info: ScenarioInfo) -> None:
        self.info, self.pane, self.log = info, BoardPane(info), LogPanel(info)
        self.selected: list[str] = []
        """Their own units, which orders go to."""
        self.inspected: str | None = None
        """The unit, of any side, whose sheet is shown."""
        self.drawer = ""
        self.folded: set[str] = set()
