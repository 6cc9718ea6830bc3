from bot import make_client
from cogs.support import practice
from cogs.ui.cards import step_messages
from umpire.board import scenario
from umpire.engine.levels import Level
from umpire.engine.state import BOT


async def test_the_practice_table_opens_on_a_first_battle_against_the_bot():
    async with practice.table(lambda store: make_client(store, shard_count=1)) as preview:
        card = preview.channel.last_message
        assert preview.url.startswith("http://127.0.0.1:")
        assert "Player 1 to play" in card.embeds[0].description
        assert "💡" in card.embeds[0].description
        assert any("(Umpire)" in message.content for message in preview.channel.history())
        assert card.attachments[0].filename == "map.png"
        stored = preview.env.bot.store.battles.latest(preview.channel.id)
        assert BOT in stored.battle.players and [*stored.battle.levels.values()] == [Level.EASY]
        assert stored.battle.field.scenario.name not in scenario.shipped(stored.battle.game)
        briefing = step_messages.briefing(stored, 2000)
        assert [message.content for message in preview.channel.history()].count(briefing) == 1


async def test_the_practice_table_offers_no_thread_as_it_could_not_be_opened():
    async with practice.table(lambda store: make_client(store, shard_count=1)) as preview:
        result = await preview.viewers[0].slash(preview.channel, "battle new", game="karasudo", mode="chat")
        assert "one battle at a time" in result.response.content and not result.response.components
