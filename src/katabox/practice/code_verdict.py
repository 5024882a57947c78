"""The code verdict: does the learner's code agree with the reference?"""

import ast
from typing import Any

from katabox.judge.report import CodeVerdict, Problem, at_place
from katabox.judge.source.sources import Function, Sources
from katabox.packs.lesson import Lesson
from katabox.practice.processes import CODE, Event, OutOfTimeError, WorkerLostError, Workers
from katabox.practice.worker import OUT_OF_MEMORY

CASE_SECONDS = 3.0
SECONDS_AFTER_A_HANG = 0.3
MOST_ACCIDENTS = 8
MOST_FILLINGS = 3  # Running out of memory takes a second or so each time.
TOO_SLOW = "Your code is too slow to check in time. Look for work that it does again and again."
MESSAGES = {
    "answer": "Your code gives a wrong answer.",
    "none": "Your code returns None here. Is a return missing?",
    "type": "Your code returns the wrong type of value.",
    "error": "Your code raises an error that the statement does not call for{place}.",
    "method": "This is a method in your code, but is used without brackets: add @property to it.",
    "changed": "Your code changes an argument that it was given.",
    "state": "Your code keeps something between calls: this goes wrong only after earlier ones.",
    "unwritten": "Your code is not written yet{place}.",
}


class CodeCheck:
    """Runs the cases. After an accident a new worker takes the written cases that remain."""

    def __init__(self, lesson: Lesson, sources: Sources) -> None:
        self.lesson, self.sources = lesson, sources
        self.verdict = CodeVerdict(cases_written=len(lesson.written_cases))
        self.printed_at: str | None = None
        self.step: Event = {}
        self.interface: list[str] = []
        self.failures: list[Problem] = []
        self.tried: set[int] = set()

    def run(self, workers: Workers, job: Event, deadline: float) -> None:
        if unreadable := self.unreadable_files():
            self.verdict.problems, self.verdict.is_broken = list(map(Problem, unreadable)), True
            return
        problems = self.run_cases(workers, job, deadline)
        verdict = self.verdict
        if verdict.is_unwritten:
            self.interface += leftover_raises(self.sources)
        verdict.is_broken |= bool(self.interface)
        verdict.problems = list(map(Problem, self.interface)) or problems
        verdict.cases_right = len(self.tried) - len(verdict.wrong_cases)

    def unreadable_files(self) -> list[str]:
        file = self.lesson.code_file
        if file not in self.sources.work:
            alike = [name for name in self.sources.work if name.lower().startswith(file)]
            advice = (
                f"Rename {alike[0]}." if alike else f"`kata start {self.lesson.id}` restores it."
            )
            return [f"{file} is missing. {advice}"]
        needed = sorted(self.sources.imported_from(file))
        return [self.sources.unreadable[name] for name in needed if name in self.sources.unreadable]

    def run_cases(self, workers: Workers, job: Event, deadline: float) -> list[Problem]:
        accidents: list[Problem] = []
        memory_fillings = 0
        request = {"resume": 0, "seconds": CASE_SECONDS}
        while len(accidents) < MOST_ACCIDENTS:
            worker = workers.take(CODE, job)
            try:
                answer = worker.ask(request, deadline, self.note)
            except OutOfTimeError:
                return accidents[:1] or [Problem(TOO_SLOW, example=self.step.get("case"))]
            except WorkerLostError as lost:
                answer = {"accident": {"cause": lost.cause, "place": lost.place}}
                if lost.is_slow:
                    request["seconds"] = SECONDS_AFTER_A_HANG
            worker.end()
            if "accident" not in answer or "diagnosing" in self.step:
                self.verdict.mistake = answer.get("mistake")
                if self.printed_at is None and "mistake" in answer and worker.wrote_past_python():
                    self.printed_at = ""
                return accidents[:1] or self.failures
            accidents.append(self.accident(**answer["accident"]))
            request["resume"] = self.step.get("index", self.verdict.cases_written) + 1
            memory_fillings += answer["accident"]["cause"] == OUT_OF_MEMORY
            if request["resume"] >= self.verdict.cases_written or memory_fillings == MOST_FILLINGS:
                break
        return accidents[:1]

    def note(self, event: Event) -> None:
        self.step = event.get("step", self.step)
        self.interface = event.get("interface", self.interface)
        self.printed_at = event.get("printed", self.printed_at)
        if "written" in event:
            self.record(event["written"], event["wrong"] and problem_from(event["wrong"]))
        if "failure" in event:
            self.failures = [problem_from(event["failure"])]
            self.verdict.is_unwritten = event["failure"]["cause"] == "unwritten"

    def record(self, index: int, problem: Problem | None) -> None:
        self.tried.add(index)
        if problem:
            self.verdict.wrong_cases[self.lesson.written_cases[index]] = problem

    def accident(self, cause: str, place: str | None) -> Problem:
        if "case" not in self.step:
            self.verdict.is_broken = True
            advice = ""
            if not cause.startswith("raises"):
                advice = ' Move code that runs by itself under `if __name__ == "__main__":`.'
            return Problem(
                f"{self.lesson.code_file} cannot be imported: it {cause}{at_place(place)}.{advice}"
            )
        problem = Problem(f"Your code {cause}{at_place(place)}.", example=self.step["case"])
        if self.step.get("index", self.verdict.cases_written) < self.verdict.cases_written:
            self.record(self.step["index"], problem)
        return problem


def problem_from(failure: dict[str, Any]) -> Problem:
    message = MESSAGES[failure["cause"]].format(place=at_place(failure["place"]))
    shown = {key: failure[key] for key in ("example", "expected", "actual", "as_test")}
    return Problem(message, **shown)


def leftover_raises(sources: Sources) -> list[str]:
    """Find the starter's last line left above the learner's own code."""
    return [
        f"Delete {file}, line {statement.lineno}: the code below that raise never runs."
        for file, tree in sources.code.items()
        for function in ast.walk(tree)
        if isinstance(function, Function)
        for statement in function.body[:-1]
        if isinstance(statement, ast.Raise)
    ]
