"""Rewrite the stored profiles that Karasudo and Joyous Heroes now read differently."""

import json
import re
import unicodedata
from contextlib import suppress

from sqlite_utils import Database

# What a damaged record raises. It is left as it is.
_DAMAGE = (ValueError, TypeError, KeyError, AttributeError)

_STRAY_WEAPON = r", (?:(?:Attack|Charge)s? \(Impact 2\)(?=.*, Headlong)|Power \(Impact 2\)(?=.*, Star))"
_KARASUDO = re.compile(r"(V\d+ A\d+ W\d+ Aw\d+ S\d+ / H\d+ #\d+ K\d+ – Abilities: )(.+)( – \(\d+ points\))")
_RATED_ITEM = re.compile(r"(?:^|, )([^+]+) \+[123](?=,|$)")
_ARMOUR = re.compile(
    r"\b(?:armou?r|(?:chain|plate|ring|scale)?maill?e?|(?:breast|half|full)?plate|hauberk|byrnie|cuirass"
    r"|gambeson|brigandine|lamellar|jerkin|leather|hide|skin|scale|carapace|helm(?:et)?|kabuto|yoroi|gusoku"
    r"|haramaki|d[oō][ -]?maru|(?:mail|chain|leather|padded) (?:shirt|coat|vest|jacket))s?$"
)


def _marked_as_weapon(item: re.Match[str]) -> str:
    name = unicodedata.normalize("NFKC", item[1]).casefold()
    is_ability = re.search(r"(?:^| )(?:armou?r|shield) *$", re.sub(r"\(.*\)", "", name))
    is_armour = _ARMOUR.search(re.split(r" ?\(| of ", name)[0]) or _ARMOUR.search(name.rstrip(")"))
    return f"{item[0]} (weapon)" if is_armour and not is_ability else item[0]


def _rewritten(details: str, in_battle: bool) -> str:
    """Rewrite a profile. Each pattern fits only the text of its own game."""
    if not in_battle:
        # The first release made a weapon of the second word of `Headlong Attack` or `Star Power`.
        return re.sub(_STRAY_WEAPON, "", details)
    if line := _KARASUDO.fullmatch(details.strip()):
        # It took named armour for a weapon, and a running battle keeps its numbers and its orders.
        return line[1] + _RATED_ITEM.sub(_marked_as_weapon, line[2]) + line[3]
    return details


def upgrade(db: Database) -> None:
    for table, column in (("texts", "text"), ("characters", "details")):
        for row, text in db.execute(f"select rowid, {column} from {table}").fetchall():
            with suppress(*_DAMAGE):
                if (new := _rewritten(text, in_battle=table == "texts")) != text:
                    db.execute(f"update {table} set {column} = ? where rowid = ?", [new, row])
    for id, body in db.execute("select id, body from campaigns").fetchall():
        with suppress(*_DAMAGE):
            campaign = json.loads(body)
            changes = [entry.get("change", {}) for entry in campaign.get("history", ())]
            for record in [*campaign.get("fighters", ()), *changes]:
                if record.get("details"):
                    record["details"] = _rewritten(record["details"], in_battle=False)
            if campaign != json.loads(body):
                new = json.dumps(campaign, ensure_ascii=False, separators=(",", ":"))
                db.execute("update campaigns set body = ? where id = ?", [new, id])
