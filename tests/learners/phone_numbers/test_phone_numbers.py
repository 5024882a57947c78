import pytest
from dialling import digits
from phone_numbers import all_conflicts, find_conflict, is_consistent


def test_digits():
    assert digits("(01) 2-3.4") == "01234"


@pytest.mark.parametrize("book", [[], ["1"], ["911", "1911"], ["12", "13"], ["012", "12"]])
def test_consistent(book):
    assert is_consistent(phone_book=book)
    assert find_conflict(book) is None


@pytest.mark.parametrize("short", ["911", "9 1 1", "(9)-1.1", "( 9 - 1 - 1 )"])
def test_clash_in_either_order(short):
    for book in ([short, "555", "91 12"], ["91 12", "555", short]):
        before = book[:]
        assert not is_consistent(book)
        assert find_conflict(phone_book=book) == (short, "91 12")
        assert book == before


def test_duplicates():
    assert not is_consistent(["12", "12"])
    assert set(find_conflict(["1 2", "12"])) == {"1 2", "12"}


def test_any_of_several_pairs():
    book = ["1", "12", "3", "34"]
    assert find_conflict(book) in list(all_conflicts(book))
