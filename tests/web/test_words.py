"""Nothing that the page shows names a terminal's command, and a learner's own text is untouched."""

import ast
import re
from pathlib import Path

import pytest

import katabox
from katabox.cli import MODULES
from katabox.errors import InputError
from katabox.messages import Message
from katabox.packs import BUILT_IN
from katabox.packs.assignment import assignment_bytes
from katabox.tutorial import TUTORIAL, script
from katabox.web import learner, learner_files, learner_help
from katabox.web.calls import result_of
from katabox.web.learner_folder import Kept
from katabox.web.opening import opening_of
from katabox.web.serialization import packed
from katabox.workspace.files import MOST_FILES
from tests.checking import TICKET, TICKET_TESTS, WRONG_TICKET, lesson, run, work_of
from tests.web.test_learner import kept_of, stored

NAMES = "|".join(MODULES)
COMMAND = re.compile(
    rf"`kata[ `]|\bkata (?:{NAMES}) (?:--|\{{)|`(?:git|cd|pip) |(?<![\w-])--[a-z]{{2}}"
)
TERMINAL = re.compile(
    rf"{COMMAND.pattern}|kata (?:check|hint|try|start|handin|init|assign)\b|terminal|/tmp"
)


def sent(function, *arguments):
    """Call as the page does. Return the result, and the text that the page receives."""
    try:
        result = function(*arguments)
        result = run(result) if hasattr(result, "send") else result
    except InputError as error:
        return None, packed(Message(error), Message)[0]
    return result, packed(result, result_of(function))[0]


def everything_shown(kept, kata, calls=()):
    shown = [sent(learner.check, kept, kata, "asked")[1]]
    for _ in range(6):
        hinted, text = sent(learner_help.hint, kept, kata)
        kept = stored(kept, hinted.changes)
        shown.append(text)
        if len(hinted.given) == hinted.total:
            break
    assert len(hinted.given) == hinted.total
    return "\n".join(shown + [sent(learner_help.trace, kept, kata, it)[1] for it in ("", *calls)])


IMPORT = "from ticket import ticket\n"
WORK = [
    (lesson("ticket").starter, TICKET_TESTS),
    (lesson("ticket").starter, IMPORT),
    ("", TICKET_TESTS),
    ("def ticket(", TICKET_TESTS),
    (WRONG_TICKET, TICKET_TESTS),
    (WRONG_TICKET, IMPORT + "def test_a():\n    assert ticket(9, 1, 0) == 10\n"),
    ("def ticket(a, b, c): a[0]", TICKET_TESTS),
    ("def ticket(a, b, c): print(10)", TICKET_TESTS),
    ("def ticket(a, b): return 10", TICKET_TESTS),
    ("def tiket(a, b, c): return 10", TICKET_TESTS),
    (TICKET + "ticket(input(), 1, 0)\n", TICKET_TESTS),
    (TICKET, ""),
    (TICKET, "def test_a():\n    assert ticket(9, 1, 0) == 10\n"),
    (TICKET, IMPORT + "def test_a():\n    assert ticket(9, 1, 0) == 5\n"),
    (TICKET, IMPORT + "def test_a():\n    ticket(9, 1, 0)\n"),
    (TICKET, IMPORT + "def test_a():\n    assert ticket(9, 1, 0) == 10\n"),
    (TICKET, TICKET_TESTS),
]


@pytest.mark.parametrize(("code", "tests"), WORK, ids=range(len(WORK)))
def test_no_view_hint_or_trace_names_a_command(code, tests):
    calls = ("ticket()", "ticket(1,", "ticket", "tiket(1, 2, 3)", "9 1 0")
    assert not TERMINAL.findall(everything_shown(kept_of(code, tests), "ticket", calls))


@pytest.mark.parametrize("lost", ["ticket.py", "test_ticket.py"])
def test_a_lost_file_names_no_command(lost):
    kept = stored(kept_of(), {f"ticket/{lost}": None})
    assert not TERMINAL.findall(everything_shown(kept, "ticket"))


@pytest.mark.slow
@pytest.mark.parametrize("kata", [TUTORIAL, *BUILT_IN.katas], ids=lambda kata: kata.id)
def test_no_katas_first_steps_name_a_command(kata):
    files = {f"{kata.id}/{name}": content for name, content in kata.starting_files().items()}
    assert not TERMINAL.findall(everything_shown(Kept(None, files), kata.id))


