"""The places in a campaign's standings."""

from typing import NamedTuple

from umpire.campaign.ledger import Ledger, PlayerRecord

TIE_RULE = "level on points: more wins, then fewer defeats, or else the place is shared"


class Ranking(NamedTuple):
    number: int
    shared: bool
    name: str
    record: PlayerRecord

    @property
    def label(self) -> str:
        return f"{self.number}{'=' if self.shared else '.'}"


def rankings(ledger: Ledger) -> list[Ranking]:
    """Return the standings. Players who are level on everything have one number, and the next is skipped."""
    records, found = ledger.standings(), list[Ranking]()
    for index, record in enumerate(records):
        as_above = index > 0 and records[index - 1].rank == record.rank
        as_below = index + 1 < len(records) and records[index + 1].rank == record.rank
        number = found[-1].number if as_above else index + 1
        found.append(
            Ranking(number, as_above or as_below, ledger.campaign.members[record.member].name, record)
        )
    return found
