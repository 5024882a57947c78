"""The slip behind a test that fails even on a correct solution."""

import ast

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.failures import Failure

from .errors import slip_in_error
from .files import File, literal, spans
from .raising import expected_wrongly
from .wrong_types import mismatch


def slip_in_test(failure: Failure, noted: list[Slip]) -> Slip | None:
    """`noted` holds the slips that were read in the test files, whatever happened."""
    sources, lesson, place = failure.files.sources, failure.files.lesson, failure.place
    if place is None or place.file not in sources.trees:
        return None
    file, error_info = File(place.file, sources), failure.error_info
    on_the_line = [s for s in noted if s.place == place and s.kind is SlipKind.COMPARES_NOTHING]
    if slip := expected_wrongly(file, place, error_info) or next(iter(on_the_line), None):
        return slip
    if failure.outcome.comparison:
        return wrong_type_expected(failure, file) or is_for_equals(failure, file)
    if failure.is_the_katas_error or failure.attribute_meant or failure.attribute_as_key:
        return None
    return slip_in_error(lesson, sources, error_info)


def sides_of(failure: Failure, file: File) -> tuple[str | None, str | None]:
    """Return what the kata gave, and then what the test expects."""
    left, right = failure.comparison.left, failure.comparison.right
    last = failure.outcome.last
    compared = [node for node in file.every(ast.Compare) if spans(node, failure.place)]
    is_reversed = any(literal(node.left) is not ... for node in compared[:1])
    is_reversed |= bool(last and last.gives == right != left)
    return (right, left) if is_reversed else (left, right)


def wrong_type_expected(failure: Failure, file: File) -> Slip | None:
    found = failure.comparison.operator in ("==", "is") and mismatch(*sides_of(failure, file))
    if not found:
        return None
    return Slip(SlipKind.WRONG_TYPE, *found, failure.place, file.sources.line_at(failure.place))


def is_for_equals(failure: Failure, file: File) -> Slip | None:
    operator, left, right, *_ = failure.comparison
    if operator != "is" or left != right or left is None:
        return None
    cause = "`is` asks whether two things are the very same object, not whether they are equal."
    fix = "Compare values with ==, and keep `is` for True, False and None."
    return Slip(SlipKind.SPELLING, cause, fix, failure.place, file.sources.line_at(failure.place))
