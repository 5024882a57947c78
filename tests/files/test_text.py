import gzip
import io
import subprocess
import sys
from random import Random

import pytest

from katabox.files import text as reading
from katabox.files.text import (
    as_utf8,
    decoded,
    harmless,
    read_exactly,
    read_lines,
    read_text,
    stream_lines,
    stream_text,
)

WESTERN = [
    "café",
    "Zoë",
    "año",
    "€5",
    "£",
    "“x”",
    "ß",
    "½",
    "°",
    "1",
    "-7",
    "a",
    "#",
    "*",
    ".",
    "{}",
]
OTHERS = [
    "│─┌┐",
    "╔═╗",
    "→",
    "😀",
    "李",
    "日本語",
    "я",
    "Ωμέγα",
    "שלום",
    "مرحبا",
    "हिन्दी",
    "ไทย",
    "∑∫",
]
SAVED_AS = [
    ("", "utf-8"),
    ("", "cp1252"),
    *(("\ufeff", f"utf-{kind}") for kind in ("8", "16-le", "16-be", "32-le", "32-be")),
]


def streamed(path):
    return "".join(stream_text(path))


@pytest.fixture
def saved(tmp_path):
    def save(data):
        path = tmp_path / "file.txt"
        path.write_bytes(data)
        return path

    return save


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_way_of_saving_gives_the_same_lines(saved, encoding, line_end, pack):
    text = line_end.join([" one ", "", "café €5"])
    assert read_lines(saved(pack(text.encode(encoding)))) == [(1, "one"), (3, "café €5")]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("shift", range(4))
@pytest.mark.parametrize("blocks", [1, 3])
@pytest.mark.parametrize("read", [read_text, streamed])
def test_characters_and_line_ends_survive_the_edge_of_a_block(saved, encoding, shift, blocks, read):
    start = "a" * (blocks * reading.BLOCK_BYTES - shift)
    assert read(saved(f"{start}é\r\nz".encode(encoding))) == f"{start}é\nz"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("shift", range(4))
def test_a_line_longer_than_a_block_keeps_its_encoding(saved, encoding, shift):
    line = "a" * (2 + shift) + "é€," * reading.BLOCK_BYTES
    assert set(streamed(saved(line.encode(encoding)))) == set(line)


@pytest.mark.parametrize("place", range(5))
@pytest.mark.parametrize("end", [b"", b"\n"])
def test_a_stray_zero_does_not_make_a_file_utf16(saved, place, end):
    source = b"size = 1\n"[:place] + b"\0" + b"size = 1\n"[place:] + end
    assert decoded(source) is None
    assert as_utf8(source) == source
    for read in (read_text, streamed):
        with pytest.raises(ValueError, match="not a text file"):
            read(saved(source))


def test_a_windows_letter_may_be_the_last_byte(saved):
    assert read_text(saved(b"caf\xe9")) == "café"


def test_exact_reading_keeps_line_ends(saved):
    assert read_exactly(saved(b"a\r\nb\r")) == "a\r\nb\r"


def test_joined_gzip_files_are_read_whole(saved):
    big = b"a" * 300_000
    assert read_text(saved(gzip.compress(big) + gzip.compress(b"b"))) == big.decode() + "b"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04", "zip archive"),
        (b"\x89PNG\0\0\0", "not a text file"),
        (gzip.compress(b"abc" * 99, mtime=0)[:-9], "cut short"),
        (b"\x1f\x8b not gzip", "damaged"),
    ],
)
@pytest.mark.parametrize("read", [read_text, streamed])
def test_what_is_not_clearly_text_is_refused(saved, data, cause, read):
    with pytest.raises(ValueError, match=f"file.txt: .*{cause}"):
        read(saved(data))


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "absent", tmp_path):
        with pytest.raises(ValueError, match=f"cannot read .*{path.name}"):
            read_text(path)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_size_limit_counts_unpacked_bytes(saved, monkeypatch, pack):
    monkeypatch.setattr(reading, "WHOLE_FILE_BYTES", 1_000_000)
    with pytest.raises(ValueError, match="limit of 1 MB"):
        read_text(saved(pack(b"a" * 1_000_001)))


