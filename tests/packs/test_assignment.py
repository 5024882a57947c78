import base64
import json
import shutil
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import katabox
from katabox.errors import InputError
from katabox.packs import BUILT_IN, open_pack
from katabox.packs import assignment as assignment_module
from katabox.packs.assignment import assignment_bytes, read_assignment, seal, unseal
from katabox.packs.lesson import lesson_of

TICKET = assignment_bytes([BUILT_IN.find("ticket")], "Week 1")


@pytest.fixture
def pack(tmp_path):
    return shutil.copytree(Path(katabox.__file__).parent / "example-pack", tmp_path / "pack")


def test_every_kata_travels_whole_in_the_order_given():
    katas = BUILT_IN.katas[::-1]
    assignment = read_assignment(assignment_bytes(katas, "All\n of  them"))
    assert (assignment.title, assignment.is_assignment) == ("All of them", True)
    for sent, received in zip(katas, assignment.katas, strict=True):
        assert lesson_of(received) == lesson_of(sent)
        assert received.starting_files() == sent.starting_files()
        for fact in ("id", "summary", "day", "practises"):
            assert getattr(received, fact) == getattr(sent, fact)
    assert assignment.find("Day9").id == assignment.find("BOWLING?").id == "bowling"


def test_solutions_are_shown_only_when_the_teacher_allows():
    allowed = assignment_bytes([BUILT_IN.find("ticket")], "Week 1", with_solutions=True)
    assert read_assignment(allowed).shows_solutions
    assert not read_assignment(TICKET).shows_solutions
    assert BUILT_IN.shows_solutions and not BUILT_IN.is_assignment


def test_a_look_or_a_standard_decoder_shows_no_reference():
    raw = base64.b64decode(TICKET.split(b"\n", 2)[2])
    assert b"def ticket" not in TICKET + raw
    with pytest.raises(zlib.error):
        zlib.decompress(raw[assignment_module.DIGEST_BYTES :])


def test_the_same_katas_give_the_same_bytes():
    assert assignment_bytes(read_assignment(TICKET).katas, "Week 1") == TICKET


def test_another_kata_is_refused_with_those_that_there_are():
    with pytest.raises(InputError, match="no kata 'bowling' in this assignment, which has ticket"):
        read_assignment(TICKET).find("bowling")


def test_data_files_travel_as_bytes_and_litter_stays_behind(pack):
    for name in ("years.bin", ".DS_Store", "leap_year.py~"):
        (pack / "leap_year/start" / name).write_bytes(bytes(range(256)))
    given = read_assignment(assignment_bytes(open_pack(pack).katas, "")).katas[0].starting_files()
    assert sorted(given) == ["README.md", "leap_year.py", "test_leap_year.py", "years.bin"]
    assert given["years.bin"] == bytes(range(256))


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_it_survives_being_saved_again_as_text(encoding):
    saved = TICKET.decode().replace("\n", " \r\n").encode(encoding)
    assert read_assignment(saved).title == "Week 1"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"<html>Sign in</html>", "is not an assignment"),
        (b"PK\x03\x04\0\0", "is not an assignment"),
        (TICKET.replace(b"format 1", b"format 3"), "format 3, which needs a newer katabox"),
        (TICKET[:500] + b"\0" * 9 + TICKET[509:], "is damaged"),
        (TICKET[:500] + TICKET[500:600].swapcase() + TICKET[600:], "is damaged"),
        (seal(b"[]"), "is damaged"),
        (seal(b'{"title": "", "with_solutions": false, "katas": {}}'), "is damaged"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_by_name(content, cause):
    with pytest.raises(InputError, match=f"^week1.katabox .*{cause}"):
        read_assignment(content, "week1.katabox")


@given(st.integers(30, len(TICKET) - 5))
def test_a_download_cut_anywhere_is_refused(length):
    with pytest.raises(InputError, match="damaged or cut short"):
        read_assignment(TICKET[:length])


@pytest.mark.parametrize("name", ["start/../up.py", "start/..", "start/C:up", "start/a\\b"])
def test_no_starting_file_can_leave_its_folder(name):
    record = json.loads(unseal(TICKET, ""))
    record["katas"]["ticket"][name] = ""
    with pytest.raises(InputError, match="damaged"):
        read_assignment(seal(json.dumps(record).encode()))


def test_size_is_limited_packed_unpacked_and_when_written(monkeypatch):
    small_but_swelling = seal(b" " * 2000)
    monkeypatch.setattr(assignment_module, "MOST_BYTES", 1000)
    with pytest.raises(InputError, match="too large: the limit"):
        read_assignment(TICKET)
    with pytest.raises(InputError, match="too large once unpacked"):
        read_assignment(small_but_swelling)
    with pytest.raises(InputError, match="starting files are too large"):
        assignment_bytes([BUILT_IN.find("ticket")], "")


@pytest.mark.parametrize("value", ['"loops"', "[1]"])
def test_practises_must_be_a_list_of_phrases(pack, value):
    (pack / "leap_year/kata.toml").write_text(f"practises = {value}")
    with pytest.raises(InputError, match="practises must be a list of phrases"):
        _ = open_pack(pack).katas
