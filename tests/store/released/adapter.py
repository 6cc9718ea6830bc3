"""Turns today's objects into the plain values that a release recorded, and recorded orders into today's.

The recordings never change. When a class, a field or a module is renamed or reshaped, only this file follows.
A record becomes a dict, and may gain keys. A mapping becomes a sorted list of pairs, and may not.
"""

import dataclasses
import re
from collections import Counter, defaultdict
from contextlib import closing
from enum import Enum
from functools import cache

import msgspec

from cogs.campaign_pairings import TableGame
from cogs.privacy import Erasure
from cogs.ui.builder.draft import BuilderDraft
from cogs.ui.campaigns.campaign_ending import Ending
from cogs.ui.campaigns.waiting_results import ResultsPage
from cogs.ui.cards.submitting import PendingCommand
from cogs.ui.characters.character_replies import Guesses
from cogs.ui.characters.registering import Typed
from cogs.ui.lobby.opening import NewBattle
from cogs.ui.rulings.ruling_draft import RulingDraft
from cogs.ui.rulings.table_roll_menu import TableRollDraft
from umpire.board import scenario
from umpire.campaign import transfer
from umpire.campaign.ledger import Ledger
from umpire.engine import log, orders
from umpire.engine.play import ground_of
from umpire.engine.report import Report
from umpire.engine.state import BOT, Battle, Battlefield, Sheet
from umpire.games.havoc.phases import LOCKED
from umpire.games.registry import GAMES
from umpire.odds.rulings import Question
from umpire.referee.calls import Call
from umpire.referee.ending import Undo
from umpire.referee.fighting import Act, Done
from umpire.referee.rights import Member
from umpire.roster import forces
from umpire.services.battles import BattleService
from umpire.store import Store, codec
from umpire.store.roster import Owner

RECORDED_AS = {"standing_orders": "standing", "approvers": "backers"}
DRAFTS = {
    "builder": BuilderDraft,
    "ending": Ending,
    "erasure": Erasure,
    "guesses": Guesses,
    "held": PendingCommand,
    "pairs": list[Question],
    "paste": str,
    "results": ResultsPage,
    "ruling": RulingDraft,
    "table game": TableGame,
    "table roll": TableRollDraft,
    "thread": NewBattle,
    "typed": Typed,
}
ROWS = {
    "battles": "id, guild, channel, game, step, since, due, card",
    "states": "battle, depth, step, sealed, since",
    "events": "battle, step, user, at, kind, interaction",
    "seats": "battle, user, waiting, nudges, nudged",
    "campaigns": "id, guild, name, ended",
    "campaign_members": "campaign, user",
    "engagements": "campaign, fighter, battle",
    "removals": "guild, at",
}
"""The columns that are not inside a stored record."""
ADDED_TURNS = Counter()
"""For each store and battle, the turns given to players whom the release passed over."""
KEPT_TRAILS = defaultdict(dict)
"""The arrows on the map that those turns rubbed out, and that the release kept until the side's next."""


def plain(value, game=None):
    """Gives a value as JSON would hold it. A profile is its numbers, as its text may be written otherwise."""
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, list | tuple):
        return [plain(item, game) for item in value]
    if isinstance(value, dict):
        return sorted(plain(pair, game) for pair in value.items())
    if isinstance(value, frozenset):
        return sorted(map(plain, value))
    if isinstance(value, Sheet):
        return _profile(value)
    if isinstance(value, Battlefield):
        return value.text
    is_struct = isinstance(value, msgspec.Struct)
    names = value.__struct_fields__ if is_struct else [field.name for field in dataclasses.fields(value)]
    record = {RECORDED_AS.get(name, name): plain(getattr(value, name), game) for name in names}
    if isinstance(value, Report):
        record["passages"] = record.pop("entries")
    if is_struct and (config := value.__struct_config__).tag:
        record[config.tag_field] = config.tag
    if record.get("details"):
        record["details"] = _profile(game.sheet(value.details))
    if isinstance(value, Battle):
        record["settings"], record["counters"] = dict(value.settings), plain(_counters(value))
    return record


