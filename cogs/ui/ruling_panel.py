"""The tap panel for rulings."""

from msgspec import Struct

from cogs.ui import controls, reports, text
from cogs.ui.controls import Control, Row
from cogs.ui.reply import Reply
from umpire.dice.sources import MoreDice
from umpire.engine import modifiers, parse_order
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.report import Report
from umpire.engine.state import Battle
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.odds.rulings import Question
from umpire.roster.forces import Character


class RulingDraft(Struct, omit_defaults=True):
    """What a panel holds. It is a draft, so it outlives a restart."""

    game_key: str
    attacker: Character | None = None
    target: Character | None = None
    weapon: str | None = None
    modifiers: str | None = None
    profiles: tuple[Character, ...] = ()
    remarks: tuple[str, ...] = ()
    pages: dict[str, int] = {}
    report: Report | None = None
    so_far: str = ""
    """Table dice that are not yet a whole roll."""
    wanted: str = ""

    @classmethod
    def of(cls, question: Question) -> "RulingDraft":
        return cls(
            question.game_key,
            question.attacker,
            question.target,
            question.weapon,
            question.modifiers,
            question.profiles,
            question.remarks,
        )

    @property
    def game(self) -> Game:
        return GAMES[self.game_key]

    def question(self) -> Question:
        if not self.attacker or not self.target:
            raise Refusal("Choose an attacker and a target first.")
        return Question(
            self.game_key,
            self.attacker,
            self.target,
            self.weapon,
            self.modifiers,
            self.profiles,
            self.remarks,
        )

    def need(self, more: MoreDice) -> None:
        self.so_far, self.wanted = more.so_far, more.wanted

    def wipe(self) -> None:
        self.report, self.so_far, self.wanted = None, "", ""


def draw(ruling: RulingDraft, draft: int, characters: list[Character], running: Battle | None) -> Reply:
    def id(what: str) -> str:
        return controls.route("ruling", draft, what)

    buttons = [
        controls.button("Again" if ruling.report else "Roll", id("roll"), controls.PRIMARY),
        controls.button("Enter dice" if ruling.wanted else "My dice", id("dice")),
        controls.button("Swap", id("swap")),
        controls.button("Odds", id("odds")),
        *([controls.button("Share", id("share"))] if ruling.report else []),
    ]
    rows = [
        controls.menu(
            "Attacker…",
            id("attacker"),
            _who("Attacker", characters, ruling.attacker, ruling.pages.get("attacker", 0)),
        ),
        controls.menu(
            "Target…", id("target"), _who("Target", characters, ruling.target, ruling.pages.get("target", 0))
        ),
        _weapons(ruling, id("weapon"), running),
        controls.menu("Modifiers…", id("modifiers"), _toggles(ruling), several=True),
        buttons,
    ]
    return Reply(_words(ruling), rows, private=True)


def _words(ruling: RulingDraft) -> str:
    if ruling.report:
        return reports.draw(ruling.report)
    if ruling.wanted:
        return (
            text.bold(f"Still to roll: {ruling.wanted}")
            + "\n"
            + text.small([f"so far: {ruling.so_far[-900:]}"])
        )
    if ruling.attacker and ruling.target:
        return text.bold(f"{ruling.attacker.name} attacks {ruling.target.name}")
    return (
        f"{text.bold(f'A ruling for {ruling.game.title}')}\nChoose an attacker and a target, and then Roll."
    )


def _who(role: str, characters: list[Character], chosen: Character | None, page: int) -> list[Control]:
    """The one chosen is always on the page, even if it was typed in."""
    shown, next_page = controls.paged(characters, page, size=controls.PAGE - 1)
    if chosen and chosen.name not in (character.name for character in shown):
        shown.insert(0, chosen)
    entries = [
        controls.option(f"{role}: {c.name}", f"={c.name}", c.details, chosen=True)
        if chosen and c.name == chosen.name
        else controls.option(c.name, f"={c.name}", c.details)
        for c in shown
    ]
    return entries + controls.more(next_page, str(next_page))


def _weapons(ruling: RulingDraft, id: str, running: Battle | None) -> Row:
    if not ruling.attacker or ruling.game.sheet(ruling.attacker.details).fixture:
        return []
    question = Question(ruling.game_key, ruling.attacker, ruling.attacker, profiles=ruling.profiles)
    battle = question.battle({})
    names = list(parse_order.weapons(ruling.game, Ground(battle), battle.models[0]))[: controls.PAGE]
    usual = ruling.game.strikes_in(battle)[0].choices(Ground(battle), battle.models[0])[0]
    entries = [
        controls.option(
            name or "Melee",
            f"={name or parse_order.MELEE}",
            chosen=(name or parse_order.MELEE) == ruling.weapon,
        )
        for name in dict.fromkeys([usual, *names])
    ]
    # In a battle, where the models stand may decide between a blow and a shot.
    prompt = "as /attack would choose" if any(question.fielded(running)) else usual or parse_order.MELEE
    return controls.menu(f"Weapon: {prompt}", id, entries if len(entries) > 1 else [])


def _toggles(ruling: RulingDraft) -> list[Control]:
    known = ruling.game.modifiers
    ticked = modifiers.spell(modifiers.read(ruling.modifiers, known), known).split(", ")
    # Every modifier gets a place before any gets a second number.
    ranked = sorted(
        ((rank, text) for modifier in known for rank, text in enumerate(modifier.examples())),
        key=lambda x: x[0],
    )
    kept = list(dict.fromkeys([*filter(None, ticked), *(text for _, text in ranked)]))[:25]
    in_order = dict.fromkeys(
        [*(text for modifier in known for text in modifier.examples() if text in kept), *kept]
    )
    return [controls.option(text, text, chosen=text in ticked) for text in in_order]
