"""An attack at a table by or on a character that is not yet in the battle."""

from msgspec.structs import replace

from umpire.engine import parse_order
from umpire.engine.play import Play
from umpire.engine.state import Battle, Model
from umpire.errors import Refusal
from umpire.referee import adding_models
from umpire.referee.command import Command
from umpire.referee.fighting import Act
from umpire.referee.joining import Join
from umpire.referee.rights import Rights
from umpire.roster.forces import Character


def join_against(battle: Battle, character: Character, foe: Model | None) -> Join:
    """Return the command that brings one character in, on a side that its foe is not on."""
    sides = [*battle.sides_fighting(), *sorted({model.side for model in battle.models})]
    others = [battle.sides[side] for side in sides if not foe or side != foe.side]
    side = others[0] if others else adding_models.open_side(battle)
    # A fighter keeps its injuries, but this battle is not its campaign's.
    return Join(side, [replace(character, copies=1, fighter=None)])


def may_fight_on(battle: Battle) -> bool:
    """Say whether this is a friendly at a table that ended only because a side had no models left."""
    if not battle.result or not battle.started or not battle.at_table or battle.campaign is not None:
        return False
    return len(battle.sides_fighting()) < 2 and not any(model.conceded for model in battle.models)


class JoinAndAttack(Command, frozen=True, tag="JoinAndAttack"):
    """An attack in which each of the two is a model's id, or a character that joins first."""

    attacker: int | Character
    target: int | Character
    weapon: str | None = None
    modifiers: str | None = None

    def bring_in(self, play: Play, rights: Rights) -> tuple[Model, Model]:
        """Return the attacker and the target, once any who are new have joined."""
        battle = play.battle
        if not battle.at_table:
            raise Refusal("In a chat game, bring a character in with /battle join.")

        def model_for(who: int | Character, foe: Model | None) -> Model:
            if isinstance(who, int):
                return battle.model(who)
            join_against(battle, who, foe).apply(play, rights)
            return battle.models[-1]

        fielded_target = battle.model(self.target) if isinstance(self.target, int) else None
        attacker = model_for(self.attacker, fielded_target)
        return attacker, model_for(self.target, attacker)

    def apply(self, play: Play, rights: Rights) -> None:
        attacker, target = self.bring_in(play, rights)
        order = parse_order.attack(play.game, play.ground, attacker, target, self.weapon, self.modifiers)
        Act(order).apply(play, rights)
