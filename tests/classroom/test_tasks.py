"""Grading by an assignment's terms, and katas of other kinds."""

import pytest

from katabox.app.assign import chosen_katas, chosen_terms
from katabox.classroom.reports.pages import mistakes_made, report_html
from katabox.errors import InputError
from katabox.packs import BUILT_IN, open_pack
from katabox.packs.assignment import assigned_terms, assignment_bytes, read_assignment
from katabox.packs.tasks import bugs_of, starting_files
from katabox.packs.terms import TASKS
from tests.checking import lesson
from tests.classroom.downloads import (
    FIRST_TEST,
    RIGHT,
    STARTER,
    TESTS,
    doubts_of,
    graded,
    graded_in_full,
    planned,
    ticket,
    totals,
    under,
    works_of,
    write,
)


def assignment(*names, catch=None):
    terms = chosen_terms(BUILT_IN, names, catch, None)
    return read_assignment(assignment_bytes(chosen_katas(BUILT_IN, names), "Week", terms=terms))


def plan_of(pack, **students):
    files = {f"{who}/{name}": text for who, own in students.items() for name, text in own.items()}
    return planned(files, pack=pack)


def scores(pack, **students):
    return {row.student.name: row.total for row in graded_in_full(plan_of(pack, **students)).rows}


@pytest.mark.parametrize("task", TASKS)
def test_no_starter_is_work_in_any_task(task):
    week = assignment(*(f"{kata.id}:{task}" for kata in BUILT_IN.katas))
    files = {}
    for kata in week.katas:
        files |= under(f"{kata.id}/", starting_files(kata, assigned_terms(kata)))
    ada, _ = plan_of(week, ada=files, bo=ticket()).students
    assert [piece.is_work for piece in ada.pieces.values()] == [False] * len(week.katas)


@pytest.mark.slow
def test_a_test_task_is_all_for_the_tests():
    assert scores(
        assignment("ticket:test"), full={"test_ticket.py": TESTS}, code=ticket(RIGHT, FIRST_TEST)
    ) == {"full": 100, "code": 0}


@pytest.mark.slow
def test_a_fix_earns_only_for_finding_and_mending_the_bug():
    (kata,) = (week := assignment("ticket:fix")).katas
    given = starting_files(kata, assigned_terms(kata)._replace(bug=bugs_of(lesson("ticket"))[1]))
    assert scores(
        week,
        untouched=given,
        fiddled=given | {"ticket.py": given["ticket.py"] + b"x = 1\n"},
        found=given | {"test_ticket.py": TESTS},
        mended=given | {"ticket.py": RIGHT},
        both=given | ticket(),
    ) == {"untouched": 0, "fiddled": 0, "found": 40, "mended": 60, "both": 100}


@pytest.mark.slow
def test_the_bar_earns_all_the_test_points():
    students = {
        "some": ticket(tests="\n".join(TESTS.splitlines()[:9])),
        "first": ticket(tests=FIRST_TEST),
    }
    students["untouched"] = ticket(STARTER, FIRST_TEST)
    assert 60 < totals(plan_of(BUILT_IN, **students))["some"] < 100
    assert scores(assignment("ticket", catch=10), **students) == {
        "some": 100,
        "first": 60,
        "untouched": 0,
    }


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["ticket:debug"], "no task 'debug'"), (["ticket", "ticket:fix"], "two tasks")],
)
def test_a_task_that_cannot_be_is_refused(names, cause):
    with pytest.raises(InputError, match=cause):
        assignment(*names)


@pytest.mark.parametrize("name", ["tests.py", "test_all.py", "test_fizzbuzz.py"])
def test_one_test_file_for_two_katas_scores_as_two_do(name):
    others = "import fizzbuzz as f\nONE = f.fizzbuzz(1)\n"
    others += "class TestIt:\n    def test_one(self):\n        assert ONE\n"
    others += "class TestSetUp:\n    def setup_method(self):\n        self.got = f.fizzbuzz(3)\n"
    others += "    def test_three(self):\n        assert self.got\n"
    plan = planned(
        {"ada/ticket.py": RIGHT, f"ada/{name}": others + TESTS, "bo/ticket.py": RIGHT}, "ticket"
    )
    assert totals(plan)["ada"] == 100
    assert "fizzbuzz" not in "".join(works_of(plan)["ada"]["ticket"].values())


