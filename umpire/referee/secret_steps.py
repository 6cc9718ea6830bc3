"""The game master's changes to hidden models. They take no step of the log, and other undos keep them."""

from collections.abc import Iterable

from msgspec.structs import replace

from umpire.engine.report import Event, Report, ReportEntry
from umpire.engine.state import BOT, Battle, Hidden, SecretStep


def stamp(steps: Iterable[SecretStep], step: int, at: int, depth: int = 0) -> None:
    """Say when these were made. With no `depth` they are part of a public step, and are undone with it."""
    for it in steps:
        it.step, it.at, it.depth = step, at, depth


def _swap(battle: Battle, old: list[Hidden], new: list[Hidden]) -> bool:
    """Put hidden models in place of others. Return False, and change nothing, if those are not hidden."""
    keys = {it.key for it in old}
    if not keys <= {it.key for it in battle.hidden}:
        return False
    kept = [it for it in battle.hidden if it.key not in keys]
    copies = [replace(it, model=replace(it.model)) for it in new]
    battle.hidden = sorted(kept + copies, key=lambda it: it.key)
    return True


def keep(later: Battle, earlier: Battle, depth: int) -> None:
    """Make again, in the state that an undo goes back to, the secret steps that have been made since."""
    for step in later.secret_steps[len(earlier.secret_steps) :]:
        has_sides = all(it.model.side < len(earlier.sides) for it in step.after)
        if step.undone or (step.depth and has_sides and _swap(earlier, step.before, step.after)):
            earlier.secret_steps.append(replace(step, depth=depth))


def take_back(battle: Battle, depth: int) -> SecretStep | None:
    """Undo the latest secret step and return it, unless a public step has followed it."""
    step: SecretStep | None = next((it for it in reversed(battle.secret_steps) if not it.undone), None)
    if not step or step.depth != depth or not _swap(battle, step.after, step.before):
        return None
    step.undone = True
    return step


def are_open_to(battle: Battle, user: int) -> bool:
    """Say whether a member may read the secrets. A game master keeps those of a battle that never began."""
    return user == battle.gm or bool(battle.result and (battle.started or battle.gm is None))


def full_log(battle: Battle, events: Iterable[Event]) -> list[Event]:
    """Return a log with its secret statistics, and with each secret step after the step that it followed."""
    told = [replace(event, report=event.report.full or event.report) for event in events]
    for it in battle.secret_steps:
        entry = ReportEntry(f"In secret: {it.text}" + " (undone)" * it.undone, [])
        told.append(Event(it.step, battle.gm or BOT, it.at, "Secret", Report([entry])))
    return sorted(told, key=lambda event: event.step)
