"""The Discord application that a database belongs to."""

from umpire.store import Store


def claim(store: Store, application: int) -> None:
    store.claim(application)


def move(store: Store, application: int) -> None:
    store.move_to(application)
