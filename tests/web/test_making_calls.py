"""What the screens for making katas call, with no browser."""

import io
import json
import re

import pytest

from katabox.errors import InputError
from katabox.messages import Medium, Message
from katabox.packs import BUILT_IN
from katabox.packs.assignment import assignment_bytes, read_assignment, seal, unseal
from katabox.packs.lesson import lesson_of
from katabox.web.teacher import assignments, making, own_katas, recipes
from katabox.web.teacher.downloads import Dropped, DroppedFile
from katabox.web.teacher.own_katas import OwnExercise
from katabox.web.teacher.recipes import Boxes, Recipe
from tests.checking import run
from tests.classroom.downloads import as_bytes, under, write, zipped
from tests.web.making import BEST, COURSE, FARE, FARE_TESTS, GRADE, HANGS, SCORES, SEARCH

slow = pytest.mark.slow


def pasted(solution, tests="", **choices):
    return Recipe(as_bytes({"solution.py": solution, "test_examples.py": tests}), **choices)


def made(recipe, before=None, taken=(), attempts=()):
    recipe = recipes.recognised(recipe)
    for batch in making.learn(recipe, attempts).batches if attempts else ():
        list(map(run, batch))
    return run(making.make(recipe, before, taken, attempts))


def folder(files, name="course"):
    files = as_bytes(files)
    return Dropped(name, None, [DroppedFile(path, io.BytesIO(files[path])) for path in files])


def one_file(name, content):
    return Dropped(name, io.BytesIO(content), [])


def lesson_in(kata):
    return lesson_of(read_assignment(own_katas.pack([kata])).katas[0])


@pytest.fixture(scope="module")
def fare():
    return made(pasted(FARE, examples=["fare(4)\nfare(5)\nfare(30)"]))


@pytest.fixture
def saved(fare):
    exercises = [
        OwnExercise("fare", "New kata", fare.recipe, fare.kata, True),
        OwnExercise(None, "grade.py", pasted(GRADE), None),
    ]
    return own_katas.save(exercises)


@pytest.mark.parametrize(
    ("typed", "examples"),
    [
        ("f(1)\n  f(2) == 4\n\n\nassert f(3) == 9\n", ["f(1)", "f(2) == 4", "f(3) == 9"]),
        ("f(1) -> 1\nf('a') → 'b'\nf(g(2))=>4", ["f(1) == 1", "f('a') == 'b'", "f(g(2)) == 4"]),
        (">>> f(1)\n[1]\n>>> f(2)\n>>> f(3)\n", ["f(1) == [1]", "f(2)", "f(3)"]),
        ("f('(a) -> b')", ["f('(a) -> b')"]),
        ("s = S()\ns.pop()\n\nS().top()", ["s = S()\ns.pop()", "S().top()"]),
        ("f([1,\n   2])", ["f([1, 2])"]),
        ("f(1)\nf(2", ["f(1)", "f(2"]),
    ],
)
def test_calls_are_read_as_a_teacher_types_them(typed, examples):
    assert pasted(FARE, examples=[typed]).options.examples == examples


def test_each_box_of_a_program_is_one_run_of_exactly_those_lines():
    recipe = pasted(GRADE, is_program=True, examples=["3\n4\n", "", "a\\nb\n\n", "\n"])
    assert recipe.options.examples == ["run('3', '4')", "run('a\\\\nb', '')", "run('')"]


def test_a_script_is_taken_for_a_program_and_a_function_is_not():
    recipe = recipes.recognised(pasted(GRADE, examples=["39\n\n40"]))
    assert (recipe.is_program, recipe.examples) == (True, ["39", "40"])
    assert not recipes.recognised(pasted(FARE, examples=["fare(4)"])).is_program


@pytest.mark.parametrize(
    ("name", "kata_id"), [("", "fare"), ("3. Café bill!", "cafe_bill"), ("random", "random_kata")]
)
def test_the_name_becomes_an_id(name, kata_id):
    assert recipes.id_of(pasted(FARE, name=name)) == kata_id


