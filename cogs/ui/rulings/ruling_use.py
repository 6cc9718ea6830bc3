"""One use of a panel: loading it, trying and rolling its attack, and showing it again."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import TypeVar

from msgspec.structs import replace

from cogs.support import context, drafts, questions
from cogs.support.base import Interaction
from cogs.ui import controls, ids
from cogs.ui.cards import submitting
from cogs.ui.controls import Row
from cogs.ui.reply import Reply, send, update, update_controls
from cogs.ui.rulings import ruling_panel, ruling_table
from cogs.ui.rulings.ruling_draft import RulingDraft
from cogs.ui.rulings.ruling_panel import Listed, Offers
from umpire.dice.sources import TableDice, UnusableDice, roll_die
from umpire.engine.state import Battle, copy_of
from umpire.errors import Refusal
from umpire.limits import CAMPAIGN_FIGHTERS
from umpire.odds.rulings import Question
from umpire.referee import applying
from umpire.referee.calls import Call
from umpire.referee.rights import NeedsConsent
from umpire.roster.forces import Character
from umpire.roster.recruits import Precedence, as_character
from umpire.services import keeping_score, recent_pairs
from umpire.services.battles import StaleControl
from umpire.services.keeping_score import Rolled
from umpire.store.battles import Replayed, StoredBattle

T = TypeVar("T")
_HOW_TO_JOIN = "Or attack here with a character that is not in the battle yet, and a player can let you in."


def named(name_id: str, choices: Iterable[T], name: Callable[[T], str]) -> T:
    for choice in choices:
        if ids.name_id(name(choice)) == name_id:
            return choice
    raise Refusal("That is no longer one of the choices. Choose another.")


def load(interaction: Interaction, ref: ids.PanelRef) -> "OpenPanel":
    """Return the panel that a control is on. A table's is refused if its battle has moved on."""
    if not isinstance(ref, int):
        stored = submitting.battle_of(interaction, ids.OnBattle(*ref))
        return TablePanel(interaction, ruling_table.first_draft(stored), stored)
    try:
        panel = drafts.load(interaction, ref, RulingDraft)
    except Refusal:
        # A public panel is a table's card, and its battle outlasts a draft that was erased or has expired.
        if interaction.message and not interaction.message.flags.ephemeral:
            raise StaleControl from None
        raise
    if panel.stamp:
        return TablePanel(interaction, panel, submitting.battle_of(interaction, ids.OnBattle(*panel.stamp)))
    return OpenPanel(interaction, panel, ref)


class OpenPanel:
    """A panel for rulings. One with no `draft` has not been sent yet."""

    def __init__(self, interaction: Interaction, panel: RulingDraft, draft: int = 0) -> None:
        self.interaction, self.panel, self.draft = interaction, panel, draft
        self.bot = interaction.client

    def offers(self) -> Offers:
        interaction, game = self.interaction, self.panel.game
        listed, running = self._listed(), questions.battle(interaction)
        where = context.owner(interaction), interaction.channel_id or 0
        recent = recent_pairs.load(self.bot.store, *where, game.key, self.bot.now())
        return Offers(lambda role: listed, recent, running, [] if running else self._keep_score())

    def _listed(self) -> list[Listed]:
        """List the battle's models, the member's fighters, characters, and then others' fighters."""
        names = questions.names(self.interaction, self.panel.game)
        mine, others = list[Character](), list[Character]()
        for it in islice(context.fighters(self.interaction).listed(self.panel.game), CAMPAIGN_FIGHTERS):
            fighter = Character(it.label, "campaign fighter", fighter=it.id)
            (mine if it.precedence is Precedence.OWN_FIGHTER else others).append(fighter)
        models = [as_character(model) for model in names.fielded if not model.secret]
        return [(it, it.details) for it in (*models, *mine, *names.characters, *others)]

    def rolled(self) -> Rolled:
        assert self.panel.report
        asked, _ = questions.up_to_date(self.interaction, self.panel.question(), None)
        plain = partial(context.fighters(self.interaction).without_owner, asked.game)
        asked = replace(asked, attacker=plain(asked.attacker), target=plain(asked.target))
        return Rolled(asked, self.panel.report, self.panel.own_dice)

    def _keep_score(self) -> Row:
        interaction, panel = self.interaction, self.panel
        if not panel.report or panel.odds or context.user_install_only(interaction):
            return []
        place, host = context.place(interaction), context.member(interaction)
        if not keeping_score.can_keep(self.bot.battle_service, place, host, self.rolled()):
            return []
        return [controls.button("Keep score", ids.KeepScore(self.draft, panel.result_id), controls.GREEN)]

    def pick(self, role: ids.Role, name_id: str) -> None:
        chosen = self.panel.character(role)
        if not chosen or ruling_panel.chosen_id(chosen) != name_id:
            found = named(name_id, (it for it, _ in self.offers().listed(role)), lambda it: it.name)
            self.panel.choose(role, context.fighters(self.interaction).current(self.panel.game, found))

    def position(self) -> tuple[Question, Battle | None]:
        """Return the attack that Roll would make, and the battle that it would be in."""
        return self.panel.question(), questions.battle(self.interaction)

    def _rehearse(self) -> None:
        questions.rule(self.interaction, self.panel.question(), self.panel.so_far)

    def try_dice(self) -> bool:
        """Say whether the dice entered are a whole roll. If not, note what is missing or wrong."""
        try:
            self._rehearse()
        except UnusableDice as unusable:
            self.panel.hold(unusable)
            return False
        return True

    async def roll(self) -> None:
        """Make the attack with the dice entered, and roll any that are missing."""
        interaction, panel = self.interaction, self.panel
        panel.report = questions.rule(interaction, panel.question(), panel.so_far or None, roll_rest=True)
        panel.own_dice, panel.so_far, panel.wanted = len(TableDice(panel.so_far).typed), "", ""
        where = context.owner(interaction), interaction.channel_id or 0
        recent_pairs.remember(self.bot.store, *where, panel.question(), self.bot.now())
        await self.show()

    async def show(self) -> None:
        if not (sent := self.draft):
            self.draft = drafts.save(self.interaction, self.panel)
        reply = self._reply(self.offers())
        if sent:
            drafts.update(self.interaction, self.draft, self.panel)
        await (update if sent else send)(self.interaction, reply)

    async def show_odds(self, odds: str) -> None:
        # Odds are awaited, and the panel may have been used meanwhile.
        now = drafts.load(self.interaction, self.draft, RulingDraft)
        self.panel = replace(now, odds=odds) if now == self.panel else now
        await self.show()

    async def refuse(self, why: Refusal) -> None:
        raise why

    def _reply(self, offers: Offers) -> Reply:
        rows = ruling_panel.rows(self.panel, self.draft, offers)
        return Reply(ruling_panel.words(self.panel), rows, private=True)


