"""Turning facts into sentences. Rules record facts, and never read or join sentences.

Each kind of fact has a template, here or in its game's `wording`. A template can name `{actor}`,
`{target}` and any of the fact's values.
"""

from collections.abc import Mapping
from typing import NamedTuple

from umpire.board import grid
from umpire.board.grid import Square
from umpire.engine.report import Fact, ReportEntry
from umpire.engine.state import BOT, Battle, Model
from umpire.text.words import listing

TEMPLATES = {
    "move": "{actor} moves {where}",
    "deploy": "{actor} deploys on {square}",
    "wait": "{actor} stays put",
    "standing order": "{actor} has a new standing order. {label}: {choice}",
    "declare": "{actor} is {position}",
    "undeclare": "{actor} is no longer {position}",
    "heal": "{target} is healed: {condition}",
    "round": "{round_word} {round}: initiative to {side}",
    "deployment order": "First to deploy: {first}. Then {later}",
    "deployed": "Deployed: {models}",
    "done": "{models} is done",
    "all done": "{models} are done",
    "no actions": "Nobody in {side} can act. Change any standing orders, and end the turn",
    "bot done": "Umpire ends its turn",
    "victory": "Victory to {side}: {why}",
    "draw": "A draw: {why}",
    "open": "A new battle of {game}, {mode}",
    "join": "{player} joins {side} with {force}",
    "remove": "{target} is removed from the battle",
    "place": "{target} is placed {where}",
    "bring on": "New to {side}, {where}: {models}",
    "edit": "The profile of {target} is corrected",
    "terrain": "The ground at {squares} is now {terrain}",
    "gm door": "{door} is now {state}",
    "narrate": "The game master narrates",
    "umpire": "{member} is now the umpire",
    "handover": "{to} takes over {models} from {player}",
    "stand in": "Umpire stands in for {players}, on the side of {side}",
    "ready": "{player} is ready",
    "concede": "{player} concedes, and {side} is without {models}",
    "skip": "The overdue turn of {players} is skipped",
    "forfeit": "Forfeited by {players}, after {skips} skipped turns",
    "undo": "Undone: {steps}",
    "erasure": "A member has had their data erased",
    "damaged": "This step’s record is damaged, and cannot be shown",
    "roll-off won": "{player} wins the roll-off",
    "roll-off lost": "{player} loses the roll-off",
    "for campaign": "This battle now counts for the campaign {campaign}",
    "not fought": "No fighter of the campaign fought in it, so it does not count",
    "confirmed": "Confirmed for {campaign}, as #{number} of its history",
    "friendly": "This battle is now a friendly, and does not count for {campaign}",
    "campaign deleted": "This battle is now a friendly, as its campaign has been deleted",
}
_MINOR = ("done", "all done", "deployed")


class Movement(NamedTuple):
    """Where a move ended. As text, it completes `Axel moves …`."""

    path: list[Square]
    """Empty with no map."""
    contact: list[Model]
    """The enemies that it now touches."""
    place: str = ""
    """With no map: the model or the place that was named."""
    inches: int = 0
    to_a_model: bool = False

    def __str__(self) -> str:
        if self.path:
            end = f"{'to' if len(self.path) > 1 else 'no further than'} {grid.name(self.path[-1])}"
            foes = listing(foe.name for foe in self.contact)
            return f"{end}, into contact with {foes}" if foes else end
        if self.to_a_model:
            return f"up to {self.place}"
        return f"to {self.place}" if self.place else f"up to {self.inches}″"


def word(fact: Fact, template: str, working: list[str], more: Mapping[str, object]) -> ReportEntry:
    """Fill in a fact's template. `more` holds what only the sentence needs, such as the models' names."""
    verdict = template.format_map({**fact.values, **more}) + " (by default)" * fact.by_default
    actor = "" if "{actor}" in template else str(more.get("actor", ""))
    minor = fact.kind in _MINOR or (template.startswith("{actor}") and not fact.chances and not fact.changes)
    return ReportEntry(verdict, working, actor, minor, [fact])


def notice(kind: str, working: list[str] | None = None, **values: int | str) -> ReportEntry:
    """Word a fact that no rule produced, such as an undo."""
    return word(Fact(kind, values=values), TEMPLATES[kind], working or [], {})


def _shared_line(battle: Battle, fact: Fact) -> tuple[str, bool] | None:
    """Return the line shared by the bot's models that do this, and whether their names follow it."""
    if fact.actor is None or battle.model(fact.actor).player != BOT:
        return None
    if fact.contact and not fact.moves:
        return f"Closing on {battle.model(fact.contact[0]).name}: ", True
    if fact.kind == "wait":
        return "Staying put: ", True
    line = {"standing order": "{label}: {choice}", "declare": "Stands {position}"}.get(fact.kind)
    return (line.format_map(fact.values), False) if line else None


def grouped(battle: Battle, entries: list[ReportEntry]) -> list[ReportEntry]:
    """Shorten the bot's turn: models that wait, close or take a stance one after another share a line."""
    shortened: list[ReportEntry] = []
    before = None
    for entry in entries:
        if shared := _shared_line(battle, entry.facts[0]):
            earlier: list[ReportEntry] = [shortened.pop()] if shared == before else []
            facts = [fact for it in (*earlier, entry) for fact in it.facts]
            working = [line for it in (*earlier, entry) for line in it.working]
            names = [battle.model(id or 0).name for id in dict.fromkeys(fact.actor for fact in facts)]
            line, names_follow = shared
            verdict, actor = (line + ", ".join(names), "") if names_follow else (line, listing(names))
            entry = ReportEntry(verdict, working, actor, True, facts)
        shortened.append(entry)
        before = shared
    return shortened
