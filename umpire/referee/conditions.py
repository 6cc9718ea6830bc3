"""Commands that give a model a condition, or end one."""

from umpire.engine import condition_text, conditions
from umpire.engine.condition_state import Condition
from umpire.engine.play import Play
from umpire.engine.state import Model
from umpire.errors import Refusal
from umpire.referee.command import Command, require_started
from umpire.referee.rights import Rights
from umpire.text import lookup
from umpire.text.words import listing


def _fighting(play: Play, rights: Rights, id: int) -> Model:
    model = play.battle.model(id)
    rights.require_taking_part()
    require_started(play)
    if not model.present:
        raise Refusal(f"{model.name} is out of the battle, so its conditions do nothing and cannot change.")
    if not model.fights:
        raise Refusal(f"{model.name} does not fight, so it has no conditions. To damage it, use /wound.")
    return model


def _require_consent(play: Play, rights: Rights, wish: str, model: Model) -> None:
    """Ask its owner and each other side, since a condition may help the model as well as harm it."""
    rights.require_consent(wish, set(play.battle.sides_fighting()) - {model.side}, owners_of=[model])


class AddCondition(Command, frozen=True, tag="AddCondition"):
    model: int
    condition: Condition

    def apply(self, play: Play, rights: Rights) -> None:
        battle, condition, word = play.battle, self.condition, play.game.round_word
        model = _fighting(play, rights, self.model)
        wish = f"give {model.name} the condition {condition_text.in_full(condition, word)}"
        if model.secret:
            # A refusal would tell how hurt it is. For any other model, nobody is asked in vain.
            _require_consent(play, rights, wish, model)
        conditions.add(play, model, condition)
        _require_consent(play, rights, wish, model)
        if battle.at_table and not battle.round and (condition.rounds or condition.harm or condition.actions):
            play.show(
                f"No {word.lower()} has begun, so Umpire counts none. Use /initiative for each, "
                f"or /condition round at the end of each {word.lower()} of your own"
            )


class RemoveCondition(Command, frozen=True, tag="RemoveCondition"):
    model: int
    name: str

    def apply(self, play: Play, rights: Rights) -> None:
        model = _fighting(play, rights, self.model)
        if not model.conditions:
            raise Refusal(f"{model.name} has no conditions.")
        names = [it.name for it in model.conditions]
        if not self.name and names[1:]:
            raise Refusal(f"{model.name} has {listing(names)}. Name the one to remove.")
        name = lookup.find(self.name or names[0], names, f"condition of {model.name}")
        condition = model.conditions[names.index(name)]
        _require_consent(play, rights, f"end the condition {condition.name} of {model.name}", model)
        conditions.remove(play, model, condition)


class CountRound(Command, frozen=True, tag="CountRound"):
    """The end of a round, for the conditions at a table that keeps its own turns."""

    def apply(self, play: Play, rights: Rights) -> None:
        battle, word = play.battle, play.game.round_word.lower()
        rights.require_taking_part()
        if not battle.at_table:
            raise Refusal(f"In a chat game, conditions are counted by themselves as each {word} ends.")
        if battle.order:
            raise Refusal(f"A {word} is under way, and its end is counted by itself. /initiative ends it.")
        if not conditions.any_to_count(battle):
            raise Refusal("No condition here does harm or runs out, so there is nothing to count.")
        conditions.count_round(play)
