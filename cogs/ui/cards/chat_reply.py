"""How a chat game's steps are shown.

A tap on the live card updates it, or hands it on: the message stays as the record, and a new card follows.
Anything else is answered with a new card. Either way, the bot first plays any turn that is due.
"""

import contextlib
import logging
from collections.abc import AsyncIterator, Iterator
from functools import partial

from cogs.support import context
from cogs.support.base import Interaction
from cogs.support.client import Umpire
from cogs.support.receipts import UNDELIVERED
from cogs.ui import delivery, posting, text
from cogs.ui.cards import live_card, step_messages, tips
from cogs.ui.cards.battle_message import BattleMessage, status_line
from cogs.ui.cards.live_card import turn_view, wait_for
from cogs.ui.failures import log_level
from cogs.ui.reply import ALREADY_ANSWERED, MOST_PINGS, Answer, Reply, send, update, update_controls
from umpire.engine.report import Event
from umpire.engine.state import BOT, Battle
from umpire.engine.turn_story import Rank, headlines
from umpire.opponent import turn
from umpire.services import history
from umpire.services.battles import CommandResult
from umpire.services.campaigns import bot_games
from umpire.services.campaigns.results import confirmers_of
from umpire.services.tips import note_shown
from umpire.store.battles import LiveCard, StoredBattle

log = logging.getLogger(__name__)

_SPENT_COPY = "-# Done. The new card is in the channel."


async def play_bots_turns(
    bot: Umpire, battle: int, interaction: Interaction | None, answer: Answer
) -> AsyncIterator[CommandResult]:
    """Play the bot's turns while they are due. One planned for an earlier step is dropped."""
    while (stored := bot.store.battles.by_id(battle)) and turn.is_due(stored.battle):
        thinking = bot.on_worker(partial(bot.battle_service.think, stored))
        save = await wait_for(thinking, interaction, answer)
        if result := save():
            yield result


def asker_of(interaction: Interaction | None, result: CommandResult | None) -> set[int]:
    """Return whoever asked for the step, if it was carried out on somebody else's word."""
    return {result.actor} - {BOT, interaction.user.id} if interaction and result else set()


def ping_lines(battle: Battle, called: set[int], asker: set[int]) -> str:
    """Write a line for those whose request is agreed, and one for those called. Each follows a line break."""
    if battle.result or battle.started:
        why = "the battle is over" if battle.result else "your turn"
    else:
        why = "press Ready to begin" if called & battle.waiting_on() else "bring your fighters to this battle"
    return "".join(
        f"\n{' '.join(f'<@{user}>' for user in sorted(users)[:MOST_PINGS])}, {words}."
        for users, words in ((asker, "your request is agreed"), (called, why))
        if users
    )


def _tells_anything(stored: StoredBattle, events: list[Event]) -> bool:
    """Tell whether these steps hold a move, a blow or other news."""
    return any(line.rank >= Rank.MOVE for line in headlines(stored.game, stored.battle, events))


@contextlib.contextmanager
def _or_else(what: str) -> Iterator[None]:
    """Log a request that fails, and go on to the next way of showing the card."""
    try:
        yield
    except UNDELIVERED as error:
        if getattr(error, "code", None) != ALREADY_ANSWERED:
            log.log(log_level(error), "%s failed", what, exc_info=error)


