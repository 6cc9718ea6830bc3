"""The round: who leads, initiative, and Regeneration."""

from umpire.engine.report import Term
from umpire.games.karasudo.profile import Profile
from umpire.games.karasudo.state import Model, Play, damaged

DIE = 10
"""What each side rolls for initiative, and for who deploys first."""


def initiative_bonus(profile: Profile) -> Term:
    leadership = profile.rating("Leadership")
    return (leadership, "Leadership") if leadership > profile.awareness else (profile.awareness, "Awareness")


def leader(side: list[Model]) -> Model:
    """Return who leads: a model with Leadership, then the one that the side named, then the best bonus."""
    candidates = [model for model in side if model.profile.rating("Leadership")] or side
    return max(candidates, key=lambda m: ("lead" in m.standing_orders, initiative_bonus(m.profile)[0]))


def _leaders_bonus(side: list[Model]) -> list[Term]:
    model = leader(side)
    score, source = initiative_bonus(model.profile)
    return [(score, f"{source} ({model.name})")]


def initiative(play: Play) -> None:
    order = play.roll_initiative(DIE, _leaders_bonus)
    if whole_side := play.battle.settings["activation"] == "side":
        play.cite_house_rule("a whole side acts at once")
    if len(order) > 2:
        play.cite_house_rule("turn order for three or more sides")
    play.battle.open_phase(order, quota=0 if whole_side else 1, actions=lambda model: model.profile.actions)


def end_round(play: Play) -> None:
    for model in play.battle.models:
        if model.fights and model.state.lost and (rating := model.profile.rating("Regeneration")):
            play.cite_house_rule("Regeneration")
            regained = min(rating, model.state.lost)
            model.state = damaged(model.profile, model.state, -regained)
            left = play.game.describe(model.profile, model.state)
            play.record("regenerate", None, model, amount=regained, condition=left)
