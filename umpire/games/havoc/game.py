"""HAVOC as the engine sees it: what it declares, how it words things, and its hooks."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from umpire.dice.odds import chance_that
from umpire.engine import house_costs
from umpire.engine.attacks import Matchup, Outcome
from umpire.engine.game import Game
from umpire.engine.modifiers import InChat, Modifier, for_both, free_bonus
from umpire.engine.settings import Setting
from umpire.engine.state import Modifiers
from umpire.engine.statistics import number
from umpire.errors import Refusal
from umpire.games.havoc import breaking, combat, costs, duel, phases, profile, tokens
from umpire.games.havoc.actions import ACTIONS, BuyShot
from umpire.games.havoc.combat import ASSAULT, BLOW, DECLARED, TARGET, Blow, blows
from umpire.games.havoc.figures import FIGURES
from umpire.games.havoc.look import look
from umpire.games.havoc.profile import MOST_DICE, Profile
from umpire.games.havoc.scores import scores
from umpire.games.havoc.standing_orders import banner_dice
from umpire.games.havoc.state import Battle, BattleState, Ground, Model, Play, State
from umpire.games.havoc.table_rolls import TABLE_ROLLS
from umpire.games.havoc.wounds import reduced, take_damage, wasted_augment
from umpire.text.words import count, percent

_MOST_BANNER = 6
_POINTS_PER_NAMED_MODEL = 1000
_NON_LETHAL = Modifier("non-lethal", in_chat=InChat.OWN_CHOICE)
_AUGMENT = Modifier("augment", range(101), InChat.OWN_CHOICE, aliases=("augmentation", "augmented"))


class _Banned(Modifier):
    """A modifier that is never suggested, and is read only so that its refusal can say why."""

    def examples(self) -> list[str]:
        return []


class Havoc(Game[Profile, State]):
    key = "havoc"
    title = "HAVOC"
    example = "Champion: MOV 5, MAD 4, RAT 0, RDF 2, DMG 3, ARM 2, Wounds, Named, 113 points"
    model_state_type = State
    look = staticmethod(look)
    scores = staticmethod(scores)
    state_type = BattleState
    actions = ACTIONS
    modifiers = (
        *for_both(
            Modifier("attack", range(1, MOST_DICE + _MOST_BANNER + 1), InChat.OWN_CHOICE),
            Modifier("banner"),
            Modifier("wounds", range(101), ruling_only=True, aliases=("wound",)),
        ),
        Modifier("target cover"),
        _NON_LETHAL,
        Modifier("token", in_chat=InChat.OWN_CHOICE, aliases=("havoc token", "attack token")),
        Modifier("bought", in_chat=InChat.OWN_CHOICE),
        _AUGMENT,
        Modifier("damage token", in_chat=InChat.OWN_CHOICE, aliases=("dmg token",)),
        Modifier("target defence token", aliases=("target defense token",)),
        Modifier("target armour token", aliases=("target armor token", "target arm token")),
        *for_both(free_bonus(10)),
    )
    wound_modifiers = (_NON_LETHAL, _AUGMENT, _Banned("token", aliases=("havoc token",)))
    table_rolls = TABLE_ROLLS
    settings = (
        Setting("havoc_tokens", 3, range(13), "the HAVOC tokens that a side has each turn"),
        Setting(
            "augment_limit", 1, range(1, tokens.PREPARED + 1), "the Augmentation tokens that one roll takes"
        ),
        Setting("banner_dice", 1, range(_MOST_BANNER + 1), "the MAD that a Standard Bearer gives"),
        breaking.BREAK_POINT,
    )
    weapon_aliases = dict.fromkeys(("shoot", "shot", "missile", "bow", "gun"), "ranged")
    round_word = "Turn"
    initiative_label = "Roll for Momentum"
    statistics = {name: number(name.lower()) for name in ("MOV", "MAD", "RAT", "RDF", "DMG", "ARM")}
    figures = FIGURES
    cost_factors = staticmethod(costs.factors)
    wording = {
        "round": "Turn {round}: Momentum to {side}",
        "assault": "{actor} moves {where}",
        "buy move": "{actor} spends a token and moves {where}",
        "side breaks": "{side} breaks, with {lost} of its {models} models lost (house rule)",
        "prepare": "{actor} prepares {tokens} Augmentation tokens",
        "foe": "{actor} has a new standing order. Strike first at {target}",
        "swing": "{actor} and the rest have a new standing order. Stop for the Swing: {choice}",
        "fight on": "The melee goes on",
        "assault begins": "The Assault: {models} models fight",
        "wound": "{target} is wounded: {condition}",
        "eliminated": "{target} is eliminated",
    }
    headlines = {
        "kill by bought": "{actor} spends tokens and shoots down {target}",
        "hit by bought": "{actor} spends tokens and shoots {target}{times}: {condition}",
        "miss by bought": "{actor} spends tokens and shoots at {target}{times}: no harm done",
    }
    shared_headlines = {"prepare": "{actors} prepare Augmentation tokens"}
    bookkeeping = ("assault begins", "fight on")
    main_house_rules = ("The turn", "Scoring a roll", "The Assault", "HAVOC tokens")

    read = staticmethod(profile.read)
    write = staticmethod(profile.write)
    past_limits = staticmethod(profile.past_limits)
    left_to_players = staticmethod(profile.left_to_players)
    cell = staticmethod(profile.cell)
    build_attack = staticmethod(combat.build_attack)
    duel = staticmethod(duel.duel)
    initiative = staticmethod(phases.initiative)
    next_phase = staticmethod(phases.next_phase)
    after_action = staticmethod(phases.after_action)
    play_unasked = staticmethod(phases.play_unasked)

    def points(self, profile: Profile) -> int | None:
        return profile.points

    def priced(self, profile: Profile, each: int) -> int:
        return replace(profile, base_points=each).points or each

    def unpriced(self, profile: Profile) -> Profile:
        return replace(profile, base_points=None)

    def about(self, profile: Profile) -> list[str]:
        return [f"{profile.points} points with Wounds."] if profile.points != profile.base_points else []

    def force_remarks(self, force: list[Profile]) -> list[str]:
        points = sum(house_costs.points(self, p) * copies for p, copies in Counter(force).items())
        named = sum("Named" in p.traits for p in force)
        usual = max(1, -(-points // _POINTS_PER_NAMED_MODEL))
        return [f"{named} Named models: {points:,} points usually have {usual}."] if named > usual else []

    def describe(self, profile: Profile, state: State) -> str:
        if state.out:
            return "fled" if state.fled else "eliminated"
        return f"{count(state.wounds, 'Wound')} taken" if state.wounds else "unhurt"

    def strength(self, profile: Profile, state: State) -> float:
        # An unhurt model lasts for about three Wounds.
        return 0.0 if state.out else 3 / (3 + state.wounds)

    def wound(self, play: Play, model: Model, amount: int | None, modifiers: Modifiers) -> None:
        """Apply `amount` successful DMG rolls, each with a Death roll of its own."""
        if "token" in modifiers:
            raise Refusal(
                "By the author’s rule, a HAVOC token never boosts a Death roll. "
                "Leave it out, or state augment 1 for a Magus’s Augmentation."
            )
        if why := wasted_augment(modifiers):
            raise Refusal(why)
        for _ in range(amount or 1):
            if not model.state.out:
                model.state = take_damage(play.dice, model.name, model.profile, model.state, modifiers)
        self._show_statistics(play, model)
        kind = "eliminated" if model.state.out else "wound"
        play.record(kind, None, model, condition=self.describe(model.profile, model.state))

    def restore(self, play: Play, model: Model, amount: int) -> None:
        model.state = State(max(0, model.state.wounds - amount))
        self._show_statistics(play, model)

    def _show_statistics(self, play: Play, model: Model) -> None:
        if not model.state.out:
            for line in self.model_details(play.ground, model):
                play.show(line)

    def model_details(self, ground: Ground, model: Model) -> list[str]:
        own = model.profile
        weakened = {"MOV": own.mov, "MAD": own.mad, "RAT": own.rat, "RDF": own.rdf}
        lines = [", ".join(f"{name} {reduced(n, model.state.wounds)}" for name, n in weakened.items())]
        if banner := banner_dice(ground, model):
            lines.append(f"MAD {combat.mad(own, model.state, banner)} by banner (house)")
        return lines

    def model_notes(self, ground: Ground, model: Model) -> list[str]:
        notes = []
        if augmentation := tokens.augmentation(ground.battle, model):
            notes.append(f"{augmentation} Augmentation")
        if ground.foes_touching(model):
            notes.append("in melee")
        return notes

    def aim(self, battle: Battle) -> str:
        if share := battle.settings[breaking.BREAK_POINT.name]:
            return f"Break the enemy by defeating {share}% of them, a house rule"
        return super().aim(battle)

    def side_notes(self, battle: Battle, side: int) -> list[str]:
        if not battle.round or not battle.order:
            return []
        left = count(tokens.left(battle, side), "HAVOC token")
        return ["Momentum", left] if side == battle.order[0] else [left]

    def verdict(self, matchup: Matchup[Profile, State], outcome: Outcome[State]) -> str:
        attacker, (struck, back) = matchup.attacker.name, blows(outcome)
        target = _after_blow(matchup.target.name, outcome.target, struck)
        if matchup.action != ASSAULT or outcome.target.out or TARGET + DECLARED in dict(matchup.modifiers):
            how = "in melee" if matchup.action in (ASSAULT, BLOW) else "with a shot"
            hits = {Blow.WOUNDED: f"hits {how}", Blow.NO_DAMAGE: f"hits {how}, but does no damage"}
            paid = " spends a token, and" if matchup.action == BuyShot.key else ""
            return f"{attacker}{paid} {hits.get(struck, f'misses {how}')}: {target}"
        return f"{attacker} attacks in melee: {target}, and {_after_blow(attacker, outcome.attacker, back)}"

    def odds_summary(self, matchup: Matchup[Profile, State], odds: Mapping[Outcome[State], float]) -> str:
        hit = chance_that(odds, lambda outcome: blows(outcome)[0] >= Blow.NO_DAMAGE)
        return f"Hit {percent(hit)}"


def _after_blow(name: str, state: State, blow: Blow) -> str:
    if state.out or not state.wounds:
        return f"{name} is {'eliminated' if state.out else 'unhurt'}"
    return f"{name} {'now' if blow is Blow.WOUNDED else 'still'} has {count(state.wounds, 'Wound')}"
