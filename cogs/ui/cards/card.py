"""The card that shows a battle as it stands: whose turn it is, and how each side is faring."""

from itertools import groupby

import discord

from cogs.ui import controls, text
from cogs.ui.cards import condition_panel, step_messages, turn_card
from cogs.ui.cards.card_view import CardView
from umpire.board import grid
from umpire.board.scene import side_styles
from umpire.engine import briefing, buildings, secret_statistics, turn_story, victory
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.report import Event, mention, with_names
from umpire.engine.state import Battle, Model
from umpire.referee.rights import SKIPS_TO_CLAIM
from umpire.roster import points_limit
from umpire.store.battles import StoredBattle
from umpire.text.words import clip, count, listing

_ROOM = 4000
_MOST_MISSED = 8
_MISSED_ROOM = 900
_MOST_ORDERS = 12
_LISTED_ON_A_TURN_CARD = 20
_NEUTRAL = 0x8A8F98


def _escape_with_names(battle: Battle, words: str) -> str:
    """Escape, with names for mentions: in an embed, a phone may show a mention as a bare number."""
    return text.escape(with_names(words, battle.names))


def headline(game: Game, battle: Battle) -> str:
    if battle.result:
        return victory.headline(battle, battle.result)
    if not battle.started:
        return f"{battle.field.scenario.name if battle.field else game.title}: gathering forces"
    round_name = f"{game.round_word} {battle.round}" if battle.round else ""
    if round_name and battle.field and not battle.at_table:
        round_name += f" of {battle.field.scenario.rounds}"
    when = " · ".join(filter(None, [round_name, battle.phase]))
    if battle.choice:
        return f"{when} · {battle.model(battle.choice.model).name} to choose".lstrip(" ·")
    if battle.to_act is None:
        return f"{when} is over" if when else f"{game.title}: under way"
    side = battle.sides[battle.to_act]
    if battle.deploying or battle.at_table:
        return f"{when} · {side} to {'deploy' if battle.deploying else 'act'}"
    return f"{when} · {side}{'’' if side.endswith('s') else '’s'} turn"


def draw(
    stored: StoredBattle,
    ground: Ground,
    view: CardView,
    missed: list[Event],
    campaign: str,
    pictures: bool = True,
    terms: bool = True,
) -> discord.Embed:
    """Draw a card. A status card tells what was `missed`. Without `pictures`, it lists the models."""
    battle, game = stored.battle, stored.game
    if battle.started and not battle.at_table and not view.whole:
        lines = turn_card.lines(game, ground, view, _whose_turn(stored), pictures)
    else:
        has_terms = terms and (view.whole or not battle.started)
        lines = _full_lines(stored, ground, view, missed, _terms(game, battle, campaign) if has_terms else [])
    side = battle.result.winner if battle.result else battle.to_act
    embed = discord.Embed(
        description=text.fit([text.bold(headline(game, battle)), *lines], _ROOM),
        colour=_NEUTRAL if side is None else side_styles(battle.sides)[side].colour,
    )
    counts = f" · campaign: {campaign}" if campaign else ""
    return embed.set_footer(text=f"{game.title} · {'at a table' if battle.at_table else 'by chat'}{counts}")


def _full_lines(
    stored: StoredBattle, ground: Ground, view: CardView, missed: list[Event], terms: list[str]
) -> list[str]:
    """Return the lines of a status card, a lobby or a table's card."""
    battle, game = stored.battle, stored.game
    lines = _whose_turn(stored)
    if not battle.started:
        # First, so that a long list of models can never crowd them off the card.
        lines += terms
    elif not battle.at_table and not battle.result and battle.to_act is not None:
        lines.append(
            text.escape(f"{battle.sides[battle.to_act]}: {briefing.aim(game, battle, battle.to_act)}")
        )
    lines += _missed_lines(game, battle, missed)
    lines += _force_lines(game, ground, view)
    if view.whole and view.focus is not None:
        chosen = battle.model(view.focus)
        secret = f"{chosen.name}: only the game master sees its statistics"
        profile = secret if chosen.secret else game.line(chosen.name, chosen.sheet.text)
        lines += ["", text.escape(profile), *map(text.escape, chosen.marks)]
    if battle.started:
        lines += terms
    return lines


def _whose_turn(stored: StoredBattle) -> list[str]:
    battle = stored.battle
    waiting = _escape_with_names(battle, listing(map(mention, sorted(battle.waiting_on()))))
    if battle.result:
        return _result_lines(stored.game, battle)
    if not battle.started:
        if len(battle.sides_fighting()) < 2:
            return ["Join with a force from the menu, or with /battle join. It takes two sides."]
        if battle.at_table:
            return ["Press Start to roll, or just /attack."]
        return [f"Waiting for Ready from {waiting}."]
    if battle.at_table or not waiting:
        return []
    return [f"{waiting} to play, due <t:{stored.due}:R>"]