@pytest.mark.parametrize(
    "dropped",
    [
        folder(COURSE | {"env/pyvenv.cfg": "", "env/lib/a.py": FARE, ".git/b.py": FARE}),
        one_file("course.zip", zipped(under("course/", COURSE) | {"__MACOSX/c.py": "\0"})),
    ],
)
def test_a_course_has_each_part_of_each_exercise_in_its_box(dropped):
    fare, grade, best = own_katas.find(dropped).exercises
    assert (fare.id, grade.id, best.id) == ("fare", "grade", "best")
    assert fare.recipe.boxes == Boxes("fare.py", "test_fare.py", "README.md")
    assert (fare.recipe.is_program, grade.recipe.is_program) == (False, True)
    assert best.recipe.files["scores.csv"] == SCORES.encode()


def test_exercisms_layout_shows_the_solution_and_not_the_stub():
    files = {
        ".meta/config.json": json.dumps({"files": {"example": [".meta/example.py"]}}),
        ".meta/example.py": FARE,
        ".docs/hints.md": "A hint.",
        ".docs/instructions.md": "The task.",
        "fare.py": "def fare(age):\n    pass\n",
        "fare_test.py": f"from fare import fare\n{FARE_TESTS}",
    }
    (found,) = own_katas.find(folder(files)).exercises
    assert found.recipe.boxes[:3] == (".meta/example.py", "fare_test.py", ".docs/instructions.md")
    assert found.recipe.exercise.files == as_bytes(files)


def test_slides_are_left_unread_and_a_file_that_is_too_large_is_named():
    files = {
        "a.py": 'open("map.png")',
        "map.png": "x",
        "talk.pptx": "x",
        "big.csv": "x" * 10**7 * 2,
    }
    found = own_katas.find(folder(files))
    assert set(found.exercises[0].recipe.files) == {"a.py", "map.png"}
    assert "big.csv" in found.warning


def test_an_added_file_fills_an_empty_box_and_never_a_full_one():
    more = {"test_best.py": "assert best('red') == 12", "scores.csv": SCORES, "helper.py": "N = 1"}
    recipe = own_katas.add_files(pasted(BEST), folder(more, ""))
    assert recipe.boxes[:2] == ("solution.py", "test_best.py")
    assert recipe.files == as_bytes(more | {"solution.py": BEST})
    assert own_katas.add_files(recipes.blank(), one_file("a.py", b"x")).boxes.solution == "a.py"


@pytest.mark.parametrize(
    ("dropped", "cause"),
    [
        (one_file("task.docx", b"PK"), "there is no solution"),
        (one_file("course.zip", zipped(COURSE)[:-30]), "course.zip cannot be read"),
        (one_file("old.katabox", b""), "old.katabox is empty"),
        (one_file("a.katabox", assignment_bytes([BUILT_IN.find("ticket")], "Week 1")), "keeps its"),
    ],
)
def test_what_cannot_be_opened_is_told_with_its_cause(dropped, cause):
    with pytest.raises(InputError, match=cause):
        own_katas.find(dropped)


