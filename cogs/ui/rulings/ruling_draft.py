"""What a panel holds."""

from msgspec import Struct, json
from msgspec.structs import replace

from cogs.ui import ids
from umpire.dice.sources import MoreDice, UnusableDice
from umpire.engine import modifiers
from umpire.engine.game import Game
from umpire.engine.report import Report
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import NAME_LENGTH
from umpire.odds.rulings import Question
from umpire.roster.forces import Character
from umpire.text.words import clip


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
    """Table dice that have been entered, and not yet used."""
    wanted: str = ""
    stamp: tuple[int, str] | None = None
    """The table battle that its attacks are recorded in, and the version that it was drawn for."""
    own_dice: int = 0
    """How many of the report's faces were the player's."""
    odds: str = ""
    """The odds as drawn, while they are on show in place of the report."""
    note: str = ""
    """What the player must be told of their last tap, such as why a face was refused."""
    target_weapon: str | None = None
    """The weapon that was chosen for the target, before a swap."""
    building: ids.Role | None = None
    """Which of the two is being made up from menus."""
    dice_of: int = 0
    """At a table, the member who entered `so_far`."""
    owners: tuple[int, ...] = ()
    """At a table, the members whose characters it holds, so that erasing one of them erases it."""

    @classmethod
    def of(cls, it: Question) -> "RulingDraft":
        return cls(it.game_key, it.attacker, it.target, it.weapon, it.modifiers, it.profiles, it.remarks)

    @property
    def game(self) -> Game:
        return GAMES[self.game_key]

    @property
    def result_id(self) -> str:
        return ids.name_id(json.encode(self.report).decode())

    def question(self) -> Question:
        if not self.attacker or not self.target:
            raise Refusal("Choose an attacker and a target first.")
        both = self.attacker, self.target
        return Question(self.game_key, *both, self.weapon, self.modifiers, self.profiles, self.remarks)

    def character(self, role: ids.Role) -> Character | None:
        return self.attacker if role == "attacker" else self.target

    def choose(
        self, role: ids.Role, character: Character, is_profile: bool = False, remarks: str = ""
    ) -> None:
        """Give a role to a character. One that `is_profile` was typed or made up, and is no model."""
        other = self.target if role == "attacker" else self.attacker
        if character == other and is_profile != (other in self.profiles):
            # Two that are equal would both be taken for the model, or both for made-up figures.
            twin = replace(character, name=clip(f"Another {character.name}", NAME_LENGTH))
            if is_profile:
                character = twin
            else:
                self.attacker, self.target = (None, twin) if role == "attacker" else (twin, None)
                self.profiles = tuple(twin if it == other else it for it in self.profiles)
        if role == "attacker":
            self.attacker, self.weapon = character, self.weapon if character == self.attacker else None
        else:
            self.target, self.target_weapon = character, None
        known = dict.fromkeys(self.profiles, "") | dict(zip(self.profiles, self.remarks, strict=False))
        if is_profile:
            known.setdefault(character, remarks)
        else:
            known.pop(character, None)
        kept = {it: said for it, said in known.items() if it in (self.attacker, self.target)}
        self.profiles, self.remarks = tuple(kept), tuple(kept.values())

    def swap(self) -> list[str]:
        """Turn the attack round. Return the modifiers that have no mirror, and so stay as they were."""
        self.attacker, self.target = self.target, self.attacker
        self.weapon, self.target_weapon = self.target_weapon, self.weapon
        known = self.game.modifiers
        stated, mirrors = modifiers.read(self.modifiers, known), modifiers.mirrors(known)
        turned = {mirrors.get(name, name): value for name, value in stated.items()}
        self.modifiers = modifiers.spell(turned, known) or None
        return [modifiers.spell({name: n}, known) for name, n in stated.items() if name not in mirrors]

    def hold(self, unusable: UnusableDice) -> None:
        """Keep dice that are not yet a roll, with what is missing from them or wrong with them."""
        self.so_far = unusable.so_far
        if isinstance(unusable, MoreDice):
            self.wanted = unusable.wanted
        else:
            self.note = str(unusable)

    def clear_shown(self) -> None:
        """Forget what the last tap showed. Whatever was entered stays."""
        self.report, self.building, self.own_dice = None, None, 0
        self.odds = self.note = self.wanted = ""
