"""What a builder holds, and loading and keeping it."""

from contextlib import suppress

from msgspec import Struct

from cogs.support import context, drafts
from cogs.support.base import Interaction
from umpire.errors import Refusal
from umpire.roster.building import Build
from umpire.services import building
from umpire.store.battles import StoredBattle


class BuilderDraft(Struct, omit_defaults=True, forbid_unknown_fields=True):
    build: Build
    version: int = 0
    """Rises with every change, so that an old control is known."""
    row: int | None = None
    """The figure that is open. With none, the whole force is shown."""
    pages: dict[str, int] = {}
    typed: dict[str, str] = {}
    """A name that was refused, by what it was for, so that its box opens with it again."""
    seen: list[str] = []
    """What the member had when replacing was offered. Anything newer is asked about again."""

    def show(self, row: int | None) -> None:
        self.row, self.pages, self.typed = row, {}, {}


def load(interaction: Interaction, id: int) -> BuilderDraft:
    """Return a draft. If what it was saved as has been removed or changed elsewhere, it is unsaved again."""
    draft = drafts.load(interaction, id, BuilderDraft)
    build, store = draft.build, interaction.client.store
    if build.saved and not building.is_still_stored(store, context.owner(interaction), build):
        build.saved_name, build.saved = "", []
    return draft


def keep(interaction: Interaction, id: int, draft: BuilderDraft) -> None:
    bot, owner = interaction.client, context.owner(interaction)
    draft.version += 1
    building.keep(bot.store, owner, interaction.channel_id or 0, id, draft, draft.build, bot.now())


def unfinished(interaction: Interaction, like: Build) -> tuple[int, BuilderDraft] | None:
    """Return the member's last draft of this kind here, if it holds anything unsaved."""
    bot, channel = interaction.client, interaction.channel_id or 0
    with suppress(Refusal):
        id = building.last_worked_on(bot.store, context.owner(interaction), channel, like, bot.now())
        # As it was left: a force that was saved and then removed is not unfinished.
        build = drafts.load(interaction, id, BuilderDraft).build
        if build.figures and not build.is_saved:
            return id, load(interaction, id)
    return None


def battle_to_join(interaction: Interaction, build: Build) -> StoredBattle | None:
    """Return the battle here, if it has a free side that the member could take with a force of this game."""
    stored = None if build.single else context.running_battle(interaction)
    if not stored or stored.game is not build.game:
        return None
    battle, user = stored.battle, interaction.user.id
    sides = len(battle.sides) if battle.field else stored.game.most_sides
    playing = bool(battle.sides_of(user)) and not battle.at_table
    barred = (battle.campaign is not None or playing) and user != battle.gm
    return None if barred or len(battle.sides_fighting()) >= sides else stored
