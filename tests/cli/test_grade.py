import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from katabox.classroom.output_folder import OutputFolder
from katabox.classroom.stored import restored, stored
from katabox.errors import MachineError
from katabox.feedback import checker
from katabox.packs import Kata
from tests.checking import checked
from tests.classroom.downloads import (
    FIRST_TEST,
    RIGHT,
    WRONG,
    WRONG_UNTESTED,
    code_points,
    ticket,
    write,
    zipped,
)

WRONG_TESTED = WRONG_UNTESTED + 40


@pytest.fixture(autouse=True)
def one_student(tmp_path, monkeypatch):
    write(tmp_path, ticket(WRONG, folder="class/ada/ticket/"))
    monkeypatch.chdir(tmp_path)


class Checks(list):
    """The code of each check that ran. `accidents` are raised in place of some."""

    accidents: dict


@pytest.fixture
def checks(monkeypatch):
    seen, check = Checks(), checker.check
    seen.accidents = {}

    def watched(key, work, terms):
        code = work["ticket.py"].decode()
        if code in seen.accidents:
            raise seen.accidents.pop(code)
        seen.append(code)
        return check(key, work, terms=terms)

    monkeypatch.setattr(checker, "check", watched)
    return seen


def grade(kata, typed):
    return kata("grade", *typed.split(), "--no-isolation")


def rows(name="out/grades.csv"):
    return Path(name).read_text("utf-8-sig").splitlines()[1:]


@pytest.mark.slow
def test_chosen_katas_and_weights(kata):
    result = grade(kata, "class --out out --katas day5,Ticket --weights code=26,tests=64")
    assert "your own rights" in result.err
    score = int(code_points(WRONG) * 26 / 50 + 74.5)
    assert Path("out/grades.csv").read_text("utf-8-sig").splitlines() == [
        "student,fizzbuzz,ticket,total",
        f"ada,0,{score},{score / 2:g}",
    ]


@pytest.mark.slow
def test_a_week_from_the_assignment_to_the_gradebook(kata):
    assert (
        kata("assign", "--katas", "ticket", "--title", "Week 1", "--out", "w.katabox").status == 0
    )
    download = {
        "lovelaceada_7_1_ticket.zip": zipped(ticket(WRONG)),
        "lovelaceada_LATE_7_2_ticket-1.py": RIGHT,
        "lovelaceada_LATE_7_3_\x1b[2Jnotes.py": "print()",
    }
    export = (
        "Student;ID;SIS User ID;SIS Login ID;Section;Week 1 (77);Week 2 (78)\r\n"
        "    Points Possible;;;;;7,50;10\r\nLovelace, Ada;7;007;ada;A;;\r\nLi, Bö;8;008;bo;A;;\r\n"
    )
    write(Path(), {"all.zip": zipped(download), "export.csv": export.encode("cp1252")})
    result = grade(kata, "all.zip --pack w.katabox --out out --gradebook export.csv")
    assert result.status == 0
    assert Path("out/gradebook.csv").read_bytes().decode("cp1252") == export.replace(
        "ada;A;", "ada;A;7,5"
    )
    for told in ("Recognised a Canvas download", "Late: lovelaceada_7", "Handed in nothing: Bö Li"):
        assert told in result.out
    assert "ticket-1.py was graded, and not ticket.zip/ticket.py" in result.err
    assert "not graded: \\x1b[2Jnotes.py" in result.err
    assert Path("out/feedback/lovelaceada_7.html").is_file()
    grade(kata, "all.zip --out out --gradebook export.csv").assert_refused("--column")
    again = ["all.zip", "--out", "out", "--gradebook", "export.csv", "--column", "week 2"]
    assert kata("grade", *again, "--points", 4, "--no-isolation").status == 0
    assert rows("out/grades.csv") == ["lovelaceada_7,100,100"]
    assert b"ada;A;;4\r\n" in Path("out/gradebook.csv").read_bytes()


@pytest.mark.slow
def test_gradescope(kata):
    assert grade(kata, "class/ada --gradescope results.json --katas ticket,poker").status == 0
    results = json.loads(Path("results.json").read_text())
    tests = [(t["name"], t["score"], t["max_score"], t["visibility"]) for t in results["tests"]]
    assert tests == [("ticket", WRONG_TESTED, 100, "visible"), ("poker", 0, 100, "visible")]
    assert results["score"] == WRONG_TESTED
    assert "\nexpected: 0\nactual: 5" in results["tests"][0]["output"]
    assert sorted(path.name for path in Path().iterdir()) == ["class", "results.json"]


@pytest.mark.slow
def test_gradescope_with_points_a_zip_or_nothing(kata):
    write(Path(), {"one.zip": zipped(ticket(tests=FIRST_TEST)), "empty/": ""})
    for submission, score in {"one.zip": 3, "empty": 0}.items():
        assert grade(kata, f"{submission} --gradescope r.json --points 5").status == 0
        assert json.loads(Path("r.json").read_text())["score"] == score


