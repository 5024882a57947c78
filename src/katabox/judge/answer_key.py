"""The answer key: what the reference and its mistakes do, asked once and kept."""

from collections.abc import Sequence
from functools import cached_property
from itertools import filterfalse, takewhile

from katabox.packs.lesson import Lesson
from katabox.protocol.events import KeyWritten, Observed, Transcript
from katabox.protocol.facts import Shape
from katabox.protocol.observations import Seen, is_test, read
from katabox.protocol.requests import ReferenceBench, Request, RunSolution, WriteKey
from katabox.protocol.values import SMALL_TOLERANCE, TOLERANCE, floats_in

from .asking import Asking, ask, ask_all


class AnswerKey:
    """Keep one for as long as its kata is being checked: for a session, or for a whole class."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.bench = ReferenceBench(lesson.text)
        self.cases: Sequence[str] = ()  # The teacher's tests come first, then the written cases.
        self.compiled = ""
        self.shapes: dict[str, Shape] = {}
        # By mistake, then by case.
        self.observations: dict[str | None, dict[str, str]] = {None: {}}
        self.faulty: set[str] = set()  # Mistakes that do not load, or hang.
        self.already_read: dict[str, list[Seen]] = {}

    def write(self) -> Asking[None]:
        if not self.cases:
            for event in (yield from ask(Request(self.bench, WriteKey()))).events:
                if isinstance(event, KeyWritten):
                    self.observations[None].update(
                        zip(event.cases, event.observations, strict=True)
                    )
                    self.shapes, self.compiled = event.shapes, event.compiled
                    self.cases = event.cases

    def learn(self, mistakes: Sequence[str | None], cases: Sequence[str]) -> Asking[None]:
        """Find out what each of these solutions does on these cases. None is the reference."""
        tasks = [
            RunSolution(mistake, tuple(cases))  # All, since a mistake may keep state between them.
            for mistake in mistakes
            if mistake not in self.faulty
            and not self.observations.setdefault(mistake, {}).keys() >= set(cases)
        ]
        transcripts = yield from ask_all([Request(self.bench, task) for task in tasks])
        for task, transcript in zip(tasks, transcripts, strict=True):
            if transcript.accident and task.mistake:
                self.faulty.add(task.mistake)
            found = zip(task.cases, observations_in(transcript), strict=False)
            self.observations[task.mistake].update(found)

    @property
    def written(self) -> list[str]:
        """The cases that earn credit: the teacher's tests, in their order, then those written."""
        others = filterfalse(is_test, self.lesson.written_cases)
        return [*takewhile(is_test, self.cases), *others]

    @cached_property
    def sizes(self) -> list[float]:
        answers = (seen.value for case in self.cases for seen in self.expected(case))
        return [abs(value) for answer in answers for value in floats_in(answer) if value] or [1.0]

    @cached_property
    def zero(self) -> float:
        """The largest float that stands for 0. Where every answer is tiny, it is tinier still."""
        return TOLERANCE * min(1.0, max(self.sizes))

    @cached_property
    def sure_zero(self) -> float:
        """The same, but well below every answer that is meant, so that none is taken for 0."""
        noises = (seen.noise for case in self.cases for seen in self.expected(case))
        return max([min(self.zero, SMALL_TOLERANCE * min(self.sizes)), *noises])

    def agrees(self, seen: Seen, expected: Seen) -> bool:
        zero = self.zero if 0.0 in floats_in(expected.value) else TOLERANCE
        return seen.agrees_with(expected, self.lesson.exercise.strict, zero)

    def expected(self, case: str) -> list[Seen]:
        if case not in self.already_read:
            self.already_read[case] = read(self.observations[None][case])
        return self.already_read[case]


def observations_in(transcript: Transcript) -> list[str]:
    events = (event for event in transcript.events if isinstance(event, Observed))
    return [observation for event in events for observation in event.observations]
