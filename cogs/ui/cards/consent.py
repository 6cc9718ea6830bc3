"""A request for consent: asking it, and closing it once it is refused or has lapsed."""

from cogs.support import context
from cogs.support.base import Interaction
from cogs.ui import controls, ids, text
from cogs.ui.cards import live_card
from cogs.ui.reply import MOST_PINGS, Reply, Upload, send, update_controls
from umpire.engine.report import mention
from umpire.referee.rights import NeedsConsent

LAPSED = "The battle has moved on, so this request has lapsed"
_TERMS_ROOM = 900
_MOST_REMEMBERED = 1000


async def ask(interaction: Interaction, battle: int, draft: int, asker: int, need: NeedsConsent) -> None:
    asked = need.asked[:MOST_PINGS]
    terms = [text.escape(line) for line in need.terms]
    shown, uploads = text.fit(terms, _TERMS_ROOM), []
    if shown != "\n".join(terms):
        # Nobody is asked to agree to what they cannot read.
        shown += " The file has them all."
        uploads.append(Upload("request.txt", "\n".join(need.terms).encode()))
    lines = [
        text.bold(f"{mention(asker)} asks to {need.wish}"[:300]),
        shown,
        text.escape(f"{' '.join(map(mention, asked))}, do you agree?"),
        text.small([f"it needs the word of {need.of}", "it lapses when the battle moves on"]),
    ]
    buttons = [
        controls.button("Agree", ids.Consent(draft, agrees=True), controls.GREEN),
        controls.button("Refuse", ids.Consent(draft, agrees=False)),
    ]
    words = "\n".join(filter(None, lines))
    if message := await send(interaction, Reply(words, [buttons], uploads=uploads, pings=asked)):
        remembered = interaction.client.requests
        remembered.setdefault(battle, {})[message] = _closed(words, LAPSED)
        if len(remembered) > _MOST_REMEMBERED:
            del remembered[next(iter(remembered))]


def _closed(request: str, outcome: str) -> str:
    """Return a request's text, with what became of it in place of its question and its small print."""
    return "\n".join([*request.split("\n")[:-2], text.escape(f"{outcome}.")])


def forget(interaction: Interaction, battle: int) -> None:
    """Note that the request which was pressed has its answer, and so cannot lapse."""
    if interaction.message:
        interaction.client.requests.get(battle, {}).pop(interaction.message.id, None)


async def close(interaction: Interaction, outcome: str) -> None:
    """Take the buttons off the request that was pressed. What was asked stays, and so does its file."""
    assert interaction.message
    await update_controls(interaction, [], _closed(interaction.message.content, outcome))


def lapse(interaction: Interaction, battle: int, channel: int) -> None:
    """Close a battle's requests, as it has moved on. One from before a restart is closed when pressed."""
    forget(interaction, battle)
    requests = interaction.client.requests.pop(battle, {})
    if context.may_see(interaction):
        for message, words in requests.items():
            live_card.edit_later(interaction.client, channel, message, content=words, view=None)
