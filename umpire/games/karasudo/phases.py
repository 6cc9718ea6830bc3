"""The round: who leads, initiative, and Regeneration."""

from umpire.games.karasudo.profile import Profile
from umpire.games.karasudo.state import Model, Play, condition, hurt


def initiative_bonus(profile: Profile) -> tuple[int, str]:
    leadership = profile.rating("Leadership")
    return (leadership, "Leadership") if leadership > profile.awareness else (profile.awareness, "Awareness")


def leader(side: list[Model]) -> Model:
    """Leadership comes first, then the model that the side has named, then the best score."""
    return max(
        side,
        key=lambda m: (
            m.profile.rating("Leadership") > 0,
            "lead" in m.standing_orders,
            initiative_bonus(m.profile)[0],
        ),
    )


def deployment(play: Play) -> list[int]:
    return play.roll_off(10, {side: [] for side in play.battle.sides_fighting()}, "deployment")


def initiative(play: Play) -> None:
    battle = play.battle
    leaders = {side: leader(battle.fighting_models(side)) for side in battle.sides_fighting()}
    scores = {side: (initiative_bonus(model.profile), model.name) for side, model in leaders.items()}
    bonuses = {side: [(score, f"{what} ({name})")] for side, ((score, what), name) in scores.items()}
    order = play.roll_off(10, bonuses, "initiative")
    play.say(f"Round {battle.round}: initiative to {battle.sides[order[0]]}")
    whole_side = battle.settings["activation"] == "side"
    if whole_side:
        play.cite_house_rule("a whole side acts at once")
    if len(order) > 2:
        play.cite_house_rule("turn order for three or more sides")
    for model in battle.models:
        model.actions = model.profile.actions
    battle.open_phase(order, quota=0 if whole_side else 1)


def end_round(play: Play) -> None:
    for model in play.battle.models:
        if model.fights and model.state.lost and (rating := model.profile.rating("Regeneration")):
            play.cite_house_rule("Regeneration")
            regained = min(rating, model.state.lost)
            model.state = hurt(model.profile, model.state, -regained)
            play.say(f"{model.name} regenerates {regained} and is on {condition(model.profile, model.state)}")
