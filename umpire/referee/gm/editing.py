"""Correcting a model's profile, for this battle only."""

from msgspec.structs import asdict, replace

from umpire.engine import conditions, hiding
from umpire.engine.parse_description import is_usual
from umpire.engine.play import Play
from umpire.engine.state import Hidden, Model, Sheet
from umpire.errors import Refusal
from umpire.referee.command import Command
from umpire.referee.gm import references
from umpire.referee.joining import clear_ready
from umpire.referee.rights import Rights
from umpire.roster import amending, costs, forces, points_limit
from umpire.roster.forces import Character

_STAND_IN = "Model"
"""The name that details are read under. A model's own, with its side added, may be too long for one."""


def editable(rights: Rights, model: Model) -> Sheet:
    """Return the model's profile without its conditions, or refuse a caller who may not see it."""
    if model.secret:
        rights.require_game_master("correct a secret profile")
    return conditions.own_sheet(model)


class EditProfile(Command, frozen=True, tag="EditProfile"):
    model: int
    typed: str
    whole: bool = False
    """Whether whatever it leaves out is to go. Otherwise a partial profile changes only what it names."""

    @property
    def may_be_secret(self) -> bool:
        return self.model < 0

    def apply(self, play: Play, rights: Rights) -> None:
        rights.require_umpire("correct a profile")
        game, found = play.game, references.subject(rights, self.model)
        model = references.model_of(found)
        old = editable(rights, model)
        new = self._read(play, old)
        if new.profile == old.profile:
            raise Refusal(f"That is the profile of {model.name} already.")
        if new.fixture != old.fixture:
            raise Refusal("An edit cannot turn a fighting model into a door, or a door into one.")
        past = [it for it in game.past_limits(new.profile) if it not in game.past_limits(old.profile)]
        if past and not rights.is_game_master:
            raise Refusal(f"Only a game master can go past the players’ limits: {'; '.join(past)}.")
        if isinstance(found, Hidden):
            _edit_unseen(play, found, new)
            return
        references.require_no_choice(play.battle, model)
        was_present = model.present
        _give(play, model, new)
        if not model.secret:
            dearer = costs.of_sheet(game, new) > costs.of_sheet(game, old)
            over = points_limit.over_limit(game, play.battle, model.side) if dearer else ""
            for line in filter(None, (f"Was: {old.text}", f"Now: {new.text}", *new.remarks, over)):
                play.show(line)
        if was_present and not model.present:
            play.show(f"With the wounds that it has, {model.name} is out of the battle")
        if model.fighter is not None:
            play.remark("for this battle only: the campaign’s fighter is unchanged")
        play.record("edit", None, model)
        rights.note_referee()
        clear_ready(play.battle)

    def _read(self, play: Play, old: Sheet) -> Sheet:
        game = play.game
        if self.whole:
            typed = game.without_derived(self.typed, old.profile)
            character, remarks = forces.read_line_or_details(game, typed, _STAND_IN)
        else:
            character, remarks = amending.amend(game, Character(_STAND_IN, old.text), self.typed)
        if is_usual(remarks):
            raise Refusal(f"That has no statistics. Give the whole profile, like this. {game.example}")
        return game.sheet(character.details)


def _give(play: Play, model: Model, new: Sheet) -> None:
    """Change a model's profile, and whatever it began with for the old one and still has in full."""
    before, now = (
        asdict(play.game.fresh(it.profile, play.battle.settings)) for it in (conditions.own_sheet(model), new)
    )
    state = asdict(model.state)
    model.change_state(
        **{field: now[field] for field in now if before[field] and state[field] == before[field]}
    )
    conditions.set_own_sheet(play, model, new)
    play.ground.refresh()


def _edit_unseen(play: Play, hidden: Hidden, new: Sheet) -> None:
    model = replace(hidden.model)
    _give(play, model, new)
    if not model.present:
        raise Refusal(
            f"With the wounds that it has, that would put {hiding.name_of(hidden)} out. Reveal it first."
        )
    hiding.change(
        play, hidden, sheet=model.sheet, own_sheet=model.own_sheet, state=model.state, marks=model.marks
    )
