"""`kata check --all`: a line for each started kata. One that cannot be checked stops no other."""

from collections.abc import Iterator
from typing import Any

from katabox.console.terminal import print_json, styled, wrapped
from katabox.errors import InputError
from katabox.feedback.next_step import next_step
from katabox.feedback.report import REPORT_FORMAT
from katabox.packs import Kata

from . import explained
from .replay import COLOURS
from .session import Checked, Session, show_outcome

Result = tuple[Kata, Checked | str]  # The check, or why there is none.


def check_all(session: Session) -> int:
    workspace = session.workspace
    katas = [kata for kata in workspace.pack.katas if workspace.folder(kata).is_dir()]
    if not katas:
        raise InputError("no kata is started yet: run `kata start`")
    results, reports = [], []
    for kata, result in each_checked(session, katas):
        results.append(result)
        if session.as_json:
            reports.append(json_of(session, kata, result))
        else:
            show(session, kata, result, width=max(len(kata.id) for kata in katas))
    passes = [not isinstance(result, str) and result.report.passed for result in results]
    if session.as_json:
        print_json(reports)
    else:
        left = [kata for kata, passed in zip(katas, passes, strict=True) if not passed]
        more = f" For a whole report, run `kata check {left[0].id}`." if left else ""
        print(f"\n{wrapped(f'{sum(passes)} of {len(katas)} started pass.{more}')}")
    return 2 if any(isinstance(result, str) for result in results) else 0 if all(passes) else 1


def each_checked(session: Session, katas: list[Kata]) -> Iterator[Result]:
    for kata in katas:
        try:
            checked = session.check(kata)
        except (InputError, OSError) as error:
            yield kata, explained(error)
        else:
            session.record(checked, as_current=False)
            yield kata, checked


def json_of(session: Session, kata: Kata, result: Checked | str) -> dict[str, Any]:
    if isinstance(result, str):
        return {"format": REPORT_FORMAT, "kata": kata.id, "passed": False, "error": result}
    return session.json_of(result)


def show(session: Session, kata: Kata, result: Checked | str, width: int) -> None:
    if isinstance(result, str):
        print(f"{kata.id:{width}}  not checked\n{wrapped(result, '    ', '    ')}", flush=True)
        return
    light, step = result.report.light, next_step(result.key.lesson, result.report)
    state = "passes" if result.report.passed else f"{light}, not passed"
    print(f"{kata.id:{width}}  {styled(state, COLOURS[light])}", flush=True)
    if step:
        print(wrapped(step.advice, "    ", "    "))
    if (outcome := session.commit(result)) and outcome.is_news:
        show_outcome(outcome, indent="    ")
