"""The game master's commands and panel. Cat is the game master, and Meg an umpire."""

import pytest

from tests.support.karasudo import RED_FIRST
from umpire.board.grid import Terrain
from umpire.engine.play import ground_of
from umpire.games.registry import GAMES
from umpire.roster.forces import ready_made

FIELD = """Name: Yard
Game: {game}
Rounds: 9
Map:
   ABCDEFGH
 1 ....#...  // a wall
 2 ....+...
 3 ....#...
 4 ....#...
Side: Red
Zone: A1-A4
Side: Blue
Zone: H1-H4
"""


async def begin(club, game="karasudo", mapped=True, mode="chat"):
    """Start a battle in which Ann and Bob have one model each, and return the two."""
    red, blue = (force.characters[0].name for force in ready_made(GAMES[game])[:2])
    field = {"file": ("yard.txt", FIELD.format(game=game).encode())} if mapped else {}
    await club.muster(game, mode, red, blue, gm=club.cat, **field)
    await club.ann("initiative")
    if mode == "chat":
        await club.bob("initiative")
    while club.battle.deploying:
        await (club.ann if club.battle.to_act == 0 else club.bob)("done")
    return red, blue


def turn_of(battle):
    return battle.round, battle.to_act, battle.activated, [(it.actions, it.did) for it in battle.models[:2]]


@pytest.mark.parametrize("mapped", [True, False])
@pytest.mark.parametrize("game", GAMES)
async def test_each_command_is_one_step_that_leaves_the_turn_and_can_be_undone(club, game, mapped):
    red, _ = await begin(club, game, mapped)
    waiting = next(it for it in club.battle.models if it.side != club.battle.to_act)
    other = ready_made(GAMES[game])[0].characters[1]
    steps = [
        ("place", {"character": red, "to": "C2" if mapped else "the well"}),
        ("place", {"character": f"{red} (new)", "to": "C3" if mapped else "a hill", "side": "Blue"}),
        ("edit", {"character": red, "profile": other.details}),
        ("narrate", {"text": "A bell *tolls*."}),
        *[("terrain", {"square": "E2", "to": "shut door"}), ("terrain", {"square": "b1-c2", "to": "rough"})]
        * mapped,
    ]
    if game in ("karasudo", "samurai", "joyous"):
        to = ("B2", "G2")[waiting.side] if mapped else "the gate"
        steps.append(("order", {"character": waiting.name, "action": "move", "target": to}))
    for name, options in steps:
        before = club.stored
        await club.refused(club.ann(f"gm {name}", **options), "Only ")
        said = await club.cat(f"gm {name}", **options)
        assert not said.private and club.stored.step == before.step + 1, said
        assert turn_of(club.battle) == turn_of(before.battle)
        await club.cat("undo")
        assert club.stored.depth == before.depth
        assert [(it.name, it.square, it.sheet) for it in club.battle.models] == [
            (it.name, it.square, it.sheet) for it in before.battle.models
        ]


async def test_sight_paths_and_the_picture_follow_the_ground(club):
    red, blue = await begin(club)
    await club.cat("gm place", character=red, to="C2")
    await club.cat("gm place", character=blue, to="G2")

    async def after(square, to):
        said = await club.cat("gm terrain", square=square, to=to)
        ground, (one, other) = ground_of(club.stored.game, club.battle), club.battle.models
        return ground.in_sight(one, other), bool(ground.beside(one, other)), said.files["map.png"]

    opened, shut, wall = await after("E2", "open door"), await after("E2", "shut"), await after("E2", "wall")
    assert [it[:2] for it in (opened, shut, wall)] == [(True, True), (False, False), (False, False)]
    assert len({it[2] for it in (opened, shut, wall)}) == 3
    assert (await after("E2", "open"))[:2] == (True, True)
    await club.cat("undo")
    assert club.battle.field.scenario.board.terrain((4, 1)) is Terrain.WALL
    await club.refused(club.cat("gm terrain", square="B1-D3", to="wall"), f"{red} is on C2")
    await club.refused(club.cat("gm terrain", square="A1-A4", to="hazard"), "scenario needs")
    await club.refused(club.cat("gm place", character=red, to="E1"), "is a wall")
    await club.refused(club.cat("gm place", character="Brad x2", to="C2", side="Blue"), f"{red} is on C2")


