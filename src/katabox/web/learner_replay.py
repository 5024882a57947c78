"""An attempt's steps, for the page."""

from katabox.workspace.layout import log_path, snapshots_path
from katabox.workspace.replay import ReplayStep, checks_of, replay

from .calls import exposed
from .learner_folder import Kept


@exposed
def steps(kept: Kept, kata: str, attempt: int) -> list[ReplayStep]:
    checks = checks_of(kept.files.get(log_path(kata), b""), attempt)
    snapshots = kept.files.get(snapshots_path(kata), b"")
    return list(replay(checks, snapshots, kept.kata(kata).starting_files()))
