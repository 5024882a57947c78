import pytest

from katabox.authoring.merge import merged_files
from katabox.authoring.mistakes import as_replacement, most_telling
from katabox.authoring.mutants import EditKind, mutants_of

SOLUTION = """\
def top(é, items):
    best = items[0]
    total = 0
    for item in items:
        total += item
        total += item
        if item > best:
            best = item
        elif item < é:
            print(f"low {item + 1}")
    return best, total
"""


@pytest.mark.parametrize(
    ("kind", "answer"),
    [
        (EditKind.FROM_ZERO, (0, -8)),
        (EditKind.ONE_TURN, (-3, -6)),
        (EditKind.OVERWRITTEN, (-1, -2)),
    ],
)
def test_beginners_slips_are_among_the_mutants(kind, answer):
    scope = {}
    exec(next(each for each in mutants_of(SOLUTION) if each.kind is kind).source, scope)
    assert scope["top"](-9, [-3, -1]) == answer


def test_every_mutant_compiles_and_can_be_written_as_one_unique_replacement():
    for mutant in mutants_of(SOLUTION):
        ((old, new),) = as_replacement(mutant).items()
        assert SOLUTION.count(old) == 1
        assert SOLUTION.replace(old, new) == mutant.source != SOLUTION
        compile(mutant.source, "mutant", "exec")


def test_a_mistake_whose_catching_implies_others_is_kept_in_their_place():
    narrow, wide, wider, apart = map(frozenset, ["a", "ab", "abc", "z"])
    candidates = [wider, wide, narrow, apart]
    assert most_telling(candidates, dict.fromkeys(candidates, 1), 10) == [narrow, apart]


@pytest.mark.parametrize(
    ("edited", "new", "result"),
    [
        ("a B c", "x a b c d", "x a B c d"),
        ("a B c", "c b a", "c B a"),
        ("a c", "a b c d", "a c d"),
        ("a c", "a x c", "a x c"),
        ("a b n c", "x a b c", "x a b n c"),
        ("a B c", "a x c", "a B c"),
        ("a b c", "x y", "x y"),
    ],
)
def test_edits_are_kept_wherever_their_lines_have_gone(edited, new, result):
    files = [{"f": "".join(f"{w}\n" for w in t.split()).encode()} for t in ("a b c", edited, new)]
    assert merged_files(*files)["f"].decode().split() == result.split()


def test_added_files_stay_and_deleted_or_obsolete_ones_go():
    before, there = {"gone": b"1", "old": b"2"}, {"old": b"2", "own": b"3"}
    assert merged_files(before, there, {"gone": b"1", "new": b"4"}) == {"own": b"3", "new": b"4"}
