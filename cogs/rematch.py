"""The handler of Rematch and Swap sides. The battle opens once every person in it has agreed."""

from cogs.support import context
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import controls, text
from cogs.ui.cards import live_card
from cogs.ui.cards.submitting import battle_of
from cogs.ui.lobby import opening
from cogs.ui.lobby.fight_ids import Rematch
from cogs.ui.lobby.opening import NewBattle
from cogs.ui.reply import MOST_PINGS, Reply, send_saved
from umpire.errors import Refusal
from umpire.referee import rematches
from umpire.referee.rights import Member
from umpire.services import rematch_offers
from umpire.services.rematch_offers import RematchOffer
from umpire.store.battles import StoredBattle
from umpire.text.words import count, listing

_NO_OFFER = "That offer is no longer open. To make your own, press Rematch or Swap sides."


def _plan(stored: StoredBattle, offer: RematchOffer, host: Member) -> NewBattle:
    battle, agreed = stored.battle, {member.id: member for member in offer.agreed}
    return NewBattle(
        battle.game,
        battle.mode,
        battle.field.text if battle.field else None,
        agreed.get(battle.gm or 0),
        battle.pace_hours,
        points=battle.points,
        calls=rematches.calls(stored.game, battle, offer.swap, agreed, host),
        levels=rematches.levels(battle, offer.swap) if battle.field else {},
    )


def _asking(stored: StoredBattle, control: Rematch, offer: RematchOffer, missing: list[int]) -> Reply:
    """Write the offer for those who have yet to agree. Only the first to agree pings them."""
    first, others = len(offer.agreed) == 1, listing((f"<@{user}>" for user in missing), most=MOST_PINGS)
    name = offer.agreed[-1].name
    if not first:
        return Reply(f"{text.bold(f'{name} accepts the rematch')}\nWaiting for {others}.")
    terms = "each takes the other’s side and force" if offer.swap else "the same sides and forces"
    words = (
        f"{text.bold(f'{name} offers a rematch: {terms}')}\n{others}, will you play?\n"
        f"-# The offer stands for {count(stored.battle.pace_hours, 'hour')}"
    )
    stamp = control.battle, control.version, offer.swap
    buttons = [
        controls.button("Accept", Rematch(*stamp, "accept"), controls.GREEN),
        controls.button("Call it off", Rematch(*stamp, "decline")),
    ]
    return Reply(words, [buttons], pings=missing[:MOST_PINGS])


class Rematches(BaseCog):
    @handles_control
    async def rematch(self, interaction: Interaction, control: Rematch) -> None:
        stored, me, now = battle_of(interaction, control), context.member(interaction), self.bot.now()
        rematch_offers.check_may_answer(stored, control.swap, me)
        offer = rematch_offers.standing(self.bot.battle_service, stored, control.swap, me, now)
        if not offer and control.answer != "offer":
            raise Refusal(_NO_OFFER)
        if control.answer == "decline":
            rematch_offers.drop(self.store, stored)
            live_card.retire_question(interaction)
            await send_saved(interaction, Reply(text.bold(f"{me.name} calls off the rematch")))
            return
        offer = offer or rematch_offers.new(stored, control.swap, now)
        if missing := rematch_offers.agree(self.store, stored, offer, me, now):
            await send_saved(interaction, _asking(stored, control, offer, missing))
            return
        await opening.open_here(interaction, _plan(stored, offer, me))
        rematch_offers.drop(self.store, stored)
        if control.answer == "accept":
            live_card.retire_question(interaction)
