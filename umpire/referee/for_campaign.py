"""Making a friendly that has not begun count for a campaign."""

from umpire.engine.play import Play
from umpire.engine.state import BOT, Battle, Player
from umpire.errors import Refusal
from umpire.referee.command import Command
from umpire.referee.joining import withdraw
from umpire.referee.rights import Rights


def entrants(battle: Battle) -> set[int]:
    """Return who must be in a campaign for it to be offered. That is nobody, once it is too late."""
    if battle.campaign is not None or battle.started or battle.result or BOT in battle.players:
        return set()
    return (set(battle.players) or {battle.host}) - {battle.gm}


class CountFor(Command, frozen=True, tag="CountFor"):
    """The players' characters leave, so each player agrees by joining again with their fighters."""

    campaign: int
    name: str

    outlives = frozenset({"Join", "Ready", "NameUmpire"})

    def apply(self, play: Play, rights: Rights) -> None:
        battle = play.battle
        rights.require_part_or_host()
        if not entrants(battle):
            raise Refusal("It is too late for this battle to count. Use /battle new with campaign.")
        players = list(battle.players)
        withdraw(play, [it for it in battle.models if not it.sheet.fixture and it.player != battle.gm])
        # They stay until somebody joins, so that a slip can be undone.
        battle.players = {id: Player() for id in players}
        battle.campaign = self.campaign
        play.show("Each player now joins with their campaign fighters.")
        play.record("for campaign", campaign=self.name)
