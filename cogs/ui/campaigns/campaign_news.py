"""What a campaign posts in its home channel. Nothing here touches the store, so it can run on a worker."""

from cogs.ui import controls, text
from cogs.ui.campaigns import advance_buttons, campaign_pages
from cogs.ui.campaigns.campaign_ids import ShowPage, TellAccount
from cogs.ui.controls import Row
from cogs.ui.reply import Reply, Upload
from umpire.campaign import campaign_text, news
from umpire.campaign.ledger import Ledger
from umpire.campaign.rankings import rankings
from umpire.campaign.state import Campaign, GameEntry, ResultCorrection
from umpire.text.words import clip

_MOST_DEAD = 12


def account_row(id: int, campaign: Campaign, number: int) -> Row:
    """Return the button for a player's own account, unless the game was never played."""
    game = campaign.history[number]
    if not isinstance(game, GameEntry) or game.awarded:
        return []
    return [controls.button("Add your account or photo", TellAccount(id, (number, game.at)))]


def result(id: int, ledger: Ledger, number: int) -> Reply:
    campaign, game = ledger.campaign, ledger.campaign.history[number]
    assert isinstance(game, GameEntry)
    when = [] if game.round is None else [f"round {game.round + 1}"]
    small_print, where = " · ".join([campaign.name, *when]), f" · #{number + 1} in /campaign history"
    reply = campaign_pages.public(news.result(ledger, number), small_print, text.MESSAGE - len(where))
    reply.text += where
    reply.rows = [*advance_buttons.rows(id, campaign, number), account_row(id, campaign, number)]
    return reply


def _with_standings(reply: Reply, id: int, ledger: Ledger, when: str) -> Reply:
    # Pillow costs a fifth of the bot's memory, so it is loaded at the first picture.
    from umpire.campaign.standings_picture import draw

    if table := rankings(ledger):
        picture = draw(ledger.campaign.name, when, table)
        reply.uploads.insert(0, Upload("standings.png", picture.png, picture.alt))
    reply.rows = [
        [
            controls.button("Standings", ShowPage(id, "standings")),
            controls.button("Fighters", ShowPage(id, "roster")),
            controls.button("History", ShowPage(id, "history")),
        ]
    ]
    return reply


def digest(id: int, ledger: Ledger, round: int) -> Reply:
    reply = campaign_pages.public(news.digest(ledger, round), campaign_pages.SCORING)
    return _with_standings(reply, id, ledger, f"After round {round + 1}")


def finale(id: int, ledger: Ledger) -> Reply:
    dead, foot = news.roll_of_the_dead(ledger), f"\n{text.small([campaign_pages.SCORING])}"
    blocks = [news.honours(ledger), dead[: _MOST_DEAD + 1] or ["Nobody died"]]
    lines = campaign_pages.formatted(blocks)
    if more := dead[_MOST_DEAD + 1 :]:
        lines.append(f"And {len(more)} more. Fighters has them all.")
    words = text.fit(lines, text.MESSAGE - text.size(foot), "Fighters has them all.")
    return _with_standings(Reply(words + foot), id, ledger, "Final standings")


def account(campaign: Campaign, number: int, author: str, words: str, photo: Upload | None) -> Reply:
    game = campaign.history[number]
    assert isinstance(game, GameEntry)
    heading = text.bold(f"{author}’s {'account' if words else 'photo'} of game #{number + 1}")
    quoted = [f"> {text.escape(words)}"] if words else []
    corrected = any(isinstance(it, ResultCorrection) and it.entry == number for it in campaign.history)
    told = "since corrected" if corrected else campaign_text.game_result(campaign, game, game.winner)
    foot = text.small([campaign.name, clip(told, 150)])
    return Reply("\n".join([heading, *quoted, foot]), uploads=[photo] if photo else [])


def new_organiser(campaign: Campaign) -> Reply:
    """Tell a member that they have taken over from an organiser who erased their data."""
    user = campaign.members[campaign.organiser].user
    words = (
        f"<@{user}>, you now organise {text.bold(campaign.name)}, as its organiser has left. "
        "/campaign adjust makes corrections, or hands it to someone else."
    )
    return Reply(words, pings=[user] if user else [])
