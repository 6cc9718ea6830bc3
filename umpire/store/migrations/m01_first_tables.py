"""Create the tables."""

from sqlite_utils import Database

# Times are seconds since 1970. A direct message has guild 0.


def upgrade(db: Database) -> None:
    for statement in (
        "create table facts (key text primary key, value text not null)",
        """create table characters (
            guild integer not null, user integer not null, game text not null,
            key text not null, name text not null, details text not null,
            primary key (guild, user, game, key))""",
        # Buttons hold battle and draft ids, so neither may ever be used twice.
        """create table battles (
            id integer primary key autoincrement, guild integer not null, channel integer not null,
            game text not null, step integer not null, depth integer not null, texts integer not null,
            since integer not null, due integer, card integer)""",
        "create index battles_by_channel on battles (channel)",
        "create index battles_by_guild on battles (guild)",
        """create table texts (
            battle integer not null references battles on delete cascade, number integer not null,
            text text not null, primary key (battle, number))""",
        """create table states (
            battle integer not null references battles on delete cascade, depth integer not null,
            step integer not null, sealed integer not null, since integer not null, state blob not null,
            primary key (battle, depth))""",
        """create table events (
            battle integer not null references battles on delete cascade, step integer not null,
            user integer not null, at integer not null, kind text not null, report blob not null,
            interaction integer unique, primary key (battle, step))""",
        """create table seats (
            battle integer not null references battles on delete cascade, user integer not null,
            waiting integer not null, nudges integer not null default 0, nudged integer not null default 0,
            primary key (battle, user)) without rowid""",
        "create index seats_by_user on seats (user)",
        "create index seats_waiting on seats (user) where waiting",
        "create table reminders (user integer primary key, wishes text not null)",
        """create table drafts (
            id integer primary key autoincrement, guild integer not null, user integer not null,
            expires integer not null, body text not null)""",
        """create table house_rules (
            guild integer not null, channel integer not null, game text not null, name text not null,
            value not null, primary key (channel, game, name))""",
        """create table campaigns (
            id integer primary key autoincrement, guild integer not null, name text not null,
            ended integer not null, body text not null)""",
        "create index campaigns_by_guild on campaigns (guild)",
        """create table campaign_members (
            campaign integer not null references campaigns on delete cascade, user integer not null,
            primary key (campaign, user)) without rowid""",
        "create index campaign_members_by_user on campaign_members (user)",
        """create table engagements (
            campaign integer not null references campaigns on delete cascade, fighter integer not null,
            battle integer not null references battles on delete cascade, primary key (campaign, fighter))""",
        "create index engagements_by_battle on engagements (battle)",
        "create table removals (guild integer primary key, at integer not null)",
    ):
        db.execute(statement)
