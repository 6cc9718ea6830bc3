"""What the builder shows: the whole force, or one figure."""

from dataclasses import dataclass
from functools import partial

from cogs.support import context
from cogs.support.base import Interaction
from cogs.ui import controls, text
from cogs.ui.builder import figure_menus, ids
from cogs.ui.builder.draft import BuilderDraft, battle_to_join, unfinished
from cogs.ui.controls import DANGER, GREEN, PAGE, PRIMARY, Component, Row, button, option
from cogs.ui.forces.ids import ShowForce
from cogs.ui.ids import Menu, name_id
from cogs.ui.lobby.fight_ids import ChooseFight
from cogs.ui.reply import Reply
from umpire.limits import MODELS
from umpire.roster import costs, made_up
from umpire.roster.building import Build
from umpire.roster.forces import Character
from umpire.text.words import clip, count, listing

_COPIES = (*range(1, 17), 20, 24, 30, 40, 50, 100, MODELS)
_BUDGETS = (0.5, 0.75, 1, 1.5, 2, 3, 5)
"""Multiples of the game's usual budget."""
_ROWS_WITH_DETAILS = 10


def _total(build: Build) -> str:
    """Write the running total: `5 models · 83 of 100 points · 17 left`."""
    cost, left = costs.in_words(build.game, build.figures), build.left
    if build.single:
        return cost
    if left is None:
        return f"{count(build.models, 'model')} · {cost} · no budget"
    rest = f"{left:,} left" if left >= 0 else f"{-left:,} over"
    spent = costs.total(build.game, build.figures)
    return f"{count(build.models, 'model')} · {spent:,} of {build.points:,} {_unit(build)} · {rest}"


def _unit(build: Build) -> str:
    game = build.game
    return costs.unit(game, (game.sheet(it.details) for it in build.figures or made_up.starts(game)))


def _counted(figure: Character) -> str:
    return f"{figure.name} ×{figure.copies}" if figure.copies > 1 else figure.name


