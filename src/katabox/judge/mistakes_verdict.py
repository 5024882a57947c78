"""The mistakes verdict: are the learner's tests enough? If they catch nothing, why not?"""

from katabox.feedback.phrases import counted
from katabox.feedback.report import MistakesVerdict, Problem, TestsVerdict
from katabox.protocol.facts import Outcome

from .answer_key import AnswerKey
from .asking import Asking, ask_all
from .diagnosis import exposure
from .rounds import Round
from .tests_verdict import TOO_SLOW
from .trials import Trials


def mistakes_verdict(
    key: AnswerKey, trials: Trials, tests: TestsVerdict
) -> Asking[MistakesVerdict]:
    names = key.lesson.mistakes_to_catch
    if not tests.valid:
        return MistakesVerdict(could_run=False, total=len(names))
    if trials.reference.is_cut_short:
        return MistakesVerdict([Problem(TOO_SLOW)], total=len(names))
    missed = [name for name in names if name not in trials.caught_by]
    verdict = MistakesVerdict(caught=len(trials.caught_by), total=len(names), missed=missed)
    if missed and tests.own:
        verdict.why = yield from why_so_few(key, trials, missed[0])
        tests.notes[:0] = filter(None, [verdict.why])
    return verdict


def why_so_few(key: AnswerKey, trials: Trials, missed: str) -> Asking[str | None]:
    outcomes, files = trials.reference.outcomes, trials.files
    own = [t for t in outcomes if t in trials.catchers and not files.facts(t).is_supplied]
    own = [test for test in own if files.facts(test).checks_something]
    catching = set(trials.caught_by.values())
    apart = [test for test in own if not outcomes[test].calls and test not in catching]
    kata = " or ".join(f"`{name}`" for name in callable_names(key))
    if apart and (len(apart) > len(own) / 2 or not catching.intersection(own)):
        example = yield from exposure(key, missed)
        would = f" This one would: `{'; '.join(example.as_test().splitlines())}`" if example else ""
        return (
            f"{counted(len(apart), 'test')} of yours, such as {name_of(apart[0])}, never "
            f"{'reaches' if len(apart) == 1 else 'reach'} {kata}, and so cannot catch a mistake "
            f"in it.{would.replace(':;     ', ': ')}"
        )
    if catching or not own:
        return None
    if loose := (yield from first_loose_test(trials, own)):
        return (
            f"{name_of(loose)} passes even when {kata} gives it a wrong answer. "
            "Compare the answer with the exact value that you expect."
        )
    return (
        "Your tests catch nothing yet, because each of the wrong programs happens to be right "
        "for the inputs that they use. Try other inputs."
    )


def callable_names(key: AnswerKey) -> list[str]:
    names = key.lesson.exercise.names
    return [name for name in names if not name.endswith(("Error", "Exception"))] or list(names)


def first_loose_test(trials: Trials, tests: list[str]) -> Asking[str | None]:
    """Find a test that a mistake answered wrongly, and that passed all the same."""
    mistakes = trials.files.lesson.mistakes_to_catch
    for transcript in (yield from ask_all(list(map(trials.rounds.looking_at, mistakes)))):
        outcomes = Round(transcript).outcomes
        for test in filter(outcomes.__contains__, tests):
            if was_answered_wrongly(trials.reference.outcomes[test], outcomes[test]):
                return test
    return None


def was_answered_wrongly(right: Outcome, other: Outcome) -> bool:
    pairs = zip(right.log, other.log, strict=False)
    return any(a[0] == b[0] and a[1] and b[1] and a[1] != b[1] for a, b in pairs)


def name_of(test: str) -> str:
    return test.partition("::")[2].partition("[")[0]
