"""Naming a server's campaign fighters outside their campaigns: in a ruling, or to be shown."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from umpire.campaign.ledger import FighterStatus, Ledger
from umpire.engine.game import Game
from umpire.engine.report import mention
from umpire.engine.state import Battle
from umpire.errors import Refusal
from umpire.roster import recruits
from umpire.roster.forces import Character
from umpire.roster.recruits import NO_CAMPAIGN, Precedence
from umpire.store import Store
from umpire.store.campaigns import UnreadableCampaign, collector_paused
from umpire.store.fighter_names import CampaignNames, FighterName, read_names
from umpire.text import lookup
from umpire.text.words import clip, listing


class NamedFighter(NamedTuple):
    """A fighter known only by name and owner, as its campaign's history has not been read."""

    campaign: int
    names: CampaignNames
    id: int
    precedence: Precedence

    @property
    def name(self) -> str:
        return self.names.fighters[self.id].name

    @property
    def label(self) -> str:
        """`Axel (Winter)` or `Axel (Ann in Winter)`: unique on the server, and short enough for a menu."""
        return f"{self.name} ({_bracket(self.names, self.names.fighters[self.id])})"

    def answers_to(self, wanted: str) -> bool:
        """Tell whether unaccented text is its name, alone or with its owner, its campaign or both."""
        it = self.names.fighters[self.id]
        if wanted[-1:] != ")" or it.key == wanted:
            return it.key == wanted
        brackets = _bracket(self.names, it), clip(self.names.name, 45), it.whose
        return wanted in (f"{it.key} ({lookup.unaccented(words)})" for words in brackets)


def _bracket(names: CampaignNames, fighter: FighterName) -> str:
    if not fighter.whose:
        return clip(names.name, 45)
    return f"{fighter.whose} in {clip(names.name, max(5, min(45, 93 - len(fighter.name + fighter.whose))))}"


class FighterLookup:
    """The fighters of the running campaigns, as one member names them during one command."""

    def __init__(self, store: Store, guild: int, user: int, running: Battle | None = None) -> None:
        self.store, self.guild, self.user, self.running = store, guild, user, running
        self._statuses: dict[int, list[FighterStatus]] = {}

    @cached_property
    def _campaigns(self) -> dict[int, CampaignNames]:
        ids = (it.id for it in self.store.campaigns.on_server(self.guild) if not it.ended)
        return {id: names for id in ids if (names := read_names(self.store.db, id))}

    def listed(self, game: Game, typed: str = "") -> Iterator[NamedFighter]:
        """Yield those whose label has a word that begins as typed, the member's nearest first."""
        wanted, matches = f" {lookup.unaccented(typed)}", []
        for campaign, names in self._campaigns.items():
            if names.game == game.key:
                me = next((at for at, member in enumerate(names.members) if member.user == self.user), None)
                end = lookup.unaccented(clip(names.name, 45))
                ids = [
                    id
                    for id, it in enumerate(names.fighters)
                    if wanted in f" {it.key} ({end})"
                    or (it.whose and wanted in f" {it.key} ({lookup.unaccented(it.whose)} in {end})")
                ]
                matches.append((campaign, names, me, ids))
        for precedence in (Precedence.OWN_FIGHTER, Precedence.SAME_CAMPAIGN, Precedence.OTHER_CAMPAIGN):
            for campaign, names, me, ids in matches:
                if (me is None) == (precedence is Precedence.OTHER_CAMPAIGN):
                    own = precedence is Precedence.OWN_FIGHTER
                    chosen = (id for id in ids if (names.fighters[id].owner == me) == own)
                    yield from (NamedFighter(campaign, names, id, precedence) for id in chosen)

    def begun(self, game: Game, typed: str) -> list[str]:
        """Return the first few names that `typed` may be the start of."""
        wanted = lookup.unaccented(typed)
        found = islice(self.listed(game, typed), 25)
        return [it.name if wanted in lookup.unaccented(it.name) else it.label for it in found]

    def called(self, game: Game, typed: str) -> list[NamedFighter]:
        """Return those whose whole name or label was typed, the member's nearest first."""
        wanted = lookup.unaccented(typed)
        return [it for it in self.listed(game, typed.partition(" (")[0]) if it.answers_to(wanted)]

    def find(self, game: Game, typed: str, rival: Precedence | None = None) -> Character | None:
        """Return the fighter as it is now, with its injuries, unless a character of that name is nearer.

        One that is fighting in the running battle is given as that battle's model.
        """
        called = self.called(game, typed)
        nearest = [it for it in called if it.precedence is called[0].precedence]
        if not nearest or (rival is not None and rival < nearest[0].precedence):
            return None
        found, *others = lookup.exactly(typed, nearest, lambda it: it.label) or nearest
        if others:
            choices = listing((it.label for it in nearest), "or", 8)
            raise Refusal(f"“{clip(typed, 60)}” could be {choices}. Which do you mean?")
        if self.running and self.running.campaign == found.campaign:
            for model in self.running.models:
                if model.fighter == found.id:
                    return recruits.as_character(model)
        try:
            status = self._status(found)
        except UnreadableCampaign:
            # A damaged campaign must not hide the character of the same name.
            if rival is None:
                raise
            return None
        if rival is not None and not status.serving:
            return None
        return replace(status.as_fielded(game), name=found.label)

    def current(self, game: Game, character: Character) -> Character:
        """Bring a fighter that was named earlier up to date. Any other character is returned as it is."""
        return (character.fighter is not None and self.find(game, character.name)) or character

    def without_owner(self, game: Game, character: Character) -> Character:
        """Take a member's name and a campaign's out of a fighter's, as a battle's log cannot be erased."""
        if character.fighter is None:
            return character
        called = self.called(game, character.name)
        # If it has been renamed since, no fighter has that label any more.
        return replace(character, name=called[0].name if called else character.name.partition(" (")[0])

    def which(self, game: Game, character: Character, known: list[recruits.Pick]) -> str:
        """Say whether a name was taken for a fighter or a character, and how to name the other."""
        if not (called := self.called(game, character.name)):
            return ""
        found = called[0]
        if character.fighter is None:
            return f"{character.name} is the character: for the campaign fighter, name {found.label}"
        user = found.names.members[found.names.fighters[found.id].owner].user
        whose = f"{mention(user)}’s" if user else "a"
        former = "" if self._status(found).serving else "former "
        hides = lookup.exactly(found.name, known, lambda pick: pick.name)
        other = f": for the character, name {found.name} {NO_CAMPAIGN}" if hides else ""
        return f"{found.label} is {whose} {former}campaign fighter{other}"

    def _status(self, fighter: NamedFighter) -> FighterStatus:
        if (id := fighter.campaign) not in self._statuses:
            with collector_paused():
                self._statuses[id] = Ledger(self.store.campaigns.get(self.guild, id)).fighters
        return self._statuses[id][fighter.id]
