"""The game's declarations: its actions, modifiers and settings, and which function does each job."""

from collections.abc import Sequence

from umpire.engine.actions import Declare
from umpire.engine.game import Game
from umpire.engine.modifiers import InChat, Modifier, for_both
from umpire.engine.settings import Setting
from umpire.engine.state import Settings
from umpire.engine.statistics import item, ladder
from umpire.games.samurai import combat, duel, fighting, leaps, moves, phases, profile, ram, wording, wounds
from umpire.games.samurai.profile import Profile
from umpire.games.samurai.state import Battle, BattleState, Model, Play, State, wound_limit
from umpire.text.words import count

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
        *(ram.Drop(), ram.DropOnMap()),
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
    model_notes = staticmethod(wording.model_notes)
    odds_summary = staticmethod(wording.odds_summary)
    wording = wording.TEMPLATES
    duel = staticmethod(duel.duel)
    initiative = staticmethod(phases.draw)
    end_round = staticmethod(phases.end_card)
    wound = staticmethod(wounds.wound)
    heal = staticmethod(wounds.heal)

    def is_fixture(self, profile: Profile) -> bool:
        return profile.door

    def fresh(self, profile: Profile, settings: Settings) -> State:
        return State(points=profile.points or int(settings["door_points"])) if profile.door else State()

    def strength(self, profile: Profile, state: State) -> float:
        return 0.0 if state.out else 1 - state.wounds / wound_limit(profile, state)

    def side_notes(self, battle: Battle, side: int) -> list[str]:
        colour = phases.COLOURS[side]
        cards = count(phases.deck(battle)[colour], f"{colour} card")
        return [("Attacker", "Defender")[side], f"{cards} left"]

    def arms(self, model: Model) -> Sequence[str]:
        """List its melee kit, and a sword: profiles leave swords out, so anyone may have one."""
        return [*(kit for kit in model.profile.kit if kit in _MELEE_KIT), "sword"]

    def after_action(self, play: Play) -> None:
        phases.leave_to_one_figure(play.battle)
        leaps.try_stunts(play)
        ram.check_carriers(play)
