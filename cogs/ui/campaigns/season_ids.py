"""The controls of a campaign's rounds."""

from typing import Literal

from cogs.ui.ids import Control, OnDraft, Tick

Verdict = Literal["first", "second", "draw", "unplayed"]
WINNERS: dict[Verdict, int] = {"first": 0, "second": 1}


class PairRound(Control, frozen=True, tag="pair round"):
    campaign: int
    number: int


class OnPairing(Control, frozen=True):
    campaign: int
    pairing: int


class PlayPairing(OnPairing, frozen=True, tag="play pairing"):
    pass


class RecordPairing(OnPairing, frozen=True, tag="record pairing"):
    pass


class SettlePairing(OnPairing, frozen=True, tag="settle pairing"):
    verdict: Verdict


class SettleRound(Control, frozen=True, tag="settle round"):
    campaign: int
    number: int
    how: Literal["show", "extend", "end"]
    page: int = 0
    due: int | None = None
    """The round's deadline when the button that ends it was drawn."""


class FighterTick(Tick, frozen=True, tag="pairing fighter"):
    fighter: int


class BringFighters(Control, frozen=True, tag="bring fighters"):
    """A menu of one player's fighters, in a pairing's thread."""

    battle: int
    member: int
    page: int


class TickTableGame(OnDraft, frozen=True, tag="table game menu"):
    side: int
    page: int


class AnswerTableGame(OnDraft, frozen=True, tag="table game"):
    answer: Literal["first", "second", "draw", "switch"]
