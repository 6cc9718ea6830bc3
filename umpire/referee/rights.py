"""What a member may do alone, and what needs someone else's word."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

from umpire.battle.state import BOT, FORMER, Battle, Model, Modifiers
from umpire.errors import Refusal
from umpire.games.modifiers import InChat, Modifier
from umpire.report import mention


class Member(Struct, frozen=True):
    id: int
    name: str
    manages: bool = False
    """Has Manage Server."""


class NeedsConsent(Refusal):
    def __init__(self, wish: str, asked: Collection[int], of: str) -> None:
        super().__init__(f"That needs the word of {of}.")
        self.wish = wish
        """Completes `… asks to`."""
        self.asked = sorted(asked)
        self.of = of


class Rights:
    def __init__(
        self, battle: Battle, caller: Member, backers: Sequence[Member] = (), overdue: bool = False
    ) -> None:
        self.battle = battle
        self.caller = caller
        self.backers = backers
        """Those who have agreed to this command."""
        self.overdue = overdue
        self.small_print: list[str] = []
        """On whose word it was done, where that was not the caller's right as a player."""

    def names(self) -> dict[int, str]:
        return {member.id: member.name for member in (self.caller, *self.backers) if member.id != BOT}

    def is_umpire(self, member: Member) -> bool:
        battle = self.battle
        if member.id == battle.gm:
            return True
        # Once a player has been erased, any manager might be that player.
        manager = member.manages and FORMER not in battle.retired
        has_played = member.id in battle.players or member.id in battle.retired
        return (manager or member.id == battle.umpire) and not has_played

    def taking_part(self) -> None:
        if self.caller.id not in self.battle.players and not self.is_umpire(self.caller):
            raise Refusal("You are not in this battle, and onlookers change nothing. Use /battle join.")

    def taking_part_or_hosting(self) -> None:
        """Until it begins, whoever opened a battle may arrange it."""
        if self.battle.started or self.caller.id != self.battle.host:
            self.taking_part()

    def commands(self, model: Model) -> None:
        self.taking_part()
        if not self.battle.at_table and model.player != self.caller.id:
            raise Refusal(f"{model.name} is run by {mention(model.player)}. Choose one of your own models.")

    def own(self, models: Sequence[Model]) -> list[Model]:
        """Those that the caller may give orders to."""
        return [model for model in models if self.battle.at_table or model.player == self.caller.id]

    def opponents(self) -> set[int]:
        """With only the bot for an opponent, teammates have the say instead."""
        battle, me = self.battle, self.caller.id
        others = battle.players.keys() - {me, BOT}
        in_play = {model.player for model in battle.models if not model.conceded}
        mine = battle.sides_of(me)
        against = {player for player in others if battle.sides_of(player) - mine}
        if not mine:
            return others & in_play or others
        return against & in_play or against or others

    def consent(self, wish: str, of_sides: Iterable[int] = ()) -> None:
        """Free at a table. In a chat game it takes the umpire's word, or an opponent's.

        Where particular sides stand to lose, it takes one player's from each, so that two cannot
        agree at a third's expense.
        """
        battle = self.battle
        if battle.at_table:
            return
        if self.is_umpire(self.caller):
            self.small_print.append("by the umpire")
            return
        sides = {side: self._people_of(side) for side in of_sides}
        asked = {side: people for side, people in sides.items() if people and self.caller.id not in people}
        for side, people in asked.items() or [(0, self.opponents())]:
            agreed = [who for who in self.backers if who.id in people or self.is_umpire(who)]
            if agreed:
                self.small_print.append(f"agreed by {mention(agreed[0].id)}")
            elif people:
                who = (
                    f"a player of {battle.sides[side]}" if asked and len(battle.sides) > 2 else "an opponent"
                )
                referee = "the umpire" if battle.umpire or battle.gm else "a server manager"
                raise NeedsConsent(wish, people, f"{who} or {referee}")

    def _people_of(self, side: int) -> set[int]:
        return {model.player for model in self.battle.fighters(side)} & self.battle.players.keys() - {BOT}

    def acceptance(self, user: int, wish: str) -> None:
        if all(member.id != user for member in (self.caller, *self.backers)):
            raise NeedsConsent(wish, [user], mention(user))

    def stating(self, stated: Modifiers, known: Sequence[Modifier], doing: str) -> None:
        for modifier in known:
            if modifier.name not in stated:
                continue
            spelled = modifier.spelled(stated[modifier.name])
            if modifier.ruling_only:
                raise Refusal(f"“{spelled}” is for rulings. A battle keeps track of that itself.")
            if modifier.in_chat is InChat.BY_CONSENT:
                self.consent(f"{doing} with {spelled}")
            elif modifier.in_chat is InChat.WORKED_OUT and not self.battle.at_table:
                raise Refusal(
                    f"In a chat game “{spelled}” is not yours to state. It follows from the battle, "
                    "or from what each player declares for their own models with /act."
                )
