"""Adding a player's characters to a campaign, as fighters with names of their own."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from umpire.campaign import budget
from umpire.campaign.ledger import FighterStatus, Ledger
from umpire.campaign.state import MOST_REMARKS, Fighter
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.limits import LIVING_FIGHTERS, NOTE_LENGTH
from umpire.roster.forces import Character
from umpire.roster.recruits import Pick, check_for_players
from umpire.text.words import clip, fold, listing


def answers_to(ledger: Ledger, fighter: FighterStatus, name: str) -> bool:
    """Tell whether this is the fighter's name, or that of the character that it is a copy of."""
    original = ledger.campaign.fighters[fighter.id].copy_of
    return fold(name) in (fold(fighter.name), fold(original or fighter.name))


def with_own(ledger: Ledger, member: int | None, known: list[Pick]) -> list[Pick]:
    """Add a player's own fighters to what they can name, whether or not those are characters here."""
    taken = {fold(pick.name) for pick in known}
    own = [it for it in ledger.kept if it.owner == member and it.serving and fold(it.name) not in taken]
    return known + [Pick(it.name, (Character(it.name, it.details),)) for it in own]


def _lacking(ledger: Ledger, member: int, recruits: Sequence[Character]) -> list[tuple[Character, int]]:
    """Return how many more of each the player needs, to have as many as were named."""
    wanted, unmatched, lacking = Counter[str](), ledger.force(member), []
    for recruit in recruits:
        wanted[recruit.name] += recruit.copies
    for name, recruit in {recruit.name: recruit for recruit in recruits}.items():
        if ledger.game.sheet(recruit.details).fixture:
            raise Refusal(f"{name} cannot fight, so it cannot enlist.")
        had = [it for it in unmatched if answers_to(ledger, it, name)][: wanted[name]]
        taken = {it.id for it in had}
        unmatched = [it for it in unmatched if it.id not in taken]
        lacking.append((recruit, wanted[name] - len(had)))
    return lacking


def enlist(ledger: Ledger, member: int, recruits: Sequence[Character]) -> list[Fighter]:
    """Add the fighters, and return them. A force that is named again is made up to strength, not doubled."""
    fighters, lacking = ledger.campaign.fighters, _lacking(ledger, member, recruits)
    first, more = len(fighters), sum(copies for _, copies in lacking)
    if more and len(ledger.force(member)) + more > LIVING_FIGHTERS:
        raise Refusal(
            f"A player has {LIVING_FIGHTERS} living fighters at most. "
            "Bring fewer, or ask the organiser to retire some."
        )
    check_for_players(ledger.game, (recruit for recruit, copies in lacking if copies))
    budget.check_enlisting(ledger, member, [replace(it, copies=copies) for it, copies in lacking if copies])
    purse = budget.left(ledger, member) if ledger.campaign.season.points else 0
    used = {fold(fighter.name) for fighter in ledger.kept if fighter.owner == member}
    for recruit, copies in lacking:
        names = (recruit.name if recruit.copies == n == 1 else f"{recruit.name} {n}" for n in count(1))
        for _ in range(copies):
            name = next(name for name in names if fold(name) not in used)
            used.add(fold(name))
            copy_of = None if name == recruit.name else recruit.name
            paid = min(purse, budget.price(ledger, recruit.details)) if purse else 0
            purse -= paid
            fighters.append(Fighter(name, member, recruit.details, copy_of, paid))
    return fighters[first:]


def remarks(game: Game, fighters: Sequence[Fighter], first: str = "") -> list[str]:
    """Return any `first` remark, and then the game's on these fighters' profiles, each once."""
    whose: dict[str, list[str]] = {}
    for fighter in fighters:
        for remark in game.sheet(fighter.details).remarks:
            whose.setdefault(remark, []).append(fighter.name)
    lines = [clip(f"{listing(names, most=2)}: {remark}", NOTE_LENGTH) for remark, names in whose.items()]
    lines = [first, *lines] if first else lines
    if len(lines) > MOST_REMARKS:
        lines[MOST_REMARKS - 1 :] = ["There are more remarks. /character show gives each fighter’s."]
    return lines
