"""The buttons that confirm a campaign result."""

from cogs import drafts, places
from cogs.family import Family, Interaction, control
from cogs.ui import card, chronicle, controls, live_card, text
from cogs.ui.reply import Reply, send, send_saved
from umpire.campaign import claims, results
from umpire.campaign.claims import Claimed
from umpire.campaign.office import Office
from umpire.errors import Refusal
from umpire.store.battles import Sitting
from umpire.words import listing


def _either(users: list[int]) -> str:
    return listing([*(f"<@{user}>" for user in users[:3]), "the organiser"], "or")


async def ask(interaction: Interaction, office: Office, claimed: Claimed) -> None:
    draft = drafts.save(interaction, claimed)
    reply = chronicle.public(claims.question(office, claimed), room=1800)
    reply.pings = asked = claims.confirmers(office, claimed)
    reply.text += f"\n{_either(asked)}: is that right?"
    reply.rows = [
        [
            controls.button("Confirm", controls.route("claimed", draft, "yes"), controls.GO),
            controls.button("Dispute", controls.route("claimed", draft, "no")),
        ]
    ]
    await send(interaction, reply)


def open_battles(office: Office) -> Reply:
    ids = sorted(set(office.store.campaigns.away(office.id).values()))
    sittings = list(filter(None, map(office.store.battles.by_id, ids[:5])))
    if not sittings:
        raise Refusal(f"{office.campaign.name} has no battle that is unfinished or unconfirmed.")
    lines, rows = [text.bold(f"Open battles of {office.campaign.name}: {len(ids)}")], []
    for number, sitting in enumerate(sittings, 1):
        lines.append(
            f"{number}. <#{sitting.channel}> {text.escape(card.headline(sitting.game, sitting.battle))}"
        )
        if sitting.battle.result:
            lines.append(f"-# for {_either(results.confirmers_of(office.store, sitting))} to confirm")
        confirm = controls.button(
            f"Confirm {number}", controls.route("confirm", sitting.id, sitting.version), controls.GO
        )
        friendly = controls.button(f"Make {number} a friendly", controls.route("friendly", sitting.id))
        rows.append(([confirm] if sitting.battle.result else []) + [friendly])
    return Reply("\n".join(lines), rows, private=True)


class Confirming(Family):
    def _battle(self, interaction: Interaction, battle: str) -> tuple[Office, Sitting]:
        sitting = self.store.battles.by_id(int(battle))
        if not sitting or sitting.battle.campaign is None:
            raise Refusal("That result has been dealt with already. /campaign history shows it.")
        return places.office_of(interaction, sitting.battle.campaign), sitting

    @control("confirm")
    async def confirm(self, interaction: Interaction, battle: str, version: str) -> None:
        office, sitting = self._battle(interaction, battle)
        if version != sitting.version:
            raise Refusal("The battle has changed since that result. Use /status for the present one.")
        await send_saved(
            interaction,
            chronicle.aftermath(results.confirm_battle(office, sitting, self.bot.face, interaction.id)),
        )

    @control("friendly")
    async def friendly(self, interaction: Interaction, battle: str) -> None:
        office, sitting = self._battle(interaction, battle)
        results.make_friendly(office, sitting, interaction.id)
        await send_saved(interaction, chronicle.latest(office))

    @control("claimed")
    async def claimed(self, interaction: Interaction, draft: str, answer: str) -> None:
        claimed = drafts.load(interaction, draft, Claimed)
        office = places.office_of(interaction, claimed.campaign)
        if answer == "yes":
            await send_saved(
                interaction,
                chronicle.aftermath(claims.confirm(office, claimed, int(draft), self.bot.face)),
            )
        else:
            claims.dispute(office, claimed, int(draft))
            await send_saved(
                interaction, chronicle.public(["That result is withdrawn", "Nothing was recorded."])
            )
        live_card.answered(interaction)
