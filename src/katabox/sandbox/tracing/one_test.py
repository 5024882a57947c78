"""Finding one of a learner's tests, to run it as pytest would."""

import sys
from collections.abc import Callable
from types import ModuleType

from katabox.protocol.requests import TraceTest
from katabox.protocol.steps import Doing

from ..code import CodeRunner
from ..testing.collection import Collection
from ..testing.rounds import COLLECTING_SECONDS
from ..testing.session import started_session


def loaded_test(code: CodeRunner, kata: ModuleType, task: TraceTest) -> Callable[[], None]:
    """Return a function that runs the test, and raises what made it fail."""
    file = task.test.partition("::")[0]
    code.channel.step(Doing.IMPORT, file, COLLECTING_SECONDS)
    session = started_session(task.options)
    session.prepare(code.files.folder, code.bench.files)
    if kata.__name__ == "program":  # It stands for the helper that runs a script.
        sys.modules[kata.__name__] = kata
    collection = Collection(session, code.files)
    code.channel.import_step(file)
    collection.load(file, task.conftests)
    code.channel.step(Doing.IMPORT, file, COLLECTING_SECONDS)
    collection.add(file, task.conftests)
    item = collection.chosen()[task.test]

    def run() -> None:
        errors: list[BaseException | None] = []
        session.run(item, None, lambda _, error: errors.append(error))
        for error in filter(None, errors):
            raise error

    return run
