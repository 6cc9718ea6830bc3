"""Autocomplete: what could go in each kind of option, the likeliest first."""

from collections.abc import Iterable, Sequence
from itertools import islice

from cogs.support import context, questions
from cogs.support.base import Interaction
from umpire import rulebook
from umpire.board import grid, scenario
from umpire.engine import orders, parse_order
from umpire.engine.actions import Action, Move, TargetKind
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.map import Map
from umpire.engine.modifiers import InChat, Modifier
from umpire.engine.play import ground_of
from umpire.engine.state import Model
from umpire.games.registry import GAMES
from umpire.referee.battlefields.choosing import RANDOM_NAMES
from umpire.roster.recruits import NO_CAMPAIGN, Precedence
from umpire.services import forces
from umpire.services.character_lookup import labelled
from umpire.store.battles import StoredBattle
from umpire.text import lookup
from umpire.text.words import fold


def filled(interaction: Interaction, *names: str) -> str:
    """Return the first of these other options that has been typed, or an empty string."""
    return next((str(value) for name in names if (value := getattr(interaction.namespace, name))), "")


def _command_is(interaction: Interaction, *names: str) -> bool:
    return interaction.command is not None and interaction.command.name in names


def _games(interaction: Interaction) -> list[Game]:
    chosen = GAMES.get(filled(interaction, "game"))
    return [chosen] if chosen else list(GAMES.values())


def _battle_asked_about(interaction: Interaction) -> StoredBattle | None:
    """Return the battle here, unless the command is about something else."""
    if _command_is(interaction, "ruling"):
        return None
    stored = context.running_battle(interaction)
    return stored if stored and stored.game in _games(interaction) else None


def _names(text: str, models: Sequence[Model]) -> list[str]:
    return lookup.suggest(text, [model.name for model in models])


def _distinct(text: str, names: Iterable[str]) -> list[str]:
    return lookup.suggest(text, list(dict.fromkeys(names)))


def next_in_list(text: str, names: Sequence[str]) -> list[str]:
    """Complete the last item of a list with commas, and keep those before it."""
    before, comma, last = text.rpartition(",")
    given = set(map(fold, before.split(",")))
    unused = [name for name in names if fold(name) not in given] if comma else names
    return [f"{before}{comma} {name}".strip() for name in lookup.suggest(last, unused)]


def own_characters(interaction: Interaction, text: str) -> list[str]:
    return _distinct(text, labelled(interaction.client.store.roster.entries(context.owner(interaction))))


def own_forces(interaction: Interaction, text: str) -> list[str]:
    return _distinct(text, labelled(forces.entries(interaction.client.store, context.owner(interaction))))


def recruits(interaction: Interaction, text: str) -> list[str]:
    picks = context.fieldable(interaction, context.latest_battle(interaction))
    return next_in_list(text, [pick.name for pick in picks])


def sides(interaction: Interaction, text: str) -> list[str]:
    battle = context.latest_battle(interaction).battle
    joining = _command_is(interaction, "join", "bot") and not battle.field
    fresh = [text.strip()] if text.strip() else ["Red", "Blue"]
    return list(dict.fromkeys(lookup.suggest(text, battle.sides) + (fresh if joining else [])))


def table_rolls(interaction: Interaction, text: str) -> list[str]:
    return _distinct(text, (roll.name for game in _games(interaction) for roll in game.table_rolls))


def roll_numbers(interaction: Interaction, text: str) -> list[str]:
    """Suggest the first few values of each number that has not been given yet, and the switches."""
    rolls = [roll for game in _games(interaction) for roll in game.table_rolls]
    if not (roll := lookup.match(filled(interaction, "roll"), rolls, lambda it: it.name)):
        return []
    given = [fold(item) for item in text.split(",")[:-1]]
    wanted = [it for it in roll.numbers if not any(item.startswith(it.name) for item in given)]
    return next_in_list(text, [*roll.switches, *(f"{it.name} {n}" for it in wanted for n in it.values[:8])])


def scenarios(interaction: Interaction, text: str) -> list[str]:
    shipped = [name for game in _games(interaction) for name in scenario.shipped(game.key)]
    return lookup.suggest(text, [*RANDOM_NAMES, *shipped])


def models(interaction: Interaction, text: str) -> list[str]:
    battle = context.latest_battle(interaction).battle
    return _names(text, sorted(battle.models, key=lambda model: not model.present))


def actors(interaction: Interaction, text: str, stored: StoredBattle | None = None) -> list[str]:
    battle, me = (stored or context.latest_battle(interaction)).battle, interaction.user.id
    fighting = [model for model in battle.models if model.fights]
    able = {model.id for model in battle.able()}
    fighting.sort(key=lambda model: (model.player != me and not battle.at_table, model.id not in able))
    return _names(text, fighting)


def any_characters(interaction: Interaction, text: str) -> list[str]:
    """Suggest the models of the battle here, if it is of this game, then fighters and characters."""
    stored, games = context.running_battle(interaction), _games(interaction)
    here = stored.battle.models if stored and stored.game in games else []
    fielded = [model.name for model in here if model.present]
    fighters = [it for game in games for it in islice(context.fighters(interaction).listed(game, text), 25)]
    near = [it for it in fighters if it.precedence is not Precedence.OTHER_CAMPAIGN]
    hidden = {fold(it.name) for it in near}
    picks = (pick.name for game in games for pick in context.picks(interaction, game) if not pick.is_force)
    characters = (f"{name} {NO_CAMPAIGN}" if fold(name) in hidden else name for name in picks)
    everyone = [*fielded, *(it.label for it in near), *characters, *(it.label for it in fighters)]
    return _distinct(text, everyone)


