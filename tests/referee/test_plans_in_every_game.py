"""What holds of plans in every game, with a map and without, from seeded positions."""

import msgspec
import pytest

from tests.support.planning import FIELDS, SeededSkirmish
from tests.support.skirmish import PLAYERS
from umpire.engine import orders
from umpire.engine.actions import Timing
from umpire.engine.state import Plan
from umpire.errors import Refusal
from umpire.referee import plans

MOST_PICKS = 600


def snapshot(battle):
    return msgspec.json.encode(battle, enc_hook=lambda it: it.text)


def try_plan(fight, chosen, plan):
    """Gives the plan and takes it back. Returns whether it was accepted."""
    before, rolled = fight.battle, fight.seeded.rolled
    try:
        fight.submit(PLAYERS[chosen[0].side], plans.GivePlan(tuple(it.id for it in chosen), plan))
    except Refusal as refusal:
        assert fight.seeded.rolled == rolled, refusal
        return False
    assert snapshot(fight.battle) != snapshot(before)
    fight.battle = before
    return True


def check_position(fight):
    battle, chosen, luck = fight.battle, fight.choose(), fight.luck
    before = snapshot(battle)
    offers = list(plans.offers(fight.game, fight.ground, chosen))
    assert len({offer.label for offer in offers}) == len(offers) > 0
    for offer in offers:
        assert try_plan(fight, chosen, offer.plan), offer.label
    for offer in luck.sample(offers, min(2, len(offers))):
        assert len(offer.about(True)) <= 100
    assert snapshot(battle) == before
    target = luck.choice(battle.models).id
    for plan in (
        Plan("attack", target, action=luck.choice(["", "melee", "shoot", "ram"])),
        Plan("go", target),
        Plan("go", square=(luck.randrange(16), luck.randrange(12))),
        Plan("do", action=luck.choice(fight.game.actions).key),
    ):
        try_plan(fight, chosen, plan)


@pytest.mark.parametrize(("key", "field"), FIELDS)
def test_plans_alone_finish_a_battle_by_legal_orders_and_every_offer_is_accepted(key, field, monkeypatch):
    carry_out = orders.carry_out

    def checked(play, order):
        action = orders.action_of(play.game, play.battle, order)
        assert not action.rare and not orders.objection(play.ground, action, order, enforced=True)
        assert action.timing is Timing.CHOICE or not play.battle.choice
        carry_out(play, order)

    monkeypatch.setattr(orders, "carry_out", checked)
    fight = SeededSkirmish(key, field, seed=1)
    for pick in range(MOST_PICKS):
        if fight.battle.result:
            break
        if pick % 5 == 0 and pick < 60:
            check_position(fight)
        fight.play_a_plan()
    assert fight.battle.result
