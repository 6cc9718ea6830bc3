"""Plays a battle to its end with nothing but its buttons and menus."""

from cogs.ui.card_controls import next_up
from umpire.engine.play import ground_of


async def play_out(club, most_taps=1500):
    """Each player takes the first attack on offer, or else closes in, or else ends the turn."""
    people = {person.id: person for person in (club.ann, club.bob, club.cat, club.dan)}
    for _ in range(most_taps):
        battle = club.battle
        if battle.result:
            return club.ann.latest
        person = people[min(battle.waiting_on(), default=club.ann.id)]
        said = await _one_tap(person, person.latest, battle)
        assert not said.private, said
    raise AssertionError(f"the battle did not end: {club.ann.latest}")


async def _one_tap(person, card, battle):
    if battle.choice or not battle.able():
        game = person.club.stored.game
        return await person.tap(card.buttons[0] if battle.choice else game.initiative_label, card)
    if battle.at_table and not any(entry.get("default") for entry in card.entries):
        card = await person.tap(battle.able()[0].name, card, menu="Choose a model")
    for menu, wanted in (("attacks", ""), ("moves", " towards ")):
        prompt = f" {menu}…"
        entries = [o for c in card.controls if prompt in c.get("placeholder", "") for o in c["options"]]
        orders = [entry["label"] for entry in entries if wanted in entry["label"]]
        if orders and not (menu == "moves" and _engaged(person.club)):
            return await person.tap(orders[0], card, menu=prompt)
    return await person.tap(
        next(b for b in card.buttons if b in ("Done", "End turn", "Deploy as shown")), card
    )


def _engaged(club):
    stored = club.stored
    return ground_of(stored.game, stored.battle).foes_touching(stored.battle.model(next_up(stored.battle)))
