"""The panel of orders: a jump's odds, and all that a group can do where it is."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

from game.core.problems import BadInput
from game.core.words import percent
from game.definitions.base import Model, Name
from game.hotseat.saves.battle import window_entry
from game.pursuit import offers
from game.pursuit.files.record import CampaignRecord
from game.pursuit.offers import Offer
from game.pursuit.rules import estimates
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.drives import aims
from game.pursuit.rules.refusals import refusal
from game.pursuit.rules.setup import CampaignSetup, Leg
from game.pursuit.rules.state import Aim, GroupOrder, span
from game.pursuit.rules.view import SideView
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import CHOSEN, FAINT, RULE, Scroll, button, checkbox, tabs
from game.ui.drawing.colours import ACCENT, DANGER, LINE, MUTED, PANEL, RAISED, TEXT, WARNING
from game.ui.pursuit.chart import about_system
from game.ui.pursuit.looks import risk_colour

_AIMS: dict[Aim, tuple[str, str]] = {
    "star": ("The star", "The usual target, with no modifier (4.2)"),
    "gas-giant": (
        "Gas giant",
        "Harder to hit, but a success saves a die of scatter, and the fuel is there (4.2, 4.3)",
    ),
    "planet": ("The planet", "Far harder to hit. A port, if there is one, is there (4.2)"),
    "easy": ("Easy plot", "Far easier, and so safer when uncharted; but it comes out a long way off (4.2)"),
}
_OPTIONS = {
    "spares": (
        "Spare modules",
        "Each adds to the navigator's skill, and must be re-tuned afterwards (4.2, 4.8)",
    ),
    "shave": (
        "Shave the trip",
        "The engineer tries to shorten the trip, and may lengthen it or harm the drive (4.6)",
    ),
}
_TABS = ("Jump", "In this system")


class CampaignDraft(Model):
    """What a player has picked in the panel, and not yet ordered."""

    jump: GroupOrder = GroupOrder("jump")
    ticked: tuple[Name, ...] = ()


def restore_draft(record: CampaignRecord, campaign: Campaign) -> CampaignDraft | None:
    if not (draft := window_entry(record, "draft", CampaignDraft)):
        return None
    jump, systems = draft.jump, record.setup.systems
    view = campaign.asked and campaign.view(campaign.asked.side)
    if not (
        view
        and jump.kind == "jump"
        and (not jump.to or (jump.to in systems and jump.aim in aims(systems[jump.to])))
        and set(draft.ticked) <= {one.name for one in view.members(view.group)}
    ):
        raise BadInput(f"{record.source}: window.draft: does not match the group that needs an order")
    return draft


class CampaignOrdersPanel:
    def __init__(
        self,
        setup: CampaignSetup,
        view: SideView,
        give: Callable[[GroupOrder], object],
        draft: CampaignDraft | None,
    ) -> None:
        self.setup, self.view, self._give = setup, view, give
        self.jump, self.ticked = (draft.jump, draft.ticked) if draft else (GroupOrder("jump"), ())
        self.tab = _TABS[bool(draft) and self.leg is None]
        self._scrolls = {tab: Scroll() for tab in _TABS}
        self._urgent = offers.urgent_offers(setup, view)
        self._offers_here = cache(partial(offers.offers_here, setup, view))
        self._offers_toward = cache(partial(offers.offers_toward, setup, view))

    @property
    def draft(self) -> CampaignDraft:
        return CampaignDraft(jump=self.jump, ticked=self.ticked)

    @property
    def leg(self) -> Leg | None:
        return self.setup.legs(self.view.group.hex).get(self.jump.to)

    def choose(self, system: str) -> None:
        """Choosing the group's own system means staying. An uncharted leg starts with its safest aim."""
        leg = self.setup.legs(self.view.group.hex).get(system)
        self.jump = replace(self.jump, to=system, aim="easy" if leg and leg.number is None else "star")
        self.tab = _TABS[leg is None]

    def flip(self, ship: str, on: bool) -> None:
        self.ticked = tuple(sorted({*self.ticked, ship} if on else {*self.ticked} - {ship}))

    def draw(self, gui: Gui, box: GuiBox) -> None:
        view = self.view
        if view.under_fire:
            gui.paragraph(box, "The hunter attacks. Where will you run?", DANGER, 14, True)
        for offer in self._urgent:
            self._offer(gui, box, offer, urgent=True)
        if not view.under_fire:
            tabs(gui, box.top(30, 8), _TABS, self.tab, partial(setattr, self, "tab"))
        staying, leg = self.tab != _TABS[0] and not view.under_fire, self.leg
        if leg and not staying:
            self._go(gui, box, leg)
        with self._scrolls[_TABS[staying]].over(gui, box) as content:
            if staying:
                for offer in self._offers_here(self.ticked):
                    self._offer(gui, content, offer)
            elif leg:
                self._about(gui, content, leg)
            else:
                self._routes(gui, content)

    def _routes(self, gui: Gui, box: GuiBox) -> None:
        gui.paragraph(box, "Choose a route to see its odds, or click any system on the map.", MUTED, gap=10)
        for leg in self.setup.routes(self.view.group.hex):
            cell = box.top(62, 4)
            hovered = gui.clickable(f"route {leg.to.name}", cell, partial(self.choose, leg.to.name))
            gui.plate(cell, CHOSEN if hovered else RAISED, LINE)
            cell = cell.inset(10, 5)
            gui.text(cell.top(20), leg.to.name, TEXT, 14, True)
            gui.text(cell.top(16), offers.about_leg(self.setup, self.view, leg), TEXT, 11.5)
            gui.text(cell.top(16), about_system(self.setup, leg.to), MUTED, 11.5)
        box.top(6)
        gui.paragraph(box, "Where no route is drawn, a leg is uncharted.", MUTED)

    def _offer(
        self, gui: Gui, box: GuiBox, offer: Offer, *, urgent: bool = False, brief: bool = False
    ) -> None:
        note = "" if brief else offer.refusal or offer.note
        cell = box.top(26 + (gui.height_of(note, box.width - 20, 11.5) + 3) * bool(note), 4)
        action = None if offer.refusal else partial(self._give, offer.order)
        hovered = gui.clickable(offer.label, cell, action, "" if note else offer.refusal or offer.note)
        face = PANEL if not action else CHOSEN if hovered else RAISED
        gui.plate(cell, face, RULE if not action else ACCENT if urgent else LINE)
        inner = cell.inset(10, 0)
        line = inner.top(26, -3)
        if offer.minutes is not None and action:
            gui.text(line.right(64), span(offer.minutes), ACCENT, 12.5, align="right")
        gui.text(line, offer.label, TEXT if action else FAINT, 13, True)
        if note:
            gui.paragraph(inner, note, MUTED if action else FAINT, 11.5)

    def _go(self, gui: Gui, box: GuiBox, leg: Leg) -> None:
        setup, view, order = self.setup, self.view, self.jump
        estimate, why = estimates.estimate_jump(setup, view, order), refusal(setup, view, order)
        label = f"{'Run for' if view.under_fire else 'Jump to'} {leg.to.name}"
        if estimate and estimate.to_recalibrate and not view.under_fire and estimate.fuel <= view.group.fuel:
            order, why = GroupOrder("recalibrate"), ""
            label = f"Recalibrate for the tunnel ({span(setup.numbers.recalibrate_minutes)})"
        go = None if why else partial(self._give, order)
        button(gui, box.bottom(38, 6), label, go, primary=True, hotkey="confirm", name="Go", size=14)
        if why:
            gui.paragraph(box.bottom(gui.height_of(why, box.width, 12), 6), why, WARNING, 12)

    def _about(self, gui: Gui, box: GuiBox, leg: Leg) -> None:
        setup, view, order = self.setup, self.view, self.jump
        gui.text(box.top(24), leg.to.name + ", the haven" * (leg.to is setup.haven), TEXT, 18, True)
        gui.paragraph(box, about_system(setup, leg.to), MUTED, 12, gap=2)
        gui.text(box.top(18, 4), offers.about_leg(setup, view, leg), TEXT, 12)
        if estimate := estimates.estimate_jump(setup, view, order):
            self._aims(gui, box, leg)
            if not view.under_fire:
                for (key, (label, tip)), cell in zip(
                    _OPTIONS.items(), box.top(24, 2).columns(2), strict=True
                ):
                    checkbox(gui, cell, label, getattr(order, key), partial(self._set, key), tip=tip)
            for figure in offers.figures(setup, view, order, estimate):
                row = box.top(19)
                gui.tip(row, figure.tip)
                cell = row.right(gui.width_of(figure.value, 12.5, True) + 4)
                gui.text(cell, figure.value, risk_colour(figure.risk), 12.5, True, "right")
                gui.text(row, figure.name, MUTED, 12.5)
        box.top(6)
        for offer in self._offers_toward(order):
            self._offer(gui, box, offer, brief=True)

    def _set(self, key: str, value: Any) -> None:
        self.jump = replace(self.jump, **{key: value})

    def _aims(self, gui: Gui, box: GuiBox, leg: Leg) -> None:
        setup, view = self.setup, self.view
        header = box.top(17).inset(8, 0)
        heads = {
            "Aim at": "",
            "Navigator": "The chance that the plot succeeds (4.2)",
            "Scatter": "The mean distance from the aim on coming out (4.4)",
            "Full in": "From coming out at that distance, to full tanks",
        }
        for place, ((word, tip), cell) in enumerate(zip(heads.items(), header.columns(4, 0), strict=True)):
            gui.text(cell, word, MUTED, 11, align="right" if place else "left")
            gui.tip(cell, tip)
        for aim in aims(leg.to):
            order = replace(self.jump, aim=aim)
            estimate, (label, tip) = estimates.estimate_jump(setup, view, order), _AIMS[aim]
            assert estimate
            row, on = box.top(22, 2), aim == self.jump.aim
            hovered = gui.clickable(f"aim {aim}", row, partial(self._set, "aim", aim), tip)
            gui.plate(row, CHOSEN if on or hovered else RAISED, ACCENT if on else RAISED)
            fuel = estimates.fuel_minutes(setup, view.side, leg.to, aim, estimate.scatter_au)
            words = (
                label,
                percent(estimate.navigator),
                f"{estimate.scatter_au:.2f} AU",
                span(fuel) if fuel else "–",
            )
            for place, (word, cell) in enumerate(zip(words, row.inset(8, 0).columns(4, 0), strict=True)):
                gui.text(cell, word, ACCENT if on else TEXT, 12, not place, "right" if place else "left")
