"""Reading an organiser's corrections."""

import re

from umpire.campaign import fighter_labels, tables
from umpire.campaign.ledger import FighterStatus, Ledger, marked
from umpire.campaign.state import Change, GameEntry
from umpire.errors import Refusal
from umpire.limits import FIGHTER_MARKS
from umpire.roster import forces
from umpire.text import lookup
from umpire.text.words import clip, count, fold, listing, read_name, tidy

EXAMPLES = (
    "alive", "dead", "retired", "serving", "experience +1", "misses 0", "Limp: {statistic} -1", "remove Limp",
    "name: …", "profile: …",
)  # fmt: skip
PLAYER_CHANGES = ("removed", "readmitted")


def examples(ledger: Ledger) -> list[str]:
    return [example.format(statistic=next(iter(ledger.game.statistics))) for example in EXAMPLES]


def fighter(ledger: Ledger, typed: str) -> FighterStatus:
    campaign, kept = ledger.campaign, [it.id for it in ledger.kept]
    return ledger.fighters[fighter_labels.find_exact(campaign, typed, kept, f"fighter in {campaign.name}")]


def change(ledger: Ledger, status: FighterStatus, typed: str) -> Change:
    """Read a change to a fighter, written like one of `EXAMPLES`."""
    id, words = status.id, fold(typed)
    name, colon, rest = tidy(typed).partition(":")
    if words in ("alive", "dead"):
        if (words == "dead") == (status.died is not None):
            raise Refusal(f"{status.name} is {words} already.")
        return Change(id, [f"is {words}"], dead=words == "dead")
    if words in ("retire", "retired", "serving"):
        state = "serving" if words == "serving" else "retired"
        if (state == "retired") == status.retired:
            raise Refusal(f"{status.name} is {'retired already' if status.retired else 'not retired'}.")
        return Change(id, [f"is {state}"], retired=state == "retired")
    if found := re.fullmatch(r"(?:experience|xp):? ?([+-]) ?(\d{1,3})", words):
        return Change(id, [f"{found[1]}{found[2]} experience"], experience=int(found[1] + found[2]))
    if found := re.fullmatch(r"miss(?:es)?:? ?(\d{1,3})(?: games?)?", words):
        return Change(id, [f"misses {count(int(found[1]), 'game')}"], misses=int(found[1]))
    if words.startswith("remove "):
        marks = list({mark.name: mark for mark in status.marks}.values())
        mark = lookup.find_exact(words[7:], marks, f"injury or advance of {status.name}", lambda it: it.name)
        return Change(id, [f"loses {mark}"], loses=mark.name)
    if colon and fold(name) == "profile":
        return Change(id, ["has a new profile"], details=_without_marks(ledger, status, rest))
    if colon and fold(name) in ("name", "rename"):
        return _rename(ledger, status, read_name(rest))
    if colon:
        mark = tables.read_mark(ledger.game, name, rest)
        if len(status.marks) >= FIGHTER_MARKS:
            raise Refusal(f"A fighter has {FIGHTER_MARKS} injuries and advances at most. Remove one first.")
        if not status.is_changed_by(ledger.game, mark):
            raise Refusal(f"{mark} would change nothing for {status.name}. Choose another statistic.")
        return Change(id, [f"gains {mark}"], gains=[mark])
    raise Refusal(f"“{clip(typed, 40)}” is not a change. Write it like: {listing(examples(ledger), 'or')}.")


def _without_marks(ledger: Ledger, status: FighterStatus, typed: str) -> str:
    """Return the profile to keep, which lacks the marks. It is typed as the roster shows it, with them."""
    game = ledger.game
    typed = game.without_derived(typed, game.sheet(status.as_fielded(game).details).profile)
    wanted, _ = marked(game, forces.read_line_or_details(game, typed, "Fighter")[0].details, [])
    if game.sheet(wanted).fixture:
        raise Refusal("That profile cannot fight. Give one that can.")
    if past := game.past_limits(game.sheet(wanted).profile):
        raise Refusal(f"That profile is past the players’ limits: {listing(past, most=4)}.")
    if wanted == status.as_fielded(game).details:
        return status.details
    bare, _ = marked(game, wanted, status.marks, way=-1)
    if marked(game, bare, status.marks)[0] != wanted:
        raise Refusal(
            f"That profile cannot include {listing(map(str, status.marks), most=6)}. Give it as "
            f"{status.name} is to fight, or first take off what no longer applies, with remove and its name."
        )
    return bare


def _rename(ledger: Ledger, status: FighterStatus, name: str) -> Change:
    """Rename a fighter, throughout the history."""
    if any(
        fold(it.name) == fold(name) for it in ledger.kept if it.owner == status.owner and it is not status
    ):
        owner = ledger.campaign.members[status.owner].name
        raise Refusal(f"{owner} has a fighter called {name}. Give another name.")
    enlisted = ledger.campaign.fighters[status.id]
    enlisted.name, enlisted.copy_of = name, enlisted.copy_of or enlisted.name
    return Change(status.id, [f"was called {status.name}"])


def game_at(ledger: Ledger, number: int) -> GameEntry:
    """Return the game with this number in the history, which counts from 1."""
    history = ledger.campaign.history
    if not 1 <= number <= len(history) or not isinstance(entry := history[number - 1], GameEntry):
        raise Refusal(f"#{number} is not a game. /campaign history gives each game’s number.")
    return entry


def results(ledger: Ledger, game: GameEntry) -> dict[str, int | None]:
    """Return what a game's result can be corrected to, and the winning side of each."""
    members = ledger.campaign.members
    winners: dict[str, int | None] = {"draw": None, "void": None}
    taken = set(winners)
    for side, players in enumerate(game.sides):
        for member in players:
            name = members[member].name
            winners[f"{name} (side {side + 1})" if fold(name) in taken else name] = side
            taken.add(fold(name))
    return winners
