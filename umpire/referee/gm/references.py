"""How the game master's commands name a model: by its id or, if it is hidden, by its key made negative."""

from umpire.engine import hiding
from umpire.engine.state import Battle, Hidden, Model
from umpire.errors import Refusal
from umpire.referee.rights import Rights
from umpire.text import lookup
from umpire.text.words import fold

Subject = Model | Hidden


def everyone(rights: Rights) -> dict[int, Subject]:
    """Map the reference of each model that the caller may know of to the model, the hidden ones first."""
    hidden = rights.battle.hidden if rights.is_game_master else []
    known: dict[int, Subject] = {-it.key: it for it in hidden}
    return known | {it.id: it for it in rights.battle.models}


def subject(rights: Rights, reference: int) -> Subject:
    if not (found := everyone(rights).get(reference)):
        raise Refusal("That model has been revealed, hidden or removed since. Choose it again.")
    return found


def model_of(found: Subject) -> Model:
    return found.model if isinstance(found, Hidden) else found


def name_of(found: Subject) -> str:
    return hiding.name_of(found) if isinstance(found, Hidden) else found.name


def names(rights: Rights) -> dict[str, int]:
    return {name_of(found): reference for reference, found in everyone(rights).items()}


def named_exactly(rights: Rights, typed: str) -> int | None:
    """Return the model with this whole name, or the hidden one with this tag."""
    known = {fold(hiding.tag_of(it)): -it.key for it in rights.battle.hidden if rights.is_game_master}
    return (known | {fold(name): reference for name, reference in names(rights).items()}).get(fold(typed))


def find(rights: Rights, typed: str) -> int:
    if (exact := named_exactly(rights, typed)) is not None:
        return exact
    known = names(rights)
    return known[lookup.find(typed, list(known), "model in this battle")]


def require_no_choice(battle: Battle, model: Model) -> None:
    """Refuse to change a model in the middle of an attack."""
    if battle.choice and model.id in (battle.choice.model, battle.choice.foe):
        raise Refusal(f"{battle.able()[0].name} has a choice to make first. Make it, or use /undo.")
