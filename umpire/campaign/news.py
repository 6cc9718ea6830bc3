"""A campaign's news in plain words: a game, a round, the season and a fighter, each under a heading."""

from collections.abc import Iterable, Mapping, Sequence

from umpire.campaign import budget, campaign_text, deeds, fighter_labels
from umpire.campaign.confirming import counted_games
from umpire.campaign.ledger import FighterStatus, Ledger
from umpire.campaign.rankings import Ranking, rankings
from umpire.campaign.state import Campaign, GameEntry
from umpire.text.words import count, listing

_MOST_KILLERS, _MOST_RESULTS, _MOST_DEEDS = 4, 8, 5


def _called(names: Sequence[str], who: int | str) -> str:
    return who if isinstance(who, str) else names[who]


def _falls(campaign: Campaign, names: Sequence[str], game: GameEntry) -> list[str]:
    """Say who fell to whom, the deadliest first."""
    victims: dict[int | str | None, list[str]] = {}
    for fall in game.falls:
        by = fall.by
        if by is None and game.battle is None and isinstance(fall.who, int):
            # A recorded game does not say who struck the blow.
            foes = [at for side in game.sides for at in side if at != campaign.fighters[fall.who].owner]
            by = f"{campaign.members[foes[0]].name}’s force" if len(foes) == 1 else None
        victims.setdefault(by, []).append(_called(names, fall.who))
    killers = sorted((by for by in victims if by is not None), key=lambda by: -len(victims[by]))
    lines = [
        f"{listing(victims.pop(by), most=4)} fell to {_called(names, by)}." for by in killers[:_MOST_KILLERS]
    ]
    if others := [name for fallen in victims.values() for name in fallen]:
        lines.append(f"{'Also fallen' if lines else 'Fallen'}: {listing(others, most=6)}.")
    return lines


def result(ledger: Ledger, number: int) -> list[str]:
    campaign, game = ledger.campaign, ledger.campaign.history[number]
    assert isinstance(game, GameEntry)
    names = fighter_labels.labels(campaign)
    lines = [*_falls(campaign, names, game), *campaign_text.consequences(names, game)]
    if game.changes and not lines:
        lines = ["Nobody fell."]
    return [
        campaign_text.game_heading(campaign, game),
        *lines,
        *filter(None, [budget.help_given(campaign, game)]),
    ]


def _best(scores: Mapping[int, int], names: Sequence[str], title: str, noun: str) -> list[str]:
    """Name the fighter with the highest score, or all who share it. With no score there is no line."""
    if not (most := max(scores.values(), default=0)):
        return []
    best = [names[id] for id in sorted(scores) if scores[id] == most]
    return [f"{title}: {listing(best, most=4)}, with {count(most, noun)}{' each' if best[1:] else ''}."]


def _leaders(table: Sequence[Ranking]) -> list[Ranking]:
    return [it for it in table if it.number == 1 and it.record.points > 0]


def champions(ledger: Ledger) -> set[int]:
    """Return the members who win the campaign as it stands."""
    return {it.record.member for it in _leaders(rankings(ledger))}


def _named(leaders: Iterable[Ranking]) -> str:
    return listing((it.name for it in leaders), most=5)


def digest(ledger: Ledger, index: int) -> list[str]:
    """Tell of a round that has ended. It has the games played meanwhile, paired or not."""
    campaign, round = ledger.campaign, ledger.campaign.rounds[index]
    names, until = (
        fighter_labels.labels(campaign),
        len(campaign.history) if round.closed is None else round.closed,
    )
    games = [it for it in counted_games(campaign, round.entries) if it[1].round == index][::-1]
    lines = [
        f"• {campaign_text.game_result(campaign, game, deeds.winner_now(ledger, number, game))}"
        for number, game in games[:_MOST_RESULTS]
    ]
    if games[_MOST_RESULTS:]:
        lines.append(f"• And {len(games) - _MOST_RESULTS} more, in /campaign history")
    if dropped := [it for it in round.pairings if it.dropped]:
        pairs = (
            " v ".join("Umpire" if at is None else campaign.members[at].name for at in it.players)
            for it in dropped
        )
        lines.append(f"Not played: {listing(pairs, most=4)}.")
    kills = {id: len(it.kills) for id, it in deeds.of_all(ledger, round.entries, until).items()}
    lines += _best(kills, names, "Deadliest", "kill")
    if dead := [names[it.id] for it in ledger.fighters if it.died in range(round.entries, until)]:
        lines.append(f"Dead: {listing(dead, most=6)}.")
    table = rankings(ledger)
    # The champion is named straight after the last round.
    is_last = campaign.ended and index == len(campaign.rounds) - 1
    if table[1:] and not is_last and (leaders := _leaders(table)):
        lead = "share the lead" if leaders[1:] else "leads"
        lines.append(f"{_named(leaders)} {lead}, with {count(leaders[0].record.points, 'point')}.")
    of = f" of {campaign.season.rounds}" if campaign.season.rounds > index else ""
    return [f"{campaign.name}: round {index + 1}{of} is over", *lines]


