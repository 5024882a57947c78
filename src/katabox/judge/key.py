"""The answer key: what the reference and its mistakes do, asked once and kept."""

from collections.abc import Sequence

from katabox.packs.lesson import Lesson
from katabox.protocol.events import KeyWritten, Sighted, Transcript
from katabox.protocol.facts import Shape
from katabox.protocol.requests import ReferenceBench, Request, RunSolution, WriteKey
from katabox.protocol.sightings import Seen, read

from .asking import Asking, ask, ask_all


class Key:
    """Keep one for as long as its kata is being checked: for a session, or for a whole class."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.bench = ReferenceBench(lesson.text)
        self.cases: Sequence[str] = ()  # The written ones come first.
        self.compiled = ""
        self.shapes: dict[str, Shape] = {}
        self.sightings: dict[str | None, dict[str, str]] = {None: {}}  # By mistake, then by case.
        self.faulty: set[str] = set()  # Mistakes that do not load, or hang.
        self.already_read: dict[str, list[Seen]] = {}

    def write(self) -> Asking[None]:
        if not self.cases:
            for event in (yield from ask(Request(self.bench, WriteKey()))).events:
                if isinstance(event, KeyWritten):
                    self.sightings[None].update(zip(event.cases, event.sightings, strict=True))
                    self.shapes, self.compiled = event.shapes, event.compiled
                    self.cases = event.cases

    def learn(self, mistakes: Sequence[str | None], cases: Sequence[str]) -> Asking[None]:
        """Find out what each of these solutions does on these cases. None is the reference."""
        tasks = [
            RunSolution(mistake, tuple(cases))  # All, since a mistake may keep state between them.
            for mistake in mistakes
            if mistake not in self.faulty
            and not self.sightings.setdefault(mistake, {}).keys() >= set(cases)
        ]
        transcripts = yield from ask_all([Request(self.bench, task) for task in tasks])
        for task, transcript in zip(tasks, transcripts, strict=True):
            if transcript.accident and task.mistake:
                self.faulty.add(task.mistake)
            found = zip(task.cases, sightings_in(transcript), strict=False)
            self.sightings[task.mistake].update(found)

    def expected(self, case: str) -> list[Seen]:
        if case not in self.already_read:
            self.already_read[case] = read(self.sightings[None][case])
        return self.already_read[case]


def sightings_in(transcript: Transcript) -> list[str]:
    events = (event for event in transcript.events if isinstance(event, Sighted))
    return [sighting for event in events for sighting in event.sightings]