def _counters(battle):
    """Gives a game's own state as the counters that the first format had."""
    own = msgspec.structs.asdict(battle.game_state)
    counters = dict(own.get("cards_left", {}))
    for name, field in (("card", "card_side"), ("rammed", "rammed_on")):
        counters |= {} if own.get(field) is None else {name: own[field]}
    for side, (column, row) in own.get("dropped_rams", {}).items():
        counters |= {f"ram {side} column": column, f"ram {side} row": row}
    counters |= {f"spent {side}": tokens for side, tokens in own.get("tokens_spent", {}).items()}
    # The release stopped for a locked melee before Phase 1, and so before a Magus had prepared unasked.
    for magus, tokens in own.get("augmentation", {}).items() if battle.phase != LOCKED else ():
        counters |= {f"augmentation {magus}": tokens, f"prepared {battle.model(magus).side}": 1}
    for model, (dice, attack) in own.get("declared", {}).items():
        counters |= {f"declared {model}": dice, f"attack {model}": attack}
    counters |= {f"fought {one} {other}": 1 for one, other in own.get("fought", ())}
    return counters | ({"house combat": 1} if own.get("house_combat") else {})


@cache
def _profile(sheet):
    return plain(sheet.profile)


def opened(path):
    store = Store(path)
    store.db.execute("pragma synchronous = off")
    return closing(store)


def rows(store):
    query = "select {} from {} order by 1, 2"
    return {table: plain(store.db.execute(query.format(ROWS[table], table)).fetchall()) for table in ROWS}


def state(store, id):
    found = plain(store.battles.by_id(id).battle)
    for model in found["models"]:
        model["trail"] = model["trail"] or plain(KEPT_TRAILS[store, id].get(model["id"], ()))
    return found | {"turn": found["turn"] - ADDED_TURNS[store, id]}


def as_released(words):
    """Gives a count in the words of the releases, where Samurai counted wounds up."""
    words = re.sub(
        r"(\d+) of (\d+) wounds left", lambda it: f"{int(it[2]) - int(it[1])}/{it[2]} wounds", words
    )
    words = re.sub(r"\(?(\d+) of (\d+)( \w+)? (?:left|done\))", r"\1/\2\3", words)
    return re.sub(r"carrying (?=\d)| taken$", "", words)


def battle(store, id):
    """Gives its states, with the present one last; what its card says of each model and side; and its log."""
    [channel] = store.db.execute("select channel from battles where id = ?", [id]).fetchone()
    stored = store.battles.latest(channel)
    game, now = stored.game, stored.battle
    ground = ground_of(game, now)
    blobs = store.db.execute("select state from states where battle = ? order by depth", [id])
    return {
        "states": [plain(codec.unpack(game, packed, stored.texts)) for (packed,) in blobs],
        "conditions": [as_released(game.describe(model.profile, model.state)) for model in now.models],
        "notes": [list(map(as_released, game.notes_on(ground, model))) for model in now.models],
        "side notes": [game.side_notes(now, side) for side in range(len(now.sides))],
        "waiting on": sorted(now.waiting_on()),
        "log": log.as_text(store.battles.events(id), now.names),
        "minor": [[told.minor for told in event.report.entries] for event in store.battles.events(id)],
    }


def draft(store, id, kind, game, now):
    query = "select guild, user, expires, channel from drafts where id = ?"
    *owner, channel = store.db.execute(query, [id]).fetchone()
    return {"owner": owner, "body": plain(store.drafts.get(id, channel, DRAFTS[kind], now), GAMES[game])}


def _campaign(campaign):
    ledger = Ledger(campaign)
    return {
        "record": plain(campaign, ledger.game),
        "fighters": plain(ledger.fighters, ledger.game),
        "standings": [plain(standing) | {"points": standing.points} for standing in ledger.standings()],
    }


def campaign(store, guild, id):
    return _campaign(store.campaigns.get(guild, id))


