import pytest


@pytest.mark.parametrize(("dice", "total"), [("1D6 +3", "7"), ("D10", "4"), ("1d6−1", "3")])
async def test_dice_as_people_type_them(club, dice, total):
    club.dice.load(4)
    assert (await club.ann("roll", dice=dice)).verdict == total


@pytest.mark.parametrize(
    ("dice", "faces", "verdict"),
    [
        ("3d6kh2", (1, 5, 3), "8"),
        ("2d20kl1", (17, 4), "4"),
        ("1d6!", (6, 6, 2), "14"),
        ("3d10>=7", (7, 6, 10), "2 successes"),
    ],
)
async def test_keeping_exploding_and_counting(club, dice, faces, verdict):
    club.dice.load(*faces)
    assert (await club.ann("roll", dice=dice, private=True)).verdict == verdict


@pytest.mark.parametrize("dice", ["banana", "9999999d6", "0d6", "1d0", "1d1!", "9" * 200, "1+" * 150 + "1"])
async def test_nonsense_is_refused_and_never_rolled(club, dice):
    assert (await club.ann("roll", dice=dice)).private
    assert club.dice.rolled == 0


async def test_the_largest_roll_posts_its_total_and_is_visibly_shortened(club):
    club.dice.load(*[1000] * 1000)
    said = await club.ann("roll", dice="1000d1000", note="*" * 200)
    assert said.verdict.replace(",", "") == "1000000"
    assert "more" in said and "*" * 200 in said


async def test_the_reply_says_how_it_read_the_roll_and_how_to_ask_for_the_total(club):
    club.dice.load(3, 9, 3, 9)
    said = await club.ann("roll", dice="2d10>=10")
    assert said.verdict == "0 successes"
    assert "each die that shows 10 or more" in said and "total 12" in said and "(2d10)>=10" in said
    assert (await club.ann("roll", dice="(2d10)>=10")).verdict == "12: success"
