"""Making an assignment, and opening one from its own file or from the class page that holds it."""

from base64 import b64decode
from typing import BinaryIO, NamedTuple

from katabox.app.assign import chosen_katas, chosen_terms, make_assignment, sealed_among
from katabox.errors import InputError
from katabox.files.formats import parse_json
from katabox.files.names import portable
from katabox.packs import Pack
from katabox.packs.assignment import (
    MOST_BYTES,
    Assignment,
    assigned_terms,
    damaged,
    read_assignment,
    unseal,
)
from katabox.web.serialization import unpacked

from ..calls import exposed
from ..learner_folder import pack_of
from ..page import BUILT_FROM, OPENING

LARGEST_PAGE = 100_000_000
LONGEST_FILE_NAME = 60
MAKING = "making"  # The key that only a teacher's own file of katas has.


class AssignmentFile(NamedTuple):
    stem: str  # A name for its files, without an ending.
    content: bytes
    title: str
    katas: list[str]
    shows_solutions: bool
    tasks: dict[str, str]
    catch: int
    hints: str


@exposed
def make(
    katas: list[str],
    title: str,
    with_solutions: bool,
    source: bytes | None,
    page: bytes | None,
    catch: str = "100",
    hints: str = "all",
    own: bytes | None = None,
) -> AssignmentFile:
    """`source` is the assignment that the teacher opened, and `page` the one inside this page.

    `own` has the katas that they made here. A kata may end in its task, as for `kata assign`.
    """
    if not (catch := catch.strip().rstrip("% ")).isdecimal():
        raise InputError(f"the share to catch must be a whole number from 1 to 100, not {catch!r}")
    offered = with_own(pack_of(source), own)
    terms = chosen_terms(offered, katas, int(catch), hints)
    chosen, sources = chosen_katas(offered, katas), [pack_of(source), pack_of(page)]
    content = make_assignment(
        chosen, title, with_solutions=with_solutions, sources=sources, terms=terms
    )
    return described(content, title)


def with_own(source: Pack, own: bytes | None) -> Pack:
    """The teacher's own kata wins over another of the same id."""
    if own is None:
        return source
    return Assignment(source.folder, b"", "your katas", [*pack_of(own).katas, *source.katas], True)


@exposed
def is_sealed(source: bytes | None, page: bytes | None) -> bool:
    return sealed_among([pack_of(source), pack_of(page)]) is not None


@exposed
def read(name: str, file: BinaryIO) -> AssignmentFile:
    try:
        content = file.read(MOST_BYTES + 1)
        if BUILT_FROM.search(content):
            content = assignment_in_page(content + file.read(LARGEST_PAGE), name)
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror or error}") from None
    return described(content, name)


def assignment_in_page(page: bytes, name: str) -> bytes:
    try:
        opening = parse_json(OPENING.findall(page)[0])
        attached = list(map(b64decode, opening["attached"]))
        assignment = unpacked(opening["text"], attached)["assignment"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise damaged(name) from None
    if not isinstance(assignment, bytes):
        raise InputError(f"{name} is katabox with no assignment inside: open the class's own page")
    return assignment


def described(content: bytes, name: str) -> AssignmentFile:
    pack = read_assignment(content, name)
    stem = portable(pack.title[:LONGEST_FILE_NAME].strip(". ") or "assignment")
    tasks: dict[str, str] = {kata.id: assigned_terms(kata).task for kata in pack.katas}
    _, catch, hints, _ = assigned_terms(pack.katas[0])
    # A teacher's own file has its solutions for their sake, and not to show to a class.
    is_shown = pack.shows_solutions and MAKING not in parse_json(unseal(content, name))
    return AssignmentFile(stem, content, pack.title, list(tasks), is_shown, tasks, catch, hints)
