import pytest

from katabox.katas.successful_squirrel_party import successful_squirrel_party


@pytest.mark.parametrize(("nuts", "success"), [(39, False), (40, True), (60, True), (61, False)])
def test_a_weekday_party_needs_forty_to_sixty_nuts(nuts, success):
    assert successful_squirrel_party(nuts, is_weekend=False) is success


@pytest.mark.parametrize(("nuts", "success"), [(39, False), (40, True), (61, True), (999, True)])
def test_a_weekend_party_has_no_upper_limit(nuts, success):
    assert successful_squirrel_party(nuts, is_weekend=True) is success
