"""Commands that end a battle, or a player's part in it, or a wait."""

from umpire.engine import orders, turns, victory
from umpire.engine.play import Play
from umpire.engine.report import mention
from umpire.engine.state import BOT, ERASED_PLAYER, Battle
from umpire.errors import Refusal
from umpire.referee.battlefields import resizing
from umpire.referee.command import Command, require_started
from umpire.referee.joining import withdraw
from umpire.referee.rights import SKIPS_TO_CLAIM, Rights, absent, is_campaign_game_against_bot
from umpire.text.words import count, listing


class Concede(Command, frozen=True, tag="Concede"):
    side: int | None = None

    def apply(self, play: Play, rights: Rights) -> None:
        battle, me = play.battle, rights.caller.id
        rights.require_taking_part()
        if self.side is None:
            models = [model for model in battle.models if model.player == me and model.fights]
        else:
            models = rights.own(battle.fighting_models(self.side))
        sides = [battle.sides[side] for side in sorted({model.side for model in models})]
        if not sides:
            raise Refusal("You have no models in the fight there, so there is nothing to concede.")
        if len(sides) > 1:
            raise Refusal(f"You run {listing(sides)}. Say which side concedes.")
        if battle.at_table:
            require_started(play)
        if battle.started:
            for model in models:
                model.conceded = True
        else:
            withdraw(play, models)
            resizing.suit_forces(play)
        play.record("concede", player=mention(me), side=sides[0], models=listing(m.name for m in models))
        if battle.started and len(left := battle.sides_fighting()) == 1:
            victory.declare(play, left[0], f"{sides[0]} conceded")


class End(Command, frozen=True, tag="End"):
    winner: int | None = None

    def apply(self, play: Play, rights: Rights) -> None:
        battle = play.battle
        result = "as a draw" if self.winner is None else f"as a win for {battle.sides[self.winner]}"
        abandoned = self.winner is None and rights.may_abandon() and not rights.is_umpire(rights.caller)
        if abandoned:
            rights.small_print.append("by a server manager")
        else:
            rights.require_part_or_host()
            if battle.started:
                rights.require_consent(f"end the battle {result}", battle.sides_fighting())
        if battle.at_table:
            # It may have been played with the players' own dice, and only the result is being told.
            require_started(play)
        elif not battle.started and self.winner is not None:
            raise Refusal("This battle has not begun, so nobody has won it. Leave the winner out.")
        if not abandoned:
            rights.require_word_to_end(f"end the battle {result}")
        winner = self.winner
        if winner is None and battle.started and is_campaign_game_against_bot(battle):
            # Otherwise a game that was going badly could be left until a manager made it a draw.
            winner = min(battle.sides_of(BOT))
        victory.declare(play, winner, "the battle was ended early")


def _require_chat_game(play: Play, rights: Rights) -> None:
    """Refuse unless the caller takes part in a chat game that has begun."""
    rights.require_taking_part()
    if play.battle.at_table:
        raise Refusal("At a table nobody waits for a turn: anyone can act, or use /done.")
    require_started(play)


def anyone_can_skip(battle: Battle) -> bool:
    """Tell whether somebody other than the late players could skip their turn."""
    others = {*battle.players, battle.gm, battle.umpire} - {*battle.waiting_on(), BOT, None}
    # Any manager could, until a player has been erased.
    return bool(others) or ERASED_PLAYER not in battle.retired


class Skip(Command, frozen=True, tag="Skip"):
    def apply(self, play: Play, rights: Rights) -> None:
        battle = play.battle
        _require_chat_game(play, rights)
        late = battle.waiting_on()
        if rights.caller.id in late:
            raise Refusal("It is your own turn. Play it, or pass with /done.")
        if not rights.overdue:
            pace = count(battle.pace_hours, "hour")
            raise Refusal(f"A turn can be skipped only after {pace}, the battle’s pace.")
        play.record("skip", players=listing(map(mention, sorted(late))))
        for player in late & battle.players.keys():
            battle.players[player].skips += 1
        orders.close_choice(play)
        turns.finish_turn(play, battle.able())


class Claim(Command, frozen=True, tag="Claim"):
    def apply(self, play: Play, rights: Rights) -> None:
        _require_chat_game(play, rights)
        gone = absent(play.battle) & rights.opponents()
        if not gone:
            raise Refusal(
                f"The win can be claimed only from an opponent skipped {SKIPS_TO_CLAIM} turns running."
            )
        for model in play.battle.models:
            model.conceded |= model.player in gone and model.fights
        play.record("forfeit", players=listing(map(mention, sorted(gone))), skips=SKIPS_TO_CLAIM)


class Undo(Command, frozen=True, tag="Undo"):
    """Taking back the last step. `BattleService` carries it out, as it alone has the earlier states."""