@slow
@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        (pasted(" \n"), "there is no solution yet"),
        (pasted("def f(:"), "line 1 is not valid Python"),
        (pasted(FARE, name="дроби"), "the name needs a word"),
        (pasted(FARE), "no examples"),
        (pasted(GRADE), "no examples"),
        (pasted(HANGS), "does not finish for `down"),
        (pasted(FARE, examples=["fare('a')"]), "crashes with TypeError"),
        (pasted(FARE, examples=["fare(4) == 1"]), "gives `0`"),
        (pasted(FARE, "assert fare(4) == 1"), "fails"),
        (pasted(f"import not_here\n{FARE}", examples=["fare(4)"]), "not_here"),
        (pasted(FARE.replace("if", "print(1)\n    if"), examples=["fare(4)"]), "prints at line 2"),
        (pasted("def f():\n    return input()", examples=["f()"]), "It is a program"),
        (pasted(FARE, examples=["fare(4)"], assumptions=["agee > 0"]), "parameters.*age"),
        (pasted(FARE, examples=["fare(4)"], name="Taken"), "another of your katas is `taken`"),
    ],
)
def test_a_refusal_names_its_cause_and_no_command(recipe, cause):
    with pytest.raises(InputError) as refusal:
        made(recipe, taken=["taken"])
    told = Message(refusal.value).text(Medium.PAGE)
    assert re.search(cause, told) and not re.search(r"--\w|kata (make|pack)", told), told


@slow
def test_pasted_tests_need_no_import():
    lesson = lesson_in(made(pasted(FARE, FARE_TESTS, name="Bus fare")).kata)
    assert (lesson.id, list(lesson.exercise.tests)) == ("bus_fare", ["test_examples.py"])


@slow
def test_the_page_and_the_command_make_the_same_kata(kata, tmp_path):
    write(tmp_path / "search", {"search.py": SEARCH})
    options = "--inputs", "proposed", "--assume", "x != 4"
    assert kata("make", tmp_path / "search", "--pack", tmp_path / "pack", *options).status == 0
    (found,) = own_katas.find(folder({"search.py": SEARCH}, "search")).exercises
    outcome = made(found.recipe._replace(accepted=["search"], assumptions=["x != 4"]))
    for path in ("exercise.py", "statement.md", "start/search.py", "start/test_search.py"):
        assert outcome.kata.files[path] == (tmp_path / "pack/search" / path).read_bytes()
    (inputs,) = outcome.review.inputs
    assert any("sorted list" in sentence for sentence in inputs.sentences)
    defined = {}
    exec(SEARCH, defined)
    shown = [each.split("`")[1::2] for each in inputs.oddest]
    assert shown and all(str(eval(case, defined)) == answer for case, answer in shown)


@slow
def test_mistakes_are_renamed_and_dropped(fare):
    first, second, *_ = keys = [mistake.key for mistake in fare.review.mistakes]
    names = [mistake.text for mistake in fare.review.mistakes]
    outcome = made(fare.recipe._replace(names={first: ' "five"\n pays ', second: None}))
    assert set(lesson_in(outcome.kata).mistakes) == {'"five" pays', *names[2:]}
    assert making.ALL_DROPPED in made(fare.recipe._replace(names=dict.fromkeys(keys))).review.notes
    with pytest.raises(InputError, match="two mistakes are named"):
        made(fare.recipe._replace(names={first: names[1]}))


@slow
def test_a_new_name_stays_with_its_mistake_however_the_others_change():
    first = made(pasted(SEARCH, accepted=["search"]))
    names = {each.key: f"mine {n}" for n, each in enumerate(first.review.mistakes)}
    again = made(first.recipe._replace(names=names, accepted=[]), first.kata)
    kept = {each.key: each.text for each in again.review.mistakes if each.key in names}
    assert kept.items() <= names.items() and {*kept.values()} <= {*lesson_in(again.kata).mistakes}
    assert {*kept} - {each.key for each in made(pasted(SEARCH)).review.mistakes}
    told = re.findall("“(.*?)” no longer fits", " ".join(again.review.notes))
    assert sorted([*told, *kept.values()]) == sorted(names.values())
    other = made(pasted(FARE, examples=["fare(4)"], names=names))
    assert not {*names.values()} & {*lesson_in(other.kata).mistakes}


