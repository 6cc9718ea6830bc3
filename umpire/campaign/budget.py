"""What each player may spend on fighters, and the help that an underdog gets. No balance is stored."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from umpire.campaign import tables
from umpire.campaign.ledger import FighterStatus, Ledger, marked
from umpire.campaign.state import Campaign, Change, GameEntry
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.roster import costs, made_up, surprise
from umpire.roster.forces import Character, size_of
from umpire.text.words import count

_MOST_HIRED = 6
_UNEQUAL = 1.5
"""With no budget, a force that costs this many times another is remarked on."""


class UnderdogHelp(NamedTuple):
    """What an underdog gets: models for the game, and the rest after it."""

    member: int
    hired: Character | None
    pay: int
    experience: int


def price(ledger: Ledger, details: str) -> int:
    return costs.of_sheet(ledger.game, ledger.game.sheet(details))


def strength(ledger: Ledger, fighters: Iterable[FighterStatus]) -> int:
    """Return what these fighters would cost as they are now, with their injuries and advances."""
    return costs.total(ledger.game, (it.as_fielded(ledger.game) for it in fighters))


def unit(ledger: Ledger) -> str:
    game = ledger.game
    return costs.unit(game, [game.sheet(surprise.cheapest(game).details)])


def income(campaign: Campaign) -> int:
    """Return what the next round will pay each player as it begins. The first pays nothing."""
    share = tables.read(GAMES[campaign.game], campaign.tables).budget.income
    return -(-campaign.season.points * share // 100) if campaign.rounds else 0


def left(ledger: Ledger, member: int) -> int:
    """Return what a member can spend. All have had every round's income, whenever they joined or left."""
    campaign = ledger.campaign
    received = campaign.season.points + sum(it.income for it in campaign.rounds)
    spent = sum(it.paid for it in campaign.fighters if it.owner == member)
    return max(0, received + ledger.balances[member] - spent)


def left_line(ledger: Ledger, member: int) -> str:
    """Say what a member can spend, or nothing if the campaign has no budget."""
    return f"{left(ledger, member):,} {unit(ledger)} to spend" if ledger.campaign.season.points else ""


def set_points(ledger: Ledger, points: int) -> None:
    """Change the budget. Fighters who enlisted without one are charged now, as far as it goes."""
    campaign = ledger.campaign
    had, campaign.season.points = campaign.season.points, points
    if had or not points:
        return
    purses = {member: left(ledger, member) for member in {it.owner for it in ledger.kept}}
    for it in ledger.kept:
        if it.serving and not (enlisted := campaign.fighters[it.id]).paid:
            enlisted.paid = min(price(ledger, it.details), purses[it.owner])
            purses[it.owner] -= enlisted.paid


def check_enlisting(ledger: Ledger, member: int, recruits: Sequence[Character]) -> None:
    """Refuse recruits that cost more than is left. One with nobody fit can always have the cheapest model."""
    game, campaign = ledger.game, ledger.campaign
    if not campaign.season.points or (cost := costs.total(game, recruits)) <= (purse := left(ledger, member)):
        return
    advice = "Bring fewer fighters or cheaper ones."
    if not any(it.fit for it in ledger.force(member)):
        least = costs.total(game, [surprise.cheapest(game)])
        if size_of(recruits) == 1 and cost <= least:
            return
        if purse < least:
            advice = f"With nobody fit, you can still enlist one fighter that costs up to {least:,}."
    if campaign.rounds and (due := income(campaign)):
        advice += f" Each new round pays you {due:,}."
    raise Refusal(
        f"That costs {costs.in_words(game, recruits)}, and you have {purse:,} to spend in {campaign.name}. "
        + advice
    )


def charge_for(ledger: Ledger, made: Change) -> None:
    """Charge a player for an adjustment that brings back their dead, or makes a fighter dearer."""
    campaign, before = ledger.campaign, ledger.fighters[made.fighter]
    if not campaign.season.points:
        return
    entries = campaign.history
    if made.dead is False and before.died is not None and isinstance(entries[before.died], GameEntry):
        cost = price(ledger, before.details)
    elif made.details:
        cost = price(ledger, made.details) - price(ledger, before.details)
    elif made.retired is False or made.dead is False:
        # One who was not serving when the budget was set has never been paid for.
        paid = campaign.fighters[before.id].paid or before.id in ledger.bought_back
        cost = 0 if paid else price(ledger, before.details)
    else:
        marks = list(before.marks)
        if made.loses:
            marks.remove(next(it for it in marks if it.name == made.loses))
        after, _ = marked(ledger.game, before.details, marks + made.gains)
        cost = price(ledger, after) - strength(ledger, [before])
    if cost <= 0:
        return
    if cost > (purse := left(ledger, before.owner)):
        raise Refusal(
            f"That costs {cost:,} {unit(ledger)}, and {campaign.members[before.owner].name} has {purse:,} "
            "to spend. If a game was entered wrongly, make it void, which costs nothing."
        )
    made.paid = cost
    made.told.append(f"costs {cost:,} {unit(ledger)}")


