"""Help for the games' own rolls."""

from umpire.dice.requests import Cup


def in_turn(cup: Cup, sides: int, *handfuls: tuple[int, str]) -> list[int]:
    """Takes so many dice for each purpose. A table that stops part way is asked for just what is left."""
    faces = []
    for done, (dice, purpose) in enumerate(handfuls, 1):
        rest = "".join(f", then {more} for {later}" for more, later in handfuls[done:])
        faces += cup.take(dice, sides, purpose + rest)
    return faces
