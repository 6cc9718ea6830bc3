"""How the parts of A Cut Above the Rest fit the umpire."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from umpire.dice.odds import chance_that
from umpire.engine.attacks import Outcome
from umpire.engine.game import Game
from umpire.engine.modifiers import InChat, Modifier, for_both
from umpire.engine.settings import Setting
from umpire.engine.state import Modifiers, Settings
from umpire.engine.statistics import item, ladder
from umpire.errors import Refusal
from umpire.games.samurai import combat, duel, fighting, leaps, phases, profile, ram, wording
from umpire.games.samurai.actions import ACTIONS
from umpire.games.samurai.profile import Profile
from umpire.games.samurai.state import (
    LOADS,
    Battle,
    BattleState,
    Ground,
    Harm,
    Matchup,
    Model,
    Play,
    State,
    hurt,
    limit,
)
from umpire.text.words import count, percent

_MELEE_KIT = ("polearm", "two weapons", "hammer", "axe")


class Samurai(Game[Profile, State]):
    key = "samurai"
    title = "Samurai"
    example = "Musashi: hero, two weapons"
    condition_type = State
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
    actions = ACTIONS
    modifiers = (
        *for_both(
            Modifier("still", in_chat=InChat.OWN_CHOICE, aliases=("stationary",)),
            Modifier("higher", aliases=("high ground",)),
            Modifier("cover"),
            Modifier("outnumber", range(21), aliases=("outnumbers", "outnumbering")),
        ),
        Modifier("target moving"),
        Modifier("leap", in_chat=InChat.OWN_CHOICE),
    )
    wound_modifiers = (Modifier("stun", aliases=("stunned",)), Modifier("kill", aliases=("killed",)))
    settings = (
        Setting("red_cards", 7, range(1, 27), "the Attacker’s cards in the deck"),
        Setting("black_cards", 4, range(1, 27), "the Defender’s cards in the deck"),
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

    read = staticmethod(profile.read)
    write = staticmethod(profile.write)
    cell = staticmethod(profile.cell)
    condition = staticmethod(wording.condition)
    build_attack = staticmethod(combat.build_attack)
    verdict = staticmethod(wording.verdict)
    wording = wording.TEMPLATES
    duel = staticmethod(duel.duel)
    initiative = staticmethod(phases.draw)
    end_round = staticmethod(phases.discard)

    def is_fixture(self, profile: Profile) -> bool:
        return profile.door

    def fresh(self, profile: Profile, settings: Settings) -> State:
        return State(points=profile.points or int(settings["door_points"])) if profile.door else State()

    def strength(self, profile: Profile, state: State) -> float:
        return 0.0 if state.out else 1 - state.wounds / limit(profile, state)

    def wound(self, play: Play, model: Model, amount: int | None, modifiers: Modifiers) -> None:
        amount = amount or 1
        if model.profile.door:
            if modifiers:
                raise Refusal("A door is neither stunned nor killed. Give the damage as the amount.")
            model.state = combat.damaged(play.dice, model.profile, model.state, amount)
        else:
            if len(modifiers) > 1:
                raise Refusal("A figure is either stunned or killed. Leave one of the two out.")
            harm = Harm(stuns=amount) if "stun" in modifiers else Harm(wounds=amount)
            model.state = hurt(model.profile, model.state, harm._replace(killed="kill" in modifiers))
        if model.profile.kind == "ninja" and model.state.out and not model.state.killed:
            play.cite_house_rule(combat.NINJA_WOUNDS)
        now = model.profile, model.state
        play.record(wording.harm_kind(*now), None, model, amount=amount, condition=wording.condition(*now))

    def heal(self, play: Play, model: Model, amount: int | None) -> None:
        """It takes back a kill, or else wounds, or else stuns."""
        state, amount = model.state, amount or 1
        if state.killed:
            model.state = replace(state, out=False, killed=False, wounds=max(0, state.wounds - amount + 1))
        elif state.wounds:
            model.state = replace(state, out=False, burning=False, wounds=max(0, state.wounds - amount))
        elif state.stuns:
            model.state = replace(state, stuns=max(0, state.stuns - amount))
        else:
            raise self.already_unhurt(model)
        self.record_healing(play, model)

    def model_notes(self, ground: Ground, model: Model) -> list[str]:
        state, loads = model.state, LOADS - model.state.to_load
        notes = {
            "nocked": state.nocked,
            "loaded" if loads == LOADS else f"loading {loads}/{LOADS}": "musket" in model.profile.kit,
            "on watch": fighting.WATCH.current(ground, model) == "on",
            f"owes {count(state.owed, 'action')}": state.owed,
            "carrying the ram": state.carrying,
            f"{state.climbed}″ up a wall": state.climbed,
        }
        return [note for note, applies in notes.items() if applies]

    def side_notes(self, battle: Battle, side: int) -> list[str]:
        colour = phases.COLOURS[side]
        return [
            ("Attacker", "Defender")[side],
            f"{count(phases.deck(battle)[colour], f'{colour} card')} left",
        ]

    def arms(self, model: Model) -> Sequence[str]:
        """A sword is left out of a profile, so anyone may have one."""
        return [*(kit for kit in model.profile.kit if kit in _MELEE_KIT), "sword"]

    def odds_summary(self, matchup: Matchup, odds: Mapping[Outcome[State], float]) -> str:
        before = matchup.target.state
        out = percent(chance_that(odds, lambda outcome: outcome.target.out))
        if matchup.target.profile.door:
            mean = sum(chance * (outcome.target.wounds - before.wounds) for outcome, chance in odds.items())
            return f"Broken {out} · mean damage {mean:.1f}"
        hit = percent(chance_that(odds, lambda outcome: outcome.target != before))
        harmed = percent(chance_that(odds, lambda it: it.target.out or it.target.wounds > before.wounds))
        risk = chance_that(odds, lambda outcome: outcome.attacker.out)
        summary = f"Hit {hit} · hurt {harmed} · out {out}"
        return f"{summary} · attacker out {percent(risk)}" if risk else summary

    def after_action(self, play: Play) -> None:
        phases.leave_to_one_figure(play.battle)
        leaps.try_stunts(play)
        ram.check_carriers(play)
