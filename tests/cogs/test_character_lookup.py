import pytest

from tests.support.karasudo import PLAIN


@pytest.mark.parametrize(("command", "rest"), [("remove", {}), ("edit", {"profile": "V4 A4 W4 Aw4 S1"})])
async def test_only_a_whole_name_is_removed_or_changed(club, command, rest):
    await club.register(club.ann, "karasudo", [f"Hanako: {PLAIN}"])
    await club.refused(club.ann(f"character {command}", name="Hana", **rest), "Did you mean Hanako?")
