async def test_a_roll_is_posted_with_how_it_was_read(club):
    club.dice.load(3, 9)
    said = await club.ann("roll", dice="2d10>=10")
    assert (said.verdict, said.private) == ("0 successes", False)
    assert "each die that shows 10 or more" in said and "total 12" in said and "(2d10)>=10" in said


async def test_the_largest_roll_and_note_fit_in_a_private_reply(club):
    club.dice.load(*[1000] * 1000)
    said = await club.ann("roll", dice="1000d1000", note="*" * 200, private=True)
    assert (said.verdict, said.private) == ("1000000", True)
    assert "more worth" in said and "*" * 200 in said


async def test_nonsense_is_refused_and_never_rolled(club):
    await club.refused(club.ann("roll", dice="banana"), "“banana” is not a roll")
    assert club.dice.rolled == 0


async def test_a_reroll_is_marked_and_both_notes_are_shown(club):
    club.dice.load(1, 5, 2)
    said = await club.ann("roll", dice="2d6 3+ reroll 1s archers*", note="turn 2")
    assert said.verdict == "1 success"
    assert "(1→5✓, 2)" in said and "→ rerolled" in said and "showed 1, once only" in said
    assert "archers*" in said and "turn 2" in said and "are a note" in said


async def test_the_most_repeats_each_have_a_line(club):
    club.dice.load(*[1, 2, 3, 4] * 20)
    said = await club.ann("roll", dice="20#4d6kh3")
    assert said.verdict == ", ".join(["9"] * 20)
    assert "\n".join(["🎲 4d6kh3 ([1], 2, 3, 4) gives 9"] * 20) in said