@slow
def test_an_edit_of_the_statement_outlasts_saving_and_making_again(fare):
    text = fare.kata.statement.replace("# Fare", "# Bus fare\n\nUnder fives ride free.")
    edited = made(fare.recipe._replace(statement=text), fare.kata)
    assert making.NO_TASK in fare.review.notes and making.NO_TASK not in edited.review.notes
    assert not any("docstring" in note for note in [*fare.review.notes, *edited.review.notes])
    saved = own_katas.save([OwnExercise("fare", "", edited.recipe, edited.kata)])
    (opened,) = own_katas.find(one_file("mine.katabox", saved)).exercises
    again = made(opened.recipe._replace(accepted=["fare"]), opened.kata)
    assert again.kata.title == "Bus fare"
    assert read_assignment(own_katas.pack([again.kata])).katas[0].summary == "Under fives ride free"
    assert "Under fives" in again.kata.statement and "You may assume" in again.kata.statement
    assert made(again.recipe._replace(statement=""), again.kata).kata.title == "Fare"


@slow
def test_what_students_got_wrong_is_kept_without_their_text():
    recipe = pasted(SEARCH, accepted=["search"])
    wrong = SEARCH.replace("x <= item:", "x <= item and item != 2:  # By Ada")
    given = folder({"ada.py": wrong, "ben.py": SEARCH, "cy.py": "def search(:"})
    outcome = made(recipe, attempts=making.attempts_in(given, made(recipe).kata))
    (failed,) = outcome.recipe.learnt
    assert failed and all(re.search(r"\b2\b", case) for case in failed)
    saved = own_katas.save([OwnExercise("search", "", outcome.recipe, outcome.kata)])
    (opened,) = own_katas.opened(saved, "mine")
    assert b"Ada" not in b"".join([unseal(saved, "mine"), *opened.kata.files.values()])
    assert made(opened.recipe).kata == outcome.kata


@slow
def test_a_saved_file_opens_whole_in_the_page_and_with_the_command(fare, saved, kata, tmp_path):
    found = own_katas.find(one_file("My katas.katabox", saved.replace(b"\n", b"\r\n")))
    opened, unfinished = found.exercises
    assert found.is_saved and opened.kata == fare.kata and opened.is_up_to_date
    assert opened.recipe.options == fare.recipe.options
    assert (unfinished.kata, unfinished.recipe.files["solution.py"]) == (None, GRADE.encode())
    review = run(making.review_of(opened.kata))
    assert {each.text for each in review.mistakes} == {each.text for each in fare.review.mistakes}
    (file := tmp_path / "My katas.katabox").write_bytes(saved)
    assert kata("make", file, "--pack", tmp_path / "pack").status == 0
    assert kata("pack", "check", tmp_path / "pack").status == 0
    paths = (path for path in tmp_path.glob("pack/**/*") if path.is_file())
    pack = zipped({path.relative_to(tmp_path).as_posix(): path.read_bytes() for path in paths})
    (by_hand,) = own_katas.find(one_file("pack.zip", pack)).exercises
    assert (by_hand.recipe, by_hand.kata.statement) == (None, fare.kata.statement)


@slow
@pytest.mark.parametrize(
    ("change", "cause"), [({"format": 2}, "newer katabox"), ({"exercises": [{}]}, "damaged")]
)
def test_a_saved_file_that_is_newer_or_damaged_says_so(saved, change, cause):
    record = json.loads(unseal(saved, "mine"))
    record["making"] |= change
    with pytest.raises(InputError, match=cause):
        own_katas.opened(seal(json.dumps(record).encode(), 2), "mine")


@slow
def test_a_class_gets_the_chosen_katas_sealed_and_none_of_their_sources(fare, saved):
    assert not assignments.read("mine", io.BytesIO(saved)).shows_solutions
    for source, own in ((saved, None), (None, own_katas.pack([fare.kata]))):
        week = assignments.make(["ticket", "fare:test"], "Week 1", False, source, None, own=own)
        assert week.tasks == {"ticket": "write", "fare": "test"}
        record = json.loads(unseal(week.content, "week"))
        assert "making" not in record and ".made.json" not in record["katas"]["fare"]
