import pytest

from tests.support import arena
from tests.support.maps import skirmish_on_map
from umpire.board.look import Glyph, Look
from umpire.board.picture import draw
from umpire.board.scene import Blow, crop
from umpire.board.text import as_text
from umpire.engine import map_scene, places
from umpire.engine.report import Change, Fact
from umpire.games.registry import GAMES
from umpire.opponent import turn

A, B, FAR = (0, 0), (1, 0), (6, 0)


@pytest.fixture
def fight():
    return skirmish_on_map("karasudo", ["rb....r"], "Axel, Suzume", "Brad", dice=(9, 1))


def blows(fight, *facts):
    return map_scene.scene(fight.game, fight.ground, None, recent=facts).blows


def attack(actor, target, *hurt, action="attack"):
    return Fact("attack", actor, target, {"action": action}, changes=[Change(id, 1, 0.5) for id in hurt])


def test_a_real_attack_is_a_blow(fight):
    assert blows(fight, *fight.attack("Axel", "Brad", (1, 10)).facts) == (Blow(A, B, False, False),)
    assert blows(fight, *fight.attack("Axel", "Brad", (6, 3)).facts) == (Blow(A, B, True, False),)


def test_blows_at_one_target_are_one_arrow_and_a_hit_outlasts_a_miss(fight):
    assert blows(fight, attack(0, 2, 2), attack(0, 2)) == (Blow(A, B, True, False),)


def test_a_shot_is_told_from_a_melee(fight):
    assert blows(fight, attack(1, 2, action="shoot")) == (Blow(FAR, B, False, True),)


def test_an_attacker_who_comes_off_worse_is_the_one_hit(fight):
    assert blows(fight, attack(0, 2, 0)) == (Blow(B, A, True, False),)


def test_no_blow_points_at_a_model_that_has_gone_or_at_whoever_stands_on_it(fight):
    assert blows(fight, attack(0, 99), Fact("move", 0, 2), Fact("round")) == ()
    fight.model("Brad").change_state(out=True)
    assert blows(fight, attack(0, 2, 2)) == (Blow(A, B, True, False),)
    fight.place(Suzume="B1")
    assert blows(fight, attack(0, 2, 2)) == ()


def test_a_bow_shows_when_it_is_nocked():
    fight = skirmish_on_map("samurai", ["r.....b"], ["Yoichi: samurai, bow"], ["Goro: samurai"], dice=(1,))
    for nocked in (False, True):
        fight.model("Yoichi").change_state(nocked=nocked)
        looks = [token.look for token in map_scene.scene(fight.game, fight.ground, None).tokens]
        assert looks == [Look(Glyph.BOW, nocked), Look(Glyph.BLADE)]


@pytest.mark.parametrize("key", GAMES)
def test_the_map_accounts_for_every_model_all_through_a_battle(key):
    game = GAMES[key]
    field = arena.level_field(game)
    play = arena.begin(game, field, arena.suggested(game, field), arena.dice(3), bots=[0, 1])
    battle, struck = play.battle, False
    for step in range(150):
        if not (able := battle.able()):
            break
        if step % 5 == 0:
            recent = [fact for entry in play.report.entries for fact in entry.facts]
            numbered = [place.square for place in places.places(game, play.ground, able[0])]
            scene = map_scene.scene(game, play.ground, able[0], numbered=numbered, recent=recent)
            troops = [token.name for token in (*scene.tokens, *scene.fallen) if not token.fixture]
            assert sorted(troops) == sorted(m.name for m in battle.models if not m.sheet.fixture)
            assert all(map(crop(scene).shows, [*numbered, *(token.square for token in scene.tokens)]))
            assert battle.deploying or list(scene.reach) == places.legal_squares(game, play.ground, able[0])
            assert able[0].name in draw(scene).alt
            assert f"Chosen: {able[0].label}" in as_text(scene, 1000)
            struck |= bool(scene.blows)
        turn.own_step(play, able)
    assert struck