class ChatReply:
    """What one interaction shows of a chat game. Use it only inside `in_order`."""

    def __init__(
        self,
        bot: Umpire,
        stored: StoredBattle,
        interaction: Interaction | None,
        answer: Answer,
        own: CommandResult | None = None,
    ) -> None:
        self.bot, self.stored, self.interaction, self.answer = bot, stored, interaction, answer
        self.own = own
        """The member's step, if there is one."""
        self.step = stored.step
        """The last step before any turn of the bot's."""
        self.results = [own] if own else []
        self.always_pinged: set[int] = set()
        self.pings: list[int] = []
        self.foot = ""
        """The lines that ping."""
        self.tip: tips.Tip | None = None
        """The tip on the card that was drawn last."""

    async def play_and_show(self) -> None:
        """Play the bot's turn, and show where the battle stands even if that turn could not be saved."""
        try:
            self.stored = live_card.as_it_stands(self.bot, self.stored)
            if turn.is_due(self.stored.battle):
                async for result in play_bots_turns(self.bot, self.stored.id, self.interaction, self.answer):
                    self.results.append(result)
                    self.stored = result.stored
        finally:
            if self.results or self.answer is Answer.UPDATE:
                await self._count_and_show()

    async def _count_and_show(self) -> None:
        """Count a campaign game against the bot that has just ended, and then show the card."""
        bot = self.bot
        counted = bot_games.count_if_over(bot.store, self.stored, bot.face, bot.now())
        try:
            await self._show()
        finally:
            if counted:
                bot.dispatch("bot_game_counted", counted, self.stored, self.interaction)

    async def _show(self) -> None:
        self.stored = live_card.as_it_stands(self.bot, self.stored)
        self._choose_pings()
        tap = self.interaction if self.answer is Answer.UPDATE else None
        if not tap or not (live := live_card.pressed(tap, self.stored)):
            await self._send_new_card(tap)
        elif self._hands_on(live):
            await self._hand_on(tap, live)
        else:
            await self._update(tap, live)
        if self.tip:
            note_shown(self.bot.store, self.stored, *self.tip)

    def _choose_pings(self) -> None:
        battle, asker = self.stored.battle, asker_of(self.interaction, self.own)
        called = {user for result in self.results for user in result.called}
        if not battle.result:
            called &= battle.waiting_on()
        if self.interaction:
            called.discard(self.interaction.user.id)
        if self.results:
            called.update(confirmers_of(self.bot.store, self.stored), self.always_pinged)
        self.pings = [*asker, *sorted(called - asker)[:MOST_PINGS]]
        self.foot = ping_lines(battle, called, asker)

    def _hands_on(self, live: LiveCard) -> bool:
        if self.pings or (self.own and self.own.began) or (self.results and self.stored.battle.result):
            return True
        if self.results and self.stored.step - live.story_after > history.MOST_TOLD // 2:
            # A story is read from its latest steps only, so a longer one would lose its first kills.
            return True
        new_round = any(result.new_round for result in self.results)
        return new_round and _tells_anything(self.stored, self._events(live.story_after, self.step))

    def _events(self, after: int, until: int) -> list[Event]:
        return history.between(self.bot.store, self.stored, after, until)

    def _story(self, after: int, room: int = text.MESSAGE, seen_after: int | None = None) -> str:
        """Write the steps after this one, in full if it is news to somebody pinged or is the last word.

        Steps after `seen_after` are in sight already. If whoever is pinged has missed more, all that is told.
        """
        stored, room = self.stored, room - len(self.foot)
        if seen_after is not None and self.pings:
            missed = history.missed(self.bot.store, stored)
            if _tells_anything(stored, [event for event in missed if event.step <= seen_after]):
                return live_card.since_last_turn(stored, missed, room)
        events = self._events(after, stored.step)
        return (
            step_messages.story(stored, events, room, bool(self.pings or stored.battle.result))
            if events
            else ""
        )

    def _briefing(self) -> str:
        return step_messages.briefing(self.stored, text.MESSAGE) if self.own and self.own.began else ""

    def _just_ordered(self) -> int | None:
        """Return the model that the member's step was for. A free action leaves the card on it."""
        facts = self.own.report.entries[0].facts if self.own and self.own.report.entries else []
        return facts[0].actor if facts else None

    async def _card(self, interaction: Interaction, words: str) -> Reply:
        stored, pictures = self.stored, context.may_upload(interaction)
        words = (words + self.foot).strip()
        message = BattleMessage(
            self.bot, stored, turn_view(stored, self._just_ordered()), words, True, pictures
        )
        if message.slow:
            await wait_for(message.finish_promptly(self.bot.worker), interaction, self.answer)
        if self.results:
            self.tip = tips.add_to(message.reply, self.bot.store, stored, pictures)
        message.reply.pings = self.pings
        return message.reply

    def _make_live(self, message: int | None, story_after: int) -> int | None:
        """Note the live card, and return the message that it takes over from."""
        if not message:
            return None
        card = LiveCard(message, self.stored.step, story_after)
        return self.bot.battle_service.make_card_live(self.stored, card)

    def _retire(self, message: int | None, words: str = "") -> None:
        if message and (not self.interaction or context.may_see(self.interaction)):
            live_card.retire(self.bot, self.stored.channel, message, words)

    async def _update(self, tap: Interaction, live: LiveCard) -> None:
        """Redraw the live card under its story. If no step is new to it, its text stays, sums and all."""
        words = self._story(live.story_after)
        card = await self._card(tap, words)
        if not self.results:
            await update(tap, card, keep_text=live.step == self.stored.step)
        elif not await self._try_update(tap, card):
            self._retire(await self._send(card, words, live.story_after))
            return
        self._make_live(live.message, live.story_after)

    async def _hand_on(self, tap: Interaction, live: LiveCard) -> None:
        """Leave the live card's message as the record, and send a new card with what that does not tell."""
        briefing = self._briefing()
        story_after = self.step - 1 if briefing else self.step
        events = [] if briefing else self._events(live.story_after, story_after)
        record = briefing or (events and step_messages.story(self.stored, events, text.MESSAGE, record=True))
        # If people have talked since, the record is out of sight, and the card must say what was missed.
        talk_since = (getattr(tap.channel, "last_message_id", None) or 0) > live.message
        words = self._story(story_after, seen_after=story_after if talk_since else live.story_after)
        card = await self._card(tap, words)
        if not await self._try_update(tap, Reply(record or status_line(self.stored))):
            after = story_after if briefing else live.story_after
            words = self._story(after, seen_after=after)
            self._retire(await self._send(await self._card(tap, words), words, after), briefing)
            return
        try:
            await self._send(card, words, story_after)
        except UNDELIVERED:
            # No new message can be sent, so the record is the card again until `Recovery` sends one.
            await update(tap, await self._card(tap, self._story(live.story_after)))
            raise

    async def _send_new_card(self, tap: Interaction | None) -> None:
        """Answer with a new live card, which has the sums of the member's own step, and retire the old."""
        after = self.step - 1 if self.own else self.step
        if self.own and not self.own.many_orders:
            since = self._story(self.step, text.MESSAGE // 2, seen_after=after)
            room = text.MESSAGE - text.size(f"\n{since}{self.foot}")
            own = step_messages.draw(self.own.report, self.step, room, battle=self.stored.battle)
            words = f"{own}\n{since}".strip()
        else:
            words = self._story(after, seen_after=after)
        card = await self._card(self.interaction, words) if self.interaction else None
        if tap:
            await self._take_controls_off(tap)
        if briefing := self._briefing():
            await self._send_briefing(Reply(briefing))
        self._retire(await self._send(card, words, after))

    async def _take_controls_off(self, tap: Interaction) -> None:
        """Show that a private copy, an old card or a request has been used."""
        assert tap.message
        with _or_else("Taking the controls off a message"):
            if tap.message.flags.ephemeral:
                await update(tap, Reply(_SPENT_COPY))
            else:
                await update_controls(tap, [])

    async def _send_briefing(self, briefing: Reply) -> None:
        if self.interaction:
            with _or_else("Sending a briefing"):
                await send(self.interaction, briefing)
                return
        if not self.interaction or context.may_see(self.interaction):
            with _or_else("Posting a briefing"):
                await posting.post(self.bot, self.stored.channel, briefing)

    async def _try_update(self, tap: Interaction, reply: Reply) -> bool:
        with _or_else("Updating a card"):
            await update(tap, reply)
            return True
        return False

    async def _send(self, card: Reply | None, words: str, story_after: int) -> int | None:
        """Send a new live card by the interaction, or else to the channel. Return the message before it."""
        post = partial(
            live_card.send_to_channel, self.bot, self.stored, (words + self.foot).strip(), self.pings
        )
        sending = (
            delivery.answer_or_post(self.interaction, card, post) if self.interaction and card else post()
        )
        return self._make_live(await sending, story_after)