@dataclass
class Screen:
    interaction: Interaction
    id: int
    draft: BuilderDraft

    def __post_init__(self) -> None:
        self.build, self.game = self.draft.build, self.draft.build.game
        self.battle = battle_to_join(self.interaction, self.build)
        self.at = self.id, self.draft.version
        self.use = partial(ids.UseBuilder, *self.at)
        self.pages = figure_menus.Pages(self.draft.pages, partial(ids.PageBuilder, *self.at))

    def reply(self, note: str = "") -> Reply:
        row = self.draft.row
        lines, rows = self._force() if row is None else self._figure(row)
        said = [text.bold(line) for line in note.splitlines()]
        return Reply(text.fit([*said, *lines], text.MESSAGE, "The menu lists them all."), rows, private=True)

    def name_taken(self, why: str, join: bool) -> Reply:
        """Ask what to do about a name that something else of the member's has."""
        buttons = [
            button("Use another name", ids.NameBuild(*self.at, "join" if join else "save"), PRIMARY),
            button("Replace it", ids.SaveBuild(*self.at, join, replace=True), DANGER),
            button("Back", ids.PageBuilder(*self.at, "start", 0)),
        ]
        lines = [text.bold("Not saved yet"), text.escape(why), text.escape(_total(self.build))]
        return Reply("\n".join(lines), [buttons], private=True)

    def _heading(self) -> str:
        build = self.build
        name = build.name or ("A new character" if build.single else "A new force")
        state = " (saved)" if build.is_saved else " (not saved)" if build.figures else ""
        return text.bold(f"{name}, for {self.game.title}") + state

    def _force(self) -> tuple[list[str], list[Row]]:
        build, game = self.build, self.game
        starts, own = self._start_menu(), self._own_menu()
        if build.single:
            lines = [self._heading(), "Choose what to start from. Then change it, and name it."]
            return lines, [starts, own, self._resume_button()]
        lines = [self._heading(), text.escape(_total(build))]
        if (build.left or 0) < 0:
            lines.append("It is over the budget. Remove a figure, or make one cheaper.")
        elif not starts and not build.is_saved:
            full = build.models >= MODELS
            lines.append(
                f"A force is at most {MODELS} models."
                if full
                else "Too little is left for another archetype."
            )
        elif not build.figures:
            lines.append("Add a figure, or press Surprise me.")
        profiles = [game.sheet(it.details).profile for it in build.figures for _ in range(it.copies)]
        lines += map(text.escape, game.force_remarks(profiles))
        entries = []
        for row, it in enumerate(build.figures):
            cost = costs.in_words(game, [it])
            entries.append(option(f"{_counted(it)} ({cost})", self.use("open", number=row), it.details))
            lines.append(text.escape(f"• {_counted(it)}: {cost}"))
            if len(build.figures) <= _ROWS_WITH_DETAILS:
                lines.append(text.small([clip(it.details, 110)]))
        figures = self.pages.menu("Change or remove a figure…", "figures", entries)
        return lines, [starts, own, figures, self._budget_menu(), self._force_buttons()]

    def _priced(self, offered: list[Character], action: ids.Action) -> list[Component]:
        return [
            figure_menus.start_option(
                self.game, it, self.use(action, name_id(it.name)), f" ({costs.in_words(self.game, [it])})"
            )
            for it in self.build.addable(offered)
        ]

    def _start_menu(self) -> Row:
        prompt = f"{'Start from' if self.build.single else 'Add'} an archetype or a stock character…"
        return self.pages.menu(prompt, "start", self._priced(list(made_up.starts(self.game)), "start"))

    def _own_menu(self) -> Row:
        """List the member's characters. Many go in groups by name, and only the open group is costed."""
        own = self.interaction.client.store.roster.own(context.owner(self.interaction), self.game.key)
        own.sort(key=lambda it: it.name.casefold())
        prompt = f"{'Start from' if self.build.single else 'Add'} one of your own…"
        if len(own) <= PAGE:
            return self.pages.menu(prompt, "own", self._priced(own, "own"))
        groups = [own[first : first + PAGE] for first in range(0, len(own), PAGE)]
        names = [f"{it[0].name} to {it[-1].name}" if it[1:] else it[0].name for it in groups]
        if not 0 < (group := self.draft.pages.get("group", 0)) <= len(groups):
            index = [option(name, self.pages.turn("group", number)) for number, name in enumerate(names, 1)]
            return self.pages.menu(prompt, "own", index)
        entries = self._priced(groups[group - 1], "own")
        back = option("Other names…", self.pages.turn("group", 0), "" if entries else "None of these fits")
        return controls.menu(f"{prompt} {names[group - 1]}", Menu("own"), [*entries, back])

    def _budget_menu(self) -> Row:
        if self.battle and self.battle.battle.points == self.build.points:
            return []
        usual, spent = costs.usual_budget(self.game), costs.total(self.game, self.build.figures)
        budgets = [it for times in _BUDGETS if (it := round(usual * times / 5) * 5) >= spent]
        unit = _unit(self.build)
        entries = [
            option(f"{it:,} {unit}" if it else "No budget", self.use("budget", number=it))
            for it in (*budgets, 0)
            if it != (self.build.points or 0)
        ]
        return controls.menu("Change the budget…", Menu("budget"), entries)

    def _resume_button(self) -> Row:
        if self.build.figures or not (found := unfinished(self.interaction, self.build)):
            return []
        build = found[1].build
        what = build.figures[0].name if build.single else count(build.models, "model")
        return [button(f"Carry on with your draft ({what})", self.use("resume"), PRIMARY)]

    def _force_buttons(self) -> Row:
        build, surprise = self.build, button("Surprise me", self.use("surprise"))
        if not build.figures:
            return [*self._resume_button(), surprise]
        buttons = (
            [surprise] if build.is_saved else [button("Save", ids.SaveBuild(*self.at), PRIMARY), surprise]
        )
        if build.name:
            buttons.append(
                button("Name a copy" if build.saved else "Rename", ids.NameBuild(*self.at, "force"))
            )
        if self.battle:
            label = "Join the battle" if build.is_saved else "Save and join the battle"
            buttons.insert(0, button(label, ids.SaveBuild(*self.at, join=True), GREEN))
        elif build.is_saved:
            fight = ChooseFight(self.game.key, name_id=name_id(build.name))
            buttons.insert(0, button("Fight the bot with it", fight, GREEN))
        if build.is_saved:
            buttons.append(button("Show its sheet", ShowForce(self.game.key, name_id(build.name))))
        return buttons

    def _figure(self, row: int) -> tuple[list[str], list[Row]]:
        build, game, figure = self.build, self.game, self.build.figures[row]
        sheet, each = game.sheet(figure.details), build.each(figure.details)
        lines = [self._heading(), text.escape(_total(build)), ""]
        if not build.single:
            lines.append(text.bold(_counted(figure)) + f": {each:,} {costs.unit(game, [sheet])} each")
        lines += map(text.escape, [figure.details, *game.about(sheet.profile)])
        if idle := game.left_to_players(sheet.profile):
            lines.append(text.escape(f"Left to the players, as Umpire does not act on it: {listing(idle)}."))
        lines.append(text.small(["Only legal changes that you can afford are listed, with their cost."]))
        rows = figure_menus.change_menus(
            build.changes(row),
            self.pages,
            partial(self.use, "change"),
            lambda change: f" ({build.extra(row, change):+,})",
        )
        name = button("Name it", ids.NameBuild(*self.at, "figure"))
        if build.single:
            save = button("Save", ids.SaveBuild(*self.at), PRIMARY, not build.is_saved)
            again = [] if build.saved else [button("Start again", self.use("remove"))]
            return lines, [*rows, [save, name, *again]]
        most = build.most_copies(row)
        copies = [
            option(f"{it} ({(it - figure.copies) * each:+,})", self.use("copies", number=it))
            for it in sorted({*_COPIES, most, figure.copies + 1} - {figure.copies})
            if it <= most
        ]
        buttons = [
            button("Done", self.use("back"), PRIMARY),
            name,
            button("Remove", self.use("remove"), DANGER),
        ]
        return lines, [*rows, controls.menu("How many…", Menu("copies"), copies), buttons]
