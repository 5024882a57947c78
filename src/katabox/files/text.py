"""The one reader of users' text files: any common encoding, any line ends, a path or a pipe."""

import codecs
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from io import BufferedIOBase, IncrementalNewlineDecoder
from itertools import chain
from typing import BinaryIO, NamedTuple, cast

from katabox.errors import InputError

Source = str | os.PathLike[str]

STANDARD_INPUT = "-"
ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252"]
BLOCK_BYTES = 1 << 16
WHOLE_FILE_BYTES = 200_000_000
LONGEST_MARK = 5
GZIP_MARK = b"\x1f\x8b"
NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
UTF8_LETTER = re.compile(rb"\xc3[\xa0-\xbf]|\xe2\x80[\x90-\xa6]")  # Accents, dashes and quotes.
INVISIBLE = "\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}\x1a"  # \x1a ends old DOS files.


class Decoded(NamedTuple):
    text: str
    encoding: str


def decoded(content: bytes) -> Decoded | None:
    """Return the text as it is, without a byte-order mark, or None if the bytes are not text."""
    from charset_normalizer import from_bytes

    best = from_bytes(content, cp_isolation=ENCODINGS).best()
    return None if best is None else Decoded(str(best), best.encoding)


def source_name(source: Source) -> str:
    return "standard input" if source == STANDARD_INPUT else os.fspath(source)


def read_exactly(source: Source) -> str:
    """Return the whole text, with its line ends as they are."""
    return "".join(decoded_blocks(source, WHOLE_FILE_BYTES))


def read_text(source: Source) -> str:
    """Return the whole text, tidied as by `stream_text`."""
    return "".join(tidied(decoded_blocks(source, WHOLE_FILE_BYTES)))


def text_of(content: bytes, name: str) -> str:
    """Return the text of a file that is already in memory, as `read_text` would."""
    try:
        return "".join(tidied(decode(iter([content]))))
    except InputError as error:
        raise InputError(f"cannot read {name}: {error}") from None


def read_lines(source: Source) -> list[tuple[int, str]]:
    """Return the number and stripped text of each line that is not blank."""
    stripped = map(str.strip, read_text(source).split("\n"))
    return [(number, line) for number, line in enumerate(stripped, start=1) if line]


def stream_text(source: Source) -> Iterator[str]:
    """Yield a file of any size in blocks, with LF line ends and no invisible marks."""
    return tidied(decoded_blocks(source, limit=None))


def stream_lines(source: Source) -> Iterator[str]:
    """Yield each line as soon as it is complete."""
    rest = ""
    for block in stream_text(source):
        *lines, rest = (rest + block).split("\n")
        yield from lines
    if rest:
        yield rest


def tidied(blocks: Iterable[str]) -> Iterator[str]:
    newlines = IncrementalNewlineDecoder(None, translate=True)
    for block in blocks:
        for mark in INVISIBLE:
            block = block.replace(mark, "")
        yield newlines.decode(block)
    yield newlines.decode("", final=True)


def decoded_blocks(source: Source, limit: int | None) -> Iterator[str]:
    name = source_name(source)
    try:
        with open_source(source, limit) as file:
            yield from decode(within(limit, byte_blocks(file)))
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror or error}") from None
    except ValueError as error:
        raise InputError(f"cannot read {name}: {error}") from None


def open_source(source: Source, limit: int | None) -> "BinaryIO | nullcontext[BinaryIO]":
    if source == STANDARD_INPUT:
        return nullcontext(sys.stdin.buffer)
    check_size(os.stat(source).st_size, limit)  # noqa: PTH116
    return open(source, "rb")  # noqa: PTH123


def check_size(size: int, limit: int | None) -> None:
    if limit is not None and size > limit:
        raise InputError(f"it is over the limit of {limit // 1_000_000} MB")


def within(limit: int | None, blocks: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for block in blocks:
        size += len(block)
        check_size(size, limit)
        yield block


def byte_blocks(file: BinaryIO) -> Iterator[bytes]:
    """Take what is there without waiting for more, since a pipe may be a conversation."""
    rest = iter(partial(cast(BufferedIOBase, file).read1, BLOCK_BYTES), b"")
    first = b""
    while len(first) < LONGEST_MARK and b"\n" not in first and (more := next(rest, b"")):
        first += more
    blocks = chain([first], rest)
    return gunzipped(blocks) if first.startswith(GZIP_MARK) else blocks


def gunzipped(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Unpack a stream that cannot be rewound, a block at a time however well it was packed."""
    import zlib

    new_member = partial(zlib.decompressobj, wbits=16 + zlib.MAX_WBITS)
    member = new_member()
    try:
        for packed in blocks:
            while packed:
                if member.eof:
                    member = new_member()
                yield member.decompress(packed, BLOCK_BYTES)
                packed = member.unused_data or member.unconsumed_tail
        yield member.flush()
    except zlib.error:
        raise InputError("its gzip data is damaged") from None
    if not member.eof:
        raise InputError("its gzip data is cut short")


def decode(blocks: Iterator[bytes]) -> Iterator[str]:
    """Decode by the byte-order mark; without one as UTF-8, or failing that as Windows-1252."""
    first = next(blocks, b"")
    for mark, kind in NOT_TEXT.items():
        if first.startswith(mark):
            raise InputError(f"it is {kind}; save it as plain text")
    encoding = declared_encoding(first)
    decoder = codecs.getincrementaldecoder(encoding or "utf-8")()
    undecided = encoding is None
    line = 1
    for block, final in chain([(first, False)], ((b, False) for b in blocks), [(b"", True)]):
        try:
            try:
                text = decoder.decode(block, final)
            except UnicodeDecodeError as error:
                if not (undecided and error.object[: error.start].isascii()):
                    raise
                decoder = Windows1252Decoder()
                text = decoder.decode(error.object)
        except UnicodeDecodeError as error:
            line += error.object.count(b"\n", 0, error.start)
            raise InputError(f"line {line} is damaged or mixes two encodings") from None
        if "\0" in text:
            raise InputError("it is not a text file, or is UTF-16 with no byte-order mark")
        undecided = undecided and text.isascii()
        line += text.count("\n")
        yield text


def declared_encoding(start: bytes) -> str | None:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding
    # Unmarked UTF-16 shows itself by a zero beside each Latin letter.
    if re.match(rb"(?:[^\0]\0){2}|[^\0]\0\Z", start):
        return "utf-16-le"
    if re.match(rb"(?:\0[^\0]){2}|\0[^\0]\Z", start):
        return "utf-16-be"
    return None


class Windows1252Decoder(codecs.IncrementalDecoder):
    """Windows-1252, with its five unassigned bytes read as in Latin-1."""

    def __init__(self) -> None:
        super().__init__()
        self.table = {byte: bytes([byte]).decode("cp1252", "ignore") or byte for byte in range(256)}

    def decode(self, input: bytes, final: bool = False) -> str:  # type: ignore[override]
        if stray := UTF8_LETTER.search(input):
            raise UnicodeDecodeError("cp1252", input, *stray.span(), "this is UTF-8")
        return input.decode("latin-1").translate(self.table)
