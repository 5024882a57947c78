"""A file that was given to the page, read a part at a time and never held whole."""

import errno
import io
from collections.abc import Callable
from typing import Any


class BlobFile(io.RawIOBase):
    def __init__(self, size: int, read: Callable[[int, int], bytes | None]) -> None:
        """`read` takes a start and an end, and returns None if the browser refuses."""
        self.size, self.read_part, self.position = size, read, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + (0, self.position, self.size)[whence]
        if position < 0:
            raise OSError(errno.EINVAL, "Invalid argument")
        self.position = position
        return position

    def readinto(self, buffer: Any) -> int:
        part = self.next_part(len(buffer))
        buffer[: len(part)] = part
        return len(part)

    def readall(self) -> bytes:
        return self.next_part(self.size)

    def next_part(self, most: int) -> bytes:
        end = min(self.position + most, self.size)
        part = self.read_part(self.position, end) if end > self.position else b""
        if part is None:
            raise OSError(errno.EIO, "it was changed or removed after it was chosen")
        self.position += len(part)
        return part
