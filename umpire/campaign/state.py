"""A campaign as it is stored and exported: who is in it, and what has happened. No totals are kept."""

import secrets
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from umpire import limits
from umpire.errors import Refusal

MOST_REMARKS = 5
MOST_ROUNDS, MOST_DAYS = 52, 90
ACCOUNT_LENGTH = 600

# An import is checked against these.
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH + 10)]
Words = Annotated[str, Meta(max_length=limits.NOTE_LENGTH)]
Details = Annotated[str, Meta(max_length=limits.PROFILE_LENGTH)]
Index = Annotated[int, Meta(ge=0)]
Side = Annotated[list[Index], Meta(min_length=1)]
Small = Annotated[int, Meta(ge=-999, le=999)]
Games = Annotated[int, Meta(ge=0, le=999)]
Time = Annotated[int, Meta(ge=0, le=10**11)]


def new_id() -> int:
    """Return an id for a result, pairing or post. A counter would repeat after a backup is restored."""
    return secrets.randbits(62)


# Records hold no cycles, and tracking 40,000 of them for the collector would slow every load.
class Record(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class CampaignMember(Record):
    name: Name
    user: Annotated[int, Meta(ge=2, le=2**63 - 1)] | None
    """None once they have had their data erased."""
    playing: bool = True
    removed: bool = False
    """Whether the organiser has put them out, and so must readmit them before they join again."""


class Fighter(Record):
    """A character in a campaign, with the profile that it enlisted with."""

    name: Name
    owner: Index
    details: Details
    copy_of: Name | None = None
    """The character, if the fighter goes by another name."""
    paid: Index = 0
    """What it took from its player's budget."""


class Mark(Record):
    """A lasting injury or advance."""

    name: Name
    statistic: Name
    by: Annotated[int, Meta(ge=-9, le=9)]

    def __str__(self) -> str:
        return f"{self.name} ({self.by:+} {self.statistic})".replace("(-", "(−")


class Change(Record):
    """What a game or an adjustment did to one fighter."""

    fighter: Index
    told: list[Words] = []
    """Each roll, as it was announced."""
    experience: Small = 0
    advances: Games = 0
    gains: list[Mark] = []
    loses: Name | None = None
    misses: Games | None = None
    dead: bool | None = None
    details: Details | None = None
    retired: bool | None = None
    other_advance: Mark | None = None
    """What its player may take in place of the advance in `gains`, until the fighter next fights."""
    paid: Index = 0
    """What an adjustment took from its player's budget."""


class HistoryEntry(Record, tag_field="kind", kw_only=True):
    at: Time
    by: Index
    """The member who confirmed or did it."""
    reason: Words = ""
    battle: Index | None = None
    """The number of its log, if it was played through the bot."""


class Fall(Record):
    """Somebody put out in a game. Each party is a fighter's index, or the name of any other model."""

    who: Index | Name
    by: Index | Name | None = None


class Account(Record):
    """A player's own story of a game."""

    member: Index
    words: Annotated[str, Meta(min_length=1, max_length=ACCOUNT_LENGTH)]


OUTSIDER = -1
"""The winner of a game that was won by a side with no fighter of the campaign on it."""


class GameEntry(HistoryEntry, tag="game"):
    sides: Annotated[list[Side], Meta(min_length=1, max_length=limits.SIDES)]
    """The members on each side."""
    winner: int | None
    """A side; None for a draw, or −1 if a game master's side won."""
    changes: list[Change]
    """One for every fighter that took part."""
    against_bot: bool = False
    """Whether Umpire played the other side, which is not among `sides`."""
    underdog: Index | None = None
    """The member who was helped, for having the weaker force."""
    underdog_pay: Index = 0
    round: Index | None = None
    """The index of the round whose pairing it settled."""
    unpaired: bool = False
    """Whether it scores nothing, as the campaign had rounds and it was no pairing's game."""
    awarded: bool = False
    """Whether the result was given without a game, at a deadline or because a player left."""
    falls: Annotated[list[Fall], Meta(max_length=limits.CAMPAIGN_FIGHTERS)] = []
    accounts: Annotated[list[Account], Meta(max_length=limits.CAMPAIGN_PLAYERS)] = []


class ResultCorrection(HistoryEntry, tag="result corrected"):
    entry: Index
    winner: Index | None = None
    void: bool = False


class FighterAdjustment(HistoryEntry, tag="fighter adjusted"):
    change: Change


class PointsAdjustment(HistoryEntry, tag="points adjusted"):
    member: Index
    points: Small


class NoteEntry(HistoryEntry, tag="note"):
    what: Words
    member: Index | None = None
    """Whom it is about. A name in `what` would outlast their erasure."""
    remarks: Annotated[list[Words], Meta(max_length=MOST_REMARKS)] = []
    """How the profiles that were enlisted were read, where that may be a surprise."""


AnyEntry = GameEntry | ResultCorrection | FighterAdjustment | PointsAdjustment | NoteEntry


class Part(Record):
    """One fighter's part in a game."""

    fighter: Index
    side: Index
    fell: bool


class WaitingResult(Record):
    """A table game's result, entered by one member and waiting for another to confirm it."""

    players: tuple[Index, Index]
    """The member on each side."""
    parts: list[Part]
    winner: Annotated[int, Meta(ge=0, le=1)] | None
    by: Index | None
    """The member who entered it, if that is known."""
    at: Time
    entries: Index
    """How long the history was when it was entered."""
    id: Index = 0
    """Random, and held by its buttons. An export has none."""
    before_round: bool = False
    """Whether a round has been paired since it was entered, so that it is no game of that round."""


class Pairing(Record):
    """Two players who are to meet in a round."""

    players: tuple[Index, Index | None]
    """The second is None where the bot takes the odd seat."""
    id: Index = 0
    """Random, and held by its buttons. An export has none."""
    battle: Index | None = None
    """The battle that was last opened for it, or that its players began without its card."""
    game: Index | None = None
    """The history entry that settled it."""
    dropped: bool = False
    """Whether it was settled as not played, with no points for either."""
    chased: tuple[Games, Games] = (0, 0)
    """How many of the round's reminders are past, for each player."""

    @property
    def members(self) -> list[int]:
        return [member for member in self.players if member is not None]

    @property
    def against_bot(self) -> bool:
        return self.players[1] is None

    @property
    def is_open(self) -> bool:
        return self.game is None and not self.dropped


class Round(Record):
    at: Time
    entries: Index
    """How long the history was when it was paired."""
    pairings: list[Pairing]
    scenario: Annotated[str, Meta(max_length=65536)] = ""
    due: Time | None = None
    overdue: Time | None = None
    """When the organiser was asked to settle what is unplayed."""
    closed: Index | None = None
    """How long the history was when it ended. None while it is being played."""
    income: Index = 0
    """What each player was paid when it began."""


class Season(Record):
    """What the organiser has set. 0 is not set."""

    points: Annotated[int, Meta(ge=0, le=limits.POINTS)] = 0
    """What each player may spend at the start."""
    rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)] = 0
    days: Annotated[int, Meta(ge=0, le=MOST_DAYS)] = 0
    """The length of a round. With it, rounds are paired unasked."""
    starts: Time = 0
    """Round 1 is not paired unasked before this, so that players can enlist."""


