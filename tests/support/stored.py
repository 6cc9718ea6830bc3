"""What the bot has stored, for tests where the wording of its reply is not the point."""

from umpire.campaign.ledger import Ledger


def facts(club):
    """The facts of the battle's latest step."""
    [event] = club.store.battles.events(club.stored.id, after=club.stored.step - 1)
    return [fact for entry in event.report.entries for fact in entry.facts]


def kinds(club):
    return [fact.kind for fact in facts(club)]


def winner(club):
    """The name of the side that has won, or None for a draw."""
    result = club.battle.result
    assert result, "the battle is not over"
    return None if result.winner is None else club.battle.sides[result.winner]


def roster(club, person):
    """The names of a member's characters."""
    return [character["name"] for character in club.store.personal.characters(person.id, None)]


def ledger(club, name="Winter"):
    [id] = (summary.id for summary in club.store.campaigns.on_server(club.guild.id) if summary.name == name)
    return Ledger(club.store.campaigns.get(club.guild.id, id))


def fighters(club, person, campaign="Winter"):
    """The names of the fighters that a member has enlisted."""
    now = ledger(club, campaign)
    return [it.name for it in now.fighters if now.campaign.members[it.owner].user == person.id]


def scores(club):
    """Each player's games won, drawn and lost, by name."""
    now = ledger(club)
    return {now.campaign.members[it.member].name: (it.won, it.drawn, it.lost) for it in now.standings()}
