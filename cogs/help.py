"""/help: what Umpire does, with buttons that start things."""

from discord import app_commands

from cogs.support import context
from cogs.support.base import BaseCog, Interaction, anywhere, control
from cogs.ui import bot_side, controls, opening, ruling_replies, text
from cogs.ui.controls import PRIMARY, Row
from cogs.ui.opening import NewBattle
from cogs.ui.reply import Reply, send
from cogs.ui.ruling_panel import RulingDraft
from umpire.board import scenario
from umpire.engine.state import Mode
from umpire.games.registry import GAMES
from umpire.text.words import listing

_HELP = f"""**Umpire is the game master for {listing(game.title for game in GAMES.values())}**
**At a real table**
`/ruling` settles one attack, with its dice or yours. `/odds` gives its exact chances.
`/rules` looks up a rule and says whose it is. `/roll` rolls anything.
**A whole battle**
Start one below, and play it with the buttons, or type `/attack`, `/move`, `/act` and `/done`.
`/status` shows where things stand. `/wound`, `/heal` and `/undo` put them right.
`/mygames` lists the battles that wait on you. `/campaign` carries fighters from one to the next.
**Your own force**
`/character add` or `/character import`, and then `/battle join`."""

_PROMPTS = {
    "ruling": "A ruling for which game?",
    "battle": "A battle of which game?",
    "fight": "Fight Umpire at which game?",
}


def _games(purpose: str) -> Row:
    return [
        controls.button(game.title, controls.route("help", purpose, game.key), PRIMARY)
        for game in GAMES.values()
    ]


def _ways(key: str) -> Row:
    ways = [
        controls.option("At a table", "table.", "Keeps score for real models. One phone can run both sides"),
        controls.option(
            "By chat, with no map", "chat.", "Turns are enforced, and players say where they stand"
        ),
    ]
    for name, field in scenario.shipped(key).items():
        ways.append(controls.option(f"By chat: {name}", f"chat.{name}", scenario.read(field).about))
    return controls.menu("How will you play?", controls.route("help", "battle", key), ways[:25])


class Help(BaseCog):
    """Getting started"""

    @app_commands.command(name="help")
    @anywhere
    async def help_(self, interaction: Interaction) -> None:
        """What Umpire does, and buttons to get started"""
        buttons = [controls.button("Quick ruling", controls.route("help", "ruling"), PRIMARY)]
        if context.user_install_only(interaction):
            words = f"{_HELP}\n-# Battles and characters need Umpire on the server."
        else:
            words = _HELP
            buttons.append(controls.button("Start a battle", controls.route("help", "battle"), PRIMARY))
            buttons.append(controls.button("Fight the bot", controls.route("help", "fight"), PRIMARY))
        await send(interaction, Reply(words, [buttons], private=True))

    @control("help")
    async def start(self, interaction: Interaction, purpose: str, key: str = "", way: str = "") -> None:
        if not key:
            games = _games(purpose)
            rows = [games[start : start + 3] for start in range(0, len(games), 3)]
            await send(interaction, Reply(text.bold(_PROMPTS[purpose]), rows, private=True))
        elif purpose == "ruling":
            await ruling_replies.open_panel(interaction, RulingDraft(key))
        elif purpose == "fight":
            await bot_side.quick_fight(interaction, GAMES[key])
        elif not way:
            await send(
                interaction, Reply(text.bold(f"A battle of {GAMES[key].title}"), [_ways(key)], private=True)
            )
        else:
            mode, _, name = way.partition(".")
            field = scenario.shipped(key).get(name)
            if name and not field:
                raise controls.Outdated
            await opening.open_here(interaction, NewBattle(key, Mode(mode), field))
