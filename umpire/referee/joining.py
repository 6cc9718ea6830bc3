"""Commands that decide who is in a battle, and when it begins."""

from umpire.engine import turns
from umpire.engine.game import Game
from umpire.engine.levels import Level
from umpire.engine.play import Play
from umpire.engine.report import mention
from umpire.engine.state import BOT, ERASED_PLAYER, Battle, Model, Player
from umpire.errors import Refusal
from umpire.opponent import turn
from umpire.referee import adding_models
from umpire.referee.battlefields import resizing
from umpire.referee.command import Command, require_started
from umpire.referee.rights import Rights
from umpire.roster import points_limit
from umpire.roster.forces import Character, size_of
from umpire.roster.recruits import check_for_players, suggested_force
from umpire.roster.sheets import size_and_cost
from umpire.text.words import count, listing


def clear_ready(battle: Battle) -> None:
    """Clear Ready, because the forces changed, and drop any player who has no models left."""
    if battle.started or battle.at_table:
        return
    battle.players = {id: player for id, player in battle.players.items() if battle.sides_of(id)}
    for id, player in battle.players.items():
        player.ready = id == BOT


def add_force(play: Play, side: int, player: int, recruits: list[Character]) -> None:
    """Add a player's characters to a side, and record it."""
    battle, game = play.battle, play.game
    resizing.suit_forces(play, side, size_of(recruits))
    models = adding_models.add_models(play, side, player, recruits)
    for model in battle.models:
        if model.sheet.fixture and model.side == side and not battle.sides_of(model.player) & {side}:
            model.player = player
    play.show(listing([model.name for model in models], most=24))
    for line in profile_lines(game, recruits):
        play.show(line)
    if battle.order:
        play.remark(f"they act from the next {game.round_word.lower()}")
    for remark in game.force_remarks([it.profile for it in battle.fighting_models(side) if not it.secret]):
        play.show(remark)
    play.record("join", player=mention(player), side=battle.sides[side], force=size_and_cost(game, recruits))
    clear_ready(battle)


def profile_lines(game: Game, recruits: list[Character]) -> list[str]:
    """Return each recruit's whole profile, with its count, and the reader's remarks on it."""
    lines = []
    for recruit in recruits:
        copies = f" ({recruit.copies} of them)" if recruit.copies > 1 else ""
        lines.append(game.line(recruit.name, recruit.details) + copies)
        lines += [f"{recruit.name}: {remark}" for remark in game.sheet(recruit.details).remarks]
    return lines


def _check_limits(play: Play, rights: Rights, side: int, recruits: list[Character]) -> None:
    """Refuse all but the game master a force that passes the battle's points or the game's own limits."""
    battle, game = play.battle, play.game
    if rights.caller.id == battle.gm:
        return
    points_limit.check(game, battle, side, recruits)
    # A campaign has checked its fighters, and a scenario may give a side anything.
    past = [it for it in recruits if it.fighter is None and game.past_limits(game.sheet(it.details).profile)]
    if past and battle.field and (offer := battle.field.scenario.sides[side]).force:
        given = {it.details for it in suggested_force(game, offer)}
        past = [it for it in past if it.details not in given]
    check_for_players(game, past)


class Join(Command, frozen=True, tag="Join"):
    side: str
    recruits: list[Character]
    hired: Character | None = None
    """What a campaign lends an underdog for this battle."""

    outlives = frozenset({"Join", "BringBot", "Ready", "NameUmpire"})

    def apply(self, play: Play, rights: Rights) -> None:
        battle, caller = play.battle, rights.caller
        gm, side = caller.id == battle.gm, adding_models.side_for(play, self.side)
        if battle.campaign is not None and not gm and any(r.fighter is None for r in self.recruits):
            raise Refusal("This battle is for a campaign, so bring your fighters from it.")
        _check_limits(play, rights, side, self.recruits)
        wish = f"join {battle.sides[side]} with {size_and_cost(play.game, self.recruits)}"
        if battle.started and battle.at_table:
            rights.require_admission(wish, profile_lines(play.game, self.recruits))
        # Joining makes a player of any umpire, so a late one is never on their own word.
        battle.players.setdefault(caller.id, Player())
        others = [other for other in battle.sides_fighting() if other != side]
        add_force(play, side, caller.id, [*self.recruits, *filter(None, [self.hired])])
        _require_one_side_each(battle)
        if not battle.at_table and not gm and len(battle.sides_of(caller.id)) > 1:
            play.remark("you now run two sides, so nobody else can join; Undo takes this one back")
        if battle.started and not gm:
            rights.require_consent(wish, others, terms=profile_lines(play.game, self.recruits))


