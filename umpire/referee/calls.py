"""A member's command, with all that came with it."""

from msgspec import Struct, field

from umpire.referee.conditions import AddCondition, CountRound, RemoveCondition
from umpire.referee.ending import Claim, Concede, End, Skip, Undo
from umpire.referee.fighting import Act, Done, Heal, Wound
from umpire.referee.for_campaign import CountFor
from umpire.referee.gm import GmCommand
from umpire.referee.joining import BringBot, Handover, Join, NameUmpire, Ready, Remove, SetUp, StandIn
from umpire.referee.plans import CarryOn, GivePlan
from umpire.referee.rights import Member
from umpire.referee.suggesting import PlaySuggestion
from umpire.referee.table_attack import JoinAndAttack

AnyCommand = (
    Join | Remove | NameUmpire | Handover | BringBot | StandIn | Ready | SetUp | CountFor
    | Act | JoinAndAttack | GivePlan | CarryOn | PlaySuggestion | Done | Wound | Heal
    | Concede | End | Skip | Claim | Undo
    | AddCondition | RemoveCondition | CountRound
    | GmCommand
)  # fmt: skip


class Call(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    caller: Member
    command: AnyCommand
    dice: str | None = None
    """Table dice, as typed."""
    note: str = ""
    approvers: tuple[Member, ...] = field(default=(), name="backers")
    roll_rest: bool = False
    """Whether Umpire rolls any dice that are missing from `dice`."""