def honours(ledger: Ledger) -> list[str]:
    """Name the champion, and the fighters who stood out."""
    campaign, table = ledger.campaign, rankings(ledger)
    names, done, leaders = fighter_labels.labels(campaign), deeds.of_all(ledger), _leaders(table)
    if len(table) == 1:
        it = table[0].record
        lines = [f"{table[0].name} won {it.won}, drew {it.drawn} and lost {it.lost}."]
    elif not leaders:
        lines = ["Nobody scored, so there is no champion."]
    else:
        title = "Joint champions" if leaders[1:] else "Champion"
        lines = [f"🏆 {title}: {_named(leaders)}, with {count(leaders[0].record.points, 'point')}."]
        if len(table) > len(leaders) and table[len(leaders)].record.points == leaders[0].record.points:
            more_wins = leaders[0].record.won > table[len(leaders)].record.won
            lines.append(
                f"Level on points, it was decided by {'more wins' if more_wins else 'fewer defeats'}."
            )
    unbeaten = {
        id: len(it.games) for id, it in done.items() if ledger.fighters[id].experience >= len(it.games) > 1
        if not it.falls and ledger.fighters[id].died is None
    }  # fmt: skip
    scars = {id: len(deeds.scars_now(ledger, id, it)) for id, it in done.items()}
    lines += _best({id: len(it.kills) for id, it in done.items()}, names, "Deadliest", "kill")
    lines += _best(unbeaten, names, "Never fell", "game")
    lines += _best(scars, names, "Most scarred", "scar")
    return [f"{campaign.name} is over", *lines]


def roll_of_the_dead(ledger: Ledger) -> list[str]:
    """List the dead in the order that they died, or return nothing if all lived."""
    names, done, lines = fighter_labels.labels(ledger.campaign), deeds.of_all(ledger), []
    owners = fighter_labels.owners(ledger.campaign)
    for it in sorted((it for it in ledger.fighters if it.died is not None), key=lambda it: it.died or 0):
        by = done[it.id].falls.get(it.died or 0)
        how = "died" if by is None else f"fell to {_called(names, by)},"
        lines.append(f"† {it.name} ({owners[it.owner]}) {how} after {count(it.games, 'game')}")
    return ["The roll of the dead", *lines] if lines else []


def _deed(ledger: Ledger, names: Sequence[str], it: FighterStatus, done: deeds.Deeds, number: int) -> str:
    """Tell of a fighter's part in one game."""
    campaign, game = ledger.campaign, ledger.campaign.history[number]
    assert isinstance(game, GameEntry)
    winner = deeds.winner_now(ledger, number, game)
    won = winner is not None and winner >= 0 and it.owner in game.sides[winner]
    foes = [campaign.members[at].name for side in game.sides if it.owner not in side for at in side]
    against = listing(foes, most=3) or ("Umpire" if game.against_bot else "")
    told = [("Drew" if winner is None else "Won" if won else "Lost") + (against and f" against {against}")]
    if victims := [_called(names, who) for at, who in done.kills if at == number]:
        told.append(f"felled {listing(victims, most=3)}")
    if number in done.falls:
        by = done.falls[number]
        told.append("fell" if by is None else f"fell to {_called(names, by)}")
    if it.died == number:
        told.append("died")
    return f"#{number + 1} {'; '.join(told)}"


def fighter_card(ledger: Ledger, id: int) -> list[list[str]]:
    """Return a fighter's card, as blocks."""
    it, names, done = ledger.fighters[id], fighter_labels.labels(ledger.campaign), deeds.of_all(ledger)[id]
    record = [count(it.games, "game"), count(done.wins, "win"), count(len(done.kills), "kill")]
    lines = [it.as_fielded(ledger.game).details, " · ".join([*record, f"{it.experience} experience"])]
    if it.died is not None:
        lines.append(f"† Died in #{it.died + 1}.")
    elif it.retired or it.misses:
        lines.append("Retired." if it.retired else f"Recovering: misses {count(it.misses, 'game')}.")
    scars = deeds.scars_now(ledger, id, done)
    lists = {
        "Scars": list(map(str, scars)),
        "Advances and other changes": [str(mark) for mark in it.marks if mark not in scars],
        "Kills": [_called(names, who) for _, who in done.kills],
    }
    lines += [f"{title}: {listing(items, most=8)}" for title, items in lists.items() if items]
    blocks = [[f"{it.name} ({fighter_labels.owners(ledger.campaign)[it.owner]})", *lines]]
    if done.games:
        heading = "Latest deeds" if done.games[_MOST_DEEDS:] else "Deeds"
        blocks.append([heading, *(_deed(ledger, names, it, done, at) for at in done.games[:_MOST_DEEDS])])
    return blocks
