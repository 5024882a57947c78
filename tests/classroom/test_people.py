import pytest

from katabox.classroom.people import is_same_name


@pytest.mark.parametrize("user", ["ada", "ada12", "lovelaceada", "LovelaceA", "Ada Lovelace"])
def test_a_user_name_is_known_for_its_owners(user):
    assert is_same_name(user, "Lovelace, Ada B.") and is_same_name("Lovelace, Ada B.", user)
    assert not is_same_name(user, "Hopper, Grace")
