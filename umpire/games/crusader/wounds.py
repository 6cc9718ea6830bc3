"""Wounds, morale results and healing that the players decide for themselves."""

from umpire.engine.state import Modifiers
from umpire.errors import Refusal
from umpire.games.crusader.state import Model, Play, rout, shake, unit_of
from umpire.text.words import count, listing


def wound(play: Play, model: Model, amount: int | None, modifiers: Modifiers) -> None:
    """Record wounds and any morale result. A modifier with no amount adds no wound."""
    if wounds := amount or int(not modifiers):
        before = unit_of(model)
        model.state = before.hurt(wounds)
        lost, wnd = before.stands - unit_of(model).stands, model.profile.wnd
        carried = f" + {odd} carried" if (odd := before.state.wounds % wnd) else ""
        play.show(f"{count(wounds, 'wound')}{carried} at Wnd {wnd}: {count(lost, 'stand')} lost")
    if "shaken" in modifiers:
        model.state = shake(model.state)
    if "routed" in modifiers:
        model.state = rout(model.state)
    play.record("wound", None, model, condition=play.game.condition(model.profile, model.state))


def heal(play: Play, model: Model, amount: int | None) -> None:
    if not model.state.wounds and not model.state.out:
        cures = (it.key for it in play.game.actions_in(play.battle) if it.key in ("rally", "steady"))
        advice = f" To steady it, use /act with {listing(cures, 'or')}." if model.state.shaken else ""
        raise Refusal(f"{model.name}: already unhurt.{advice}")
    play.show(f"{count(min(amount or 1, model.state.wounds), 'wound')} healed")
    model.state = unit_of(model).hurt(-(amount or 1))
    play.game.record_healing(play, model)
