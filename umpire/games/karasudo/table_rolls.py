"""The rolls that stand alone. An attack needs two profiles, so it is a ruling."""

from umpire.engine.table_rolls import initiative
from umpire.games.karasudo.phases import DIE

TABLE_ROLLS = (
    initiative("Initiative", DIE, "Awareness or Leadership", 24, printed=True),
    initiative("Who deploys first", DIE, printed=True, does="deploys"),
)
