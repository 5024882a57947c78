"""A file as pieces of its earlier self and new text, found in time linear in its size."""

from base64 import b64decode, b64encode
from collections.abc import Iterator

Piece = list[int] | str | dict[str, str]
"""`[start, stop]` of the earlier bytes, new text, or `{"base64": ...}` for other new bytes."""

SHORTEST_COPY = 12  # Naming a shorter stretch takes more room than repeating it.


def delta(old: bytes, new: bytes) -> list[Piece]:
    pieces: list[Piece] = []
    done = 0
    for place, start, length in shared_stretches(old, new):
        if length >= SHORTEST_COPY:
            pieces += [literal(new[done:place]), [start, start + length]]
            done = place + length
    return [piece for piece in (*pieces, literal(new[done:])) if piece]


def shared_stretches(old: bytes, new: bytes) -> Iterator[tuple[int, int, int]]:
    """Yield a place in the new bytes, one in the old, and how far they agree from there."""
    head = shared_length(old, 0, new, 0)
    tail = shared_length(old[head:][::-1], 0, new[head:][::-1], 0)
    yield 0, 0, head
    old_body, new_body = old[: len(old) - tail], new[: len(new) - tail]
    starts: dict[bytes, int] = {}
    for start, line in lines_from(old_body, head):
        starts.setdefault(line, start)
    done = head
    for place, line in lines_from(new_body, head):
        if place >= done and line in starts:
            length = shared_length(old_body, starts[line], new_body, place)
            yield place, starts[line], length
            done = place + length
    yield len(new_body), len(old_body), tail


def lines_from(content: bytes, place: int) -> Iterator[tuple[int, bytes]]:
    for line in content[place:].splitlines(keepends=True):
        yield place, line
        place += len(line)


def shared_length(old: bytes, start: int, new: bytes, place: int) -> int:
    """Compare in strides that double while they agree, since a byte at a time is slow."""
    length, stride = 0, 1
    while stride:
        ahead = old[start + length : start + length + stride]
        if len(ahead) == stride and new.startswith(ahead, place + length):
            length, stride = length + stride, stride * 2
        else:
            stride //= 2
    return length


def literal(content: bytes) -> Piece:
    try:
        return content.decode()
    except UnicodeDecodeError:
        return {"base64": b64encode(content).decode()}


def rebuilt(old: bytes, pieces: list[Piece], most_bytes: int) -> bytes:
    new = bytearray()
    for piece in pieces:
        if isinstance(piece, list):
            start, stop = piece
            new += old[start:stop]
        else:
            new += piece.encode() if isinstance(piece, str) else b64decode(piece["base64"])
        if len(new) > most_bytes:
            raise ValueError("the pieces make more than a check could have read")
    return bytes(new)
