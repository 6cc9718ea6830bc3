"""Making a battle and applying a command to it, with no store in sight."""

from umpire.dice.sources import RandomDice, RollDie, dice_for
from umpire.engine import secret_statistics, turns, victory
from umpire.engine.game import Game
from umpire.engine.play import Play
from umpire.engine.state import Battle, Battlefield, Mode, Player, Settings
from umpire.errors import Refusal
from umpire.referee import laying_out
from umpire.referee.calls import Call
from umpire.referee.ending import Concede
from umpire.referee.gm import BringOn
from umpire.referee.joining import Join, Remove, cover_for_erased
from umpire.referee.rights import Member, Rights
from umpire.referee.table_attack import JoinAndAttack, may_fight_on
from umpire.text.words import fold, tidy


def new_battle(
    game: Game, mode: Mode, host: Member, gm: Member | None, scenario: str | None, house_rules: Settings
) -> Battle:
    """Make a battle that keeps these house rules, whatever its channel changes later."""
    settings = game.defaults(mode is Mode.CHAT, gm is not None) | house_rules
    battle: Battle = Battle(game.key, mode, host.id, settings, game.state_type(), gm=gm.id if gm else None)
    battle.names = {member.id: member.name for member in (host, gm) if member}
    if battle.at_table:
        battle.players[host.id] = Player()
    if scenario:
        _lay_out(game, battle, Battlefield(scenario))
    return battle


def apply_call(game: Game, call: Call, rights: Rights, face: RollDie) -> Play:
    """Carry out a command, and play on until someone has a choice. A refusal spoils the battle."""
    battle = rights.battle
    wave = isinstance(call.command, Join) or (isinstance(call.command, BringOn) and not call.command.hidden)
    if wave and call.caller.id == battle.gm and _wiped_out(battle):
        # A game master's next wave takes up the fight again, with a whole turn's time.
        battle.result, battle.turn = None, battle.turn + 1
    if isinstance(call.command, JoinAndAttack) and may_fight_on(battle):
        if battle.gm is not None:
            wish = "reopen the battle with another model. Its secrets have been open since it ended"
            rights.require_word_of_referee(battle.gm, wish)
        battle.result = None
    if battle.result:
        raise Refusal("This battle is over. Start another with /battle new, or take the end back with /undo.")
    if call.dice is not None and not battle.at_table:
        raise Refusal("In a chat game Umpire rolls every die. Leave dice out.")
    play = Play(game, battle, dice_for(call.dice, face, call.roll_rest))
    secret_steps = len(battle.secret_steps)
    call.command.apply(play, rights)
    if len(battle.secret_steps) > secret_steps and not play.report.entries:
        # It has changed only what is hidden, so nothing that a player can see may move on.
        return play
    cover_for_erased(play)
    turns.advance(play)
    victory.check_someone_plays(play)
    if battle.result and isinstance(call.command, Remove):
        rights.require_word_to_end("end the battle by removing a model")
    if battle.result and battle.at_table and isinstance(call.command, Concede):
        rights.require_word_to_end("end the battle by conceding")
    battle.names |= rights.names()
    report = play.finish()
    report.small_print += dict.fromkeys(rights.small_print)
    report.narration = tidy(call.note)
    play.report = secret_statistics.conceal(game, battle, report)
    return play


def _wiped_out(battle: Battle) -> bool:
    """Say whether the battle ended for want of an enemy, and not on time or by agreement."""
    return bool(battle.result and (battle.order or battle.at_table)) and len(battle.sides_fighting()) == 1


def _lay_out(game: Game, battle: Battle, field: Battlefield) -> None:
    """Give a battle its scenario, with the scenario's sides and fixtures."""
    scenario, name = field.scenario, field.scenario.name
    if fold(scenario.game) not in (game.key, fold(game.title)):
        raise Refusal(f"{name} is a scenario for {scenario.game}. Choose that game, or another scenario.")
    if len(scenario.sides) > game.most_sides:
        raise Refusal(f"{name} has {len(scenario.sides)} sides, and {game.title} takes {game.most_sides}.")
    battle.field, battle.sides = field, [side.name for side in scenario.sides]
    laying_out.lay_out(Play(game, battle, RandomDice()), scenario)
