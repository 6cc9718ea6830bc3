"""Who meets whom in the round that is being played, and which game settles it."""

from collections import Counter
from collections.abc import Callable, Mapping

from umpire.campaign import confirming
from umpire.campaign.state import Campaign, GameEntry, Pairing, Round, WaitingResult, new_id
from umpire.errors import Refusal

Seat = int | None
"""A member, or None for the bot."""
Players = tuple[int, Seat]

BOT_NAME = "Umpire"


def name(campaign: Campaign, seat: Seat) -> str:
    return BOT_NAME if seat is None else campaign.members[seat].name


def title(campaign: Campaign, pairing: Pairing) -> str:
    return " v ".join(name(campaign, seat) for seat in pairing.players)


def can_be_paired(campaign: Campaign) -> set[int]:
    """Return the members who are playing, and have enlisted."""
    return {it.owner for it in campaign.fighters if campaign.members[it.owner].playing}


def meetings(campaign: Campaign) -> Counter[frozenset[Seat]]:
    """Count how often each two have been paired in the rounds that have ended."""
    ended = (round for round in campaign.rounds if round.closed is not None)
    return Counter(frozenset(it.players) for round in ended for it in round.pairings)


def by_id(campaign: Campaign, id: int) -> Pairing | None:
    """Return the pairing, if it is still to be played."""
    return next((it for it in campaign.open_pairings if it.id == id), None)


def of_member(round: Round, member: Seat) -> Pairing | None:
    return next((it for it in round.pairings if member in it.members), None)


def waiting_result(campaign: Campaign, pairing: Pairing) -> WaitingResult | None:
    """Return a recorded result that would settle the pairing, once confirmed."""
    current = (it for it in campaign.waiting if not it.before_round)
    return next((it for it in current if set(it.players) == set(pairing.players)), None)


def _earlier_battles(campaign: Campaign) -> set[int]:
    return {it.battle for round in campaign.rounds[:-1] for it in round.pairings if it.battle is not None}


def tie_battles(campaign: Campaign, in_battle: Mapping[int, int], begun: Callable[[int], bool]) -> None:
    """Tie each open pairing to a battle that its two players have begun without its card."""
    owners: dict[int, set[int]] = {}
    for fighter, battle in in_battle.items():
        owners.setdefault(battle, set()).add(campaign.fighters[fighter].owner)
    between = {frozenset(it.members): it for it in campaign.open_pairings if not it.against_bot}
    for battle in sorted(owners.keys() - _earlier_battles(campaign)):
        pairing = between.get(frozenset(owners[battle]))
        if not pairing or pairing.battle == battle or not begun(battle):
            continue
        if pairing.battle is None or pairing.battle not in owners or not begun(pairing.battle):
            pairing.battle = battle


def count_game(campaign: Campaign, game: GameEntry) -> None:
    """Have the game that is about to be written settle its pairing, or else mark it as unpaired.

    A game left over from an earlier round settles nothing, even if its players are paired again.
    """
    earlier = _earlier_battles(campaign)
    for pairing in [] if game.unpaired or game.battle in earlier else campaign.open_pairings:
        # A game master's side is not among a game's sides either, so the bot's seat is known by its battle.
        its_own = not pairing.against_bot or game.awarded or game.battle == pairing.battle is not None
        if its_own and sorted(game.sides) == sorted([member] for member in pairing.members):
            pairing.game, game.round = len(campaign.history), len(campaign.rounds) - 1
            return
    game.unpaired = campaign.has_rounds


def _add(campaign: Campaign, round: Round, one: int, other: Seat) -> None:
    round.pairings.append(pairing := Pairing((one, other), new_id()))
    campaign.queue("new pairing", pairing.id)


def deserted(campaign: Campaign) -> list[Pairing]:
    """Return the open pairings that a player has left. A game that has been recorded still counts."""
    left = (it for it in campaign.open_pairings if not all(campaign.members[m].playing for m in it.members))
    return [it for it in left if not waiting_result(campaign, it)]


def _seats_joiners(round: Round, now: int) -> bool:
    return round.due is None or 2 * now <= round.at + round.due


def joined_too_late(campaign: Campaign, member: int | None, now: int) -> bool:
    """Tell whether a player has no game in the open round, which is too far on to give them one."""
    if member is None or not campaign.members[member].playing or not (round := campaign.open_round):
        return False
    return not _seats_joiners(round, now) and not of_member(round, member)


def reseat(campaign: Campaign, now: int) -> None:
    """Find a game for each leaver's opponent and, in the first half of a round, for each late joiner."""
    if campaign.ended or not (round := campaign.open_round):
        return
    playing, free = can_be_paired(campaign), set()
    for pairing in deserted(campaign):
        round.pairings.remove(pairing)
        free |= playing.intersection(pairing.members)
    if _seats_joiners(round, now):
        free |= playing - {member for it in round.pairings for member in it.members}
    met = meetings(campaign) if free else Counter()
    for member in sorted(free):
        spare = [it for it in campaign.open_pairings if it.against_bot and it.battle is None]
        nearest = min(spare, key=lambda it: met[frozenset((member, it.players[0]))], default=None)
        if nearest and met[frozenset((member, nearest.players[0]))] <= met[frozenset((member, None))]:
            round.pairings.remove(nearest)
            _add(campaign, round, nearest.players[0], member)
        else:
            _add(campaign, round, member, None)


def to_change(campaign: Campaign, round: Round, players: Players) -> list[Pairing]:
    """Return the pairings that must give way if these two are to meet. Refuse if one has been played."""
    one, other = players
    if one == other:
        raise Refusal("A game takes two. Name another opponent.")
    for member in {one, other} - can_be_paired(campaign) - {None}:
        raise Refusal(f"{name(campaign, member)} has no fighters yet. They can enlist with /campaign join.")
    old = [it for it in round.pairings if one in it.members or other in it.members]
    if other is None:
        spare = (it for it in round.pairings if it.against_bot and it.is_open and it.battle is None)
        old += [it for it in spare if it not in old][:1]
    counted = {index for index, _ in confirming.counted_games(campaign, round.entries)}
    for pairing in old:
        if pairing.game in counted:
            raise Refusal(
                f"{title(campaign, pairing)} has its result. To change that, void it with /campaign adjust."
            )
        if pairing.is_open and set(pairing.players) == set(players):
            raise Refusal(f"{title(campaign, pairing)} is a pairing already.")
        if pairing.is_open and waiting_result(campaign, pairing):
            raise Refusal(f"A result of {title(campaign, pairing)} is waiting. /campaign confirm lists it.")
    return old


def change(campaign: Campaign, round: Round, players: Players, old: list[Pairing]) -> None:
    """Pair these two in place of the `old` pairings. Their former opponents meet each other, or the bot."""
    round.pairings = [it for it in round.pairings if it not in old]
    _add(campaign, round, *players)
    others = [m for it in old for m in it.members if m not in players and campaign.members[m].playing]
    if others:
        _add(campaign, round, others[0], others[1] if others[1:] else None)
