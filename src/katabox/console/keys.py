"""Single keys, read without waiting for one or for Enter."""

import os
import re
import sys
from contextlib import suppress
from typing import Any

# An arrow or a function key arrives as a code that ends in a letter.
SPECIAL_KEY = re.compile(r"\x1b(\[[0-?]*[ -/]*.|O.|.)?|[\x00\xe0].", re.DOTALL)


def letters_in(typed: str) -> str:
    return SPECIAL_KEY.sub("", typed).replace("\r", "\n").lower()


if sys.platform == "win32":
    import ctypes
    import msvcrt

    class Keys:
        def listen(self) -> None:
            """Wine's console passes no key on until it has been looked at once."""
            if sys.stdin.isatty():
                keyboard = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))
                event, count = ctypes.create_string_buffer(32), ctypes.c_ulong()
                ctypes.WinDLL("kernel32").PeekConsoleInputW(keyboard, event, 1, ctypes.byref(count))

        def pressed(self) -> str:
            typed = ""
            while sys.stdin.isatty() and msvcrt.kbhit():
                typed += msvcrt.getwch()
                if typed[-1] in "\x00\xe0":
                    typed += msvcrt.getwch()
            return letters_in(typed)

        def close(self) -> None:
            """The console's settings were never changed."""

else:
    import select
    import termios
    import tty

    class Keys:
        def __init__(self) -> None:
            self.usual_settings: list[Any] | None = None

        def listen(self) -> None:
            with suppress(OSError, ValueError, termios.error):
                self.take(sys.stdin.fileno())

        def pressed(self) -> str:
            """Return the keys since the last call. A closed input has none."""
            with suppress(OSError, ValueError, termios.error):
                keyboard = sys.stdin.fileno()
                if self.take(keyboard) and select.select([keyboard], [], [], 0)[0]:
                    return letters_in(os.read(keyboard, 1024).decode("ascii", errors="ignore"))
            return ""

        def take(self, keyboard: int) -> bool:
            """Ask for keys as they are pressed. After Ctrl-Z the shell has undone that."""
            if not os.isatty(keyboard):
                return True
            if is_in_the_background(keyboard):
                return False
            settings = termios.tcgetattr(keyboard)
            if settings[tty.LFLAG] & termios.ICANON:
                self.usual_settings = settings
                tty.setcbreak(keyboard, termios.TCSANOW)
            return True

        def close(self) -> None:
            with suppress(OSError, termios.error):
                if self.usual_settings and not is_in_the_background(sys.stdin.fileno()):
                    termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, self.usual_settings)

    def is_in_the_background(terminal: int) -> bool:
        """A background job that touches the terminal is stopped."""
        try:
            return os.tcgetpgrp(terminal) != os.getpgrp()
        except OSError:  # No shell controls jobs on this terminal.
            return False