BOTH = "import pytest, unittest\nfrom ticket import ticket\nfrom fizzbuzz import fizzbuzz\n"
MIXED = {
    "one set-up": """
class TestBoth(unittest.TestCase):
    def setUp(self):
        self.prize = ticket(4, 11, 1)
        self.words = fizzbuzz(3)
    def last(self): return self.words[-1]
    def test_prize(self): self.assertEqual(self.prize, 5)
    def test_words(self): self.assertEqual(self.last(), "Fizz")
""",
    "one name in two classes": """
class TestTicket:
    def setup_method(self): self.got = ticket(4, 11, 1)
    def test_it(self): assert self.got == 5
class TestFizzbuzz:
    def setup_method(self): self.got = fizzbuzz(1)
    def test_it(self): assert self.got == ["1"]
""",
    "one test": """
def test_both():
    got = fizzbuzz(1)
    assert got == ["1"]
    got = ticket(4, 11, 1)
    assert got == 5
    with pytest.raises(ValueError):
        fizzbuzz(-1)
""",
    "one variable in two comprehensions": """
WORDS = [fizzbuzz(n) for n in (1, 2)]
ROWS = [(n, 11, 1) for n in [4]]
def test_words(): assert WORDS[0] == ["1"]
@pytest.mark.parametrize("row", ROWS)
def test_row(row): assert ticket(*row) == 5
""",
    "a helper's parameter": """
def row(n): return n, 11, 1
def test_row(): assert ticket(*row(4)) == 5
if __name__ == "__main__":
    n = fizzbuzz(3)
    for n in range(3):
        print(fizzbuzz(n))
""",
    "tests called by hand": """
def test_words(): assert fizzbuzz(1) == "1"
def test_prize(): assert ticket(4, 11, 1) == 5
def main():
    test_words()
    test_prize()
if __name__ == "__main__":
    main()
    test_words()
""",
    "a row named like a fixture": """
@pytest.fixture
def expected(): return fizzbuzz(1)
def words(n): return fizzbuzz(n)
def shown(words): return words
@pytest.mark.parametrize("expected", [5])
def test_prize(expected): assert shown(ticket(4, 11, 1)) == expected
""",
    "an indirect fixture": """
@pytest.fixture
def word(request): return fizzbuzz(request.param)
@pytest.mark.parametrize("word", [3], indirect=True)
def test_word(word): assert word == "Fizz"
def test_prize(): assert ticket(4, 11, 1) == 5
""",
    "a base class": """
class Base(unittest.TestCase):
    def setUp(self):
        self.prize = ticket(4, 11, 1)
        self.words = fizzbuzz(1)
class TestPrize(Base):
    def test_it(self): self.assertEqual(self.prize, 5)
class TestWords(Base):
    def test_it(self): self.assertEqual(self.words, ["1"])
""",
    "globals": """
def setup_module():
    global prize, words
    prize = ticket(4, 11, 1)
    words = fizzbuzz(1)
def test_prize(): assert prize == 5
def test_words(): assert words == ["1"]
""",
    "a list that is filled": """
WORDS = []
for n in (1, 2):
    WORDS.append(fizzbuzz(n))
def test_words(): assert WORDS[0] == ["1"]
def test_prize(): assert ticket(4, 11, 1) == 5
""",
    "one loop": """
def test_both():
    seen = []
    for n in range(1, 3):
        assert ticket(4, 11, 1) == 5
        seen.append(fizzbuzz(n))
    assert seen == [["1"], ["1", "2"]]
""",
}


@pytest.mark.parametrize("tests", MIXED.values(), ids=MIXED)
def test_what_two_katas_share_is_cut_down_to_one(tests):
    apart = "from ticket import ticket\ndef test_it(): assert ticket(4, 11, 1) == 5"
    files = ticket(tests=BOTH + tests, folder="ada/") | ticket(tests=apart, folder="bo/")
    points = totals(planned(files, "ticket"))
    assert points["ada"] == points["bo"] > 60


AID = (
    "import pytest\nfrom fizzbuzz import fizzbuzz\ndef check(n, word): assert fizzbuzz(n) == word\n"
)
AID += "@pytest.fixture\ndef three(): return fizzbuzz(3)\nFIVE = 5\n"


@pytest.mark.parametrize(
    ("aid", "using"),
    [
        ("conftest", "def test_word(three): assert three == 'Fizz'\n"),
        ("aids", "from aids import FIVE, check\ndef test_word(): check(3, 'Fizz')\n"),
        ("aids", "import aids\ndef test_word(): aids.check(3, 'Fizz')\n"),
        ("aids", "import aids as a\ndef test_word(): a.check(3, 'Fizz')\n"),
        ("aids", "from aids import *\ndef test_word(): check(3, 'Fizz')\n"),
        ("aids", "from aids import fizzbuzz as f\ndef test_word(): assert f(1) == ['1']\n"),
    ],
)
def test_what_helps_the_tests_of_a_missing_kata_costs_this_one_nothing(aid, using):
    files = ticket(tests=TESTS + using) | {f"{aid}.py": AID}
    assert totals(planned(under("ada/", files) | ticket(folder="bo/"), "ticket"))["ada"] == 100


FOR_BOTH = f"""{BOTH}
def words(n): return fizzbuzz(n)
def run(*row):
    if len(row) == 1:
        return words(*row)
    return ticket(*row)
"""


@pytest.mark.parametrize("aid", ["aids", "test_ticket"])
def test_what_the_remaining_tests_need_is_never_cut(aid):
    tests = f"{TESTS}def test_words(): assert run(1) == '1'\n"
    files = ticket(tests=f"from aids import run\n{tests}") | {"aids.py": FOR_BOTH}
    files = files if aid == "aids" else ticket(tests=FOR_BOTH + tests)
    files["fizzbuzz.py"] = lesson("fizzbuzz").solution
    assert totals(planned(under("ada/", files) | ticket(folder="bo/"), "ticket"))["ada"] == 100


