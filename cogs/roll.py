"""/roll: any dice, with a character's statistics if it is named."""

from discord import app_commands

from cogs.support import autocomplete, context, options, questions
from cogs.support.base import BaseCog, Interaction, anywhere
from cogs.ui import text
from cogs.ui.reply import Reply, mark_saved, send, send_saved
from umpire.dice import notation
from umpire.dice.notation import Rolled
from umpire.engine.game import Game
from umpire.engine.report import Fact, Report, ReportEntry
from umpire.engine.state import Model
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.odds import character_rolls
from umpire.roster.forces import Character
from umpire.store.battles import StoredBattle
from umpire.text.words import clip, listing, tidy

_DETAIL_ROOM = 900


Named = app_commands.Transform[str, options.Suggested(autocomplete.any_characters)]


def _working(rolled: Rolled) -> list[str]:
    return [*(f"🎲 {line}" for line in rolled.detail(_DETAIL_ROOM).splitlines()), *rolled.readings]


def _reply(
    verdict: str, working: list[str], notes: list[str], small_print: list[str], private: bool
) -> Reply:
    lines = [text.bold(verdict), *map(text.escape, working)]
    lines += [f"> {text.escape(words)}" for words in notes if words]
    lines += [text.small(small_print)] if small_print else []
    return Reply(text.fit(lines, text.MESSAGE), private=private)


def _verdict(name: str, made: character_rolls.CharacterRoll, result: str) -> str:
    return f"{name} {f'tests {listing(made.statistics)}' if made.statistics else 'rolls'}: {result}"


def _character(interaction: Interaction, typed: str, game: Game | None) -> tuple[Game, Character]:
    """Find a character: in the game given, or else in that of the battle here, or in whichever has it."""
    here = context.running_battle(interaction)
    first = game or (here.game if here else None)
    if first and (found := questions.names(interaction, first).whole(typed)):
        return first, found
    whole = {} if game else {it: questions.names(interaction, it).whole(typed) for it in GAMES.values()}
    named = [(it, found) for it, found in whole.items() if found]
    if named[1:]:
        raise Refusal(f"{named[0][1].name} is in {listing(it.title for it, _ in named)}. Give the game too.")
    if named:
        return named[0]
    if first:
        return first, questions.names(interaction, first).one(typed, "Character").character
    raise Refusal(f"There is no character called “{clip(tidy(typed), 60)}”. Choose one from the list.")


class Roll(BaseCog):
    """Dice"""

    @app_commands.command()
    @anywhere
    async def roll(
        self,
        interaction: Interaction,
        dice: app_commands.Range[str, 1, 1000],
        character: Named | None = None,
        note: options.Note | None = None,
        private: bool = False,
        game: options.WhichGame | None = None,
    ) -> None:
        """Roll any dice

        Args:
            dice: Such as 2d6+3, 4d6kh3, 10d6 3+ reroll 1s, 3x 2d6, d66 or, with a character, d10+Agility>=8
            character: Whose statistics the dice name. A roll for a model of this battle goes in its log
            note: What it is for
            private: Show only you
            game: The character's game, if its name does not tell
        """
        note = tidy(note or "")
        if character:
            reply = self._for_character(
                interaction, *_character(interaction, character, game), dice, note, private
            )
        else:
            rolled = notation.roll(dice, self.bot.face)
            small_print = [rolled.expression, *rolled.key]
            reply = _reply(rolled.verdict, _working(rolled), [rolled.note, note], small_print, private)
        await (send_saved if interaction.extras.get("saved") else send)(interaction, reply)

    def _for_character(
        self, interaction: Interaction, game: Game, found: Character, dice: str, note: str, private: bool
    ) -> Reply:
        names, stored = questions.names(interaction, game), context.running_battle(interaction)
        if stored and found in names.models:
            model = names.fielded[names.models.index(found)]
            return self._for_model(interaction, stored, model, dice, note, private)
        sheet = game.sheet(found.details)
        state = game.fresh(sheet.profile, game.defaults() | context.house_rules(interaction, game))
        made = character_rolls.roll(game, found.name, sheet, state, found.marks, dice, self.bot.face)
        rolled = made.rolled
        verdict, working = _verdict(found.name, made, rolled.verdict), _working(rolled) + made.working
        return _reply(verdict, working, [rolled.note, note], [rolled.expression, *rolled.key], private)

    def _for_model(
        self,
        interaction: Interaction,
        stored: StoredBattle,
        model: Model,
        dice: str,
        note: str,
        private: bool,
    ) -> Reply:
        """Roll for a model of the battle. Log it, unless it is private or an onlooker's."""
        battle, me = stored.battle, context.member(interaction)
        if model.secret and me.id != battle.gm:
            raise Refusal(f"The statistics of {model.name} are secret. Ask the game master to roll for it.")
        made = character_rolls.roll(
            stored.game, model.name, model.sheet, model.state, model.marks, dice, self.bot.face
        )
        rolled = made.rolled
        verdict, working = _verdict(model.name, made, rolled.verdict), _working(rolled) + made.working
        notes, small_print = [rolled.note, note], [rolled.expression, *rolled.key]
        if private:
            return _reply(verdict, working, notes, [*small_print, "private, so not in the log"], True)
        if me.id not in battle.players and not self.bot.battle_service.rights(stored, me).is_umpire(me):
            return _reply(verdict, working, notes, [*small_print, "an onlooker’s, so not in the log"], False)
        fact, narration = Fact("roll", target=model.id), " · ".join(filter(None, notes))
        report = Report([ReportEntry(verdict, working, facts=[fact])], small_print, narration=narration)
        if model.secret:
            # With the dice, the total would give away what was added to them.
            working, small_print = [], ["its statistics are secret"]
            entry = ReportEntry(verdict, [], facts=[fact])
            report = Report([entry], small_print, narration=narration, full=report)
        self.bot.battle_service.log_roll(stored, me, report, interaction.id)
        mark_saved(interaction)
        return _reply(verdict, working, notes, [f"#{stored.step}", *small_print], False)
