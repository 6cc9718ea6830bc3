"""Finding a member's data in a campaign, and taking them out of it or a battle when they erase it."""

from umpire.campaign.state import (
    AnyEntry,
    Campaign,
    FighterAdjustment,
    GameEntry,
    NoteEntry,
    PointsAdjustment,
    ResultCorrection,
)
from umpire.engine import hiding, turns, victory
from umpire.engine.play import Play
from umpire.engine.state import BOT, ERASED_PLAYER, NO_ID, Battle, Player
from umpire.limits import MODELS
from umpire.referee.joining import reassign, withdraw


def entries_about(campaign: Campaign, member: int) -> dict[int, AnyEntry]:
    """Return the entries that a member made, or that concern them or their fighters, by index."""
    fighters = {id for id, fighter in enumerate(campaign.fighters) if fighter.owner == member}
    entries: dict[int, AnyEntry] = {}
    for index, entry in enumerate(campaign.history):
        if (
            entry.by == member
            or (isinstance(entry, GameEntry) and any(member in side for side in entry.sides))
            or (isinstance(entry, ResultCorrection) and entry.entry in entries)
            or (isinstance(entry, FighterAdjustment) and entry.change.fighter in fighters)
            or (isinstance(entry, PointsAdjustment | NoteEntry) and entry.member == member)
        ):
            entries[index] = entry
    return entries


def is_playing(battle: Battle, user: int) -> bool:
    models = [*battle.models, *(hidden.model for hidden in battle.hidden)]
    return not battle.result and any(model.player == user for model in models)


def remove_from_battle(play: Play, campaign: Campaign | None, user: int) -> bool:
    """Take the member out of a battle. Return False if it was theirs alone, and should be deleted."""
    battle, playing = play.battle, is_playing(play.battle, user)
    if campaign:
        _return_fighters(campaign, battle, user)
    # With its campaign unreadable, nothing says whose fighters these are.
    if _theirs_alone(battle, user) and (campaign or battle.campaign is None):
        return False
    play.record("erasure")
    if playing:
        _give_up_hidden(play, user)
        _give_up_models(play, user)
    _forget(battle, user)
    if campaign and all(member.user in (user, None) for member in campaign.members):
        # The campaign is about to go with its last member, and a game master keeps the battle.
        battle.campaign = None
    return True


def _return_fighters(campaign: Campaign, battle: Battle, user: int) -> None:
    """Give back to their owners any fighters that the member, as organiser, fielded for them."""
    for model in battle.models:
        if model.player == user and model.fighter is not None:
            owner = campaign.members[campaign.fighters[model.fighter].owner]
            if owner.user and owner.user != user:
                model.player = owner.user
                battle.players.setdefault(owner.user, Player())
                battle.names.setdefault(owner.user, owner.name)


def _theirs_alone(battle: Battle, user: int) -> bool:
    """Tell whether nobody else ever had a part in the battle.

    One that has counted for a campaign is part of its history, whoever held the phone.
    """
    counted = battle.campaign is None and any(model.fighter is not None for model in battle.models)
    return not counted and not {*battle.names, *battle.players, *battle.retired} - {user, BOT, ERASED_PLAYER}


def _give_up_hidden(play: Play, user: int) -> None:
    """Show the member's hidden models that the players have met, as a goal may name one. The rest go."""
    battle = play.battle
    for hidden in [it for it in battle.hidden if it.model.player == user]:
        if hidden.model.id != NO_ID and len(battle.models) < MODELS:
            hiding.reveal(play, hidden)
        else:
            battle.hidden.remove(hidden)
    hiding.show_those_due(play)


def _give_up_models(play: Play, user: int) -> None:
    """Hand the member's models to the bot or, in a campaign, where it does not play, concede them."""
    battle = play.battle
    models = [model for model in battle.models if model.player == user]
    if not battle.started:
        withdraw(play, [model for model in models if not model.sheet.fixture])
    elif battle.campaign is not None:
        for model in models:
            model.conceded |= model.fights
    elif models and not battle.at_table:
        reassign(play, models, BOT)
        play.show("Umpire takes over their models")
    turns.advance(play)
    victory.check_someone_plays(play)


def _forget(battle: Battle, user: int) -> None:
    played = user in battle.retired or (battle.started and user in battle.players)
    battle.players.pop(user, None)
    battle.names.pop(user, None)
    battle.retired = [other for other in battle.retired if other != user]
    if played:
        battle.retired.append(ERASED_PLAYER)
    for model in battle.models:
        model.player = ERASED_PLAYER if model.player == user else model.player
    battle.hidden = [it for it in battle.hidden if it.model.player != user]
    battle.secret_steps = [] if battle.gm == user else battle.secret_steps
    battle.host = ERASED_PLAYER if battle.host == user else battle.host
    battle.gm = None if battle.gm == user else battle.gm
    battle.umpire = None if battle.umpire == user else battle.umpire


def remove_from_campaign(campaign: Campaign, user: int) -> bool:
    """Put a number in place of the member's name. Return False if nobody is left in the campaign.

    Their results and fighters stay, or the others' standings would change.
    """
    members, me = campaign.members, campaign.member(user) or 0
    members[me].user, members[me].name, members[me].playing = None, f"Former player {me + 1}", False
    for entry in campaign.history:
        entry.reason = "" if entry.by == me else entry.reason
        if isinstance(entry, GameEntry) and entry.accounts:
            entry.accounts = [account for account in entry.accounts if account.member != me]
    others = [index for index, other in enumerate(members) if other.user]
    if others and campaign.organiser == me:
        campaign.organiser = max(others, key=lambda it: (members[it].playing, not members[it].removed))
        campaign.queue("organiser")
    return bool(others)
