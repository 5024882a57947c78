from minesweeper import hints


def test_a_field_without_mines_is_all_zeros():
    assert hints(["..", ".."]) == ["00", "00"]