def test_no_statement_or_step_of_the_tutorial_names_a_command():
    named = [*vars(script).values(), *script.BY_SURVIVOR.values()]
    steps = [each for each in named if isinstance(each, script.TutorialStep)]
    assert {step.number for step in steps} == set(range(1, steps[0].total + 1))
    assert not TERMINAL.findall(packed(steps, list[script.TutorialStep])[0])
    assert not TERMINAL.findall(sent(opening_of, None)[1])


SEALED = assignment_bytes([BUILT_IN.find("ticket")], "Week 1")
CROWD = {f"ticket/more_{number}.py": b"" for number in range(MOST_FILES + 1)}


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (learner_help.solution, (kept_of(), "ticket")),
        (learner_help.solution, (kept_of(assignment=SEALED), "ticket")),
        (learner_help.replay, (kept_of(), "ticket", 2)),
        (learner_files.pack_work, (Kept(None, {}), ["Ada"])),
        (learner_files.pack_work, (kept_of(), [" "])),
        (learner.check, (Kept(None, CROWD), "ticket", "asked")),
        (learner_files.open_file, ("week1.katabox", SEALED, SEALED)),
        (learner_files.open_file, ("week1.katabox", b"?")),
        (learner_files.open_file, ("work.zip", b"PK")),
    ],
)
def test_no_error_names_a_command(function, arguments):
    result, text = sent(function, *arguments)
    assert (result, TERMINAL.findall(text)) == (None, [])


@pytest.mark.parametrize("words", ["the statement", "run `kata check`", "fizz_string/README.md"])
def test_a_learners_own_words_are_shown_untouched(words):
    call = f'fizz_string("{words}")'
    tests = f'from fizz_string import fizz_string\n\ndef test_a():\n    assert {call} == "Buzz"\n'
    work = work_of("fizz_string", lesson("fizz_string").solution, tests)
    kept = Kept(None, {f"fizz_string/{name}": content for name, content in work.items()})
    for _, text in (
        sent(learner.check, kept, "fizz_string", "asked"),
        sent(learner_help.trace, kept, "fizz_string", call),
    ):
        quoted = re.findall(r"fizz_string\(\W+(.*?)\\?['\"]\)", text)
        assert set(quoted) == {words}


# What a learner cannot reach from the page: a folder, a module, or a module's function.
OUT_OF_REACH = (
    "app/workspaces.py",  # A workspace on a disk.
    "authoring/kata_files.py",  # The heading of a file that it writes.
    "cli/",
    "console/",
    "classroom/",  # For teachers. The feedback that students get has a test of its own.
    "web/teacher/",
    "web/page.py",
    "web/server.py",
    "katas/monty_hall/command.py",
    "katas/template/command.py",
    "packs/__init__.py:find_kata",  # The page gives only ids that it has.
    "packs/assignment.py",  # The first line of an assignment file.
    "workspace/create.py",
    "workspace/export.py:read_handin",
    "workspace/export.py:save_handin",
    "workspace/git.py",
    "workspace/settings.py:require_workspace_root",
)


def commands_in(node, place):
    """Yield each text that names a command, but for docstrings and an action's terminal form."""
    match node:
        case ast.Expr(ast.Constant()):
            return
        case ast.Call(ast.Name("action" | "Action"), [_, *others]):
            children = [*others, *node.keywords]
        case ast.Constant(str(text)) if " " in text and COMMAND.search(text):
            children = []
            yield place, text
        case _:
            children = ast.iter_child_nodes(node)
    for child in children:
        name = f":{child.name}" if isinstance(child, ast.FunctionDef) else ""
        yield from commands_in(child, place + name)


@pytest.mark.slow
def test_a_sentence_that_can_reach_the_page_names_a_command_only_as_an_action():
    root = Path(katabox.__file__).parent
    trees = {p.relative_to(root).as_posix(): ast.parse(p.read_bytes()) for p in root.rglob("*.py")}
    found = [each for path, tree in trees.items() for each in commands_in(tree, path)]
    assert [each for each in found if not each[0].startswith(OUT_OF_REACH)] == []


def test_the_search_of_the_source_finds_a_command_unless_it_is_for_the_terminal():
    source = """say("Run `kata hint`."), action("add --force", "add --all"), f"Use --out {a}." """
    found = [text for _, text in commands_in(ast.parse(source), "")]
    assert found == ["Run `kata hint`.", "add --all", "Use --out "]
