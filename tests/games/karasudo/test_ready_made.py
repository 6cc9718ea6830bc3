from umpire.games.registry import GAMES
from umpire.roster.forces import ready_made

PRINTED = {"Knife": 1, "Dagger": 1, "Sword": 2, "Axe": 2, "Mace": 2, "Spear": 3, "Halberd": 3, "Naginata": 3}


def test_ready_made_weapons_have_the_authors_ratings():
    game = GAMES["karasudo"]
    profiles = [game.sheet(each.details).profile for force in ready_made(game) for each in force.characters]
    carried = {(w.name, w.rating) for profile in profiles for w in profile.weapons if w.name in PRINTED}
    assert carried and carried <= set(PRINTED.items())
