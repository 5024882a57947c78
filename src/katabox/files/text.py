"""The one reader of users' text: any common encoding, any line ends, a path or a pipe."""

import codecs
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from io import BufferedIOBase, BufferedReader, BytesIO, IncrementalNewlineDecoder
from typing import NamedTuple, cast

from katabox.errors import InputError

Source = str | os.PathLike[str]

STANDARD_INPUT = "-"
WESTERN = ("cp1252", "latin_1")  # The last fits any bytes.
BLOCK_BYTES = 1 << 16
WHOLE_FILE_BYTES = 200_000_000
GZIP_START = b"\x1f"  # A pipe may have only one byte to show, and no text begins with this one.
NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
INVISIBLE = "\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}\x1a"  # \x1a ends old DOS files.
# The last two ranges turn the direction of the text round.
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Unmarked UTF-16 has a zero beside each Latin letter, so a zero beside only the first is a stray.
STRAY_ZERO = re.compile(rb"(?:\0[^\0]|[^\0]\0)[^\0]{2}")
CODING_LINE = re.compile(r"\A((?:[^\r\n]*(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*)[-\w.]+")


class Decoded(NamedTuple):
    """`(mark + text).encode(encoding)` gives the same bytes again."""

    text: str
    encoding: str
    mark: str = ""  # The byte-order mark, if there was one.


def decode(content: bytes, others: Sequence[str] = WESTERN) -> Decoded:
    """Turn any bytes into characters, by a Unicode encoding or by one of the others."""
    if content.isascii() and b"\0" not in content:  # So most commands start without the imports.
        return Decoded(content.decode(), "utf_8")
    from json import detect_encoding

    from charset_normalizer import from_bytes

    unicode = "utf_8" if STRAY_ZERO.match(content) else detect_encoding(content)
    # With no sample to score, it goes by what fits. Its scores are made for prose, and would
    # take a short file, or one full of symbols, for another encoding.
    encodings = [unicode.removesuffix("-sig"), *others]
    fits = from_bytes(
        content, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False
    )
    text, encoding, has_mark = str(fits[0]), fits[0].encoding, fits[0].bom
    if encoding in ("utf_16", "utf_32"):  # It names no byte order, which writing back must keep.
        encoding += "_le" if content.startswith(b"\xff") else "_be"
    return Decoded(text, encoding, "\ufeff" if has_mark else "")


def decoded(content: bytes) -> Decoded | None:
    """Return the text with its line ends as they are, or None if the bytes are not text."""
    found = decode(content)
    return None if "\0" in found.text else found


def as_utf8(source: bytes) -> bytes:
    """Return a Python file in UTF-8, with a coding line that agrees. What is not text stays."""
    from tokenize import detect_encoding

    # A file that Python can read means what Python reads, by its coding line if it has one.
    with suppress(SyntaxError, UnicodeError, LookupError):
        encoding, _ = detect_encoding(BytesIO(source).readline)
        text = source.decode(encoding)
        if "\0" not in text:
            return source if encoding.startswith("utf-8") else recoded(text)
    found = decoded(source)
    return recoded(found.text) if found else source


def recoded(source: str) -> bytes:
    return CODING_LINE.sub(r"\1utf-8", source).encode()


def harmless(text: str) -> str:
    """Spell out control characters, so that they cannot drive a terminal or reorder words."""
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def source_name(source: Source) -> str:
    return "standard input" if source == STANDARD_INPUT else os.fspath(source)


def read_exactly(source: Source) -> str:
    """Return the whole text, with its line ends as they are."""
    with opened(source) as file:
        content = bytearray()
        while block := file.read(BLOCK_BYTES):
            content += block
            if len(content) > WHOLE_FILE_BYTES:
                raise InputError(f"it is over the limit of {WHOLE_FILE_BYTES // 1_000_000} MB")
        return checked(bytes(content))


def read_text(source: Source) -> str:
    """Return the whole text, tidied as by `stream_text`."""
    return "".join(tidied([read_exactly(source)]))


def text_of(content: bytes, name: str) -> str:
    """Return the text of a file that is already in memory, as `read_text` would."""
    with naming(name):
        return "".join(tidied([checked(content)]))


def read_lines(source: Source) -> list[tuple[int, str]]:
    """Return the number and stripped text of each line that is not blank."""
    stripped = map(str.strip, read_text(source).split("\n"))
    return [(number, line) for number, line in enumerate(stripped, start=1) if line]


def stream_text(source: Source) -> Iterator[str]:
    """Yield a file of any size in blocks, with LF line ends and no invisible marks."""
    return tidied(decoded_blocks(source))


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


def checked(content: bytes) -> str:
    refuse_documents(content)
    return only_text(decode(content).text)


def refuse_documents(content: bytes) -> None:
    for start, kind in NOT_TEXT.items():
        if content.startswith(start):
            raise InputError(f"it is {kind}; save it as plain text")


def only_text(text: str) -> str:
    if "\0" in text:
        raise InputError("it is not a text file")
    return text


def decoded_blocks(source: Source) -> Iterator[str]:
    """The first block that has more than ASCII in it settles the encoding."""
    with opened(source) as file:
        is_settled, line = False, 1
        try:
            while block := next_block(file):
                if not is_settled:
                    refuse_documents(block)
                    # In UTF-16 and UTF-32, a line's end has zeros that may not have been read yet.
                    is_cut = b"\0" in block and block.endswith(b"\n")
                    rest = bytes(-len(block) % 4) if is_cut else b""
                    decoder = codecs.getincrementaldecoder(decode(block + rest).encoding)()
                    is_settled = not block.isascii() or b"\0" in block
                yield (text := only_text(decoder.decode(block)))
                line += text.count("\n")
            if is_settled:
                decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            line += error.object.count(b"\n", 0, error.start)
            raise InputError(f"line {line} is damaged or mixes two encodings") from None


def next_block(file: BufferedIOBase) -> bytes:
    """Wait only for the end of a line, since a pipe may be a conversation."""
    block = file.read1(BLOCK_BYTES)
    if not block or block.rstrip(b"\0").endswith(b"\n"):
        return block
    longer = bytearray(block + file.readline(BLOCK_BYTES))
    # A very long line is cut, but not inside a UTF-8 letter: half of one fits only Windows-1252.
    while longer[-1] > 0x7F and 0 not in longer[-4:] and (more := file.read(1)):
        longer += more
    return bytes(longer)


@contextmanager
def opened(source: Source) -> Iterator[BufferedIOBase]:
    """Open a file or the standard input, and unpack it if it is gzipped."""
    with naming(source_name(source)), ExitStack() as files:
        if source == STANDARD_INPUT:
            file = cast(BufferedReader, sys.stdin.buffer)
        else:
            file = files.enter_context(open(source, "rb"))  # noqa: PTH123
        if first_byte(file) != GZIP_START:
            yield file
            return
        import gzip
        import zlib

        try:
            yield files.enter_context(gzip.GzipFile(fileobj=file, mode="rb"))
        except EOFError:
            raise InputError("its gzip data is cut short") from None
        except (gzip.BadGzipFile, zlib.error):
            raise InputError("its gzip data is damaged") from None


def first_byte(file: BufferedReader | BytesIO) -> bytes:
    """Look without taking. A standard input that is held in memory cannot peek."""
    return (file.getvalue() if isinstance(file, BytesIO) else file.peek(1))[:1]


@contextmanager
def naming(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {name}: {getattr(error, 'strerror', '') or error}") from None