@pytest.mark.parametrize(("mark", "encoding"), SAVED_AS)
def test_any_text_is_read_as_it_was_written_and_can_be_written_back(saved, mark, encoding):
    random = Random(encoding)
    for _ in range(80):
        pool = WESTERN if encoding == "cp1252" else WESTERN + OTHERS
        words = random.choices(pool, k=random.choice([0, 1, 1, 2, 3, 10, 1000]))
        text = "".join(word + random.choice(" ,\n") for word in words)[: random.choice([-1, None])]
        found = decoded(content := (mark + text).encode(encoding))
        assert found.text == text == streamed(saved(content))
        assert (found.mark + found.text).encode(found.encoding) == content


def test_bytes_that_windows_has_no_letter_for_are_kept():
    found = decoded(b"Zo\x91 \x9d")
    assert found.text.encode(found.encoding) == b"Zo\x91 \x9d"


def test_a_file_that_mixes_two_encodings_is_read_as_the_one_that_fits(saved):
    assert read_text(saved("é\n".encode() + b"\xe9\n")) == "Ã©\né\n"


def test_a_stream_that_changes_its_encoding_names_the_line(saved):
    with pytest.raises(ValueError, match="line 100001 is damaged or mixes"):
        streamed(saved("é\n".encode() * 100_000 + b"\xe9\n"))


class Conversation(io.RawIOBase):
    """A pipe whose writer says no more until it has an answer."""

    said = b""

    def readable(self):
        return True

    def readinto(self, room):
        assert self.said, "this would wait for ever"
        size = len(self.said)
        room[:size], self.said = self.said, b""
        return size


@pytest.mark.parametrize(("mark", "encoding"), SAVED_AS)
def test_a_line_from_a_pipe_is_given_before_the_next_is_written(monkeypatch, mark, encoding):
    pipe = Conversation()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(pipe)))
    lines = stream_lines("-")
    for start, move in [(mark, "a"), ("", "café"), ("", "cord")]:
        pipe.said = f"{start}{move}\n".encode(encoding)
        assert next(lines) == move


def test_a_pipe_may_begin_with_an_empty_line(monkeypatch):
    pipe = Conversation()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(pipe)))
    pipe.said = b"\n"
    assert next(stream_lines("-")) == ""


@pytest.mark.parametrize(("mark", "encoding"), SAVED_AS)
@pytest.mark.parametrize(
    "heading", ["", "# coding: {}\n", "#!/bin/python\r\n# -*- coding: {} -*-\n"]
)
def test_a_python_file_means_the_same_in_every_encoding(mark, encoding, heading):
    names = {}
    exec(as_utf8(f"{mark}{heading.format(encoding)}price = 'Zoë €5'\n".encode(encoding)), names)
    assert names["price"] == "Zoë €5"


@pytest.mark.parametrize(
    ("declared", "saved_as"), [("koi8-r", "koi8-r"), ("cp1251", "utf-16"), ("cp1251", "utf-8-sig")]
)
def test_a_coding_line_is_believed_where_python_could_believe_it(declared, saved_as):
    source = "# coding: {}\nword = 'привет'  # coding: mine\n"
    assert as_utf8(source.format(declared).encode(saved_as)) == source.format("utf-8").encode()


@pytest.mark.parametrize("source", [b"x = 1\r\n", "\ufeffé = 1".encode(), b"\x89PNG\0\0"])
def test_utf8_and_what_is_not_text_are_left_alone(source):
    assert as_utf8(source) == source


def test_control_characters_are_spelt_out():
    assert harmless("é\t\x1b[2J\u202e\n") == "é\t\\x1b[2J\\u202e\n"


@pytest.mark.slow
def test_our_own_katas_and_plain_work_are_read_without_loading_the_detector():
    program = """
import sys
from katabox.files.text import as_utf8, text_of
from katabox.packs import BUILT_IN, lesson
assert [lesson.lesson_of(kata) for kata in BUILT_IN.katas]
as_utf8("é = 1".encode()), text_of(b"format = 1", "katabox.toml")
assert "charset_normalizer" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
