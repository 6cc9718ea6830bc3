"""Plays a battle to its end with nothing but its buttons and menus."""


async def play_out(club, most_taps=1500):
    """Have each player take the first order on offer, or else end the turn. Return the last card."""
    people = {person.id: person for person in (club.ann, club.bob, club.cat, club.dan)}
    for _ in range(most_taps):
        battle = club.battle
        if battle.result:
            return club.ann.latest
        person = people[min(battle.waiting_on(), default=club.ann.id)]
        said = await _one_tap(person, person.latest, battle)
        assert not said.private, said
    raise AssertionError(f"the battle did not end: {club.ann.latest}")


def entries_of(card, prompt):
    """List the labels in the card's menu whose prompt has these words."""
    menus = [control for control in card.controls if prompt in control.get("placeholder", "")]
    return [entry["label"] for menu in menus for entry in menu["options"]]


async def _one_tap(person, card, battle):
    if battle.at_table and not battle.choice:
        card = await person.tap("More", card)
    if battle.choice or not battle.able():
        game = person.club.stored.game
        return await person.tap(card.buttons[0] if battle.choice else game.initiative_label, card)
    if battle.at_table:
        card = await person.tap(battle.able()[0].name, card, menu="Choose a model")
    prompt = " attacks…" if battle.at_table else " an order…"
    if orders := entries_of(card, prompt):
        return await person.tap(orders[0], card, menu=prompt)
    done = next(label for label in card.buttons if label in ("Done", "End turn", "Deploy as shown"))
    return await person.tap(done, card)
