async def test_reminders_keep_the_zone_of_a_place_and_refuse_a_typo(club):
    assert "America/Sao_Paulo" in await club.ann("reminders", timezone="São Paulo")
    await club.refused(club.ann("reminders", timezone="Lodnon"), "Did you mean Europe/London?")
