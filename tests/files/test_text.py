import gzip

import pytest

from katabox.files import text as reading
from katabox.files.text import read_exactly, read_lines, read_text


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
def test_characters_and_line_ends_survive_the_edge_of_a_block(saved, encoding, shift):
    start = "a" * (reading.BLOCK_BYTES - shift)
    assert read_text(saved(f"{start}é\r\nz".encode(encoding))) == f"{start}é\nz"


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
        ("é\n".encode() + b"\xe9\n", "line 2 is damaged or mixes"),
        (b"\xe9\n" + "é\n".encode(), "line 2 is damaged or mixes"),
        (b"PK\x03\x04", "zip archive"),
        (b"\x89PNG\0\0\0", "not a text file"),
        (gzip.compress(b"abc" * 99, mtime=0)[:-9], "cut short"),
        (b"\x1f\x8b not gzip", "damaged"),
    ],
)
def test_what_is_not_clearly_text_is_refused(saved, data, cause):
    with pytest.raises(ValueError, match=f"file.txt: .*{cause}"):
        read_text(saved(data))


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "absent", tmp_path):
        with pytest.raises(ValueError, match=f"cannot read .*{path.name}"):
            read_text(path)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_size_limit_counts_unpacked_bytes(saved, monkeypatch, pack):
    monkeypatch.setattr(reading, "WHOLE_FILE_BYTES", 1_000_000)
    with pytest.raises(ValueError, match="limit of 1 MB"):
        read_text(saved(pack(b"a" * 1_000_001)))