def _missed_lines(game: Game, battle: Battle, missed: list[Event]) -> list[str]:
    lines = turn_story.headlines(game, battle, missed)
    told = step_messages.draw_headlines(battle, lines, _MOST_MISSED, _MISSED_ROOM, "/battle log has the rest")
    return ["", "**Since your last turn**", told] if told else []


def _result_lines(game: Game, battle: Battle) -> list[str]:
    lines = [f"It lasted {count(battle.round, game.round_word.lower())}."] if battle.round else []
    if most := max((model.felled for model in battle.models), default=0):
        deadliest = listing((model.name for model in battle.models if model.felled == most), most=4)
        lines.append(f"Deadliest: {deadliest}, with {most} felled.")
    if fallen := [model.name for model in battle.models if model.state.out and not model.sheet.fixture]:
        lines.append(f"Fallen: {listing(fallen, most=8)}.")
    if battle.campaign is not None and battle.started:
        lines.append("It counts for the campaign once an opponent or a neutral organiser confirms it.")
    return list(map(text.escape, lines))


def _force_lines(game: Game, ground: Ground, view: CardView) -> list[str]:
    """List the sides: with a line a model, a page of models, or none, as the battle grows."""
    battle = ground.battle
    models = sorted(battle.models, key=lambda model: model.side)
    shown, next_page = controls.paged(
        models, view.page_of("models") if view.whole else 0, condition_panel.MODELS_A_PAGE
    )
    if not view.whole:
        present = [model for model in models if model.present]
        shown, next_page = present if len(present) <= _LISTED_ON_A_TURN_CARD else [], None
    lines = []
    for side, force in groupby(models, lambda model: model.side):
        lines += ["", _side_line(game, battle, side, list(force), view.whole)]
        if view.whole and (orders := turn_card.standing_orders(game, ground, side, _MOST_ORDERS)):
            lines.append(text.escape(orders))
        listed = "\n".join(_model_line(game, ground, model, view) for model in shown if model.side == side)
        lines += text.escape(listed).splitlines()
    if next_page is not None:
        lines += ["", f"{len(shown)} of {len(models)} models. The model menu turns the page."]
    return lines


def _side_line(game: Game, battle: Battle, side: int, force: list[Model], whole: bool) -> str:
    troops = [model for model in force if not model.sheet.fixture]
    notes = [listing(map(mention, dict.fromkeys(model.player for model in troops)), most=5)]
    if battle.started:
        notes.append(f"{sum(model.fights for model in troops)} of {len(troops)} fighting")
    if (whole or not battle.started) and not any(model.secret for model in troops):
        notes.append(points_limit.side_total(game, troops))
    notes += game.side_notes(battle, side)
    about = _escape_with_names(battle, " · ".join(filter(None, notes)))
    return f"{side_styles(battle.sides)[side].emoji} {text.bold(battle.sides[side])} · {about}"


def _model_line(game: Game, ground: Ground, model: Model, view: CardView) -> str:
    notes = [turn_card.condition(game, model)]
    if model.fights:
        if (view.whole or view.focus == model.id) and not model.secret:
            notes += game.details_of(ground, model)
        notes += [*secret_statistics.notes(model, game.notes_on(ground, model)), *model.declared]
        if view.whole and model.square:
            notes.append(f"on {grid.name(model.square)}")
    tag = f" ({model.label})" if model.label else ""
    return f"{_bullet(ground.battle, model)} {clip(model.name, 60)}{tag}: {', '.join(notes)}"


def _bullet(battle: Battle, model: Model) -> str:
    if not model.present:
        return "✕"
    if battle.result:
        return "•"
    return "▸" if battle.can_act(model) else "✓" if battle.is_spent(model) else "•"


def _terms(game: Game, battle: Battle, campaign: str) -> list[str]:
    """List everything that a player accepts by pressing Ready."""
    counts = campaign and (battle.started or not battle.result)
    lines = [f"It counts for the campaign {campaign}."] if counts else []
    lines.append(points_limit.terms(game, battle))
    if battle.field:
        scenario = buildings.scenario_now(battle)
        lines += [clip(scenario.about, 400)] if not battle.started else []
        lines.append(scenario.terms_in(game.round_word.lower()))
    if not battle.at_table and not battle.is_solo():
        lines.append(
            f"Pace: {count(battle.pace_hours, 'hour')} a turn. A late turn can be skipped, "
            f"and {SKIPS_TO_CLAIM} skips running can lose you the battle."
        )
    if battle.gm:
        lines.append(
            f"Game master: {mention(battle.gm)}, who has the umpire’s powers. To join is to accept that."
        )
    if battle.umpire:
        lines.append(f"Umpire: {mention(battle.umpire)}")
    if changed := briefing.changed_settings(game, battle):
        lines.append(changed)
    return ["", *(_escape_with_names(battle, line) for line in lines if line)] if any(lines) else []