class TablePanel(OpenPanel):
    """A panel whose attacks are recorded in a table battle."""

    def __init__(self, interaction: Interaction, panel: RulingDraft, stored: StoredBattle) -> None:
        super().__init__(interaction, panel)
        self.stored = stored
        self.as_loaded = replace(panel)

    def offers(self) -> Offers:
        return ruling_table.TableOffers(self.bot.store, self.stored, self.panel).offers()

    def pick(self, role: ids.Role, name_id: str) -> None:
        super().pick(role, name_id)
        battle, panel = self.stored.battle, self.panel
        side = ruling_table.side_of(battle, panel, "attacker")
        if side is not None and side == ruling_table.side_of(battle, panel, "target"):
            panel.target = None

    def _drop_others_dice(self) -> None:
        """Leave out dice that another member entered for another pair. Their own copy still has them."""
        panel, before = self.panel, self.as_loaded
        same_pair = (panel.attacker, panel.target) == (before.attacker, before.target)
        if not same_pair and panel.dice_of != self.interaction.user.id:
            panel.so_far = panel.wanted = ""

    def try_dice(self) -> bool:
        self._drop_others_dice()
        return super().try_dice()

    def position(self) -> tuple[Question, Battle | None]:
        return ruling_table.as_if_joined(self.stored, self.panel.question())

    def _call(self, dice: str | None, roll_rest: bool) -> Call:
        command = ruling_table.command(self.stored, self.panel.question())
        return Call(context.member(self.interaction), command, dice, roll_rest=roll_rest)

    def _rehearse(self) -> None:
        call = self._call(self.panel.so_far, roll_rest=False)
        rights = self.bot.battle_service.rights(self.stored, call.caller)
        rights.battle = copy_of(self.stored.battle)
        try:
            applying.apply_call(self.stored.game, call, rights, roll_die)
        except NeedsConsent:
            # It is asked for when the attack is made, and the dice are checked once it is given.
            return

    async def roll(self) -> None:
        call = self._call(self.panel.so_far or None, roll_rest=bool(self.panel.wanted))
        await submitting.submit(self.interaction, self.stored, call)

    async def show(self) -> None:
        """Redraw the panel. A public card's text records a step, so any words go to a private copy."""
        self._drop_others_dice()
        interaction, panel = self.interaction, self.panel
        assert interaction.message
        if panel.so_far != self.as_loaded.so_far:
            panel.dice_of = interaction.user.id if panel.so_far else 0
        table = ruling_table.TableOffers(self.bot.store, self.stored, panel)
        offers, panel.owners = table.offers(), table.owners()
        # A new draft each time, so that Roll does what its own message shows, whoever else is tapping.
        self.draft = drafts.save(interaction, panel)
        if interaction.message.flags.ephemeral:
            await update(interaction, self._reply(offers))
            return
        if plays := interaction.user.id in self.stored.battle.players:
            shared = replace(panel, building=None, odds="")
            await update_controls(interaction, ruling_panel.rows(shared, self.draft, offers))
        if not plays or panel.note or panel.so_far or panel.building or panel.odds:
            await send(interaction, self._reply(offers))

    async def show_odds(self, odds: str) -> None:
        self.panel.odds = odds
        await self.show()

    async def refuse(self, why: Refusal) -> None:
        """Say why the attack cannot be made, on a copy of the panel that still holds all that was entered."""
        interaction = self.interaction
        if interaction.response.is_done() or interaction.extras.get("saved") or isinstance(why, Replayed):
            raise why
        assert self.panel.stamp
        # A refused command spoils its copy of the battle.
        self.stored = submitting.battle_of(interaction, ids.OnBattle(*self.panel.stamp))
        self.panel.clear_shown()
        self.panel.note = str(why)
        onlooker = interaction.user.id not in self.stored.battle.players
        if onlooker and self.stored.battle.campaign is None and "/battle join" in self.panel.note:
            self.panel.note += f" {_HOW_TO_JOIN}"
        await self.show()
