"""The menu of forces with which a battle can be joined."""

from cogs.ui import controls, ids
from cogs.ui.builder.ids import BuildForce
from cogs.ui.cards.card_menus import stamp_of
from cogs.ui.controls import Component, Row
from cogs.ui.forces.ids import ChooseForce, SurpriseMe
from umpire.engine.state import BOT
from umpire.roster import costs, forces, points_limit
from umpire.services.campaigns.service import ALL_FIT
from umpire.store.battles import StoredBattle
from umpire.text.words import listing


def join_menu(stored: StoredBattle) -> Row:
    return controls.menu("Join with a force…", ids.Menu("join"), _forces(stored))


def has_free_side(stored: StoredBattle) -> bool:
    battle = stored.battle
    sides = len(battle.field.scenario.sides) if battle.field else stored.game.most_sides
    return len(battle.sides_fighting()) < sides


def _forces(stored: StoredBattle) -> list[Component]:
    """List the forces that can take a free side. To share a side, a player uses My own characters."""
    battle, game, stamp = stored.battle, stored.game, stamp_of(stored)
    taken = battle.sides_fighting()
    scenario_sides = battle.field.scenario.sides if battle.field else ()
    if not has_free_side(stored):
        return []
    if battle.campaign is not None:
        return [controls.option(ALL_FIT, ids.JoinWith(*stamp, "fighters"), "From the campaign")]
    offers = [
        controls.option(scenario_side.name, ids.JoinScenarioSide(*stamp, side), scenario_side.force)
        for side, scenario_side in enumerate(scenario_sides)
        if scenario_side.force and side not in taken
    ] or [
        controls.option(
            it.title,
            ids.JoinWithForce(*stamp, it.title),
            f"{costs.in_words(game, it.characters)}: {listing(c.name for c in it.characters)}",
        )
        for it in forces.ready_made(game)
        if battle.gm or points_limit.fits(game, battle, None, it.characters)
    ]
    size = "to the limit" if battle.points else "to match the opposition" if taken else "of the usual size"
    offers += [
        controls.option("One of my forces…", ChooseForce(*stamp), "A force that you have saved"),
        controls.option("Build a force…", BuildForce(game.key), "From menus, with a running total"),
        controls.option("Surprise me", SurpriseMe(*stamp), f"A random force, {size}"),
    ]
    if taken and BOT not in battle.players:
        bot = ids.JoinWith(*stamp, "bot")
        offers.append(controls.option("Umpire plays the other side", bot, "With a force to match"))
    return offers
