"""The Discord application that a database belongs to, and the commands that were last synced to it."""

from umpire.store import Store


def claim(store: Store, application: int) -> None:
    store.claim(application)


def move(store: Store, application: int) -> None:
    store.move_to(application)


def note_synced(store: Store, digest: str) -> None:
    store.set_meta("commands", digest)