async def test_a_gate_opens_and_shuts_with_its_damage(club):
    await club.table("samurai", ["Ito: samurai"], ["Ono: samurai", "Gate: door"], gm=club.cat)
    await club.ann("wound", character="Gate", amount=7)
    await club.cat("gm terrain", square="gate", to="open door")
    assert not club.model("Gate").present
    await club.cat("gm terrain", square="gate", to="shut door")
    assert club.condition("Gate") == "43 of 50 points left"


async def test_an_edit_changes_only_what_it_names_and_keeps_wounds(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST, gm=club.cat)
    await club.meg("wound", character="Axel", amount=2)
    before = club.model("Axel")
    await club.meg("gm edit", character="axel", profile="Agility 7")
    after = club.model("Axel")
    assert (after.profile.agility, after.profile.health, after.state) == (
        7,
        before.profile.health,
        before.state,
    )
    await club.refused(club.meg("gm edit", character="Axel", profile="Agility 7"), "already")
    await club.refused(club.meg("gm edit", character="Axel", profile="Tetsubo +4"), "game master")
    await club.cat("gm edit", character="Axel", profile="Tetsubo +4")
    await club.meg("gm edit", character="Axel", profile="Health 9")
    assert club.condition("Axel") == "7 of 9 Health left"


async def test_nobody_else_learns_of_a_hidden_model_or_a_secret_profile(club):
    await begin(club)
    await club.cat("gm place", character="Ogre: V3 A3 W3 Aw3 S1", to="G4", side="Blue")

    async def seen(person):
        tries = [
            await person("gm place", character="Lurk", to="Z99"),
            await person("gm reveal", character="Lurk"),
            await person("gm edit", character="1?", profile="Agility 2"),
            await person("gm edit", character="Ogre", profile="Agility 2"),
            await person("gm order", character="Lurk", action="move"),
            await person("gm terrain", square="G1", to="wall"),
            await person("gm panel"),
        ]
        assert all(it.private for it in tries)
        options = ("place", "character"), ("place", "to"), ("reveal", "character"), ("edit", "character")
        offered = [await person.suggestions(f"gm {name}", option) for name, option in options]
        assert not await person.suggestions("gm edit", "profile", character="Ogre")
        return [(it.text, it.options) for it in tries], offered

    before = await seen(club.ann), await seen(club.meg)
    said = await club.cat("gm place", character="Lurker: V3 A3 W3 Aw3 S1", to="G1", hidden=True, side="Blue")
    assert said.private and (await seen(club.ann), await seen(club.meg)) == before
    assert not any(before[0][1])
    assert await club.cat.suggestions("gm reveal", "character") == ["Lurker (1?)"]
    assert (await club.cat("gm edit", character="lurker", profile="Agility 6")).private
    assert (await club.cat("gm place", character="lurker", to="F1")).private
    said = await club.cat("gm order", character="lurker", action="move", target="F2")
    assert club.model("Lurker").square == (5, 1) and club.model("Lurker").profile.agility == 6, said


