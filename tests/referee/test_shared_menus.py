"""What menus share, between like targets and from one drawing to the next, changes no word of them."""

import pytest

from tests.support.planning import SeededSkirmish
from umpire.engine.play import ground_of
from umpire.engine.state import copy_of
from umpire.games.registry import GAMES
from umpire.referee import plans
from umpire.referee.plans import sharing


def menu(game, battle, chosen, work_out=True):
    offers = plans.offers(game, ground_of(game, battle), [battle.model(it.id) for it in chosen])
    return [(it.label, it.plan, it.within_reach, it.about(work_out)) for it in offers]


@pytest.mark.parametrize("key", GAMES)
def test_a_menu_reads_as_it_would_with_nothing_shared(key, monkeypatch):
    fight = SeededSkirmish(key, None, 3)
    for _ in range(8):
        if fight.battle.result:
            break
        game, battle = fight.game, fight.battle
        for chosen in (fight.choose(), battle.able()[-1:]):
            shared = menu(game, battle, chosen)
            with monkeypatch.context() as patch:
                patch.setattr(sharing.Forecasts, "likeness", lambda self, target: target.id)
                patch.setattr(sharing, "_descriptions_in", lambda *position: {})
                assert menu(game, battle, chosen) == shared
        fight.play_a_plan()


@pytest.mark.parametrize("key", GAMES)
def test_chances_are_known_at_once_in_the_same_position_and_in_no_other(key):
    fight = SeededSkirmish(key, None, 4)
    game, battle, chosen = fight.game, copy_of(fight.battle), fight.battle.able()[:1]
    first = menu(game, battle, chosen)
    assert menu(game, copy_of(battle), chosen, work_out=False) == first

    for foe in battle.foes(chosen[0]):
        foe.secret = True
    at_once = menu(game, battle, chosen, work_out=False)
    assert {about for _, plan, _, about in at_once if plan.kind == "attack"} == {None}
    assert not any("%" in about for *_, about in menu(game, battle, chosen))
