"""The tap panel for rulings."""

from msgspec import Struct

from cogs.ui import controls, ids, reports, text
from cogs.ui.controls import Component, Row
from cogs.ui.reply import Reply
from umpire.engine import modifiers, parse_order
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.parse_order import MELEE
from umpire.engine.report import Report
from umpire.engine.state import Battle
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.odds.rulings import Question
from umpire.roster.forces import Character


class RulingDraft(Struct, omit_defaults=True, forbid_unknown_fields=True):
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
    def of(cls, it: Question) -> "RulingDraft":
        return cls(it.game_key, it.attacker, it.target, it.weapon, it.modifiers, it.profiles, it.remarks)

    @property
    def game(self) -> Game:
        return GAMES[self.game_key]

    def question(self) -> Question:
        if not self.attacker or not self.target:
            raise Refusal("Choose an attacker and a target first.")
        both = self.attacker, self.target
        return Question(self.game_key, *both, self.weapon, self.modifiers, self.profiles, self.remarks)

    def character(self, role: ids.Role) -> Character | None:
        return self.attacker if role == "attacker" else self.target

    def clear_roll(self) -> None:
        self.report, self.so_far, self.wanted = None, "", ""


def draw(ruling: RulingDraft, draft: int, characters: list[Character], running: Battle | None) -> Reply:
    buttons = [
        controls.button("Again" if ruling.report else "Roll", ids.UsePanel(draft, "roll"), controls.PRIMARY),
        controls.button("Enter dice" if ruling.wanted else "My dice", ids.UsePanel(draft, "dice")),
        controls.button("Swap", ids.UsePanel(draft, "swap")),
        controls.button("Odds", ids.UsePanel(draft, "odds")),
        *([controls.button("Share", ids.UsePanel(draft, "share"))] if ruling.report else []),
    ]
    rows = [
        _character_menu(ruling, draft, "attacker", characters),
        _character_menu(ruling, draft, "target", characters),
        _weapon_menu(ruling, draft, running),
        controls.menu("Modifiers…", ids.PickModifiers(draft), _modifier_entries(ruling), several=True),
        buttons,
    ]
    return Reply(_words(ruling), rows, private=True)


def _words(ruling: RulingDraft) -> str:
    if ruling.report:
        return reports.draw(ruling.report)
    if ruling.wanted:
        so_far = text.small([f"so far: {ruling.so_far[-900:]}"])
        return text.bold(f"Still to roll: {ruling.wanted}") + f"\n{so_far}"
    if ruling.attacker and ruling.target:
        return text.bold(f"{ruling.attacker.name} attacks {ruling.target.name}")
    heading = text.bold(f"A ruling for {ruling.game.title}")
    return f"{heading}\nChoose an attacker and a target, and then Roll."


def _character_menu(ruling: RulingDraft, draft: int, role: ids.Role, characters: list[Character]) -> Row:
    """Return a page of characters. The one chosen is always on it, even if it was typed in."""
    chosen, entries = ruling.character(role), []
    shown, next_page = controls.paged(characters, ruling.pages.get(role, 0), size=controls.PAGE - 1)
    if chosen and chosen.name not in (character.name for character in shown):
        shown.insert(0, chosen)
    for it in shown:
        is_chosen = chosen is not None and it.name == chosen.name
        label = f"{role.title()}: {it.name}" if is_chosen else it.name
        pick = ids.PickCharacter(draft, role, ids.name_id(it.name))
        entries.append(controls.option(label, pick, it.details, is_chosen))
    if next_page is not None:
        entries.append(controls.next_page_option(next_page, ids.PageCharacters(draft, role, next_page)))
    return controls.menu(f"{role.title()}…", ids.Menu(role), entries)


def weapons(ruling: RulingDraft) -> list[str]:
    """List the attacker's weapons, the usual one first. An unnamed melee attack is the empty name."""
    if not ruling.attacker or ruling.game.sheet(ruling.attacker.details).fixture:
        return []
    battle = Question(ruling.game_key, ruling.attacker, ruling.attacker, profiles=ruling.profiles).battle({})
    names = list(parse_order.weapons(ruling.game, Ground(battle), battle.models[0]))[: controls.PAGE]
    usual = ruling.game.strikes_in(battle)[0].choices(Ground(battle), battle.models[0])[0]
    return list(dict.fromkeys([usual, *names]))


def _weapon_menu(ruling: RulingDraft, draft: int, running: Battle | None) -> Row:
    if not ruling.attacker or len(names := weapons(ruling)) < 2:
        return []
    entries = []
    for name in names:
        pick = ids.PickWeapon(draft, ids.name_id(name))
        entries.append(controls.option(name or "Melee", pick, chosen=(name or MELEE) == ruling.weapon))
    # In a battle, where the models stand may decide between a blow and a shot.
    question = Question(ruling.game_key, ruling.attacker, ruling.attacker, profiles=ruling.profiles)
    prompt = "as /attack would choose" if any(question.fielded(running)) else names[0] or MELEE
    return controls.menu(f"Weapon: {prompt}", ids.Menu("weapon"), entries)


def _modifier_entries(ruling: RulingDraft) -> list[Component]:
    known = ruling.game.modifiers
    ticked = modifiers.spell(modifiers.read(ruling.modifiers, known), known).split(", ")
    examples = [example for modifier in known for example in enumerate(modifier.examples())]
    # Every modifier gets a place before any gets a second number.
    ranked = [spelling for _, spelling in sorted(examples, key=lambda example: example[0])]
    kept = list(dict.fromkeys([*filter(None, ticked), *ranked]))[:25]
    in_order = dict.fromkeys([*(spelling for _, spelling in examples if spelling in kept), *kept])
    return [controls.option(it, ids.TickModifier(it), chosen=it in ticked) for it in in_order]