@pytest.mark.slow
def test_a_run_that_is_stopped_resumes(kata, checks):
    codes = [f"{RIGHT}# {number}\n" for number in range(4)]
    write(Path("ten"), {f"s{n}/ticket.py": code for n, code in enumerate(codes)})
    checks.accidents[codes[-1]] = KeyboardInterrupt
    assert grade(kata, "ten --out ten/out --jobs 1").status == 130
    checks.clear()
    result = grade(kata, "ten --out ten/out")
    assert (result.status, checks) == (0, codes[-1:])
    assert "Checking 1 of 4" in result.out
    assert rows("ten/out/grades.csv") == [f"s{n},60,60" for n in range(4)]


@pytest.mark.slow
def test_a_second_run_checks_only_what_changed_and_keeps_the_first(kata, checks, monkeypatch):
    write(Path("class"), ticket(folder="bo/") | ticket(folder="cy/"))
    Path("list.csv").write_text("Name\nada\n")
    grade(kata, "class --out out --gradebook list.csv")
    first = {p.relative_to("out"): p.read_bytes() for p in Path("out").rglob("*.[ch]*")}
    del first[Path("marks.csv")]  # It is the teacher's, and stays.
    checks.clear()
    write(
        Path("class"),
        {"ada/ticket/ticket (1).py": RIGHT + "# Late\n", "bo/.katabox-checks/1.json": "{}"},
    )
    Path("class/cy").rename("gone")
    grade(kata, "class --out out --weights code=40,tests=50")
    assert (checks, rows()) == ([RIGHT + "# Late\n"], ["ada,100,100", "bo,100,100"])
    (earlier,) = Path("out/earlier").iterdir()
    assert {p.relative_to(earlier): p.read_bytes() for p in earlier.rglob("*.[ch]*")} == first
    assert not Path("out/feedback/cy.html").exists()
    assert not Path("out/gradebook.csv").exists()
    monkeypatch.setattr("katabox.classroom.plan.__version__", "99")
    grade(kata, "class --out out")
    assert len(checks) == 1 + 3
    assert len(list(Path("out/earlier").iterdir())) == 2


@pytest.mark.slow
def test_a_changed_kata_is_checked_again(kata, checks, monkeypatch):
    grade(kata, "class --out out")
    monkeypatch.setattr("katabox.packs.Kata.text", changed_statement(Kata.text))
    grade(kata, "class --out out")
    assert checks.count(WRONG) == 2


def changed_statement(text):
    return lambda kata, name: text(kata, name) + "\n" * (name == "statement.md")


def test_a_report_is_stored_whole_or_not_at_all():
    report = checked("ticket", WRONG + "print(1)", FIRST_TEST + "def test_x():\n    1 / 0\n")
    content = stored(report)
    assert restored(content) == report
    for damaged in (b"", content[:-9], content.replace(b'"format": ', b'"format": 9'), b"[]"):
        assert restored(damaged) is None


@pytest.mark.parametrize("accident", [MachineError("no process would start"), KeyError("start")])
@pytest.mark.slow
def test_a_fault_of_the_machine_leaves_an_empty_cell_until_the_next_run(kata, checks, accident):
    write(Path("class"), {"aa/final.py": RIGHT})
    checks.accidents[WRONG] = accident
    result = grade(kata, "class --out out")
    assert (result.status, rows()) == (1, ["aa,60,60", "ada,,"])
    assert result.err.index("NOT CHECKED, so no score: ada, ticket") < result.err.index("aa: final")
    checks.clear()
    assert (grade(kata, "class --out out").status, checks) == (0, [WRONG])
    assert rows()[1] == f"ada,{WRONG_TESTED},{WRONG_TESTED}"


@pytest.mark.slow
def test_a_file_that_excel_holds_open_costs_no_work(kata, monkeypatch):
    grade(kata, "class --out out")
    old, rename = rows(), Path.rename

    def unless_held(path, target):
        if path.name == "grades.csv":
            raise PermissionError(13, "The file is being used by another process")
        return rename(path, target)

    with monkeypatch.context() as excel:
        excel.setattr(Path, "rename", unless_held)
        result = grade(kata, "class --out out --katas ticket,poker")
    assert result.status == 0
    assert "grades.csv is open in another program" in result.err
    assert rows() == old != rows("out/grades (new).csv")
    grade(kata, "class --out out")
    assert [path.name for path in Path("out").glob("grades*.csv")] == ["grades.csv"]


@pytest.mark.slow
def test_the_results_may_go_into_the_download(kata):
    Path("class/out").mkdir()
    for out in ("class/out", "class/all/week", "class", "class", "class/out"):
        assert grade(kata, f"class --out {out}").status == 0
        assert rows(f"{out}/grades.csv") == [f"ada,{WRONG_TESTED},{WRONG_TESTED}"]


