"""/condition and its panel, and /roll with a character."""

import pytest

from cogs.ui import ids
from cogs.ui.cards import condition_ids
from tests.support.karasudo import RED_FIRST
from umpire.dice.named import with_numbers
from umpire.engine import turn_story
from umpire.games.registry import GAMES
from umpire.roster.forces import ready_made


async def test_a_condition_is_on_the_card_and_in_the_odds_until_it_is_undone(club):
    await club.table("karasudo", "Axel", "Brad")
    before = (await club.ann("odds", attacker="Axel", target="Brad")).text
    said = await club.ann("condition add", character="Axel", name="Poisoned", change="Agility -2", rounds=2)
    assert "Poisoned (−2 Agility, 2 rounds left)" in said
    assert "Poisoned (−2 Agility, 2 rounds left)" in (await club.ann("status")).card
    odds = await club.ann("odds", attacker="Axel", target="Brad")
    assert "Counted for Axel: Poisoned" in odds and odds.text.split("\n")[0] != before.split("\n")[0]
    assert "1 Agility" in await club.ann(
        "ruling", game="karasudo", attacker="Axel", target="Brad", dice="1 9"
    )
    assert await club.ann.suggestions("condition remove", "name", character="Axel") == ["Poisoned"]
    await club.ann("undo")
    assert (await club.ann("odds", attacker="Axel", target="Brad")).text == before


async def test_by_chat_a_player_asks_and_an_onlooker_is_refused(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    await club.refused(club.cat("condition add", character="Brad", name="Sad"), "onlookers")
    asked = await club.ann("condition add", character="Brad", name="Burning", change="1 harm")
    assert "1 harm a round" in asked and not club.model("Brad").conditions
    await club.bob.tap("Agree", asked)
    assert club.model("Brad").conditions[0].harm == 1
    await club.meg("condition remove", character="Brad")
    assert not club.model("Brad").conditions


@pytest.mark.parametrize("mode", ["table", "chat"])
async def test_the_panel_adds_and_removes_and_an_old_one_changes_nothing(club, mode):
    await getattr(club, mode)("karasudo", "Axel", "Brad")

    async def panel():
        show = ids.encode(condition_ids.ShowConditions(club.stored.id, club.stored.version))
        return await club.meg.tap("Axel", await club.meg._use(await club.meg("status"), show, None))

    await club.meg.fill(await club.meg.tap("Add a condition", await panel()), "Slow", "A -1", "2 rounds")
    assert club.model("Axel").profile.agility == 2
    shown = await panel()
    assert shown.private and "Slow (−1 Agility, 2 rounds left)" in shown
    await club.meg.tap("Slow", shown, menu="Remove")
    assert club.model("Axel").profile.agility == 3
    await club.refused(club.meg.tap("Slow", shown, menu="Remove"), "out of date")


async def test_a_test_uses_present_statistics_and_is_logged_without_spoiling_the_card(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    await club.meg("condition add", character="Axel", name="Poisoned", change="Agility -2")
    card = club.ann.latest
    club.dice.load(6)
    said = await club.bob("roll", dice="d10+Agility>=8", character="Axel")
    assert said.verdict == "Axel tests Agility: 7: failure" and "Counted for Axel: Poisoned" in said
    step = club.stored.step
    await club.ann.tap("Attack Brad", card)
    assert club.stored.step > step
    await club.meg("undo")
    await club.meg("undo")
    assert not club.model("Axel").conditions
    standing = turn_story.standing(club.store.battles.events(club.stored.id))
    assert [it.kind for it in standing[-4:]] == ["Ready", "Roll", "Undo", "Undo"]


async def test_a_private_roll_an_onlookers_and_a_slip_are_not_logged(club):
    await club.table("karasudo", "Axel", "Brad")
    step = club.stored.step
    assert "not in the log" in await club.ann("roll", dice="d10+A", character="Axel", private=True)
    assert "not in the log" in await club.cat("roll", dice="d10+aw", character="axel")
    await club.refused(club.ann("roll", dice="d10+Luck", character="Axel"), "can name Agility")
    assert club.stored.step == step


async def test_a_secret_models_statistics_are_not_given_away(club):
    await club.table("karasudo", "Axel", "Brad", gm=club.dan)
    await club.dan("battle join", side="Wild", characters="Ogre: V7 A4 W3 Aw3 S1")
    assert club.model("Ogre").secret
    await club.refused(club.ann("roll", dice="d1+V", character="Ogre", private=True), "secret")
    assert "V6" not in await club.ann("condition add", character="Ogre", name="Weak", change="V -1")
    club.dice.load(3)
    said = await club.dan("roll", dice="d10+V>=8", character="Ogre")
    assert "9: success" in said and "🎲" not in said and "Vigour 6" not in said


async def test_a_character_outside_any_battle_can_be_tested_in_every_game(club):
    for game in GAMES.values():
        character = ready_made(game)[0].characters[0]
        profile = game.sheet(character.details).profile
        score = game.scores(profile, game.fresh(profile, game.defaults()))[0]
        club.dice.load(2)
        said = await club.ann("roll", dice=f"d6+{score.name}", character=character.name, game=game.key)
        assert said.verdict == f"{character.name} tests {score.name}: {2 + score.value}"


@pytest.mark.parametrize(
    ("typed", "rolled"),
    [
        ("d10 + agility >= 8 A test", "d10 + 3 >= 8 A test"),
        ("4d6k3+K # K-A", "4d6k3+6 # K-A"),
        ("(A)d6+#", "3d6+2"),
        ("2#Ad6<=T&L", "2#3d6<=7"),
        ("d10+CS-CS", "d10-1+1"),
    ],
)
def test_a_name_counts_only_where_a_number_could_stand(typed, rolled):
    assert with_numbers(typed, {"Agility": 3, "A": 3, "K": 6, "#": 2, "T&L": 7, "CS": -1})[0] == rolled


@pytest.mark.parametrize("each", [12, 20])
async def test_a_full_card_leads_to_conditions_from_every_page_of_models(club, each):
    name = ready_made(GAMES["joyous"])[0].characters[0].name
    await club.table("joyous", f"{name} x{each}", f"{name} x{each}")
    await club.ann("initiative")
    card, seen = await club.ann("status"), set()
    for turn in ("More…", "Back to the start"):
        models = [it["label"] for it in card.controls[0]["options"] if name in it["label"]]
        models = [label for label in models if not label.startswith("Conditions")]
        assert f"{len(models)} of {2 * each} models" in card
        seen.update(models)
        card = await club.ann.tap(models[-1], card, menu="Choose a model")
        assert len(card.controls[0]["options"]) <= 25
        panel = await club.ann.tap("Conditions", card)
        assert panel.verdict == f"Conditions of {models[-1].partition(' ')[2]}"
        card = await club.ann.tap(turn, card, menu="Choose a model")
    assert len(seen) == 2 * each
