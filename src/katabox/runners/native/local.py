"""The runner for this machine."""

from katabox.protocol.requests import CodeBench, ReferenceBench, TestsBench

from . import early
from .forked import Forking, can_fork
from .runner import Runner, Source

ALL_BENCHES = (TestsBench, ReferenceBench, CodeBench)  # The slowest to start comes first.


def local_source(*, for_many: bool) -> Source:
    if can_fork():
        return Forking(is_warm=for_many)
    from .spawned import Spawning

    return Spawning()


def local_runner(*, for_many: bool = False) -> Runner:
    """Return a runner whose first sandboxes are already starting. Close it after use."""
    if early.started and not for_many:
        source, sandbox = early.started.pop()
        runner = Runner(source)
        runner.spares[TestsBench] = sandbox
    else:
        runner = Runner(local_source(for_many=for_many))
    runner.prepare(*ALL_BENCHES)
    return runner
