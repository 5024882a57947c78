"""Finding one of a learner's tests, to run it as pytest would."""

from collections.abc import Callable
from types import ModuleType

from katabox.protocol.requests import TraceTest
from katabox.protocol.steps import Doing
from katabox.sandbox.testing.collection import LoadedFile, load_with_fixtures

from ..code import CodeRunner
from ..testing.rounds import COLLECTING_SECONDS
from ..testing.session import started_session


def loaded_test(code: CodeRunner, kata: ModuleType, task: TraceTest) -> Callable[[], None]:
    """Return a function that runs the test, and raises what made it fail."""
    file = task.test.partition("::")[0]
    code.channel.step(Doing.IMPORT, file, COLLECTING_SECONDS)
    session = started_session()
    session.move_to(code.files.folder)
    session.admit_test_runners(code.bench.files)
    code.channel.import_step(file)
    module = load_with_fixtures(code.files, file, task.conftests, kata)
    code.channel.step(Doing.IMPORT, file, COLLECTING_SECONDS)
    item = LoadedFile(file, module, session, None).items[task.test]

    def run() -> None:
        errors: list[BaseException | None] = []
        session.run(item, None, lambda _, error: errors.append(error))
        for error in filter(None, errors):
            raise error

    return run
