"""The panel for one attack: a ruling's, and a table battle's card."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cogs.ui import controls, ids, text
from cogs.ui.cards import step_messages
from cogs.ui.controls import MOST_ENTRIES, PRIMARY, Component, Row
from cogs.ui.rulings import ruling_figure
from cogs.ui.rulings.ruling_draft import RulingDraft
from umpire.engine import modifiers, parse_order
from umpire.engine.ground import Ground
from umpire.engine.parse_order import MELEE
from umpire.engine.state import Battle
from umpire.odds.rulings import Question
from umpire.roster.forces import Character
from umpire.roster.recruits import SECRET
from umpire.text.words import clip

_RECENT_SHOWN = 3
# A page leaves room for the recent pairs, the one chosen, Another figure and More.
_PAGE = MOST_ENTRIES - _RECENT_SHOWN - 3
Listed = tuple[Character, str]
"""A character, and what a menu says of it."""


class Offers(NamedTuple):
    """What a panel offers, which depends on where it is."""

    listed: Callable[[ids.Role], Iterable[Listed]]
    recent: list[Question]
    battle: Battle | None
    last_row: Row
    may_build: bool = True


def words(panel: RulingDraft) -> str:
    if panel.odds:
        return panel.odds
    if panel.report:
        return step_messages.draw(panel.report)
    lines = text.escape(panel.note).splitlines()
    if panel.building:
        lines += ruling_figure.lines(panel, panel.building)
    elif panel.wanted:
        lines.append(text.bold(f"Still to roll: {panel.wanted}"))
    elif panel.attacker and panel.target:
        lines.append(text.bold(f"{panel.attacker.name} attacks {panel.target.name}"))
    else:
        lines += [text.bold(f"A ruling for {panel.game.title}")] if not panel.stamp else []
        lines.append("Choose an attacker and a target, and then Roll or My dice.")
    if panel.so_far:
        lines.append(text.small([f"so far: {panel.so_far[-400:]}"]))
    if panel.stamp and panel.attacker and panel.target:
        joining = [f"{it.name} will join as a new model" for it in panel.profiles]
        lines.append(text.small(["not made yet: the roll will be recorded in this battle", *joining]))
    return text.fit(lines, text.MESSAGE)


def rows(panel: RulingDraft, ref: ids.PanelRef, offers: Offers) -> list[Row]:
    def button(label: str, action: ids.PanelAction, style: int = controls.GREY) -> Component:
        needs_both = action in ("roll", "dice", "odds")
        enabled = bool(panel.attacker and panel.target) or not needs_both
        return controls.button(label, ids.UsePanel(ref, action), style, enabled)

    roll = "Again" if panel.report else "Roll the rest" if panel.so_far and panel.wanted else "Roll"
    buttons = [button(roll, "roll", PRIMARY), button("Enter dice" if panel.so_far else "My dice", "dice")]
    if role := panel.building:
        other = _character_menu(panel, ref, "target" if role == "attacker" else "attacker", offers)
        return [*ruling_figure.menus(panel, ref, role), other, [*buttons, button("Done", "back")]]
    buttons.append(button("Swap", "swap"))
    if not (offers.battle and offers.battle.result):
        buttons.append(button("Back", "back") if panel.odds else button("Odds", "odds"))
    others = (
        [controls.button("Other rolls", ids.OtherRolls(panel.game_key))] if panel.game.table_rolls else []
    )
    share = [button("Share", "share")] if panel.report or panel.odds else []
    return [
        _character_menu(panel, ref, "attacker", offers),
        _character_menu(panel, ref, "target", offers),
        _weapon_and_modifiers(panel, ref, offers.battle),
        buttons,
        [*offers.last_row, *share, *others],
    ]


def chosen_id(character: Character) -> str:
    """Return the id of a chosen character that is not on its menu's page, where a namesake may be."""
    return ids.name_id(f":{character.name}")


