"""Putting models where the game master wants them, in sight or hidden."""

from itertools import islice

from umpire.engine import hiding
from umpire.engine.map import Map
from umpire.engine.play import Play
from umpire.engine.state import BOT, Battle, Hidden, Model, Player, SecretStep
from umpire.errors import Refusal
from umpire.referee import adding_models, joining
from umpire.referee.command import Command, require_not_conceded
from umpire.referee.gm import references, spots
from umpire.referee.gm.spots import Spot
from umpire.referee.rights import Rights
from umpire.roster.forces import Character, size_of
from umpire.text.words import listing

_USUAL_SIDE = "Monsters"


class Place(Command, frozen=True, tag="Place"):
    """Moving a model of the battle, at no cost. With `hidden` left out, it stays as hidden as it was."""

    model: int
    spot: Spot
    hidden: bool | None = None

    @property
    def may_be_secret(self) -> bool:
        return self.model < 0

    def apply(self, play: Play, rights: Rights) -> None:
        rights.require_umpire("place a model")
        if self.hidden:
            rights.require_game_master("hide a model")
        found = references.subject(rights, self.model)
        if isinstance(found, Hidden):
            if self.hidden is not False:
                self._move_unseen(play, found)
                return
            if self.spot.square and self.spot.square != found.model.square:
                found = hiding.change(play, found, self.spot.square)
            model = hiding.reveal(play, found)
            if not play.battle.field and self.spot != Spot():
                self._move(play, model)
        else:
            references.require_no_choice(play.battle, found)
            if self.hidden:
                hiding.hide(play, found, self.spot.square)
            else:
                self._move(play, found)
        _finish(play, rights)

    def _move(self, play: Play, model: Model) -> None:
        game, battle = play.game, play.battle
        require_not_conceded(model)
        if self.spot == Spot():
            raise Refusal(
                f"Say where {model.name} goes: {'a square' if battle.field else 'a place'} or a model."
            )
        if model.square and model.square == self.spot.square:
            raise Refusal(f"{model.name} is already there. Choose another square.")
        spots.put(game, play.ground, model, self.spot)
        if not model.present:
            play.remark(f"{model.name} is still out of the battle; /heal brings it back")
        play.record("place", None, model, where=spots.in_words(game, battle, model, self.spot))

    def _move_unseen(self, play: Play, hidden: Hidden) -> None:
        if not self.spot.square:
            where = "Say which square it goes to" if play.battle.field else "With no map it has no place yet"
            raise Refusal(f"{hiding.name_of(hidden)} is hidden. {where}, or show it with /gm reveal.")
        if self.spot.square == hidden.model.square:
            raise Refusal(f"{hiding.name_of(hidden)} is already there. Choose another square.")
        hiding.change(play, hidden, self.spot.square)