def waiting_results(store, guild, id):
    campaign = store.campaigns.get(guild, id)
    return [
        {
            "outcome": {"parts": plain(result.parts), "winner": result.winner},
            "claimant": campaign.members[result.by].user,
            "players": plain(result.players),
            "entries": result.entries,
        }
        for result in campaign.waiting
    ]


def roster(store, guild, user):
    entries = store.roster.entries(Owner(guild, user))
    return [[entry.game, plain(entry.character, GAMES[entry.game])] for entry in entries]


def saved_forces(store, guild, user):
    owner = Owner(guild, user)
    return [
        [it.game, it.name, plain(store.forces.characters(owner, it.game, it.name), GAMES[it.game])]
        for it in store.forces.entries(owner)
    ]


def table(store, name, columns):
    return sorted(plain(store.db.execute(f"select {columns} from {name}").fetchall()), key=str)


def reminders(store, user):
    return plain(store.reminders.reminder_settings(user))


def house_rules(store, channel, game):
    return plain(store.house_rules.set_in(channel, game))


def campaign_file(text):
    return _campaign(transfer.read(text))


def character_file(text, game):
    return plain(forces.read_force(GAMES[game], text).characters, GAMES[game])


def scenario_file(text):
    return plain(scenario.read(text))


def _submit(store, id, call, now, face):
    return BattleService(store, lambda: now, face).submit(store.battles.by_id(id), call, None)


def _call(recorded):
    """A mapping in a recorded call is a list of pairs, as `plain` left it."""
    command = recorded["command"]
    if order := command.get("order"):
        command = command | {"order": order | {"modifiers": dict(order["modifiers"])}}
    if "modifiers" in command:
        command = command | {"modifiers": dict(command["modifiers"])}
    return msgspec.convert(recorded | {"command": command}, Call)


def play(store, id, call, now, dice):
    """Carries out a recorded call, using up its dice."""
    _submit(store, id, _call(call), now, lambda _: dice.pop(0))


def play_as_format_1(store, id, call, now, dice):
    """Carries out a recorded call, and ends each turn that the first release did not stop for."""
    call, arrows = _call(call), KEPT_TRAILS[store, id]
    while call:
        trails = {model.id: model.trail for model in store.battles.by_id(id).battle.models}
        for entry in _submit(store, id, call, now, lambda _: dice.pop(0)).report.entries:
            trails |= {model: path for fact in entry.facts for model, path in fact.moves.items()}
        stored = store.battles.by_id(id)
        battle, player = stored.battle, _asked_only_today(stored, dice)
        to_act = [model.id for model in battle.models if model.side == battle.to_act]
        if player and not battle.activated and (battle.held or battle.phase == LOCKED):
            ADDED_TURNS[store, id] += 1
            arrows |= {model: trails[model] for model in to_act if trails[model]}
        elif not player:
            arrows |= dict.fromkeys(to_act, ())
        call = player and Call(Member(player, battle.names[player]), Done())


def _asked_only_today(stored, dice):
    """Gives the player to end the turn for, if play has stopped where the release went on unasked."""
    battle, ground = stored.battle, ground_of(stored.game, stored.battle)
    able = battle.able()
    for_tokens = battle.held and battle.activated
    for_orders = dice and (battle.held or all(map(ground.foes_touching, able)))
    return able[0].player if able and (for_tokens or for_orders) else None


def undo(store, id, now):
    """Takes back a step, on the word of a manager who has no part in the battle."""
    _submit(store, id, Call(Member(99, "Meg", manages=True), Undo()), now, None)


def play_any(store, id, now, face):
    """Plays the bot's turn or, for a person, the first order that is on offer."""
    stored = store.battles.by_id(id)
    game, battle = stored.game, stored.battle
    if BOT in battle.waiting_on():
        BattleService(store, lambda: now, face).think(stored)()
        return
    model = battle.able()[0]
    offered = (Act(order) for _, order in orders.legal(game, ground_of(game, battle), model, enforced=True))
    _submit(store, id, Call(Member(model.player, "Player"), next(offered, Done())), now, face)
