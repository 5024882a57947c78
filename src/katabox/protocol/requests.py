"""What the judge asks for. A bench is what a sandbox is given once; a task is one piece of work."""

from typing import NamedTuple

from .survey import RunVariants, SurveyBench

LessonText = dict[str, str]
FIRST_STEPS, LAST_STEPS = 600, 200  # What a trace keeps.


class ReferenceBench(NamedTuple):
    """Holds the kata's own code, and never a learner's."""

    lesson: LessonText


class CaseTerms(NamedTuple):
    """How a kata's cases are run."""

    is_program: bool = False
    prints: tuple[str, ...] = ()  # The functions whose job is to print.
    ignore: tuple[str, ...] = ()  # What does not count in printed text.
    is_strict: bool = True
    tests: tuple[str, ...] = ()  # The teacher's test files, among `hidden`.
    hidden: tuple[tuple[str, bytes], ...] = ()  # The kata's tests/ folder.


class CodeBench(NamedTuple):
    """Holds the learner's code, and never the reference or its answers."""

    module: str
    names: tuple[str, ...]
    files: dict[str, bytes]
    terms: CaseTerms = CaseTerms()


class TestsBench(NamedTuple):
    """Holds the learner's tests and code, and the reference to put behind them."""

    lesson: LessonText
    files: dict[str, bytes]
    tests: tuple[str, ...]
    conftests: dict[str, tuple[str, ...]]  # By test file; nearest first.
    defined: tuple[str, ...]  # Every name that the learner's code binds.
    imported: tuple[str, ...]  # What the tests import from it by name.
    code: tuple[str, ...] = ()  # The kata's file, and those that it imports.
    helpers: tuple[str, ...] = ()  # The learner's own functions that the tests name.
    options: tuple[str, ...] = ()  # For pytest, from the learner's settings.
    is_plain: bool = False  # The files are so plain that their tests may be called directly.
    import_path: tuple[str, ...] = ()  # The folders that the settings add to it.
    is_single_use: bool = False  # The tests leave things behind, so each round needs a new sandbox.
    echoes: tuple[tuple[str, int, int], ...] = ()  # Places of assertions that expect nothing.


class WriteKey(NamedTuple):
    """List the kata's cases, with what the reference does on each."""


class InspectKata(NamedTuple):
    """Look for faults in the kata's statement, settings and cases."""


class RunSolution(NamedTuple):
    """Run cases on the reference, or on one of its mistakes."""

    mistake: str | None
    cases: tuple[str, ...]


class RunCases(NamedTuple):
    """Run cases on the learner's code."""

    cases: tuple[str, ...]
    seconds: float  # For each.
    reported_singly: int = 0  # So many come first whose results must survive a later accident.
    each_afresh: bool = False  # Import the code again for each case.
    compiled: str = ""  # The key's compiled cases, which save the sandbox that work.


class RunTests(NamedTuple):
    """Run the learner's tests once: on their code, on the reference, or on one of its mistakes."""

    seconds: float  # For each test that `limits` does not name.
    limits: dict[str, float]
    on_learner: bool = False
    only_known: bool = False  # So many tests have hung that the rest are not tried.
    mistake: str | None = None
    skip: tuple[str, ...] = ()  # Tests and files.
    without_code: bool = False  # The learner's module does not load, so use an empty one.
    is_detailed: bool = True  # Otherwise only what does not pass is reported.
    stop_unless: tuple[str, ...] | None = None  # Stop at a failure of any test but these.
    known: tuple[str, ...] = ()  # The tests that the reference had, whose ids name this round's.
    twins: dict[str, str] = {}  # noqa: RUF012  The kata's function that each helper repeats.
    import_seconds: float | None = None  # For each file, in place of the usual limit.


class TraceCall(NamedTuple):
    """Run statements on the learner's code, until one of them raises an error."""

    statements: tuple[str, ...]
    seconds: float
    has_steps: bool = True  # Otherwise report only how it ended.


class TraceTest(NamedTuple):
    """Run one of the learner's tests on their code, where no reference is."""

    test: str
    conftests: tuple[str, ...]
    seconds: float
    options: tuple[str, ...] = ()


Bench = ReferenceBench | CodeBench | TestsBench | SurveyBench
Task = (
    WriteKey | InspectKata | RunSolution | RunCases | RunTests | TraceCall | TraceTest | RunVariants
)


class Budget(NamedTuple):
    """For a whole task, in seconds of an ordinary processor."""

    seconds: float = float("inf")
    more_each_step: float = 0.0


class Request(NamedTuple):
    """Requests for one kind of bench are served in order, by one sandbox until it is spoilt."""

    bench: Bench
    task: Task
    budget: Budget = Budget()