def _require_one_side_each(battle: Battle) -> None:
    """Refuse a player on two sides, where consent would mean nothing, unless alone or game master."""
    people = battle.players.keys() - {BOT}
    for player in people - {battle.gm} if len(people) > 1 and not battle.at_table else ():
        if len(battle.sides_of(player)) > 1:
            raise Refusal(
                f"That would have {mention(player)} on two sides of a chat game with other players. "
                "They can leave one with /battle concede, or you can play at a table."
            )


def withdraw(play: Play, models: list[Model]) -> None:
    """Take models out of the battle altogether."""
    battle = play.battle
    for model in models:
        play.ground.disengage(model)
    battle.models = [model for model in battle.models if model not in models]
    battle.last = None
    clear_ready(battle)


class Remove(Command, frozen=True, tag="Remove"):
    model: int

    def apply(self, play: Play, rights: Rights) -> None:
        model = play.battle.model(self.model)
        rights.require_part_or_host()
        if model.fighter is not None and model.state.out:
            raise Refusal(f"{model.name} has fallen, and must stay for the campaign’s aftermath.")
        arranging = not play.battle.started and rights.caller.id in (model.player, play.battle.host)
        wish = f"remove {model.name} from the battle"
        if not arranging or model.sheet.fixture:
            rights.require_consent(wish, owners_of=[model])
        if play.battle.fighting_models(model.side) == [model]:
            # Either its side is out or its hidden models show themselves, and the asking must not tell which.
            rights.require_word_to_end(f"remove {model.name}, the last of its side")
        rights.require_word_to_take([model], wish)
        withdraw(play, [model])
        resizing.suit_forces(play)
        play.record("remove", None, model)


class NameUmpire(Command, frozen=True, tag="NameUmpire"):
    user: int
    name: str

    def apply(self, play: Play, rights: Rights) -> None:
        battle = play.battle
        rights.require_part_or_host()
        if self.user in (*battle.players, *battle.retired):
            raise Refusal(f"{mention(self.user)} is playing, or has played. Name someone else.")
        wish = f"make {mention(self.user)} the umpire"
        rights.require_consent(wish, battle.sides_fighting())
        if battle.gm is not None:
            # An umpire answers for the game master, and so can open their secrets.
            rights.require_word_of_referee(battle.gm, wish)
        battle.umpire, battle.names[self.user] = self.user, self.name
        clear_ready(battle)
        play.record("umpire", member=mention(self.user))


def reassign(play: Play, models: list[Model], to: int) -> None:
    """Give models to another player, or to the bot."""
    battle = play.battle
    before = {model.player for model in models}
    for model in models:
        model.player = to
    heir = battle.players.setdefault(to, Player())
    heir.skips = max(heir.skips, *(battle.players.get(player, heir).skips for player in before))
    for player in before - {model.player for model in battle.models}:
        battle.players.pop(player, None)
        if player not in (BOT, *battle.retired):
            battle.retired.append(player)
    # The new player has a whole turn's time, but passing the models to and fro buys no more.
    if battle.turn != battle.extended and any(model in models for model in battle.able()):
        battle.extended = battle.turn = battle.turn + 1
    clear_ready(battle)


def cover_for_erased(play: Play) -> None:
    """Give the bot the fighting models of erased players. In a campaign, where it cannot play, they concede.

    Such a model can be back in the fight after a healing, or a game master's next wave.
    """
    battle = play.battle
    if battle.at_table or ERASED_PLAYER not in battle.retired:
        return
    models = [model for model in battle.models if model.player == ERASED_PLAYER and model.fights]
    if battle.campaign is not None:
        for model in models:
            model.conceded = True
    elif models:
        reassign(play, models, BOT)
        play.remark("Umpire takes over the models of a former player")


class Handover(Command, frozen=True, tag="Handover"):
    player: int
    to: int

    def apply(self, play: Play, rights: Rights) -> None:
        battle, player, to = play.battle, mention(self.player), mention(self.to)
        rights.require_taking_part()
        models = [model for model in battle.models if model.player == self.player]
        if not models:
            raise Refusal(f"{player} has no models in this battle, so there is nothing to hand over.")
        if self.to == self.player:
            raise Refusal(f"{player} has those models already. Name someone else.")
        other_sides = battle.sides_of(self.to) - battle.sides_of(self.player)
        if other_sides and not battle.at_table and self.to != battle.gm:
            raise Refusal(f"{to} is on another side. Name a teammate or an onlooker, or use /battle concede.")
        wish = f"hand the models of {player} to {to}"
        rights.require_acceptance(self.to, wish)
        rights.gains = self.to
        if battle.gm is not None and not rights.is_game_master and any(model.secret for model in models):
            rights.require_word_of_referee(battle.gm, f"{wish}, which opens their secret statistics")
        rights.require_word_to_take(models, wish)
        # A game master has the umpire's powers, which the others accepted for other models than these.
        if self.player != rights.caller.id or self.to == battle.gm:
            rights.require_consent(wish, battle.sides_fighting(), owners_of=models)
        reassign(play, models, self.to)
        play.record("handover", to=to, models=count(len(models), "model"), player=player)


