"""The runner for this machine."""

from katabox.protocol.requests import CodeBench, ReferenceBench, TestsBench

from .runner import Runner, Source
from .sandboxes import ForkSource, SpawnSource, can_fork, started_early

ALL_BENCHES = (TestsBench, ReferenceBench, CodeBench)  # The slowest to start comes first.


def local_source(*, for_many: bool) -> Source:
    return ForkSource(is_warm=for_many) if can_fork() else SpawnSource()


def local_runner(*, for_many: bool = False) -> Runner:
    """Return a runner whose first sandboxes are already starting. Close it after use."""
    if started_early and not for_many:
        source, sandbox = started_early.pop()
        runner = Runner(source)
        runner.spares[TestsBench] = sandbox
    else:
        runner = Runner(local_source(for_many=for_many))
    runner.prepare(*ALL_BENCHES)
    return runner
