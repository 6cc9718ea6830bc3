async def test_a_roll_is_posted_with_how_it_was_read(club):
    club.dice.load(3, 9)
    said = await club.ann("roll", dice="2d10>=10")
    assert (said.verdict, said.private) == ("0 successes", False)
    assert "each die that shows 10 or more" in said and "total 12" in said and "(2d10)>=10" in said


async def test_the_largest_roll_and_note_fit_in_a_private_reply(club):
    club.dice.load(*[1000] * 1000)
    said = await club.ann("roll", dice="1000d1000", note="*" * 200, private=True)
    assert (said.verdict, said.private) == ("1000000", True)
    assert "more)" in said and "*" * 200 in said


async def test_nonsense_is_refused_and_never_rolled(club):
    await club.refused(club.ann("roll", dice="banana"), "“banana” is not a roll")
    assert club.dice.rolled == 0