def _character_menu(panel: RulingDraft, ref: ids.PanelRef, role: ids.Role, offers: Offers) -> Row:
    """Return a page of characters. The one chosen is always on it, even if it was typed in."""
    chosen, entries = panel.character(role), []
    page = panel.pages.get(role, 0)
    shown, next_page = controls.paged(offers.listed(role), page, _PAGE)
    by_name = chosen.name if chosen and chosen not in panel.profiles else None
    if chosen and all(it.name != by_name for it, _ in shown):
        pick = ids.PickCharacter(ref, role, chosen_id(chosen))
        entries.append(controls.option(f"{role.title()}: {chosen.name}", pick, chosen.details, True))
    # Making up a figure starts from the chosen one's profile.
    if offers.may_build and not (chosen and chosen.details == SECRET):
        build = ids.BuildFigure(ref, role)
        entries.append(controls.option("Another figure…", build, "Make one up, or adjust a profile"))
    if role == "attacker" and not page:
        entries += _recent_entries(panel, ref, offers.recent)
    for it, about in shown:
        label = f"{role.title()}: {it.name}" if it.name == by_name else it.name
        pick = ids.PickCharacter(ref, role, ids.name_id(it.name))
        entries.append(controls.option(label, pick, about, it.name == by_name))
    if next_page is not None:
        entries.append(controls.next_page_option(next_page, ids.PageCharacters(ref, role, next_page)))
    return controls.menu(f"{role.title()}…", ids.Menu(role), entries)


def _recent_entries(panel: RulingDraft, ref: ids.PanelRef, recent: list[Question]) -> list[Component]:
    others = [it for it in recent if (it.attacker, it.target) != (panel.attacker, panel.target)]
    return [
        controls.option(
            f"{clip(it.attacker.name, 45)} → {clip(it.target.name, 45)}",
            ids.PickPair(ref, ids.name_id(it.pair_key)),
            " · ".join(["A recent pair", *(made_up.details for made_up in it.profiles)]),
        )
        for it in others[:_RECENT_SHOWN]
    ]


def weapons(panel: RulingDraft, running: Battle | None) -> list[str]:
    """List the attacker's weapons, the usual one first. An unnamed melee attack is the empty name."""
    if (attacker := panel.attacker) and attacker.details == SECRET:
        [model, _] = Question(panel.game_key, attacker, attacker).fielded(running)
        attacker = Character(model.name, model.sheet.text) if model else None
    if not attacker or panel.game.sheet(attacker.details).fixture:
        return []
    battle = Question(panel.game_key, attacker, attacker, profiles=panel.profiles).battle({})
    names = parse_order.weapons(panel.game, Ground(battle), battle.models[0])
    usual = panel.game.strikes_in(battle)[0].choices(Ground(battle), battle.models[0])[0]
    return list(dict.fromkeys([usual, *names]))


def _weapon_and_modifiers(panel: RulingDraft, ref: ids.PanelRef, battle: Battle | None) -> Row:
    """Return one menu for both, which leaves two of Discord's five rows for buttons."""
    names, arms, prompts = weapons(panel, battle), [], []
    if panel.attacker and len(names) > 1:
        # In a battle, where the models stand may decide between a blow and a shot.
        question = Question(panel.game_key, panel.attacker, panel.attacker, profiles=panel.profiles)
        mapped = battle and (battle.field or not battle.at_table) and any(question.fielded(battle))
        prompts.append(f"Weapon: {'as /attack would choose' if mapped else names[0] or MELEE}")
        room = max(MOST_ENTRIES - len(panel.game.modifiers), 2)
        if len(names) > room:
            names.sort(key=lambda name: name != panel.weapon)
        for name in names[:room]:
            pick = ids.PickWeapon(ref, ids.name_id(name))
            arms.append(controls.option(name or "Melee", pick, "Weapon", (name or MELEE) == panel.weapon))
    stated = _modifier_entries(panel, MOST_ENTRIES - len(arms))
    prompts += ["Modifiers…"] if stated else []
    return controls.menu(" · ".join(prompts), ids.PickModifiers(ref), arms + stated, several=True)


def _modifier_entries(panel: RulingDraft, room: int) -> list[Component]:
    known = [it for it in panel.game.modifiers if not (panel.stamp and it.ruling_only)]
    ticked = modifiers.spell(modifiers.read(panel.modifiers, known), known).split(", ")
    examples = [example for modifier in known for example in enumerate(modifier.examples())]
    # Every modifier gets a place before any gets a second number.
    ranked = [spelling for _, spelling in sorted(examples, key=lambda example: example[0])]
    kept = list(dict.fromkeys([*filter(None, ticked), *ranked]))[:room]
    in_order = dict.fromkeys([*(spelling for _, spelling in examples if spelling in kept), *kept])
    return [controls.option(it, ids.TickModifier(it), chosen=it in ticked) for it in in_order]