def _with_characters(interaction: Interaction, text: str, models: list[str]) -> list[str]:
    """Add those outside the battle, if the command is /odds, which can name them."""
    if not (_command_is(interaction, "odds") and text.strip()):
        return models
    return _distinct(text, [*models, *any_characters(interaction, text)])


def attackers(interaction: Interaction, text: str) -> list[str]:
    if not (stored := _battle_asked_about(interaction)):
        return any_characters(interaction, text)
    return _with_characters(interaction, text, actors(interaction, text, stored))


def _actor(interaction: Interaction, stored: StoredBattle) -> tuple[Ground, Model | None]:
    """Return the ground, and the model that the command names as acting, if any."""
    given = filled(interaction, "attacker", "character")
    named = lookup.suggest(given, stored.battle.models, lambda m: m.name, 1)
    return ground_of(stored.game, stored.battle), named[0] if named and given else None


def _others(ground: Ground, actor: Model | None) -> list[Model]:
    """List the actor's enemies, the nearest first, or with no actor every model."""
    present = [model for model in ground.battle.models if model.present and model is not actor]
    if not actor:
        return present
    return ground.nearest_first(actor, [model for model in present if model.side != actor.side])


def targets(interaction: Interaction, text: str) -> list[str]:
    if not (stored := _battle_asked_about(interaction)):
        return any_characters(interaction, text)
    return _with_characters(interaction, text, _names(text, _others(*_actor(interaction, stored))))


def destinations(interaction: Interaction, text: str) -> list[str]:
    stored = context.latest_battle(interaction)
    ground, actor = _actor(interaction, stored)
    squares = []
    if actor and isinstance(ground, Map):
        move = next(action for action in stored.game.actions_in(stored.battle) if isinstance(action, Move))
        zone = ground.scenario.sides[actor.side].zone
        free = (
            zone if ground.battle.deploying else ground.free_within(actor, move.inches(ground, actor))[::-1]
        )
        squares = [name for name in map(grid.name, free) if name.startswith(text.strip().upper())]
    foes = [] if ground.battle.deploying else _names(text, _others(ground, actor))
    return squares + foes if any(map(str.isdigit, text)) else foes[:12] + squares


def actions(interaction: Interaction, text: str) -> list[str]:
    stored = context.latest_battle(interaction)
    ground, actor = _actor(interaction, stored)
    known = orders.actions_of(stored.game, stored.battle)
    enforced = not stored.battle.at_table
    allowed = [it for it in known if not actor or not orders.why_not(ground, actor, it, enforced)]
    return lookup.suggest(text, [action.label for action in allowed])


def _action(interaction: Interaction) -> tuple[Ground, Model | None, Action]:
    stored = context.latest_battle(interaction)
    action = parse_order.action(stored.game, stored.battle, filled(interaction, "action"))
    return *_actor(interaction, stored), action


def action_targets(interaction: Interaction, text: str) -> list[str]:
    ground, actor, action = _action(interaction)
    if action.target_kind is TargetKind.NOTHING:
        return action_choices(interaction, text)
    if action.target_kind is TargetKind.PLACE:
        return destinations(interaction, text)
    return _names(text, _others(ground, actor))


def action_choices(interaction: Interaction, text: str) -> list[str]:
    ground, actor, action = _action(interaction)
    return lookup.suggest(text, action.choices(ground, actor)) if actor else []


def weapons(interaction: Interaction, text: str) -> list[str]:
    if stored := _battle_asked_about(interaction):
        game, (ground, actor) = stored.game, _actor(interaction, stored)
    else:
        name = filled(interaction, "attacker")
        question = questions.question(interaction, GAMES.get(filled(interaction, "game")), name, name)
        game, ground = question.game, Ground(question.battle({}))
        actor = ground.battle.models[0]
    return lookup.suggest(text, list(parse_order.weapons(game, ground, actor))) if actor else []


def _spellings(text: str, known: Sequence[Modifier]) -> list[str]:
    return next_in_list(text, list(dict.fromkeys(spelling for it in known for spelling in it.examples())))


def modifiers(interaction: Interaction, text: str) -> list[str]:
    if not (stored := _battle_asked_about(interaction)):
        return _spellings(text, [modifier for game in _games(interaction) for modifier in game.modifiers])
    asking = stored.battle.at_table or _command_is(interaction, "odds")
    in_battle = [it for it in stored.game.modifiers if not it.ruling_only]
    allowed = [it for it in in_battle if asking or it.in_chat is not InChat.WORKED_OUT]
    return _spellings(text, allowed)


def wound_modifiers(interaction: Interaction, text: str) -> list[str]:
    return _spellings(text, context.latest_battle(interaction).game.wound_modifiers)


def topics(interaction: Interaction, text: str) -> list[str]:
    game = GAMES.get(filled(interaction, "game")) or context.game_here(interaction)
    return [entry.label for entry in rulebook.topics(text, game.key if game else None)]


def settings(interaction: Interaction, text: str) -> list[str]:
    return _distinct(text, (setting.name for game in _games(interaction) for setting in game.all_settings))


def setting_values(interaction: Interaction, text: str) -> list[str]:
    known = [setting for game in _games(interaction) for setting in game.all_settings]
    setting = lookup.find(filled(interaction, "setting"), known, "setting", lambda setting: setting.name)
    return [word for value in setting.allowed if (word := str(value)).startswith(fold(text))]
