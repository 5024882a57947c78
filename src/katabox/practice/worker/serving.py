"""A worker's start and its loop."""

import gc
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from katabox.packs.lesson import Lesson

from . import SCRATCH_PREFIX
from .channel import Channel
from .guards import Guards
from .loading import LearnersFiles

Request = dict[str, Any]

KATA_SECONDS = 6
IMPORT_SECONDS = 4


@dataclass
class Bench:
    """One learner's files, laid out for checking against one kata."""

    channel: Channel
    lesson: Lesson
    files: LearnersFiles
    guards: Guards


def serve(channel: Channel, handler_for: Callable[[Bench], Callable[[Request], object]]) -> None:
    """Take the job, then answer requests about it until the checker hangs up."""
    exit_at_once, scratch = os._exit, Path.cwd()
    gc.freeze()
    gc.enable()
    try:
        for job in channel:
            handle = handler_for(set_up(channel, job))
            for request in channel:
                channel.finish(handle(request))
    except Exception as error:
        # The checker knows from the last step whether this is the kata's fault or the learner's.
        with suppress(OSError):
            channel.send(error=f"{type(error).__name__}: {error}".removeprefix("ValueError: "))
    if scratch.name.startswith(SCRATCH_PREFIX):
        shutil.rmtree(scratch, ignore_errors=True)  # The checker may have been killed.
    exit_at_once(0)  # A learner's threads must not keep it alive.


def set_up(channel: Channel, job: Request) -> Bench:
    lesson = Lesson(**job["lesson"])
    channel.step(KATA_SECONDS, kata=lesson.id)
    reference = lesson.module()  # Its imports come before a learner's file can shadow them.
    for name in lesson.exercise.names:
        if not hasattr(reference, name):
            raise ValueError(f"solution.py has no {name}")
    files = LearnersFiles(job["files"])
    os.chdir(files.folder)
    return Bench(channel, lesson, files, Guards(str(files.folder)))
