"""The private menus that choose a force, a scenario, a side and a level for a battle against the bot."""

from msgspec.structs import replace

from cogs.support import context
from cogs.support.base import Interaction
from cogs.ui import controls, ids, text
from cogs.ui.controls import GREEN, Component, Row
from cogs.ui.lobby.fight_ids import SURPRISE, ChooseFight, FightChoices, StartFight
from cogs.ui.reply import Reply
from umpire.board import scenario
from umpire.engine.levels import Level
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.referee import solo
from umpire.roster.forces import ready_made, size_of
from umpire.services import forces
from umpire.text.words import count, fold

_FORCES_A_PAGE = 22


def level_of(interaction: Interaction, choices: FightChoices) -> Level:
    """Return the level chosen, or else that of the player's last battle here, or else the easiest."""
    if choices.level:
        return choices.level
    battles = interaction.client.store.battles
    last = battles.by_id(battles.last_played(interaction.channel_id or 0, interaction.user.id) or 0)
    return next(iter(last.battle.levels.values()), Level.EASY) if last else Level.EASY


def field_of(choices: FightChoices) -> str | None:
    """Return the text of the shipped scenario that is chosen, if one is."""
    if not choices.scenario:
        return None
    for name, field in scenario.shipped(choices.game).items():
        if ids.name_id(name) == choices.scenario and choices.side in solo.open_sides(scenario.read(field)):
            return field
    raise Refusal("That scenario has been changed or removed. Use /help to choose again.")


def about_level(level: Level) -> str:
    points = "even points" if level.share == 1 else f"{abs(level.share - 1):.0%} "
    points += "" if level.share == 1 else "more points" if level.share > 1 else "fewer points"
    return f"Umpire {level.style}, with {points}"


class FightMenus:
    def __init__(self, interaction: Interaction, control: ChooseFight) -> None:
        self.interaction, self.game = interaction, GAMES[control.game]
        self.now = replace(control, level=level_of(interaction, control), page=control.page or 0)
        field = field_of(control)
        self.terms = scenario.read(field) if field else None

    def reply(self) -> Reply:
        now = self.now
        start = StartFight(now.game, now.level, now.name_id, now.scenario, now.side)
        buttons = [
            controls.button("Start", start, GREEN),
            controls.button("Another game", ids.GetStarted("fight")),
        ]
        about = self.terms.about if self.terms else "Change anything below, and then press Start."
        words = f"{text.bold(f'Fight Umpire at {self.game.title}')}\n{text.escape(about)}"
        rows = [self._forces(), self._scenarios(), self._sides(), self._levels(), buttons]
        return Reply(words, rows, private=True)

    def _entry(self, label: str, about: str, **change: object) -> Component:
        choice = replace(self.now, **change)
        return controls.option(label, choice, about, chosen=choice == self.now)

    def _forces(self) -> Row:
        given = self.terms.sides[self.now.side].force if self.terms else ""
        entries = [self._entry("Force: the scenario’s own", given, name_id="")] if given else []
        surprise = SURPRISE if given or self.now.name_id == SURPRISE else ""
        entries.append(self._entry("Force: Surprise me", "A new force, made up for you", name_id=surprise))
        saved = forces.entries(self.interaction.client.store, context.owner(self.interaction), self.game)
        own = {fold(it.name) for it in saved}
        named = [(it.name, f"Yours, of {count(it.models, 'model')}") for it in saved] + [
            (it.title, f"Ready-made, of {count(size_of(it.characters), 'model')}")
            for it in ready_made(self.game)
            if fold(it.title) not in own
        ]
        shown, then = controls.paged(named, self.now.page or 0, _FORCES_A_PAGE)
        entries += [self._entry(f"Force: {name}", about, name_id=ids.name_id(name)) for name, about in shown]
        if then is not None:
            entries.append(controls.next_page_option(then, replace(self.now, page=then)))
        chosen = next((name for name, _ in named if ids.name_id(name) == self.now.name_id), "choose one")
        return controls.menu(f"Force: {chosen}", ids.Menu("force"), entries)

    def _scenarios(self) -> Row:
        def entry(label: str, about: str, id: str, sides: list[int]) -> Component:
            side = self.now.side if id == self.now.scenario else sides[0]
            return self._entry(f"Scenario: {label}", about, scenario=id, side=side)

        entries = [entry("a new one", "A battlefield and a mission, made up for you", "", [0])]
        for name, field in scenario.shipped(self.game.key).items():
            terms = scenario.read(field)
            entries.append(entry(name, terms.about, ids.name_id(name), solo.open_sides(terms)))
        return controls.menu("Scenario", ids.Menu("scenario"), entries[: controls.MOST_ENTRIES])

    def _sides(self) -> Row:
        names = dict(enumerate(["the left or top of the map", "the right or bottom of the map"]))
        if self.terms:
            names = {side: self.terms.sides[side].name for side in solo.open_sides(self.terms)}
        entries = [self._entry(f"Side: {name}", "", side=side) for side, name in names.items()]
        return controls.menu("Side", ids.Menu("side"), entries)

    def _levels(self) -> Row:
        entries = [self._entry(f"Level: {it.label}", about_level(it), level=it) for it in Level]
        return controls.menu("Level", ids.Menu("level"), entries)
