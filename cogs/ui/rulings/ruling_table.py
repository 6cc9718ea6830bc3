"""The panel at a table battle: whom it offers, what it opens on, and the command that its Roll gives."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from cogs.ui import controls, ids
from cogs.ui.cards.card_menus import stamp_of
from cogs.ui.cards.card_view import CardView
from cogs.ui.controls import Row
from cogs.ui.rulings import ruling_panel
from cogs.ui.rulings.ruling_draft import RulingDraft
from cogs.ui.rulings.ruling_panel import Listed, Offers
from umpire.dice.sources import RandomDice
from umpire.engine import modifiers, parse_order, secret_statistics
from umpire.engine.actions import Strike
from umpire.engine.play import Play, ground_of
from umpire.engine.state import Battle, Model, copy_of
from umpire.errors import Refusal
from umpire.odds.rulings import Question
from umpire.referee.calls import AnyCommand
from umpire.referee.fighting import Act
from umpire.referee.rights import Member, Rights
from umpire.referee.table_attack import JoinAndAttack
from umpire.roster import recruits
from umpire.roster.forces import Character
from umpire.roster.recruits import as_character
from umpire.store import Store
from umpire.store.battles import StoredBattle
from umpire.store.roster import Owner
from umpire.text.words import fold

_STEPS_SEARCHED = 8


def first_draft(stored: StoredBattle) -> RulingDraft:
    """Return what a new card holds: the latest order, if that was an attack, without the fallen."""
    game, battle, last = stored.game, stored.battle, stored.battle.last
    panel = RulingDraft(game.key, stamp=stamp_of(stored))
    if not last or last.target is None or not isinstance(strike := game.action(last.action, battle), Strike):
        return panel
    attacker, target = battle.model(last.model), battle.model(last.target)
    panel.target = as_character(target) if target.present else None
    if attacker.fights:
        panel.attacker = as_character(attacker)
        panel.weapon = last.choice or (parse_order.MELEE if strike.melee and not strike.borrowed else None)
        # A kind of attack, such as a charge, is asked for by the modifier of its name.
        panel.modifiers = modifiers.spell(last.modifiers | {last.action: 1}, game.modifiers) or None
        # The usual weapon is left unticked, so that a modifier such as `unarmed` can still choose another.
        with suppress(Refusal):
            if (
                parse_order.attack(game, ground_of(game, battle), attacker, target, None, panel.modifiers)
                == last
            ):
                panel.weapon = None
    return panel


def side_of(battle: Battle, panel: RulingDraft, role: ids.Role) -> int | None:
    """Return the side of whoever has this role, if that is one of the battle's models."""
    if not (chosen := panel.character(role)) or chosen in panel.profiles:
        return None
    return next((model.side for model in battle.models if model.name == chosen.name), None)


def command(stored: StoredBattle, asked: Question) -> AnyCommand:
    attacker, target = asked.fielded(stored.battle)
    if attacker and target:
        ground = ground_of(stored.game, stored.battle)
        return Act(parse_order.attack(stored.game, ground, attacker, target, asked.weapon, asked.modifiers))
    both = attacker.id if attacker else asked.attacker, target.id if target else asked.target
    return JoinAndAttack(*both, asked.weapon, asked.modifiers)


def as_if_joined(stored: StoredBattle, asked: Question) -> tuple[Question, Battle]:
    """Return the question and the battle as Roll would have them, with any newcomer on its side."""
    joining = command(stored, asked)
    if not isinstance(joining, JoinAndAttack):
        return asked, stored.battle
    battle = copy_of(stored.battle)
    rights = Rights(battle, Member(next(iter(battle.players)), ""))
    attacker, target = map(as_character, joining.bring_in(Play(stored.game, battle, RandomDice()), rights))
    return Question(asked.game_key, attacker, target, asked.weapon, asked.modifiers), battle


def first_rows(store: Store, stored: StoredBattle) -> list[Row]:
    """Return a new card's rows. Nothing is stored until someone changes what they show."""
    panel = first_draft(stored)
    return ruling_panel.rows(panel, stamp_of(stored), TableOffers(store, stored, panel).offers())


class TableOffers:
    def __init__(self, store: Store, stored: StoredBattle, panel: RulingDraft) -> None:
        self.store, self.stored, self.panel = store, stored, panel
        self.game, self.battle = stored.game, stored.battle

    def offers(self) -> Offers:
        friendly = self.battle.campaign is None
        return Offers(self._listed, self._recent(), self.battle, self._buttons(), may_build=friendly)

    def _listed(self, role: ids.Role) -> Iterator[Listed]:
        """Yield the models, the likeliest first, and then those who could join."""
        battle = self.battle
        if role == "attacker":
            models = sorted((it for it in battle.models if it.fights), key=lambda it: not battle.can_act(it))
        else:
            side = side_of(battle, self.panel, "attacker")
            foes = (it for it in battle.models if it.present and it.side != side)
            models = sorted(foes, key=lambda it: side is None and it.side == battle.to_act)
        yield from ((as_character(model), self._about(model)) for model in models)
        yield from ((it, f"Joins the battle · {it.details}") for it in self._outsiders)

    def _about(self, model: Model) -> str:
        left = self.game.actions_left(model) if self.battle.can_act(model) and not model.secret else ""
        condition = secret_statistics.describe(self.game, model)
        return " · ".join(filter(None, [self.battle.sides[model.side], model.label, condition, left]))

    def owners(self) -> tuple[int, ...]:
        """Return the players who have registered the attacker or the target."""
        chosen = {it.name for it in (self.panel.attacker, self.panel.target) if it}
        return tuple(player for player, own in self._registered.items() if chosen & {it.name for it in own})

    @cached_property
    def _registered(self) -> dict[int, list[Character]]:
        roster, guild = self.store.roster, self.stored.guild
        return {player: roster.own(Owner(guild, player), self.game.key) for player in self.battle.players}

    @cached_property
    def _outsiders(self) -> list[Character]:
        """List the players' characters and the ready-made ones. A campaign's battle takes neither."""
        if self.battle.campaign is not None:
            return []
        # Everyone sees this menu, and a game master's characters may be hidden or secret models.
        own = [it for player, theirs in self._registered.items() if player != self.battle.gm for it in theirs]
        taken = {fold(model.name) for model in self.battle.models}
        picks = recruits.picks(self.game, own)
        return [it.characters[0] for it in picks if not it.is_force and fold(it.name) not in taken]

    def _recent(self) -> list[Question]:
        stored = self.stored
        pairs = dict.fromkeys(self.store.battles.attacks_after(stored.id, stored.step - _STEPS_SEARCHED))
        present: dict[int | None, Model] = {it.id: it for it in self.battle.models if it.present}
        return [
            Question(self.game.key, as_character(present[actor]), as_character(present[target]))
            for actor, target in pairs
            if actor in present and target in present
        ]

    def _buttons(self) -> Row:
        battle, stamp = self.battle, stamp_of(self.stored)
        buttons = [
            controls.button("Undo", ids.SimpleCommand(*stamp, "undo")),
            controls.button("More", ids.ShowCard(*stamp, CardView(single=True))),
        ]
        if battle.round and not battle.result and not battle.able():
            ready = ids.SimpleCommand(*stamp, "ready")
            buttons.append(controls.button(self.game.initiative_label, ready, controls.GREEN))
        return buttons