def help_for(ledger: Ledger, member: int, enemy: int, fielded: Iterable[int] = ()) -> UnderdogHelp | None:
    """Return a member's help against an enemy of this cost, if they are the underdog.

    Fit fighters left at home and points unspent both count as theirs, so holding back earns nothing.
    """
    campaign, rules = ledger.campaign, tables.read(ledger.game, ledger.campaign.tables).underdog
    if not campaign.season.points or not (rules.hire or rules.pay or rules.experience):
        return None
    ids = {it.id for it in ledger.force(member) if it.fit}.union(fielded)
    own = strength(ledger, (ledger.fighters[id] for id in ids)) + left(ledger, member)
    if enemy <= own or 100 * (enemy - own) < rules.gap * own:
        return None
    # The cheapest model may be a specialist, such as a wizard, and the first listed is an ordinary one.
    kind = made_up.starts(ledger.game)[0]
    copies = min(_MOST_HIRED, (enemy - own) * rules.hire // 100 // max(1, price(ledger, kind.details)))
    hired = replace(kind, name=f"Hired {kind.name}", copies=copies) if copies else None
    return UnderdogHelp(member, hired, (enemy - own) * rules.pay // 100, rules.experience)


def _fit_strength(ledger: Ledger, member: int) -> int:
    return strength(ledger, (it for it in ledger.force(member) if it.fit))


def help_against(ledger: Ledger, member: int, enemy: int) -> UnderdogHelp | None:
    """Return a member's help against another member who fields all their fit fighters."""
    return help_for(ledger, member, _fit_strength(ledger, enemy)) if ledger.campaign.season.points else None


def balance_line(ledger: Ledger, one: int, other: int) -> str:
    """Say who would be the underdog and what they would get or, with no budget, if the forces are unequal."""
    members = ledger.campaign.members
    if not ledger.campaign.season.points:
        (least, weak), (most, strong) = sorted((_fit_strength(ledger, it), it) for it in (one, other))
        if not least or most < _UNEQUAL * least:
            return ""
        return (
            f"{members[strong].name}’s fit fighters cost {most:,} {unit(ledger)}, and "
            f"{members[weak].name}’s {least:,}. There is no budget, so agree on what to field."
        )
    for member, enemy in ((one, other), (other, one)):
        if not (due := help_against(ledger, member, enemy)):
            continue
        gains = [f"{due.pay:,} more to spend"] * bool(due.pay)
        gains += [f"{due.experience} extra experience for each fighter left standing"] * bool(due.experience)
        told = [f"Win or lose, they get {' and '.join(gains)}."] * bool(gains)
        if hired := due.hired:
            profile = "" if hired.details.casefold() in hired.name.casefold() else f" ({hired.details})"
            extra = count(hired.copies, "extra model")
            told.append(f"For this game they also have {extra}: {hired.name}{profile}.")
        return " ".join([f"{members[member].name} is the underdog (house rule).", *told])
    return ""


def enlisting_line(ledger: Ledger, member: int) -> str:
    """Say what a member has left to spend or, with no budget, if their force is far from another's cost."""
    if ledger.campaign.season.points:
        return left_line(ledger, member)
    # Injuries and advances are left out, as applying a thousand fighters' would be slow.
    forces = Counter[int]()
    for it in ledger.kept:
        if it.serving and ledger.campaign.members[it.owner].playing:
            forces[it.owner] += price(ledger, it.details)
    own = forces.pop(member, 0)
    ratios = {cost: max(cost / own, own / cost) for cost in forces.values() if cost and own}
    if not ratios or ratios[other := max(ratios, key=ratios.__getitem__)] < _UNEQUAL:
        return ""
    return (
        f"This force costs {own:,} {unit(ledger)}, and another player’s {other:,}. "
        "The organiser can set a budget, with /campaign season."
    )


def help_given(campaign: Campaign, game: GameEntry) -> str:
    """Say who was a game's underdog and what they were paid, or nothing if nobody was."""
    if game.underdog is None:
        return ""
    pay = f", and has {count(game.underdog_pay, 'more point')} to spend" if game.underdog_pay else ""
    return f"{campaign.members[game.underdog].name} was the underdog{pay}"
