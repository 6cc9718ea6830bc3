"""/help: what Umpire does, with buttons that start things."""

from collections.abc import Callable
from random import Random

from discord import app_commands

from cogs.support import context
from cogs.support.base import BaseCog, Interaction, anywhere, handles_control
from cogs.ui import controls, ids, text
from cogs.ui.builder.opening import build_force
from cogs.ui.campaigns.solo_ids import StartSolo
from cogs.ui.controls import PRIMARY, Row
from cogs.ui.hosting import host_links
from cogs.ui.lobby import fight_menus, opening
from cogs.ui.lobby.fight_ids import ChooseFight, StartFight
from cogs.ui.lobby.opening import NewBattle
from cogs.ui.reply import Reply, send
from cogs.ui.rulings import ruling_replies
from cogs.ui.rulings.ruling_draft import RulingDraft
from umpire.board import scenario
from umpire.engine.state import Mode
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.referee.battlefields import choosing
from umpire.text.words import listing

_HELP = f"""**Umpire is the game master for {listing(game.title for game in GAMES.values())}**
**At a real table**
`/ruling` settles one attack, with its dice or yours. `/odds` gives its exact chances.
`/table-roll` makes a game's other rolls: injuries, Death rolls, initiative.
`/rules` looks up a rule and says whose it is. `/roll` rolls anything.
**A whole battle**
Start one below, and play it with the buttons, or type `/attack`, `/move`, `/act` and `/done`.
`/status` shows where things stand. `/wound`, `/heal` and `/undo` put them right.
`/mygames` lists the battles that wait on you. `/campaign` carries fighters from one to the next.
**Your own force**
`/force build` makes one from menus, and `/character import` reads a list that you paste.
**Running a game for others**
`/gm panel` places, hides and narrates. `/condition add` marks a model poisoned, or anything else."""

_PROMPTS = {
    "ruling": "A ruling for which game?",
    "battle": "A battle of which game?",
    "force": "A force for which game?",
}


def _ways_to_play(game: str) -> Row:
    ways = [
        ("By chat: a random battlefield", Mode.CHAT, choosing.RANDOM, "A new map and mission every time"),
        ("At a table", Mode.TABLE, None, "Keeps score for real models. One phone can run both sides"),
        ("By chat, with no map", Mode.CHAT, None, "Turns are enforced, and players say where they stand"),
        *(
            (f"By chat: {name}", Mode.CHAT, name, scenario.read(field).about)
            for name, field in scenario.shipped(game).items()
        ),
    ]
    entries = [
        controls.option(label, ids.StartBattle(game, mode, name), about) for label, mode, name, about in ways
    ]
    return controls.menu("How will you play?", ids.Menu("ways"), entries[: controls.MOST_ENTRIES])


def _game_buttons(control_for: Callable[[str], ids.Control]) -> list[Row]:
    games = [controls.button(it.title, control_for(it.key), PRIMARY) for it in GAMES.values()]
    return [games[start : start + 3] for start in range(0, len(games), 3)]


def _ways_to_fight(interaction: Interaction) -> Reply:
    level = fight_menus.level_of(interaction, StartFight(""))
    words = (
        f"{text.bold('Fight Umpire at which game?')}\n"
        f"A button starts a new battle on {level.label}, with a map and forces made up for you."
    )
    entries = [controls.option(it.title, ChooseFight(it.key, level, page=0)) for it in GAMES.values()]
    choose = controls.menu("Or choose force, scenario, side and level…", ids.Menu("games"), entries)
    return Reply(words, [*_game_buttons(lambda key: StartFight(key, level)), choose], private=True)


class Help(BaseCog):
    """Getting started"""

    @app_commands.command(name="help")
    @anywhere
    async def help_(self, interaction: Interaction) -> None:
        """What Umpire does, and buttons to get started"""
        buttons = [controls.button("Quick ruling", ids.GetStarted("ruling"), PRIMARY)]
        words = _HELP
        if context.user_install_only(interaction):
            words += "\n-# Battles and characters need Umpire on the server."
        else:
            buttons.append(controls.button("Start a battle", ids.GetStarted("battle"), PRIMARY))
            buttons.append(controls.button("Fight the bot", ids.GetStarted("fight"), PRIMARY))
            buttons.append(controls.button("Build a force", ids.GetStarted("force")))
            buttons.append(controls.button("Solo campaign", StartSolo()))
        await send(
            interaction, Reply(f"{words}\n{host_links.under_help(interaction)}", [buttons], private=True)
        )

    @handles_control
    async def get_started(self, interaction: Interaction, control: ids.GetStarted) -> None:
        purpose, key = control.purpose, control.game
        if purpose == "fight":
            await send(interaction, _ways_to_fight(interaction))
        elif not key:
            rows = _game_buttons(lambda key: ids.GetStarted(purpose, key))
            await send(interaction, Reply(text.bold(_PROMPTS[purpose]), rows, private=True))
        elif purpose == "ruling":
            await ruling_replies.open_panel(interaction, RulingDraft(key))
        elif purpose == "force":
            await build_force(interaction, GAMES[key], None)
        else:
            heading = text.bold(f"A battle of {GAMES[key].title}")
            await send(interaction, Reply(heading, [_ways_to_play(key)], private=True))

    @handles_control
    async def start_battle(self, interaction: Interaction, control: ids.StartBattle) -> None:
        field = scenario.shipped(control.game).get(control.scenario or "")
        if control.scenario == choosing.RANDOM:
            field = choosing.scenario_text(GAMES[control.game], control.scenario, Random(interaction.id))
        if control.scenario and not field:
            raise Refusal("That control is from an older release. Use /status or /help for new ones.")
        await opening.open_here(interaction, NewBattle(control.game, control.mode, field))
