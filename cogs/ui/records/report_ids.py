"""The controls of the after-action report. They change nothing, so they hold no version of the battle."""

from cogs.ui.ids import Control


class ShowReport(Control, frozen=True, tag="report"):
    battle: int


class ShareReport(Control, frozen=True, tag="share report"):
    battle: int


class ShowReplay(Control, frozen=True, tag="replay"):
    battle: int


class ShowLog(Control, frozen=True, tag="report log"):
    battle: int
