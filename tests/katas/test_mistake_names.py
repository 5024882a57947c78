"""A mistake's name says when it shows: every test that fits the name catches the mistake.

`names/` has a function for each kata, which gives the cases that fit each name. They are chosen by
reading the name alone, and never by running the mistake.
"""

from random import Random

import pytest

from benchmarks.mutants.running import failing
from katabox.packs import BUILT_IN
from tests.katas.lessons import trial
from tests.katas.names import classroom, games, objects, texts

MOST_CASES = 200
FITTING = vars(classroom) | vars(games) | vars(objects) | vars(texts)


@pytest.mark.slow
@pytest.mark.parametrize("kata_id", [kata.id for kata in BUILT_IN.katas])
def test_every_case_that_fits_a_name_catches_the_mistake(kata_id):
    kata, fitting, survived = trial(kata_id), FITTING[kata_id](), {}
    assert sorted(fitting) == sorted(kata.lesson.mistakes_to_catch)
    right = kata.program(kata.lesson.solution)
    for name, cases in fitting.items():
        assert cases, name
        wrong = kata.program(kata.lesson.source(name))
        for case in Random(name).sample(cases, min(len(cases), MOST_CASES)):
            if not any(failing(case, right.run(case), wrong.run(case))):
                survived[name] = case
    assert survived == {}
