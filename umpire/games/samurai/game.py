"""Samurai as the engine sees it: what it declares, how it words things, and its hooks."""

from collections.abc import Mapping, Sequence

from umpire.dice.odds import chance_that
from umpire.engine.actions import Declare
from umpire.engine.attacks import Outcome
from umpire.engine.game import Game
from umpire.engine.modifiers import InChat, Modifier, for_both, free_bonus
from umpire.engine.report import wielding
from umpire.engine.settings import Setting
from umpire.engine.state import Modifiers, Settings
from umpire.engine.statistics import item, ladder
from umpire.errors import Refusal
from umpire.games.samurai import combat, costs, duel, fighting, leaps, moves, phases, profile, ram
from umpire.games.samurai.combat import FELL_SHORT, NINJA_WOUNDS, damage_door
from umpire.games.samurai.figures import FIGURES
from umpire.games.samurai.look import look
from umpire.games.samurai.profile import Profile
from umpire.games.samurai.rolls import Harm, hurt, wound_limit
from umpire.games.samurai.scores import scores
from umpire.games.samurai.state import LOADS, Battle, BattleState, Ground, Matchup, Model, Play, State
from umpire.games.samurai.table_rolls import TABLE_ROLLS
from umpire.text.words import count, left_of, listing, percent

_MELEE_KIT = {"polearm": "a polearm", "two weapons": "two weapons", "hammer": "a hammer", "axe": "an axe"}


