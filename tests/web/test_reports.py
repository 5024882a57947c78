"""The page's reports are the command's."""

from katabox.packs import BUILT_IN
from tests.checking import check, lesson, work_of
from tests.web.driving import call


def three_works(kata):
    mistake = lesson(kata).source(next(iter(lesson(kata).mistakes)))
    codes = {"right": lesson(kata).solution, "starter": lesson(kata).starter, "mistake": mistake}
    return {name: work_of(kata, code.encode()) for name, code in codes.items()}


def test_the_right_solution_the_starter_and_a_mistake_get_the_same_report_as_natively(page):
    statuses = []
    for kata in BUILT_IN.katas:
        for name, work in three_works(kata.id).items():
            report = call(page, "checks.report", kata=kata.id, files=work)
            assert report == check(lesson(kata.id), work).as_json(), (kata.id, name)
            statuses.append(report["code"]["status"])
    assert statuses == ["passed", "failed", "failed"] * 23
