"""What a member may do alone, and what needs someone else's word."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

from umpire.engine.modifiers import InChat, Modifier, spell
from umpire.engine.report import mention
from umpire.engine.state import BOT, ERASED_PLAYER, Battle, Model, Modifiers
from umpire.errors import Refusal

SKIPS_TO_CLAIM = 2


class Member(Struct, frozen=True, forbid_unknown_fields=True):
    id: int
    name: str
    manages: bool = False
    """Has Manage Server."""


class NeedsConsent(Refusal):
    def __init__(self, wish: str, asked: Collection[int], of: str, terms: Sequence[str] = ()) -> None:
        super().__init__(f"That needs the word of {of}.")
        self.wish = wish
        """Completes `… asks to`."""
        self.asked = sorted(asked)
        self.of = of
        self.terms = terms
        """Whatever else is being agreed to, a line each: the profiles of a force."""


def absent(battle: Battle) -> set[int]:
    """Return the players who have been skipped so often that the win can be claimed from them."""
    skipped = {id for id, player in battle.players.items() if player.skips >= SKIPS_TO_CLAIM}
    return skipped & {model.player for model in battle.models if model.fights} - {BOT}


def is_campaign_game_against_bot(battle: Battle) -> bool:
    return battle.campaign is not None and battle.gm is None and BOT in battle.players


class Rights:
    """What the caller of one command may do, given who has agreed to it."""

    def __init__(
        self, battle: Battle, caller: Member, approvers: Sequence[Member] = (), overdue: bool = False
    ) -> None:
        self.battle = battle
        self.caller = caller
        self.approvers = approvers
        """Those who have agreed to this command."""
        self.overdue = overdue
        """The turn is overdue or, at a table, nothing has happened for as long."""
        self.gains: int | None = None
        """The member who would gain a part in the battle by this command, and so cannot umpire it."""
        self.rivals: set[int] = set()
        """Managers with a stake in the battle's campaign, who umpire it only if the players name them."""
        self.small_print: list[str] = []
        """On whose word it was done, where that was not the caller's right as a player."""

    def names(self) -> dict[int, str]:
        return {member.id: member.name for member in (self.caller, *self.approvers) if member.id != BOT}

    def is_umpire(self, member: Member) -> bool:
        battle = self.battle
        if member.id == self.gains:
            return False
        if member.id == battle.gm:
            return True
        # Once a player has been erased, any manager might be that player.
        manager = member.manages and ERASED_PLAYER not in battle.retired and member.id not in self.rivals
        has_played = member.id in battle.players or member.id in battle.retired
        return (manager or member.id == battle.umpire) and not has_played

    def may_abandon(self) -> bool:
        """Say whether the caller is a manager who may end this battle with no winner, umpire or not.

        It is the way out when the players have gone. One with a stake waits until the turn is overdue.
        """
        battle, me = self.battle, self.caller.id
        fights = any(model.player == me and model.fights for model in battle.models)
        # At a game master's table they could not concede first, as that needs the game master too.
        at_gms_table = battle.at_table and battle.gm is not None
        if not self.caller.manages or (fights and not at_gms_table):
            return False
        timed = at_gms_table or (battle.started and not battle.at_table)
        return self.overdue or not timed or me not in (*battle.players, *battle.retired, *self.rivals)

    def require_taking_part(self) -> None:
        """Refuse a caller who is neither a player nor an umpire."""
        if self.caller.id not in self.battle.players and not self.is_umpire(self.caller):
            if self.caller.id in self.rivals:
                raise Refusal(
                    "You have a stake in this battle’s campaign, so you umpire it only if the players "
                    "name you, with /battle umpire. Other onlookers change nothing either."
                )
            raise Refusal("You are not in this battle, and onlookers change nothing. Use /battle join.")

    def require_part_or_host(self) -> None:
        """Refuse an onlooker, unless they opened the battle and it has not begun."""
        if self.battle.started or self.caller.id != self.battle.host:
            self.require_taking_part()

    def require_control(self, model: Model) -> None:
        """Refuse a caller who may not give this model orders."""
        self.require_taking_part()
        if self.battle.at_table or model.player == self.caller.id:
            return
        if not self.is_game_master:
            raise Refusal(f"{model.name} is run by {mention(model.player)}. Choose one of your own models.")
        self.small_print.append("ordered by the game master")

    @property
    def is_game_master(self) -> bool:
        return self.caller.id == self.battle.gm

    def require_game_master(self, doing: str) -> None:
        """Refuse anyone else. `doing` completes `Only the game master can`, and must name no model."""
        if self.battle.gm is None:
            raise Refusal(
                f"Only a game master can {doing}, and this battle has none. Name one with gm: in /battle new."
            )
        if not self.is_game_master:
            raise Refusal(f"Only the game master, {mention(self.battle.gm)}, can {doing}.")

    def require_umpire(self, doing: str) -> None:
        """Refuse a caller who is neither the game master nor an umpire."""
        if not self.is_umpire(self.caller):
            raise Refusal(
                f"Only a game master or an umpire can {doing}. "
                "Ask one, or name someone who is not playing with /battle umpire."
            )

    def note_referee(self) -> None:
        """Say in the small print whose ruling this is."""
        self.small_print.append("by the game master" if self.is_game_master else "by the umpire")

    def clear_skips(self) -> None:
        """Clear the caller's count of skipped turns, since they are playing again."""
        if player := self.battle.players.get(self.caller.id):
            player.skips = 0

    def own(self, models: Sequence[Model]) -> list[Model]:
        """Return those of the models that the caller may give orders to."""
        return [model for model in models if self.battle.at_table or model.player == self.caller.id]

    def opponents(self) -> set[int]:
        """Return the caller's opponents. With only the bot for one, teammates have the say instead."""
        battle, me = self.battle, self.caller.id
        others = battle.players.keys() - {me, BOT}
        in_play = {model.player for model in battle.models if not model.conceded}
        mine = battle.sides_of(me)
        against = {player for player in others if battle.sides_of(player) - mine}
        if not mine:
            return others & in_play or others
        return against & in_play or against or others

    def require_consent(
        self, wish: str, sides: Iterable[int] = (), owners_of: Iterable[Model] = (), terms: Sequence[str] = ()
    ) -> None:
        """Require the word of whoever this costs, or the umpire's. At a table nothing is required.

        That is one player from each of the other sides given, and the owner of each model given, so that
        two cannot agree at a third's expense. If it costs nobody but the caller, it is any opponent, or
        with none the game master.
        """
        battle, me = self.battle, self.caller.id
        if battle.at_table:
            return
        if self.is_umpire(self.caller):
            self.note_referee()
            return
        if battle.started and is_campaign_game_against_bot(battle):
            raise Refusal(
                f"You cannot {wish}: in a campaign game against Umpire, what has happened stands. "
                "Play on, or give up with /battle concede, which counts as a loss."
            )
        asked: dict[str, set[int]] = {}
        for side in sides:
            if (people := self._people_of(side)) and me not in people:
                asked[self._player_of(side)] = people
        unasked = absent(battle) | {me, BOT}
        for side, owner in sorted({(model.side, model.player) for model in owners_of}):
            if owner in battle.players.keys() - unasked:
                alone = self._people_of(side) == {owner} and side not in battle.sides_of(me)
                asked[self._player_of(side) if alone else mention(owner)] = {owner}
        if not asked and not self.opponents() and battle.gm is not None and battle.gm != me:
            asked["the game master"] = {battle.gm}
        for who, people in (asked or {"an opponent": self.opponents()}).items():
            self._word_of(who, people, wish, terms)

    def require_admission(self, wish: str, terms: Sequence[str]) -> None:
        """Require a player's word before a newcomer takes part in a table battle that is under way."""
        if self.caller.id not in self.battle.players and not self.is_umpire(self.caller):
            self._word_of("a player", self.battle.players.keys() - {BOT}, wish, terms)

    def _word_of(self, who: str, people: set[int], wish: str, terms: Sequence[str]) -> None:
        if agreed := [member for member in self.approvers if member.id in people or self.is_umpire(member)]:
            self.small_print.append(f"agreed by {mention(agreed[0].id)}")
        elif people:
            referee = "the umpire" if self.battle.umpire or self.battle.gm else "a server manager"
            raise NeedsConsent(wish, people, f"{who} or {referee}", terms)

    def _player_of(self, side: int) -> str:
        return f"a player of {self.battle.sides[side]}" if len(self.battle.sides) > 2 else "an opponent"

    def _people_of(self, side: int) -> set[int]:
        fielding = {model.player for model in self.battle.fighting_models(side)}
        return fielding & self.battle.players.keys() - {BOT}

    def require_word_of_referee(self, referee: int, wish: str) -> None:
        """Require an umpire's word, even at a table, for what is this one's to decide."""
        if not self.is_umpire(self.caller):
            self._word_of(mention(referee), {referee}, wish, ())

    def require_word_to_end(self, wish: str) -> None:
        """Require the game master's word, or an umpire's, to end a battle and so open its secrets.

        It is asked for whether or not anything is hidden, since the asking would tell.
        """
        if self.battle.started and self.battle.gm is not None:
            self.require_word_of_referee(self.battle.gm, f"{wish}, which opens the game master’s secrets")

    def require_word_to_take(self, models: Collection[Model], wish: str) -> None:
        """Require the game master's word, or an umpire's, to take the last of their models on a side.

        A scenario's hidden models go to whoever runs their side, and are secret only if that is them.
        """
        gm, taken = self.battle.gm, {model.id for model in models}
        kept = {it.side for it in self.battle.models if it.player == gm and it.id not in taken}
        if (
            gm is not None
            and not self.is_game_master
            and {it.side for it in models if it.player == gm} - kept
        ):
            self.require_word_of_referee(gm, wish)

    def require_acceptance(self, user: int, wish: str) -> None:
        """Require the word of this one member."""
        if all(member.id != user for member in (self.caller, *self.approvers)):
            raise NeedsConsent(wish, [user], mention(user))

    def check_modifiers(
        self, stated: Modifiers, known: Sequence[Modifier], doing: str, targets: list[Model]
    ) -> None:
        """Refuse the modifiers that the caller may not state, and require consent for those that need it."""
        for modifier in known:
            if modifier.name not in stated:
                continue
            spelled = modifier.spelled(stated[modifier.name])
            if modifier.ruling_only:
                raise Refusal(f"“{spelled}” is for rulings. A battle keeps track of that itself.")
            if modifier.in_chat is InChat.BY_CONSENT:
                self.require_consent(f"{doing} with {spell(stated, known)}", owners_of=targets)
            elif modifier.in_chat is InChat.WORKED_OUT and not self.battle.at_table:
                raise Refusal(
                    f"In a chat game “{spelled}” is not yours to state. It follows from the battle, "
                    "or from what each player declares for their own models with /act."
                )
