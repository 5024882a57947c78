from katabox.feedback.problems import SENTENCES
from katabox.feedback.wrong_cases import FLAWS
from katabox.judge.findings import Flaw, Kind


def test_whatever_the_judge_can_find_has_a_sentence():
    assert {*SENTENCES, *FLAWS} == {*Kind, *Flaw}


def test_no_sentence_has_a_terminals_words_built_in():
    for template in [*SENTENCES.values(), *FLAWS.values()]:
        assert "`kata " not in template
        assert "he statement" not in template
