import json
from base64 import b64encode
from pathlib import Path

import pytest

from katabox.cli.completion import complete_kata
from katabox.packs import open_pack

WEEK = Path("week1.katabox")


@pytest.fixture(autouse=True)
def teachers_folder(tmp_path, monkeypatch, kata):
    monkeypatch.chdir(tmp_path)
    kata("pack", "new", "mine")
    Path("mine/leap_year/kata.toml").write_text('summary = "Leap"\npractises = ["and", "or"]')


def ids(path):
    return [kata.id for kata in open_pack(path).katas]


def test_built_in_katas_mix_with_a_packs(kata):
    result = kata("assign", "--katas", "day9, Leap-Year,bowling", "--pack", "mine", "--out", WEEK)
    assert (result.status, result.err) == (0, "")
    assert "kata init my-katas --pack week1.katabox" in result.out
    assert ids(WEEK) == ["bowling", "leap_year"]
    assert open_pack(WEEK).title == "week1"


def test_a_pack_alone_is_assigned_whole_and_an_assignment_can_be_made_again(kata):
    kata("assign", "--katas", "ticket", "--out", WEEK)
    kata("assign", "--pack", "mine", "--title", "Années", "--with-solutions", "--out", WEEK)
    assert ids(WEEK) == ["leap_year"]
    assert (open_pack(WEEK).title, open_pack(WEEK).shows_solutions) == ("Années", True)


def test_assigning_again_does_not_unseal(kata):
    kata("assign", "--pack", "mine", "--out", WEEK)
    kata("assign", "--pack", WEEK, "--with-solutions", "--out", "b").assert_refused("are sealed")


def test_a_workspace_lists_and_completes_only_its_assignment(kata):
    assert "bowling" in complete_kata(None, None, "")
    kata("assign", "--pack", "mine", "--out", WEEK)
    Path("katabox.toml").write_text(f'format = 1\npack = "{WEEK}"')
    assert kata("list").out == "leap_year  Leap. Practises: and, or\n"
    assert json.loads(kata("list", "--json").out)[0]["practises"] == ["and", "or"]
    assert complete_kata(None, None, "le") == ["leap_year"]
    WEEK.write_text("lost")
    assert complete_kata(None, None, "le") == []
    kata("list").assert_refused("is not an assignment")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--katas ticket", "--out"),
        ("--out a", "--katas"),
        ("--katas , --out a", "--katas"),
        ("--katas leap_yaer --pack mine --out a", "Did you mean leap_year?"),
        ("--katas tikket --pack mine --out a", "Did you mean ticket?"),
        ("--pack mine/pack.toml --out a", "give the folder that holds it"),
        ("--katas ticket --pack nowhere --out a", "no such folder or file"),
        ("--katas ticket --out mine/pack.toml", "exists and is not an assignment"),
        ("--katas ticket --out a --gradescope mine/pack.toml", "is not a katabox autograder"),
        ("--katas ticket --out a --gradescope ./a", "different files"),
        ("--katas ticket --out a --scorm ./a", "different files"),
        ("--katas ticket --out a --points 5", "--points is for --gradescope"),
        ("--katas ticket --gradescope a --points nan", "more than 0"),
        ("--katas ticket --out mine/pack.toml/a", "cannot write"),
    ],
)
def test_refusals(kata, arguments, cause):
    kata("assign", *arguments.split()).assert_refused(cause)
    assert [path.name for path in Path().iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("start/test_leap_year.py", None, "start/test_leap_year.py is missing"),
        ("solution.py", "def (", "cannot be handed out"),
        ("solution.py", "pass", "0 times instead of once"),
        ("exercise.py", "1 / 0", "does not load"),
        ("kata.toml", "summary =", "not valid TOML"),
    ],
)
def test_a_broken_kata_is_not_handed_out(kata, file, text, cause):
    path = Path("mine/leap_year", file)
    path.write_text(text) if text else path.unlink()
    kata("assign", "--pack", "mine", "--out", WEEK).assert_refused(cause)
    assert not WEEK.exists()


def test_a_kata_with_a_lesser_fault_is_handed_out_with_a_warning(kata):
    statement = Path("mine/leap_year/statement.md")
    statement.write_text(statement.read_text().replace("(2023)", "(2020)"))
    result = kata("assign", "--pack", "mine", "--out", WEEK)
    assert (result.status, ids(WEEK)) == (0, ["leap_year"])
    assert "leap_year has 1 fault. Before you hand it out, run: kata pack check mine" in result.err


def test_a_page_carries_the_same_assignment(kata, monkeypatch):
    bare = b'<meta name="katabox-sources" content="0"><script type="application/json" id="opening">'
    monkeypatch.setattr("katabox.web.page.built_page", lambda: bare + b"</script>")
    for katas, out in [("bowling", "week1.HTML"), ("ticket", "week1.HTML"), ("ticket", WEEK)]:
        assert kata("assign", "--katas", katas, "--out", out).status == 0
    assert b64encode(WEEK.read_bytes()) in Path("week1.HTML").read_bytes()
    Path("notes.html").write_text("<p>Mine")
    kata("assign", "--katas", "ticket", "--out", "notes.html").assert_refused("not a katabox page")
