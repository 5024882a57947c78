"""Making a learner's code safe to run, and repeatable."""

import io
import os
import random
import site
import sys
import warnings
from contextlib import suppress
from itertools import count
from typing import Any, NoReturn

from katabox.protocol.events import SignalledItself
from katabox.protocol.facts import Cause

from .channel import Channel
from .errors import ProgramRefusedError, Stopped, stack_lines
from .output import CapturedOutput

RECURSION_DEPTH = 1000
STARTS_A_PROGRAM = frozenset(
    ["subprocess.Popen", "_winapi.CreateProcess", "os.startfile", "os.system", "os.killpg"]
    + [f"os.{name}" for name in ("exec", "fork", "forkpty", "posix_spawn", "spawn")]
)
SOLUTIONS = os.path.join(os.path.dirname(os.path.dirname(__file__)), "katas", "")


class NoKeyboard(io.TextIOBase):
    def read(self, size: int | None = -1) -> NoReturn:
        raise Stopped(Cause.INPUT)

    readline = read


class Guards:
    def __init__(self, folder: str, channel: Channel, uses_random: bool = True) -> None:
        self.channel, self.uses_random = channel, uses_random
        self.output = CapturedOutput(folder)
        self.keyboard = NoKeyboard()
        self.seeds = count()
        self.is_seeded = False  # By the learner, whose later tests may rely on what comes next.
        sink: Any = self.output
        self.printer = io.TextIOWrapper(sink, "utf-8", "replace", write_through=True)
        vars(sys).update(__stdout__=self.printer, __stderr__=self.printer)
        warnings.simplefilter("ignore")
        site.setquit()
        os._exit = refuse_exit
        sys.breakpointhook = refuse_debugger
        # Runners reach this point at different depths.
        sys.setrecursionlimit(RECURSION_DEPTH + len(stack_lines(sys._getframe())) + 50)
        sys.addaudithook(self.audit)
        with suppress(ImportError):
            import _posixsubprocess

            _posixsubprocess.fork_exec = refuse_program  # multiprocessing's way is not audited.
        self.make_random_repeatable()

    def reset(self, keeps_a_seed: bool = False) -> None:
        """Give the next case or test the same start as any other."""
        sys.stdin, sys.stdout, sys.stderr = self.keyboard, self.printer, self.printer
        self.output.start_afresh()
        self.seeds = count(1_000_004)
        self.is_seeded &= keeps_a_seed
        if self.uses_random and not self.is_seeded:  # Seeding takes longer than most cases.
            self.seed_the_shared_generator(1_000_003)

    def make_random_repeatable(self) -> None:
        """Unseeded generators differ from each other, but not from one check to the next."""
        seed = random.Random.seed
        self.seed_the_shared_generator = random.seed
        shared = random.seed.__self__  # type: ignore[attr-defined]

        def counted_seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            self.is_seeded |= generator is shared
            seed(generator, next(self.seeds) if a is None else a, version)

        random.Random.seed = counted_seed  # type: ignore[method-assign,assignment]
        random.seed = shared.seed

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        """With no child processes, ending a sandbox ends everything, on every system."""
        if event in STARTS_A_PROGRAM:
            refuse_program()
        elif event == "open" and SOLUTIONS in str(arguments[0]):
            raise PermissionError("a kata may not read katabox's solutions")
        elif event == "pdb.Pdb":  # Making one is harmless: doctest always does.
            for name in ("set_trace", "interaction"):
                setattr(sys.modules["pdb"].Pdb, name, refuse_debugger)
        elif event == "os.kill":
            if arguments[0] != os.getpid():
                refuse_program()
            self.channel.send(SignalledItself())


def refuse_exit(status: int) -> NoReturn:
    raise Stopped(Cause.HARD_EXIT)


def refuse_debugger(*_: Any, **__: Any) -> NoReturn:
    raise Stopped(Cause.DEBUGGER)


def refuse_program(*_: Any, **__: Any) -> NoReturn:
    raise ProgramRefusedError("a check does not let code start other programs")