class Samurai(Game[Profile, State]):
    key = "samurai"
    title = "Samurai"
    example = "Musashi: hero, two weapons"
    model_state_type = State
    look = staticmethod(look)
    scores = staticmethod(scores)
    state_type = BattleState
    round_word = "Card"
    initiative_label = "Draw a card"
    most_sides = 2
    weapon_aliases = {
        **profile.WEAPON_ALIASES,
        **dict.fromkeys(("yari", "naginata", "spear"), "polearm"),
        "katana": "sword",
        "two swords": "two weapons",
        "ax": "axe",
    }
    actions = (
        *(fighting.Attack(), fighting.AttackOnMap()),
        *(fighting.Fire(), fighting.FireOnTableMap(), fighting.FireOnChatMap()),
        ram.Ram(),
        *(moves.Walk(), moves.WalkOnMap()),
        moves.Run(),
        moves.Sprint(),
        fighting.Nock(),
        fighting.Load(),
        *(moves.Climb(), moves.ClimbOnMap()),
        *(leaps.LeapClear(), leaps.LeapClearOnMap()),
        *(leaps.LeapIn(), leaps.LeapInOnMap()),
        *(ram.Carry(), ram.CarryOnMap()),
        ram.Drop(),
        *(fighting.Watch(), fighting.WatchInChat()),
        leaps.Stunts(),
        Declare("cover", "in cover"),
        Declare("high ground", "on high ground"),
        fighting.Still("still", "still"),
    )
    modifiers = (
        *for_both(
            Modifier("still", in_chat=InChat.OWN_CHOICE, aliases=("stationary",)),
            Modifier("higher", aliases=("high ground",)),
            Modifier("cover"),
            Modifier("outnumber", range(21), aliases=("outnumbers", "outnumbering")),
        ),
        Modifier("target moving"),
        Modifier("leap", in_chat=InChat.OWN_CHOICE),
        *for_both(free_bonus(10)),
    )
    wound_modifiers = (Modifier("stun", aliases=("stunned",)), Modifier("kill", aliases=("killed",)))
    table_rolls = TABLE_ROLLS
    settings = (
        Setting("red_cards", phases.DECK["red"], range(1, 27), "the Attacker’s cards in the deck"),
        Setting("black_cards", phases.DECK["black"], range(1, 27), "the Defender’s cards in the deck"),
        Setting("card_activates", "side", ("side", "figure"), "who acts on a card"),
        Setting("bow_range", 18, range(1, 121), "a bow’s range in inches"),
        Setting("musket_range", 24, range(1, 121), "a musket’s range in inches"),
        Setting("door_points", 50, profile.DOOR_POINTS, "the strength of a door that states none"),
        Setting("wall_height", 4, range(1, 25), "the inches to climb to get over a wall"),
    )
    statistics = {
        "Class": ladder("kind", ("peasant", "ashigaru", "samurai", "hero")),
        **{kit.capitalize(): item("kit", kit) for kit in ("polearm", "two weapons", "bow", "mounted")},
    }
    figures = FIGURES
    cost_factors = staticmethod(costs.factors)
    wording = {
        "round": "Card {round} is {colour}: {side} to act",
        "run": "{actor} runs {where}",
        "sprint": "{actor} sprints {where}",
        "move with ram": "{actor} moves {where}, carrying the ram with {others}",
        "run with ram": "{actor} runs {where}, carrying the ram with {others}",
        "climb": "{actor} climbs {inches}″, and is {height}″ up the wall",
        "climb to top": "{actor} climbs {inches}″, to the top of the wall",
        "climb over": "{actor} climbs over the wall, to {square}",
        "fall": "{actor} falls from the wall and is killed",
        "leap clear": "{actor} leaps clear",
        "leap clear to square": "{actor} leaps clear, to {square}",
        "leap failed": "{actor} fails to leap clear",
        "nock": "{actor} nocks an arrow",
        "load": "{actor} loads: {done} of {needed}",
        "loaded": "{actor} loads: the musket is ready",
        "carry": "{actor}, {others} take up the ram",
        "join carriers": "{actor} joins the ram’s carriers",
        "drop": "{actor} lets go of the ram",
        "drop to fight": "{actor} lets go of the ram to fight",
        "too few carriers": "The ram is dropped: it takes {needed} to carry",
        "ram not needed": "The ram is dropped: its work is done",
        "wounded": "{target} is wounded: {condition}",
        "stunned": "{target} is {condition}",
        "out": "{target} is {condition}",
        "door damaged": "{target} takes {amount} and has {condition}",
        "door broken": "{target} takes {amount} and is broken",
        "door on fire": (
            "{target} takes {amount} and is broken, and the building is on fire: everyone must run"
        ),
        "building on fire": (
            "The fire takes {area}, which can no longer be held. "
            "Those inside will spend their next card leaving"
        ),
        "flee": "{actor} spends the card fleeing the fire, to {square}",
    }
    headlines = {
        **dict.fromkeys(("hit by ram", "break by ram"), "The ram hits {target}{times}: {condition}"),
        "miss by ram": "The ram hits {target}{times}: no harm done",
    }
    shared_headlines = {
        "nock": "{actors} nock arrows",
        "load": "{actors} are loading",
        "loaded": "{actors} have loaded",
        "drop": "{actors} let go of the ram",
        "drop to fight": "{actors} let go of the ram to fight",
        "flee": "{actors} flee the fire",
    }
    # Older logs tell the draw of a card by this kind.
    bookkeeping = ("card",)
    main_house_rules = ("Cards", "Movement", "Shooting", "Leaving melee")

    read = staticmethod(profile.read)
    write = staticmethod(profile.write)
    past_limits = staticmethod(profile.past_limits)
    left_to_players = staticmethod(profile.left_to_players)
    cell = staticmethod(profile.cell)
    build_attack = staticmethod(combat.build_attack)
    duel = staticmethod(duel.duel)
    initiative = staticmethod(phases.draw)
    end_round = staticmethod(phases.end_card)

    def is_fixture(self, profile: Profile) -> bool:
        return profile.door

    def fresh(self, profile: Profile, settings: Settings) -> State:
        return State(points=profile.points or int(settings["door_points"])) if profile.door else State()

    def describe(self, profile: Profile, state: State) -> str:
        if profile.door:
            if state.out and state.wounds < state.points:
                return "open"
            broken = "broken, building on fire" if state.burning else "broken"
            return broken if state.out else left_of(state.points - state.wounds, state.points, "points")
        if state.out:
            return "killed" if state.killed else "out of action"
        limit = wound_limit(profile, state)
        harms = [left_of(limit - state.wounds, limit, "wounds")] if state.wounds else []
        if state.stuns:
            harms.append(f"stunned ×{state.stuns}" if state.stuns > 1 else "stunned")
        return ", ".join(harms) or "unhurt"

    def strength(self, profile: Profile, state: State) -> float:
        return 0.0 if state.out else 1 - state.wounds / wound_limit(profile, state)

    def wounds_between(self, profile: Profile, before: State, after: State) -> int:
        return (wound_limit(profile, before) if after.out else after.wounds) - before.wounds

    def wound(self, play: Play, model: Model, amount: int | None, modifiers: Modifiers) -> None:
        amount = amount or 1
        if model.profile.door:
            if modifiers:
                raise Refusal("A door is neither stunned nor killed. Give the damage as the amount.")
            model.state = damage_door(play.dice, model.profile, model.state, amount)
        else:
            if len(modifiers) > 1:
                raise Refusal("A figure is either stunned or killed. Leave one of the two out.")
            harm = Harm(stuns=amount) if "stun" in modifiers else Harm(wounds=amount)
            model.state = hurt(model.profile, model.state, harm._replace(killed="kill" in modifiers))
        usual_ninja = model.profile.kind == "ninja" and not model.profile.wounds
        if usual_ninja and model.state.out and not model.state.killed:
            play.cite_house_rule(NINJA_WOUNDS)
        now = model.profile, model.state
        play.record(_harm_kind(*now), None, model, amount=amount, condition=self.describe(*now))

    def restore(self, play: Play, model: Model, amount: int) -> None:
        """Take back a kill, or else wounds, or else stuns."""
        state = model.state
        if state.killed:
            model.change_state(out=False, killed=False, wounds=max(0, state.wounds - amount + 1))
        elif state.wounds:
            model.change_state(out=False, burning=False, wounds=max(0, state.wounds - amount))
        elif state.stuns:
            model.change_state(stuns=max(0, state.stuns - amount))

    def model_notes(self, ground: Ground, model: Model) -> list[str]:
        state, loads = model.state, LOADS - model.state.to_load
        notes = {
            "nocked": state.nocked,
            "loaded" if loads == LOADS else f"loading ({loads} of {LOADS} done)": "musket"
            in model.profile.kit,
            "on watch": model.standing_orders.get("watch") == "on",
            f"owes {count(state.owed, 'action')}": state.owed,
            "carrying the ram": state.carrying,
            f"{state.climbed}″ up a wall": state.climbed,
        }
        return [note for note, applies in notes.items() if applies]

    def side_notes(self, battle: Battle, side: int) -> list[str]:
        colour = phases.COLOURS[side]
        cards = count(phases.deck(battle)[colour], f"{colour} card")
        return [("Attacker", "Defender")[side], f"{cards} left"]

    def turn_notes(self, battle: Battle, side: int) -> list[str]:
        left = listing(f"{cards} {colour}" for colour, cards in phases.deck(battle).items())
        return [f"Cards left: {left} (yours are {phases.COLOURS[side]})"]

    def weapons(self, ground: Ground, model: Model) -> list[str]:
        return [*self.arms(model)[:1], *(kit for kit in model.profile.kit if kit in ("bow", "musket"))]

    def arms(self, model: Model) -> Sequence[str]:
        """List its melee kit, and a sword: profiles leave swords out, so anyone may have one."""
        return [*(kit for kit in model.profile.kit if kit in _MELEE_KIT), "sword"]

    def verdict(self, matchup: Matchup, outcome: Outcome[State]) -> str:
        attacker, target = matchup.attacker, matchup.target
        how = wielding(_weapon(matchup))
        if outcome.detail == FELL_SHORT:
            return f"{attacker.name} lands beside {target.name} {how}, and has no free attack"
        melee = matchup.action == "attack" and not target.profile.door
        harms = [
            self.wording[_harm_kind(who.profile, after)].format(
                target=who.name,
                condition=self.describe(who.profile, after),
                amount=outcome.detail or "no damage",
            )
            for who, after in [(target, outcome.target)] + [(attacker, outcome.attacker)] * melee
            if after != who.state or who.profile.door
        ]
        if harms:
            return f"{attacker.name} attacks {how}: {'; '.join(harms)}"
        if melee:
            return f"{attacker.name} attacks {target.name} {how}: neither is hit"
        return f"{attacker.name} misses {target.name} {how}: {self.describe(target.profile, target.state)}"

    def odds_summary(self, matchup: Matchup, odds: Mapping[Outcome[State], float]) -> str:
        before = matchup.target.state
        if matchup.target.profile.door:
            broken = percent(chance_that(odds, lambda outcome: outcome.target.out))
            mean = sum(chance * (outcome.target.wounds - before.wounds) for outcome, chance in odds.items())
            return f"{matchup.attacker.name}: {broken} to break {matchup.target.name}\nMean damage {mean:.1f}"
        return f"Hit {percent(chance_that(odds, lambda outcome: outcome.target != before))}"

    def after_action(self, play: Play) -> None:
        phases.leave_to_one_figure(play.battle)
        leaps.try_stunts(play)
        ram.check_carriers(play)


def _weapon(matchup: Matchup) -> str:
    """Name what an attack is made with. In melee all of a figure's kit counts, whichever was named."""
    if matchup.action == "ram":
        return "the ram"
    if matchup.action == "fire":
        return f"a {matchup.weapon}"
    attacker = matchup.attacker.profile
    used = [combat.chopping_tool(attacker)] if matchup.target.profile.door else attacker.kit
    return listing(_MELEE_KIT[kit] for kit in used if kit in _MELEE_KIT) or "a sword"


def _harm_kind(profile: Profile, state: State) -> str:
    """Return the kind of fact for harm that has left a figure or a door in this state."""
    if profile.door:
        return "door on fire" if state.burning else "door broken" if state.out else "door damaged"
    return "out" if state.out else "wounded" if state.wounds else "stunned"