@pytest.mark.slow
def test_a_name_that_the_locale_cannot_spell_still_gets_its_page():
    script = "OutputFolder(Path('out')).replace([('feedback/Zo\\xeb.html', b'')])"
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-c", f"from katabox.classroom.output_folder import *; {script}"]
    subprocess.run(command, env=os.environ | ascii_only, check=True)
    assert [path.name for path in Path("out/feedback").iterdir()] == ["Zoë.html"]


def test_an_interrupted_writing_leaves_the_earlier_files_whole():
    def interrupted():
        yield "report.html", b"new"
        raise KeyboardInterrupt

    folder = OutputFolder(Path("out"))
    folder.replace([("report.html", b"old")])
    with pytest.raises(KeyboardInterrupt):
        folder.replace(interrupted())
    assert [path.read_bytes() for path in Path("out").glob("[!.]*")] == [b"old"]


@pytest.mark.parametrize("bubblewrap", ["missing", "broken"])
def test_without_bubblewrap_grading_must_be_asked_for(kata, monkeypatch, tmp_path, bubblewrap):
    if bubblewrap == "broken":
        Path("bwrap").write_text("#!/bin/sh\necho 'bwrap: no namespaces' >&2; exit 1\n")
        Path("bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    result = kata("grade", "class", "--out", "out")
    result.assert_refused("your own rights")
    assert ("apt install" if bubblewrap == "missing" else "no namespaces") in result.err
    assert not Path("out").exists()


def test_on_windows_the_refusal_points_to_the_browser(kata, monkeypatch):
    monkeypatch.setattr("katabox.runners.native.isolation.can_fork", lambda: False)
    result = kata("grade", "class", "--out", "out")
    result.assert_refused("kata web")
    assert "apt" not in result.err


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("class", "--out DIR"),
        ("absent --out out", "does not exist"),
        ("class/ada --out out", "one student's work"),
        ("class/ada/ticket --out out", "a folder or a zip for each student"),
        ("class/ada/ticket --out out --katas ticket", "kata handin"),
        ("class/ada/ticket/ticket.py --out out", "do not say whose they are"),
        ("class --out class/ada", "never changed"),
        ("class --out class/ada/out", "never changed"),
        ("class --out out --katas tiket", "Did you mean ticket?"),
        ("class --out out --weights code=90", "add up to 100"),
        ("class --out out --weights 50,40,10", "not a weight"),
        ("class --out out --jobs 0", "--jobs"),
        ("class --out out --column x", "needs --gradebook"),
        ("class --out out --points 10", "needs --gradebook"),
        ("class --gradescope r.json --points nan", "more than 0"),
        ("class --out out --gradebook class/ada/ticket/ticket.py", "ticket.py"),
        ("class --out out --run-as nobody", "either"),
    ],
)
def test_bad_input(kata, typed, cause):
    grade(kata, typed).assert_refused(cause)
    assert not Path("out").exists()


@pytest.mark.slow
def test_marks_survive_late_work_and_a_bad_one_is_named(kata):
    command = "grade", "class", "--out", "out", "--no-isolation"
    assert kata(*command).status == 0
    marks = Path("out/marks.csv")
    assert marks.read_text("utf-8-sig") == "student,gradebook_row,total,comment\nada,,,\n"
    marks.write_bytes(typed := b"student;gradebook_row;total;comment\nada;;8O;Good\n")
    result = kata(*command)
    assert (result.status, marks.read_bytes()) == (1, typed) and "for ada, '8O'" in result.err
    marks.write_bytes(typed.replace(b"8O", b"80,5"))
    Path("Bo Li.zip").write_bytes(zipped(ticket()))
    assert "Late: Bo Li." in kata(*command, "Bo Li.zip").out
    rows = Path("out/grades.csv").read_text("utf-8-sig").splitlines()[1:]
    assert rows == [f"ada,{WRONG_TESTED},80.5,teacher,Good", "Bo Li,100,100,katabox,"]


@pytest.mark.slow
def test_a_regrade_that_leaves_off_what_changed_the_scores_says_so(kata):
    Path("Bo Li.py").write_text(RIGHT)
    given = "Bo Li.py", "--drop", "ticket:all", "--weights", "code=60,tests=30"
    for _ in range(2):
        again = kata("grade", "class", *given, "--out", "out", "--no-isolation")
        assert again.status == 0 and "Last time" not in again.err
    told = " ".join(grade(kata, "class --out out").err.split())
    for choice in ("the late work Bo Li.py", "--drop ticket:all", "--weights code=60,tests=30"):
        assert f"warning: Last time you gave {choice}" in told
    assert "Last time you gave --drop" in Path("out/report.html").read_text("utf-8")
