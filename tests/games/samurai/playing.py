"""Short ways to play a card."""

RED = (1,)
MISS = (1, 6, 1, 6)


async def act(club, name, action, *dice, **options):
    """Its own player gives the order, and the bot's dice fall as given."""
    club.dice.load(*dice)
    player = (club.ann, club.bob)[club.model(name).side]
    return await player("act", character=name, action=action, **options)


async def next_card(club, colour):
    """Ends the turn in a chat game, and draws this colour."""
    left = club.battle.game_state.cards_left
    club.dice.load(1 if colour == "red" else left["red"] + 1)
    return await (club.ann, club.bob)[club.battle.to_act]("done")