async def test_everything_can_be_done_from_the_panel(club):
    red, _ = await begin(club)
    cat = club.cat
    await club.refused(club.ann.tap("Game master"), "Only ")
    panel = await cat.tap("Game master")
    assert panel.private and "map.png" in panel.files
    await cat.tap(red)
    await cat.fill(await cat.tap("Place…"), "d2")
    assert club.model(red).square == (3, 1)
    details = club.model(red).sheet.text
    await cat.fill(await cat.tap("Edit…"), f"{details}, Fearless (trait)")
    assert "Fearless" in club.model(red).sheet.text
    await cat.tap("Order…")
    await cat.fill(await cat.tap("Move to…"), "C2")
    assert club.model(red).square == (2, 1)
    await cat.tap("Terrain…")
    await cat.fill(await cat.tap("Cover"), "F1-F2")
    await cat.fill(await cat.tap("Narrate…"), "The bushes stir.")
    assert any("The bushes stir." in it for it in club.ann.messages())
    await cat.tap("Bring on hidden…")
    await cat.fill(await cat.tap("Type names"), "Imp x2: V3 A3 W3 Aw3 S1", "F1", "blue")
    await club.restart()
    old = await cat.tap("Imp (2?)")
    await cat.tap("Remove")
    await cat.tap("Undo", old)
    assert len(club.battle.hidden) == 1
    await cat.tap("Undo", await cat("gm panel"))
    old = await cat.tap("Imp (1?)")
    await cat.tap("Reveal")
    await club.refused(cat.tap("Reveal", old), "out of date")
    assert (len(club.battle.models), len(club.battle.hidden)) == (3, 1)


async def test_placing_before_the_start_makes_a_side_and_clears_ready(club):
    await club.muster("karasudo", "chat", "Axel", "Brad", gm=club.cat)
    await club.ann("initiative")
    await club.refused(club.cat("gm place", character="Okami", to="x", hidden=True), "no model in sight")
    await club.cat("gm place", character="Okami x2", to="Axel")
    assert club.battle.sides[-1] == "Monsters" and not club.battle.started
    assert not any(player.ready for player in club.battle.players.values())
    assert len(club.battle.contacts) == 2


async def test_the_game_master_may_take_a_players_turn_and_a_fallen_model_stays_down(club):
    await club.chat("karasudo", "Axel, Okami", "Brad", RED_FIRST, gm=club.cat)
    await club.refused(club.meg("move", character="Axel", to="the well"), "is run by")
    assert "ordered by the game master" in await club.cat("move", character="Axel", to="the well")
    await club.cat("wound", character="Okami", amount=50)
    assert "still out" in await club.cat("gm place", character="Okami", to="Brad")
    assert not club.model("Okami").present and not club.battle.contacts


async def test_a_player_cannot_undo_the_game_masters_ruling_alone(club):
    await club.table("karasudo", "Axel", "Brad", gm=club.cat)
    await club.cat("gm edit", character="Axel", profile="Agility 1")
    await club.ann("undo")
    assert club.model("Axel").profile.agility == 1


async def test_more_on_a_wounded_model_at_a_table_keeps_its_way_back(club):
    await club.table("karasudo", "Axel", "Brad")
    await club.ann("initiative", dice="9 1")
    await club.ann("wound", character="Axel")
    await club.ann.tap("More")
    assert {"Wound", "Heal", "Undo", "Back"} <= set((await club.ann.tap("Axel")).buttons)


async def test_a_mixed_ambush_spreads_out_and_a_new_wave_takes_up_a_won_battle(club):
    _, blue = await begin(club)
    await club.cat("gm place", character="Kaede, Okami x9, Axel, Brad", to="G3", hidden=True, side="Blue")
    assert len({it.model.square for it in club.battle.hidden}) == 12
    await club.cat("undo")
    assert not club.battle.hidden
    await club.cat("wound", character=blue, amount=50)
    assert club.battle.result
    await club.cat("gm place", character="Okami", to="G1", side="Blue")
    assert not club.battle.result and club.model("Okami").side == 1


async def test_with_no_map_a_hidden_model_is_given_its_place_when_it_is_shown(club):
    await begin(club, mapped=False)
    cat = club.cat
    await cat("gm panel")
    await cat.tap("Bring on hidden…")
    box = await cat.tap("Type names")
    assert "Where" not in str(box.box)
    await cat.fill(box, "Kaede", "Blue")
    said = await cat("gm place", character="Okami", to="the wood", side="Blue", hidden=True)
    assert said.private and "has no place" in said
    assert [it.model.side for it in club.battle.hidden] == [1, 1]
    assert "the wood" in await cat("gm place", character="Okami", to="the wood", hidden=False)
