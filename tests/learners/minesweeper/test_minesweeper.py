import minesweeper as ms
import pytest

FIELDS = {
    "empty": ("", ""),
    "one row": ("..*", "01*"),
    "one column": (". . *", "0 1 *"),
    "two in a row": ("** ..", "** 22"),
    "surrounded": ("*** *.* ***", "*** *8* ***"),
    "wide": ("*... ..*. ....", "*211 12*1 0111"),
    "long row": ("..........*.", "0000000001*1"),
    "long column": (". " * 11 + "*", "0 " * 10 + "1 *"),
}


@pytest.fixture(params=FIELDS)
def case(request):
    return [text.split() for text in FIELDS[request.param]]


def test_hints(case):
    field, expected = case
    before = list(field)
    assert ms.hints(field=field) == expected
    assert field == before


def test_find_mines():
    assert ms.find_mines([".*", ".."]) == {(1, 0)}


def test_show(capsys):
    ms.show([".*", ".."])
    assert capsys.readouterr().out == "1*\n11\n"