PostKind = Literal[
    "round", "pairing", "new pairing", "nudge", "deadline", "result", "digest", "finale", "organiser", "lost"
]


class Post(Record):
    """Something that has yet to be posted. It is worded when it is sent."""

    kind: PostKind
    id: Index
    about: Index = 0
    """A round's or a history entry's index, or a pairing's id."""
    members: list[Index] = []
    """Whom a nudge is for."""
    tried: tuple[Time, Index] | None = None
    """When it was last sent, and a checksum of its words, by which to tell whether it arrived."""


class Campaign(Record):
    """A whole campaign. `store.fighter_names` stops reading at `history`, so `fighters` stays above it."""

    name: Name
    game: str
    organiser: Index
    members: list[CampaignMember]
    tables: Annotated[str, Meta(max_length=65536)]
    """Its own copy, so that a new release never changes a running campaign."""
    fighters: list[Fighter] = []
    history: list[AnyEntry] = []
    ended: bool = False
    closed: bool = False
    """Whether new players are kept out."""
    waiting: list[WaitingResult] = []
    season: Season = field(default_factory=Season)
    rounds: Annotated[list[Round], Meta(max_length=MOST_ROUNDS)] = []
    """Those paired so far."""
    home: Index | None = None
    """The channel that its news is posted in. An export has none."""
    home_lost: bool = False
    """Whether that channel has refused a post. The posts then wait for the organiser to choose another."""
    posts: list[Post] = []
    """Oldest first. They are saved with the change that they tell of."""

    def queue(self, kind: PostKind, about: int = 0, members: Sequence[int] = ()) -> None:
        """Have something posted once the campaign is saved. With no home, only a new organiser is told."""
        if self.home or kind == "organiser":
            self.posts.append(Post(kind, new_id(), about, list(members)))

    @property
    def has_rounds(self) -> bool:
        """Whether it is played in rounds, so that only paired games score."""
        return bool(self.rounds or self.season.rounds or self.season.days)

    @property
    def open_round(self) -> Round | None:
        """The round that is being played, which is always the last of `rounds`."""
        return self.rounds[-1] if self.rounds and self.rounds[-1].closed is None else None

    @property
    def open_pairings(self) -> list[Pairing]:
        return [it for it in self.open_round.pairings if it.is_open] if self.open_round else []

    def member(self, user: int) -> int | None:
        """Return a user's index among the members."""
        return next((index for index, member in enumerate(self.members) if member.user == user), None)

    @property
    def organiser_name(self) -> str:
        return self.members[self.organiser].name

    def user_of(self, fighter: int) -> int | None:
        return self.members[self.fighters[fighter].owner].user

    def player(self, user: int, who: str = "You are") -> int:
        """Return a user's index among the members, and refuse one who is not playing."""
        index = self.member(user)
        if index is None or not self.members[index].playing:
            raise Refusal(f"{who} not playing in {self.name}. /campaign join is the way in.")
        return index

    def enrol(self, user: int, name: str) -> int:
        """Return a user's index among the members, adding them if need be, and update their name."""
        if (index := self.member(user)) is None:
            index = len(self.members)
            self.members.append(CampaignMember("?", user, playing=False))
        self.members[index].name = name[: limits.NAME_LENGTH].rstrip() or "?"
        return index

    def has_stake(self, member: int | None) -> bool:
        """Tell whether they are playing, or have ever enlisted a fighter or played a game."""
        if member is None:
            return False
        games = (entry for entry in self.history if isinstance(entry, GameEntry))
        return (
            self.members[member].playing
            or any(fighter.owner == member for fighter in self.fighters)
            or any(member in side for game in games for side in game.sides)
        )

    def kept_fighters(self) -> list[Fighter]:
        """Return all but the fighters of erased players, which use no room and reserve no name."""
        return [fighter for fighter in self.fighters if self.members[fighter.owner].user]

    def check_running(self) -> None:
        if self.ended:
            raise Refusal(f"{self.name} has ended. Its organiser can undo that with /campaign reopen.")
