"""The stated limits. Past one, the bot refuses and names it."""

NAME_LENGTH = 40
PROFILE_LENGTH = 500
NOTE_LENGTH = 200
ROSTER_SIZE = 1000
FORCE_PROFILES = ROSTER_SIZE
FORCE_FILE_BYTES = 2 * 1024 * 1024
"""Room for the export of a full roster of the longest profiles, at four bytes a letter."""
MODELS = 200
FORCES = 100
"""The named forces of one member on one server."""
POINTS = 1_000_000
"""The largest budget."""
CONDITIONS = 10
"""The most on one model."""
SCENARIO_EVENTS = 50
SIDES = 6
HEALTH = 100
TABLE_DICE = 1000
UNDO_STEPS = 50
CAMPAIGNS = 25
CAMPAIGN_PLAYERS = 100
CAMPAIGN_FIGHTERS = 1000
LIVING_FIGHTERS = 50
"""The most for each player, so that nobody can fill the campaign."""
FIGHTER_MARKS = 50
"""Injuries and advances. Any more are not applied."""
CAMPAIGN_PROFILE_CHANGES = 2000
"""Each step of an injury or advance, and each new profile: every one is a profile to read."""
CAMPAIGN_RECORDS = 40_000
"""Entries in the history, and each player's and fighter's part in a game."""
CAMPAIGN_FILE_BYTES = 8 * 1024 * 1024
