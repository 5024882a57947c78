import shutil

import pytest


@pytest.fixture
def pack(kata, tmp_path):
    assert kata("pack", "new", tmp_path / "pack").status == 0
    return tmp_path / "pack"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.slow
def test_a_new_pack_has_no_faults_and_is_never_overwritten(kata, pack):
    assert kata("pack", "check", pack) == (0, "leap_year: ok\nKatas: 1. Faults: 0.\n", "")
    kata("pack", "new", pack).assert_refused("not empty")


@pytest.mark.slow
def test_a_statement_may_show_its_import(kata, pack):
    edit(pack / "leap_year/statement.md", "pycon\n", "pycon\n>>> from leap_year import leap_year\n")
    assert kata("pack", "check", pack).status == 0


@pytest.mark.slow
def test_every_fault_is_reported_at_once(kata, pack):
    folder = pack / "leap_year"
    shutil.copytree(folder, pack / "copy")
    edit(folder / "statement.md", "(2023)\nFalse", "(2023)\nTrue")
    edit(folder / "exercise.py", '"year % 2 =="', '"year % 4 =="')
    edit(folder / "exercise.py", '{"year % 400": "year % 4"}', '{"absent": ""}')
    edit(folder / "exercise.py", '"False"', '"any(iter(int, 1))"')
    edit(folder / "exercise.py", '"leap_year(1996)"', '"leap_year(0)", "leapyear(4)", "x = 1"')
    shutil.copy(folder / "solution.py", folder / "start/leap_year.py")
    result = kata("pack", "check", pack)
    assert result.status == 1
    for fault in [
        "start/copy.py is missing",
        "for leap_year(2023) the statement has: True. The reference: False.",
        "'every even year is a leap year' is not exposed",
        "edits 'absent', which is in solution.py 0 times",
        "'no century is a leap year' hangs",
        "`allows` refuses: leap_year(0)",
        "not in `names`: leapyear(4)",
        "compares nothing",
        "the starter passes",
    ]:
        assert fault in result.out


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("solution.py", "def leap_year", "def leap", "solution.py has no leap_year"),
        ("solution.py", "-> bool:", "-> bool", "syntax error"),
        ("solution.py", "    if year", "    print(year)\n    if year", "breaks a rule"),
        pytest.param(
            "solution.py",
            "    if year",
            "    while year == 2022: pass\n    if year",
            "hang",
            marks=pytest.mark.slow,
        ),
        ("exercise.py", "names=", "nmaes=", "exercise.py does not load"),
        ("exercise.py", '"False"', '"False)"', "does not load"),
        ("exercise.py", '{"leap_year": lambda', '{"leapyear": lambda', "does not define"),
        ("exercise.py", "lambda year:", "lambda self, year:", "must take 1 argument"),
        ("exercise.py", '["calendar"]', '["calender"]', "no built-in or standard module"),
        ("exercise.py", '["leap_year(2022)", "leap_year(1996)"]', '"leap_year(2)"', "a list"),
        ("kata.toml", "order = 10", "order = 'first'", "order must be"),
        ("start/test_leap_year.py", "is True", "is False", "the first test does not pass"),
        (
            "start/test_leap_year.py",
            "leap_year(2024) is True",
            "[leap_year(y) for y in (2, 100, 400)] == [False, False, True]",
            "leaves no mistake",
        ),
    ],
)
def test_one_fault(kata, pack, file, old, new, fault):
    edit(pack / "leap_year" / file, old, new)
    result = kata("pack", "check", pack)
    assert result.status == 1
    assert fault in result.out


def test_a_broken_kata_is_an_error_and_never_a_verdict(kata, pack, tmp_path, monkeypatch):
    kata("init", tmp_path / "work", "--pack", pack)
    monkeypatch.chdir(tmp_path / "work")
    kata("start")
    edit(pack / "leap_year/exercise.py", '"False"', '"False)"')
    kata("check").assert_refused("the kata itself has a fault")


def test_what_is_not_a_pack_is_refused(kata, pack, tmp_path):
    kata("pack", "check", tmp_path).assert_refused("no pack.toml")
    (pack / "pack.toml").write_text("format = 3")
    kata("init", tmp_path / "work", "--pack", pack).assert_refused("newer katabox")
    assert not (tmp_path / "work").exists()
