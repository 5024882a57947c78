"""Values and their types, between Python and TypeScript."""

import io
import zipfile
from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

import pytest

from katabox.actions import TRY
from katabox.errors import InputError
from katabox.judge.asking import Asking
from katabox.messages import Message, say
from katabox.web.blobs import BlobFile
from katabox.web.rpc import call_error
from katabox.web.serialization import as_annotated, packed, unpacked
from katabox.web.typescript import Declarations, api_source


class Colour(Enum):
    RED = "red"


class File(NamedTuple):
    content: bytes
    lines: tuple[int, ...]


@dataclass
class Folder:
    files: dict[str, File]
    colour: Colour | None
    kind: Literal["a", "b"]


def test_records_and_bytes_come_back_as_they_went():
    folders = [Folder({"é\ud800": File(bytes(range(256)), (1, 2))}, Colour.RED, "a")]
    assert as_annotated(unpacked(*packed(folders)), list[Folder]) == folders


class Advice(NamedTuple):
    spans: list[Message | None]
    text: str


USE = say("Use {it} on `f`", it=TRY)
SPANS = [("words", "Use "), ("words", "the Try button"), ("words", " on "), ("code", "f")]
SENT = [{"kind": kind, "text": text} for kind, text in SPANS]


def test_the_annotation_decides_whether_a_message_goes_as_spans():
    sent = unpacked(*packed(Advice([USE, None, "so"], USE)))
    assert sent == {
        "spans": [SENT, None, [{"kind": "words", "text": "so"}]],
        "text": "Use the Try button on `f`",
    }
    assert as_annotated(sent, Advice).spans == ["Use the Try button on `f`", None, "so"]
    assert unpacked(*packed(USE, Message)) == SENT
    declarations = Declarations()
    assert declarations.type_of(Message | File | None) == (
        'Message | ({ $type: "File" } & File) | null'
    )
    assert "export type Message = Array<Span>;" in declarations.texts


def test_an_error_goes_in_the_pages_words_with_its_spans():
    sent = unpacked(*packed(call_error(InputError(USE))))
    assert (sent["kind"], sent["spans"]) == ("input", SENT)
    assert sent["message"] == "Use the Try button on `f`"


def test_a_name_in_a_message_cannot_reorder_the_words_around_it_and_a_file_is_left_alone():
    name = "a\u202e\n"
    sent = unpacked(*packed([Advice([Message(name)], Message(name)), name]))
    shown = "a\\u202e\n"
    assert sent == [{"spans": [[{"kind": "words", "text": shown}]], "text": shown}, name]


def test_annotations_become_typescript():
    def find(folder: Folder, most: int = 3) -> Asking[list[str | None]]: ...

    declarations = Declarations()
    assert declarations.signature(find) == (
        "(given: { folder: Folder; most?: number }, options?: Options)"
        " => Promise<Array<string | null>>"
    )
    assert declarations.texts == [
        "export type File = { content: Uint8Array<ArrayBuffer>; lines: Array<number> };",
        'export type Colour = "red";',
        "export type Folder = "
        '{ files: Record<string, File>; colour: Colour | null; kind: "a" | "b" };',
    ]
    with pytest.raises(TypeError, match="both have a File"):
        declarations.type_of(NamedTuple("File", []))
    with pytest.raises(TypeError, match="cannot cross"):
        declarations.type_of(complex)


def test_every_exposed_function_has_types_that_can_cross():
    assert "    report: (given: { kata: string;" in api_source()


def test_only_what_is_needed_of_a_large_file_is_read():
    whole, sizes = io.BytesIO(), []
    with zipfile.ZipFile(whole, "w") as archive:
        archive.writestr("video.mp4", bytes(10**6))
        archive.writestr("ticket.py", "pass")

    def read(start, end):
        sizes.append(end - start)
        return whole.getvalue()[start:end]

    with zipfile.ZipFile(io.BufferedReader(BlobFile(len(whole.getvalue()), read), 1000)) as archive:
        assert archive.read("ticket.py") == b"pass"
    assert sum(sizes) < 10_000
    with pytest.raises(OSError, match="changed or removed"):
        BlobFile(5, lambda *_: None).read()
