"""The after-action report: a few lines for the end card, the whole as a message, and the replay."""

from collections.abc import Iterable
from functools import partial

import discord

from cogs.support.base import Interaction
from cogs.ui import controls, text
from cogs.ui.pausing import Pauses
from cogs.ui.records import battle_log, report_ids
from cogs.ui.reply import Answer, Reply, Upload, send_from_worker
from umpire.board.scene import side_styles
from umpire.engine import victory
from umpire.engine.after_action import account, replay, timeline
from umpire.engine.report import Event, with_names
from umpire.errors import Refusal
from umpire.store.battles import StoredBattle

_ROOM = 4000
_SUMMARY_ROOM = 700
_FALLEN_SHOWN = (12, 6, 3, 0)
"""How many of each side's fallen the message names: the first of these that fits."""


def finished(interaction: Interaction, number: int | None) -> StoredBattle:
    """Return a battle that the member may read, and refuse one that is running, which may have secrets."""
    stored = battle_log.readable(interaction, number)
    if not stored.battle.result:
        raise Refusal(
            f"Battle {stored.id} is not over, so it has no report yet. /battle log has the story so far. "
            "For an earlier battle, give /battle report its number."
        )
    if not stored.battle.started:
        raise Refusal(f"Battle {stored.id} ended before it began, so there is nothing to report.")
    return stored


def summary(stored: StoredBattle, events: Iterable[Event]) -> str:
    """Write the end card's lines: the turning point, and how the dice ran."""
    found, styles = (
        account.of(stored.game, stored.battle, Pauses().read(events)),
        side_styles(stored.battle.sides),
    )
    lines = [f"Turning point · {found.turning_point}"] * bool(found.turning_point)
    lines += [f"{styles[it.side].emoji} {it.dice[0]}" for it in found.sides if it.dice]
    return text.fit(list(map(text.escape, lines)), _SUMMARY_ROOM)


def _title(stored: StoredBattle) -> str:
    field = stored.battle.field
    return " · ".join([f"Battle {stored.id}", *([field.scenario.name] if field else []), stored.game.title])


def _lines(
    stored: StoredBattle, found: account.AfterAction, most_fallen: int | None
) -> list[tuple[str, str]]:
    """Return each line as its heading and the rest, in plain text."""
    battle = stored.battle
    lines = [(found.result, ""), *[("", found.length)] * bool(found.length)]
    if found.turning_point:
        lines += [("", ""), ("Turning point", ""), ("", found.turning_point)]
    for it in found.sides:
        name = f"{side_styles(battle.sides)[it.side].emoji} {battle.sides[it.side]}"
        lines += [("", ""), (name, f" · {with_names(it.standing, battle.names)}")]
        lines += [("Best:", f" {it.best}")] * bool(it.best)
        named = it.fallen[:most_fallen]
        lines.append(("Fallen:", "" if named else f" {len(it.fallen) or 'nobody'}"))
        lines += [("", f"✕ {fate}") for fate in named]
        if named and (more := len(it.fallen) - len(named)):
            lines.append(("", f"… and {more} more"))
        lines += [("Dice:", f" {' '.join(it.dice)}")] * bool(it.dice)
    return lines + [("", note) for note in ["", *found.notes] if found.notes]


def write(stored: StoredBattle, events: Iterable[Event], private: bool) -> Reply:
    battle, found = stored.battle, account.of(stored.game, stored.battle, Pauses().read(events))
    for most in _FALLEN_SHOWN:
        lines = [(head and text.bold(head)) + text.escape(rest) for head, rest in _lines(stored, found, most)]
        if text.size("\n".join(lines)) <= _ROOM:
            break
    winner = battle.result.winner if battle.result else None
    colour = None if winner is None else side_styles(battle.sides)[winner].colour
    buttons = [
        controls.button("Replay", report_ids.ShowReplay(stored.id), controls.PRIMARY)
    ] * found.has_replay
    buttons += [controls.button("Show everyone", report_ids.ShareReport(stored.id))] * private
    buttons.append(controls.button("Log", report_ids.ShowLog(stored.id)))
    embed = discord.Embed(description=text.fit(lines, _ROOM), colour=colour)
    reply = Reply(text.bold(f"Report: {_title(stored)}"), [buttons], embed, private=private)
    if any(len(it.fallen) > most for it in found.sides):
        whole = "\n".join([_title(stored), *map("".join, _lines(stored, found, None)), ""])
        reply.uploads.append(Upload(f"report-{stored.id}.txt", whole.encode()))
        reply.text += "\nThe file names all of the fallen."
    return reply


async def send_report(interaction: Interaction, number: int | None, private: bool = True) -> None:
    stored = finished(interaction, number)
    events = interaction.client.store.battles.fetch_events(stored.id)
    draw = partial(write, stored, events, private)
    await send_from_worker(interaction, draw, Answer.of(private))


def draw_replay(stored: StoredBattle, events: Iterable[Event], private: bool) -> Reply:
    # Pillow costs a fifth of the bot's memory, and only maps need it.
    from umpire.board.animation import animate

    game, battle = stored.game, stored.battle
    assert battle.result
    pause = Pauses()
    line = timeline.of(game, battle, pause.read(events))
    gif = animate(lambda most: pause.read(replay.frames(game, battle, line, most)), pause)
    alt = f"The battle on its map, from start to end. {victory.headline(battle, battle.result)}."
    sides = zip(side_styles(battle.sides), battle.sides, strict=True)
    key = text.small(
        [*(f"{style.emoji} {side}" for style, side in sides), "each side’s models left are under the map"]
    )
    upload = Upload(f"replay-{stored.id}.gif", gif, alt)
    return Reply(f"{text.bold(f'Replay: {_title(stored)}')}\n{key}", uploads=[upload], private=private)
