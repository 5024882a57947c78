"""Which rounds a check needs: on the reference, each mistake, the reference again, the learner."""

from collections.abc import Callable, Sequence

from katabox.protocol.events import Transcript
from katabox.protocol.facts import Status
from katabox.protocol.requests import Budget

from .asking import Asking, ask, ask_all, until
from .rounds import A_ROUND, Round, Rounds, file_of
from .source.tests_source import TestFiles

FIRST_SECONDS_ON_LEARNER = 9  # Slow code is reported soon; if it proves right, the rest follow.
MOST_UNJUDGED_ACCIDENTS = 8


class Trials:
    def __init__(self, files: TestFiles) -> None:
        self.files, self.rounds = files, Rounds(files)
        self.reference, self.learner = Round(), Round()
        self.catchers: set[str] = set()  # The tests that pass on the reference, before and after.
        self.caught_by: dict[str, str] = {}
        self.code_has_hung = False

    def run(self, has_code_hung: Callable[[], bool | None] = lambda: False) -> Asking[None]:
        """`has_code_hung` gives None until the code's own cases have shown it."""
        if not self.files.sources.tests:
            return
        self.reference = yield from self.rounds.on_reference()
        if self.reference.is_cut_short:
            return
        self.catchers = self.reference.passing
        yield from self.hunt_all()
        # The learner's own code comes last, so that nothing it damages is used again.
        if not self.rounds.without_code:
            yield from until(lambda: has_code_hung() is not None)
            self.code_has_hung = bool(has_code_hung())
            own_time = sum(outcome.seconds for outcome in self.reference.outcomes.values())
            budget = A_ROUND._replace(seconds=FIRST_SECONDS_ON_LEARNER + 3 * own_time)
            yield from self.resume_on_learner(budget)
            if not self.code_has_hung:
                yield from self.go_past_unjudged_tests(budget)

    def finish_for_right_code(self) -> Asking[None]:
        """Right code may be slow. And a test that fails on it may do so only by luck."""
        if self.learner.is_cut_short:
            yield from self.resume_on_learner()
        outcomes = self.learner.outcomes.items()
        if failing := self.catchers & {test for test, o in outcomes if o.status is Status.FAILED}:
            for _ in range(2):  # Once could be luck again.
                yield from self.confirm(failing)
            yield from self.hunt_reliably(self.forget_unreliable_catches())

    def hunt_all(self) -> Asking[None]:
        """Rounds share a sandbox, unless the tests prove to leave something behind in it.

        That may be a file, a variable of the environment or a change to any module. Whatever it is,
        it shows when the last round on the reference does not end as the first did.
        """
        mistakes = self.files.lesson.mistakes_to_catch
        yield from self.hunt(mistakes)
        again = yield from self.reference_again()
        if {*again.outcomes, *again.unloaded} != self.not_passing():
            self.rounds.bench, self.caught_by = self.rounds.bench._replace(is_single_use=True), {}
            yield from self.confirm(self.catchers)
            yield from self.hunt_reliably(mistakes)

    def not_passing(self) -> set[str]:
        """The tests and files that another round on the reference should report."""
        return {*self.excused, *self.reference.unloaded}.difference(self.rounds.lost)

    def hunt(self, mistakes: Sequence[str]) -> Asking[None]:
        excused, mistakes = self.excused, mistakes if self.catchers else ()
        requests = [self.rounds.hunting(mistake, excused) for mistake in mistakes]
        for mistake, transcript in zip(mistakes, (yield from ask_all(requests)), strict=True):
            if catcher := self.catcher_in((yield from self.whole_round(mistake, transcript))):
                self.caught_by[mistake] = catcher

    def hunt_reliably(self, uncaught: Sequence[str]) -> Asking[None]:
        while uncaught and self.catchers:
            yield from self.hunt(uncaught)
            yield from self.confirm(set(self.caught_by.values()))
            uncaught = self.forget_unreliable_catches()

    @property
    def excused(self) -> list[str]:
        return [test for test in self.reference.outcomes if test not in self.catchers]

    def confirm(self, tests: set[str]) -> Asking[None]:
        """Run the reference again as far as the last of these tests, to rule out luck."""
        order = list(self.reference.outcomes)
        if places := [place for place, test in enumerate(order) if test in tests]:
            again = yield from self.reference_again(skip=order[places[-1] + 1 :])
            self.catchers = {test for test in self.catchers if not again.of(test)}

    def reference_again(self, skip: Sequence[str] = ()) -> Asking[Round]:
        """Return a round that has only what does not pass."""
        transcript = yield from ask(self.rounds.hunting(None, (), skip))
        return (yield from self.whole_round(None, transcript, skip))

    def forget_unreliable_catches(self) -> list[str]:
        undone = [mistake for mistake, test in self.caught_by.items() if test not in self.catchers]
        for mistake in undone:
            del self.caught_by[mistake]
        return undone

    def whole_round(
        self, mistake: str | None, transcript: Transcript, skipped: Sequence[str] = ()
    ) -> Asking[Round]:
        """Go on past a test that took the sandbox down without settling anything."""
        round, skip = Round(transcript), list(skipped)
        while round.lost_in not in (None, *skip) and not (mistake and self.catcher_in(round)):
            skip.append(str(round.lost_in))
            round.read((yield from ask(self.rounds.hunting(mistake, self.excused, skip))))
        return round

    def catcher_in(self, round: Round) -> str | None:
        """A file that fails as it is imported speaks for its tests."""
        in_files = (
            [t for t in self.catchers if file_of(t) in round.unloaded] if round.unloaded else []
        )
        for test in [*round.outcomes, *sorted(in_files)]:
            outcome = round.of(test)
            if outcome and outcome.is_a_catch and test in self.catchers:
                return test
        return None

    def go_past_unjudged_tests(self, budget: Budget) -> Asking[None]:
        for _ in range(MOST_UNJUDGED_ACCIDENTS):
            lost = self.reference.outcomes.get(self.learner.lost_in or "")
            if lost is None or not lost.outside:
                return
            yield from self.resume_on_learner(budget)

    def resume_on_learner(self, budget: Budget = A_ROUND) -> Asking[None]:
        done = [*self.learner.outcomes]
        request = self.rounds.on_learner(self.reference, budget, done, self.code_has_hung)
        self.learner.read((yield from ask(request)))
