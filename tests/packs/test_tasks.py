import ast
import re

import pytest

from katabox.errors import InputError
from katabox.packs import BUILT_IN
from katabox.packs.assignment import assigned_terms, assignment_bytes, read_assignment
from katabox.packs.disguise import as_a_pattern, disguised, seams_in
from katabox.packs.tasks import bug_for, bugs_of, starting_files, task_in, with_bug
from katabox.packs.terms import Terms, checked_terms
from tests.checking import lesson

TICKET, FIX = BUILT_IN.find("ticket"), Terms("fix")


def without_docstrings(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef) and ast.get_docstring(
            node
        ):
            node.body = node.body[1:] or [ast.Pass()]
    return ast.dump(tree)


@pytest.mark.parametrize("kata", BUILT_IN.katas, ids=lambda kata: kata.id)
def test_each_bug_is_given_as_it_is_with_no_trace_and_is_known_again(kata):
    taught = lesson(kata.id)
    assert len(bugs_of(taught)) > 1
    for bug in bugs_of(taught)[:3]:
        files = starting_files(kata, Terms("fix", bug=bug))
        code = files[taught.code_file].decode()
        assert ast.dump(ast.parse(code)) == without_docstrings(taught.source(bug))
        assert seams_in(code) <= seams_in(disguised(taught.solution))
        assert not any(bug.encode() in content for content in files.values())
        assert not re.search("^def test", files[taught.test_file].decode(), re.MULTILINE)
        for name in ("README.md", taught.code_file, taught.test_file):
            assert with_bug(FIX, taught, {name: files[name]}).bug == bug


@pytest.mark.parametrize(
    "edited",
    ["if False:\n    f()", "x = a and False\nf(x)", "rows[0]", "def unused(): return 1", "pass"],
)
def test_an_edit_that_would_stand_out_is_noticed(edited):
    assert seams_in(edited) > seams_in("if a:\n    f(a or 0)")


@pytest.mark.parametrize("label", [b"", b"# katabox task: fix 00000000", b"# katabox task: test"])
def test_a_lost_or_invented_label_means_the_first_bug(label):
    first = bug_for(lesson("ticket"), attempt=1)
    assert with_bug(FIX, lesson("ticket"), {"ticket.py": label}) == Terms("fix", bug=first)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_label_is_read_however_the_file_was_saved(encoding):
    bug = bugs_of(lesson("ticket"))[2]
    text = starting_files(TICKET, Terms("fix", bug=bug))["ticket.py"].decode() + "# Zoë"
    work = {"ticket.py": text.replace("\n", "\r\n").encode(encoding)}
    assert (task_in("ticket", work), with_bug(FIX, lesson("ticket"), work).bug) == ("fix", bug)


def test_the_test_task_gives_no_code():
    files = starting_files(TICKET, Terms("test"))
    assert sorted(files) == ["README.md", "test_ticket.py"]
    assert files["test_ticket.py"].decode().endswith(lesson("ticket").first_test)
    assert starting_files(TICKET, Terms()) == TICKET.starting_files()


def test_a_pattern_keeps_its_imports_and_hides_decorators_too():
    first = "import pytest\n\n@pytest.mark.slow\ndef test_a():\n    assert 1\n"
    assert ast.unparse(ast.parse(as_a_pattern(first))) == "import pytest"


def test_only_an_assignment_with_terms_needs_the_new_format():
    katas, terms = [TICKET, BUILT_IN.find("bowling")], Terms("fix", 80, "words")
    assert assignment_bytes(katas, "W").startswith(b"katabox assignment, format 1\n")
    content = assignment_bytes(katas, "W", terms={"bowling": terms})
    assert content.startswith(b"katabox assignment, format 2\n")
    again = read_assignment(assignment_bytes(read_assignment(content).katas, "Again"))
    assert list(map(assigned_terms, again.katas)) == [Terms(), terms]


@pytest.mark.parametrize("bad", [{"task": "Fix"}, {"catch": 0}, {"catch": True}, {"hints": []}])
def test_bad_terms_are_refused(bad):
    with pytest.raises(InputError):
        checked_terms(**bad)
