"""The fork server forks a sandbox for each order. It holds no kata and no learner's file."""

import gc
import os
import select
import socket
import sys
from contextlib import suppress
from itertools import count
from typing import NoReturn

from katabox.protocol.work import SCRATCH_PREFIX
from katabox.sandbox.process import serve
from katabox.sandbox.testing.warmup import warm_up, warm_up_for_many

from .launcher import HOMES, KILL, WITH_PYTEST


def main(orders_fd: str, is_warm: str = "") -> NoReturn:
    if is_warm:
        warm_up_for_many()
    gc.freeze()
    orders, scratch = socket.socket(fileno=int(orders_fd)), os.getcwd()
    children: dict[socket.socket, tuple[int, str]] = {}
    numbers = count()
    while True:
        ready = select.select([orders, *children], [], [])[0]
        if orders not in ready:  # Orders go first: nobody waits for an ending.
            end(ready[0], *children.pop(ready[0]))
            continue
        order, fds, _, _ = socket.recv_fds(orders, 1, 4)
        if not order:  # The runner has closed, or was killed.
            break
        folder, leash = os.path.join(scratch, str(next(numbers))), socket.socket(fileno=fds.pop())
        os.mkdir(folder)
        if not (pid := os.fork()):
            leash.send(b"here")  # The runner learns this process's id from the system.
            for inherited in (orders, leash, *children):
                inherited.close()
            become_sandbox(folder, order == WITH_PYTEST, *fds)
        children[leash] = pid, folder
        for fd in fds:
            os.close(fd)
    for leash, child in children.items():
        end(leash, *child)
    if os.path.basename(scratch).startswith(SCRATCH_PREFIX):
        remove(scratch)
    os._exit(0)


def become_sandbox(
    folder: str, with_pytest: bool, requests: int, events: int, board: int
) -> NoReturn:
    for stream in (1, 2):
        os.dup2(events, stream)
    try:
        os.chdir(folder)
        os.environ.update(dict.fromkeys(HOMES, folder))
        if tempfile := sys.modules.get("tempfile"):
            vars(tempfile).update(tempdir=None)
        if with_pytest:
            warm_up()
    except BaseException as error:
        os.write(2, f"{type(error).__name__}: {error}\n".encode())
        os._exit(1)
    serve(os.fdopen(requests, "rb"), events, board)


def end(leash: socket.socket, pid: int, folder: str) -> None:
    os.kill(pid, KILL)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    with leash, suppress(OSError):
        leash.send(str(status).encode())
    remove(folder)


def remove(folder: str) -> None:
    """shutil would do, but importing it takes longer than a small check's cases."""
    with suppress(OSError, RecursionError):
        os.chmod(folder, 0o700)
        for entry in list(os.scandir(folder)):
            (remove if entry.is_dir(follow_symlinks=False) else os.unlink)(entry.path)
        os.rmdir(folder)