def test_a_test_that_needs_both_katas_is_left_whole():
    tests = BOTH + "def test_both():\n    got = [fizzbuzz(1)]\n    got += [ticket(4, 11, 1)]\n"
    tests += "    assert got == [['1'], 5]\n"
    plan = planned({"ada/ticket.py": RIGHT, "ada/test_ticket.py": tests}, "ticket")
    assert works_of(plan)["ada"]["ticket"]["test_ticket.py"] == tests


def test_reteaching_counts_rules_and_says_only_what_is_true_of_each():
    files = {
        f"{name}/ticket.py": f"def ticket(x, y, z):\n    print(1)\n    return {n}"
        for name, n in (("al", 7), ("bo", 8))
    }
    printing, wrong = mistakes_made(graded(planned(files)))
    assert "prints" in printing.heading and printing.students == wrong.students == ["al", "bo"]
    assert wrong.example.actual is None


@pytest.fixture
def own_pack(tmp_path):
    script = "with open('rate.txt') as file:\n    print(int(input()) * int(file.read()))\n"
    exercise = """
from katabox.exercise import Exercise, Mistake, Rule, call
exercise = Exercise(
    names=["run"],
    rules=[Rule("It doubles.", try_with="another number", cases=['run("2")', 'run("3")'],
                mistakes=[Mistake("it adds", {" * ": " + "})])],
    generate=lambda random: [call("run", "0")],
)"""
    kata = {
        "kata.toml": 'summary = "Double."\npractises = ["input"]\nprogram = true\n',
        "statement.md": "# Double\n\nPrint twice the number.\n",
        "solution.py": script,
        "exercise.py": exercise,
        "start/double.py": "raise NotImplementedError\n",
        "start/rate.txt": "2\n",
        "start/test_double.py": 'from program import run\ndef test_2(): assert run("2") == "4"\n',
    }
    return open_pack(
        write(tmp_path, under("double/", kata) | {"pack.toml": 'format = 2\ntitle = "Own"\n'})
    )


@pytest.mark.slow
def test_a_program_with_a_data_file_and_an_input_that_is_dropped(own_pack):
    (kata,) = own_pack.katas
    tests = {"test_double.py": 'from program import run\ndef test_3(): assert run("3") == "6"\n'}
    right, not_zero = kata.text("solution.py"), "print(2 * int(input('Number? ')) or 'none')\n"
    files = under("whole/", kata.starting_files() | tests | {"double.py": right})
    files |= under("loose/", tests | {"double_final.py": right})
    files |= under("untouched/", kata.starting_files())
    files |= under("al/", tests | {"double.py": not_zero}) | {"bo/double.py": not_zero}
    results = graded_in_full(plan := planned(files, pack=own_pack))
    assert [row.total for row in results.rows] == [75, 35, 100, 0, 100] and not doubts_of(plan)
    (doubtful,) = results.doubtful_inputs
    assert doubtful.students == ["al", "bo"] and doubtful.code.encode() in report_html(results)
    again = graded_in_full(planned(files, pack=own_pack, dropped=[doubtful.code]))
    assert ([row.total for row in again.rows], again.doubtful_inputs) == (
        [100, 60, 100, 0, 100],
        [],
    )
    with pytest.raises(InputError, match="no input 'double:0' to drop"):
        planned(files, pack=own_pack, dropped=["double:0"])


BEST = '''def best(scores):
    """Return the highest score.

    >>> best([3, 9, 4])
    9
    >>> best([-1, 7])
    7
    """
    found = scores[0]
    for score in scores:
        if score > found:
            found = score
    return found
'''


@pytest.mark.slow
def test_a_made_katas_generated_inputs_are_questioned_also_among_its_rules(kata, tmp_path):
    (source := tmp_path / "best.py").write_text(BEST)
    assert kata("make", source, "--pack", tmp_path / "pack", "--inputs", "proposed").status == 0
    pack, from_zero = open_pack(tmp_path / "pack"), BEST.replace("scores[0]", "0")
    files = {"al/best.py": from_zero, "bo/best.py": from_zero, "cy/best.py": BEST}
    files |= {f"{name}/best.py": BEST.replace(" > ", " < ") for name in ("di", "ed")}
    files |= under("untouched/", pack.katas[0].starting_files())
    results = graded_in_full(planned(files, pack=pack))
    (doubtful,) = results.doubtful_inputs
    assert doubtful.students == ["al", "bo"] and results.rows[0].total < 60
    again = graded_in_full(
        planned(files, pack=pack, dropped=[doubtful.code, doubtful.code_for_all])
    )
    al, bo, cy, di, _, untouched = (row.total for row in again.rows)
    assert (al, bo, cy, untouched, again.doubtful_inputs) == (60, 60, 60, 0, []) and di < 60
