"""Saving what the builder has made, and remembering which draft a member left unfinished."""

from umpire.errors import Refusal
from umpire.roster.building import Build
from umpire.services import forces
from umpire.services.forces import NameTaken
from umpire.store import Store
from umpire.store.drafts import id_for
from umpire.store.roster import Owner, RosterEntry
from umpire.text.words import fold


def save(store: Store, owner: Owner, build: Build, replace: bool = False) -> None:
    """Save a force or a character. Unless `replace`, overwrite only the very one that was opened."""
    if not build.figures:
        raise Refusal("There is nothing to save yet. Add a figure.")
    with store.db.atomic():
        (_save_character if build.single else _save_force)(store, owner, build, replace)
    build.saved_name, build.saved, build.surprises = build.name, list(build.figures), 0


def _save_force(store: Store, owner: Owner, build: Build, replace: bool) -> None:
    held = forces.get(store, owner, build.game, build.name)
    as_opened = held is not None and (held.title, held.characters) == (build.saved_name, build.saved)
    build.name = forces.save(store, owner, build.game, build.name, build.figures, replace or as_opened).title


def _save_character(store: Store, owner: Owner, build: Build, replace: bool) -> None:
    [new], own = build.figures, store.roster.own(owner, build.game_key)
    opened = next((it for it in own if it in build.saved), None)
    namesake = next((it for it in own if fold(it.name) == fold(new.name) and it != opened), None)
    if namesake and namesake != new and not replace:
        raise NameTaken(f"You already have a different {namesake.name}. Replace it, or use another name.")
    if namesake and opened:
        store.roster.remove(owner, RosterEntry(build.game_key, opened))
    if old := namesake or opened:
        store.roster.edit(owner, RosterEntry(build.game_key, old), new)
    else:
        store.roster.add(owner, build.game_key, [new])


def is_still_stored(store: Store, owner: Owner, build: Build) -> bool:
    """Say whether what the build was opened on, or last saved as, has not been removed or changed since."""
    if build.single:
        return build.saved[0] in store.roster.own(owner, build.game_key)
    held = forces.get(store, owner, build.game, build.saved_name)
    return held is not None and (held.title, held.characters) == (build.saved_name, build.saved)


def _pointer(owner: Owner, channel: int, build: Build) -> int:
    """Return the id of the draft that holds the latest one's id."""
    return id_for(f"builder {owner.user} {channel} {build.game_key} {build.single}")


def keep(store: Store, owner: Owner, channel: int, id: int, draft: object, build: Build, now: int) -> None:
    """Store a draft that has changed. If it holds unsaved work, it is the one to offer next time."""
    with store.db.atomic():
        store.drafts.put(owner, channel, draft, now, id)
        if build.figures and not build.is_saved:
            store.drafts.put(owner, channel, id, now, _pointer(owner, channel, build))


def last_worked_on(store: Store, owner: Owner, channel: int, like: Build, now: int) -> int:
    """Return the id of the member's last draft of this kind and game here. Refuse if there is none."""
    return store.drafts.get(_pointer(owner, channel, like), channel, int, now)