def _require_friendly(battle: Battle) -> None:
    if battle.campaign is not None:
        raise Refusal(
            "Umpire plays in a campaign only when a round pairs you with it. "
            "Other battles against it are friendlies."
        )


def _require_a_person(battle: Battle) -> None:
    if len(battle.sides_fighting()) > 1 and all(m.player == BOT for m in battle.models if m.fights):
        raise Refusal("That would leave Umpire playing alone. Keep a side for a person, or use /battle end.")


def _set_level(play: Play, side: int, level: Level | None) -> None:
    """Set the bot's level on a side that it is about to play. With none, it keeps any that it has there."""
    battle = play.battle
    if level:
        battle.levels[side] = level
        play.remark(f"its level is {level.label}")
    elif side not in battle.sides_of(BOT):
        battle.levels.pop(side, None)


def _umpire_at(level: Level | None) -> str:
    return f"Umpire ({level.label})" if level else "Umpire"


class BringBot(Command, frozen=True, tag="BringBot"):
    side: str
    recruits: list[Character]
    level: Level | None = None
    paired: bool = False
    """Whether a campaign has paired the caller with the bot, and chosen this force."""

    outlives = Join.outlives

    def apply(self, play: Play, rights: Rights) -> None:
        battle = play.battle
        if not self.paired:
            _require_friendly(battle)
        rights.require_part_or_host()
        side = adding_models.side_for(play, self.side)
        _check_limits(play, rights, side, self.recruits)
        if battle.started:
            others = [other for other in battle.sides_fighting() if other != side]
            force = size_and_cost(play.game, self.recruits)
            wish = f"have {_umpire_at(self.level)} join {battle.sides[side]} with {force}"
            rights.require_consent(wish, others, terms=profile_lines(play.game, self.recruits))
        battle.players.setdefault(BOT, Player())
        _set_level(play, side, self.level)
        add_force(play, side, BOT, self.recruits)
        _require_a_person(battle)


class StandIn(Command, frozen=True, tag="StandIn"):
    """Having the bot take over a side's models, or one player's share of them."""

    side: int
    player: int | None = None
    level: Level | None = None

    def apply(self, play: Play, rights: Rights) -> None:
        battle, side = play.battle, play.battle.sides[self.side]
        _require_friendly(battle)
        rights.require_taking_part()
        on_side = (model for model in battle.models if model.side == self.side)
        models = [model for model in on_side if model.player != BOT and self.player in (None, model.player)]
        if not models and self.level and self.side in battle.sides_of(BOT):
            raise Refusal(f"Umpire plays {side} already. Its level is chosen when it joins.")
        if not models:
            raise Refusal(f"{side} has no such player to stand in for. Name characters, to bring more.")
        players = listing(map(mention, sorted({model.player for model in models})))
        if any(model.player != rights.caller.id for model in models):
            wish = f"have {_umpire_at(self.level)} stand in for {players}"
            rights.require_consent(wish, owners_of=models)
            rights.require_word_to_take(models, wish)
        _set_level(play, self.side, self.level)
        reassign(play, models, BOT)
        _require_a_person(battle)
        play.record("stand in", players=players, side=side)


def _require_two_sides(battle: Battle) -> None:
    if len(battle.sides_fighting()) < 2:
        raise Refusal("A battle needs two sides. Bring the other with /battle join.")


class Ready(Command, frozen=True, tag="Ready"):
    """Saying Ready in a chat game, or rolling initiative for a new round at a table."""

    outlives = frozenset({"Ready"})

    def apply(self, play: Play, rights: Rights) -> None:
        battle = play.battle
        rights.require_taking_part()
        _require_two_sides(battle)
        if battle.at_table:
            require_started(play)
            turns.next_round(play)
            return
        if battle.started:
            raise Refusal(
                "In a chat game each round is rolled by itself. Use /status to see whose turn it is."
            )
        if not (player := battle.players.get(rights.caller.id)):
            raise Refusal("Only the players say that they are ready.")
        if player.ready:
            raise Refusal(f"You are ready already. Waiting for {listing(map(mention, battle.waiting_on()))}.")
        player.ready = True
        if battle.waiting_on():
            play.record("ready", player=mention(rights.caller.id))
        else:
            turn.start(play, sorted(battle.sides_of(BOT)))


class SetUp(Command, frozen=True, tag="SetUp"):
    """The roll for who deploys first, for players with a table of their own."""

    def apply(self, play: Play, rights: Rights) -> None:
        rights.require_taking_part()
        _require_two_sides(play.battle)
        if not play.battle.at_table:
            raise Refusal("In a chat game the roll for deployment is made by itself, when there is a map.")
        turns.roll_for_deployment(play)
