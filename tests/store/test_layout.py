"""What the store relies on, and no type checker can see."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import ValidationError, inspect, json

import umpire
from umpire.campaign.state import Campaign, CampaignMember, Fighter, NoteEntry
from umpire.engine.report import Report
from umpire.store import Store, fighter_names

SOURCE = Path(umpire.__file__).parent


@pytest.mark.parametrize("entries", [0, 1, 2000])
def test_fighters_names_are_read_without_the_history(tmp_path, entries):
    decoy = ',"history":['
    campaign = Campaign(decoy, "karasudo", 0, [CampaignMember("Ann", 5)], decoy, closed=True)
    campaign.fighters = [Fighter(f"Rin {number}", 0, "x" * 200) for number in range(1000)]
    campaign.history = [NoteEntry("x" * 100, at=0, by=0)] * entries
    with closing(Store(tmp_path / "umpire.db")) as store:
        names = fighter_names.read_names(store.db, store.campaigns.create(1, campaign))
    assert (names.name, names.game, names.members[0].user) == (decoy, "karasudo", 5)
    assert [it.name for it in names.fighters] == [it.name for it in campaign.fighters]


def test_every_field_that_is_read_without_the_history_is_stored_before_it():
    stored = Campaign.__struct_encode_fields__
    assert set(fighter_names.CampaignNames.__struct_encode_fields__) <= set(stored[: stored.index("history")])


def structs_in(kind, within=()):
    if isinstance(kind, inspect.StructType):
        # A report holds its full version, which is a report too.
        if kind.cls in within:
            return
        within = (*within, kind.cls)
        yield kind
    inner = [field.type for field in getattr(kind, "fields", ())] + list(getattr(kind, "types", ()))
    for it in inner + [getattr(kind, name) for name in ("item_type", "value_type") if hasattr(kind, name)]:
        yield from structs_in(it, within)


@pytest.mark.parametrize("record", [Campaign, Report])
def test_stored_records_refuse_unknown_fields_and_no_tag_is_a_class_name(record):
    structs = list(structs_in(inspect.type_info(record)))
    assert len(structs) >= 3
    assert [it.cls for it in structs if not it.forbid_unknown_fields or it.tag == it.cls.__name__] == []
    with pytest.raises(ValidationError, match="unknown field"):
        json.decode(b'{"unheard of": 1}', type=record)


def test_no_migration_calls_code_that_may_change():
    steps = sorted(SOURCE.glob("store/migrations/m*.py"))
    assert len(steps) >= 6
    assert [step.name for step in steps if re.search(r"(from|import) umpire", step.read_text("utf-8"))] == []


def test_only_the_battle_service_writes_a_battle():
    writes = re.compile(
        r"store\.battles\.(create|record\w*|take_back|set_aside|bring_back|delete|free_\w+)\("
    )
    writers = [file for file in SOURCE.rglob("*.py") if writes.search(file.read_text("utf-8"))]
    assert writers == [SOURCE / "services" / "battles.py"]