class BringOn(Command, frozen=True, tag="BringOn"):
    """New models for the game master to run. The first takes the spot, and the others stand near it."""

    recruits: list[Character]
    spot: Spot
    side: str = ""
    hidden: bool = False

    @property
    def may_be_secret(self) -> bool:
        return self.hidden

    def apply(self, play: Play, rights: Rights) -> None:
        rights.require_game_master("bring on a new model")
        game, battle, me = play.game, play.battle, rights.caller.id
        name = self.side or usual_side(battle)
        if self.hidden:
            self._hide(play, name, me)
            return
        side = adding_models.side_for(play, name)
        battle.players.setdefault(me, Player())
        models = self._add(play, side, me)
        if battle.order and any(model.fights for model in models):
            play.remark(f"they act from the next {game.round_word.lower()}")
        if not any(model.secret for model in models):
            for line in joining.profile_lines(game, self.recruits):
                play.show(line)
        where, names = spots.in_words(game, battle, models[0], self.spot), (it.name for it in models)
        play.record("bring on", side=battle.sides[side], where=where, models=listing(names))
        _finish(play, rights)

    def _add(self, play: Play, side: int, player: int) -> list[Model]:
        ground, square = play.ground, self.spot.square
        if not (square and isinstance(ground, Map)):
            models = adding_models.add_models(play, side, player, self.recruits)
            for model in () if play.battle.field else models:
                spots.put(play.game, ground, model, self.spot)
            return models
        taken = ground.occupants
        free = spots.free_around(ground, square, 2 * ground.board.width * ground.board.height)
        room = list(islice(free, size_of(self.recruits)))
        models = adding_models.add_models(play, side, player, self.recruits, square)
        # They all came on at one square, which must have been free before they did.
        ground.occupants = taken
        ground.check_free(models[0], square)
        if len(room) < len(models):
            raise Refusal(f"There is room for only {len(room)} there. Bring fewer, or choose another square.")
        for model, at in zip(models, room, strict=True):
            model.square = at
        ground.refresh()
        return models

    def _hide(self, play: Play, name: str, player: int) -> None:
        battle, side = play.battle, adding_models.side_named(play.battle, name)
        # A new side cannot be kept secret, and nor can one that joins a battle under way.
        announced = side is None or (battle.started and side not in battle.sides_fighting())
        if announced and not self.side:
            raise Refusal(
                f"{name} has no model in sight. Say which side it joins. "
                "If that is a new one, the players are told the side’s name."
            )
        side = adding_models.side_for(play, name)
        squares = [self.spot.square] if self.spot.square else []
        if battle.field and not squares:
            raise Refusal("Say which square it hides on, such as C7.")
        first = len(battle.secret_steps)
        for recruit in self.recruits:
            added = adding_models.add_hidden(play, side, player, recruit, squares)
            if squares and isinstance(ground := play.ground, Map):
                taken = {it.model.square for it in battle.hidden}
                around = spots.free_around(ground, squares[0], len(added) + 2)
                squares = list(islice((it for it in around if it not in taken), 1)) or squares
        # One command is one step, so that one undo takes it all back.
        steps = battle.secret_steps[first:]
        text, models = "; ".join(it.text for it in steps), [model for it in steps for model in it.after]
        if not battle.field and self.spot != Spot():
            text += ". With no map a hidden model has no place, so give it one when you show it"
        battle.secret_steps[first:] = [SecretStep(text, [], models)]
        if not announced:
            return
        if side not in hiding.unseen_sides(battle):
            raise Refusal(
                f"{name} has no model left in sight, so a hidden one would show itself at once. "
                "Bring on one in sight first, or name another side."
            )
        hiding.lie_in_wait(play, side)
        joining.clear_ready(battle)


def usual_side(battle: Battle) -> str:
    """Return the side that new models join unless told: the game master's, or else one with no player."""
    sides = battle.sides_of(battle.gm or BOT).union(battle.progress.in_wait)
    own = [battle.sides[side] for side in sorted(sides)]
    # A model that the game master has lent to the players does not make theirs the usual side.
    theirs = {battle.sides[it.side] for it in battle.models if it.player not in (battle.gm, BOT)}
    if alone := [name for name in own if name not in theirs]:
        return alone[0]
    if not battle.field:
        return adding_models.open_side(battle, _USUAL_SIDE)
    if free := [name for name in battle.sides if name not in theirs] or own[:1]:
        return free[-1]
    raise Refusal(f"Say which side it joins: {listing(battle.sides, 'or')}.")


class LieInWait(Command, frozen=True, tag="LieInWait"):
    """Letting the battle begin with no model in sight on the sides that have only hidden ones."""

    def apply(self, play: Play, rights: Rights) -> None:
        rights.require_game_master("have a side lie in wait")
        if not (sides := may_lie_in_wait(play.battle)):
            raise Refusal("That is for a side with only hidden models, before the battle begins.")
        for side in sides:
            hiding.lie_in_wait(play, side)
        _finish(play, rights)


def may_lie_in_wait(battle: Battle) -> list[int]:
    return [] if battle.started else sorted(hiding.unseen_sides(battle).difference(battle.progress.in_wait))


class Reveal(Command, frozen=True, tag="Reveal"):
    key: int

    def apply(self, play: Play, rights: Rights) -> None:
        rights.require_game_master("reveal a model")
        hiding.reveal(play, hiding.by_key(play.battle, self.key))
        _finish(play, rights)


class RemoveHidden(Command, frozen=True, tag="RemoveHidden"):
    key: int

    may_be_secret = True

    def apply(self, play: Play, rights: Rights) -> None:
        rights.require_game_master("remove a hidden model")
        hiding.remove(play, hiding.by_key(play.battle, self.key))


def _finish(play: Play, rights: Rights) -> None:
    rights.note_referee()
    joining.clear_ready(play.battle)
