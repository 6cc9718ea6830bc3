"""Reading an organiser's corrections."""

import re

from umpire import lookup
from umpire.campaign import tables
from umpire.campaign.ledger import Ledger, Veteran
from umpire.campaign.state import Change, Fought
from umpire.errors import Refusal
from umpire.roster import forces
from umpire.words import clip, count, fold, listing, tidy

EXAMPLES = ("alive", "dead", "experience +1", "misses 0", "Limp: {statistic} -1", "remove Limp", "profile: …")


def examples(ledger: Ledger) -> list[str]:
    return [example.format(statistic=next(iter(ledger.game.statistics))) for example in EXAMPLES]


def fighter(ledger: Ledger, typed: str) -> Veteran:
    return lookup.find(
        typed, ledger.veterans, f"fighter in {ledger.campaign.name}", lambda veteran: veteran.name
    )


def change(ledger: Ledger, veteran: Veteran, typed: str) -> Change:
    id, words = veteran.id, fold(typed)
    name, colon, rest = tidy(typed).partition(":")
    if words in ("alive", "dead"):
        if (words == "dead") == (veteran.died is not None):
            raise Refusal(f"{veteran.name} is {words} already.")
        return Change(id, [f"is {words}"], dead=words == "dead")
    if found := re.fullmatch(r"(?:experience|xp):? ?([+-]) ?(\d{1,3})", words):
        return Change(id, [f"{found[1]}{found[2]} experience"], experience=int(found[1] + found[2]))
    if found := re.fullmatch(r"miss(?:es)?:? ?(\d{1,3})(?: games?)?", words):
        return Change(id, [f"misses {count(int(found[1]), 'game')}"], misses=int(found[1]))
    if words.startswith("remove "):
        marks = list({mark.name: mark for mark in veteran.marks}.values())
        mark = lookup.find(words[7:], marks, f"injury or advance of {veteran.name}", lambda mark: mark.name)
        return Change(id, [f"loses {mark}"], loses=mark.name)
    if colon and fold(name) == "profile":
        return Change(
            id, ["has a new profile"], details=forces.read_either(ledger.game, rest, "Fighter")[0].details
        )
    if colon:
        mark = tables.read_mark(ledger.game, name, rest)
        return Change(id, [f"gains {mark}"], gains=[mark])
    raise Refusal(f"“{clip(typed, 40)}” is not a change. Write it like: {listing(examples(ledger), 'or')}.")


def game_at(ledger: Ledger, number: int) -> Fought:
    """By its number in the history, which counts from 1."""
    history = ledger.campaign.history
    if not 1 <= number <= len(history) or not isinstance(entry := history[number - 1], Fought):
        raise Refusal(f"#{number} is not a game. /campaign history gives each game’s number.")
    return entry


def results(ledger: Ledger, game: Fought) -> dict[str, int | None]:
    """What a game's result can be corrected to, and the winning side of each."""
    members = ledger.campaign.members
    winners: dict[str, int | None] = {"draw": None, "void": None}
    for side, players in enumerate(game.sides):
        for member in players:
            name = members[member].name
            winners[f"{name} (side {side + 1})" if fold(name) in map(fold, winners) else name] = side
    return winners
