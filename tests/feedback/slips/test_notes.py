import subprocess
import sys

import pytest


@pytest.mark.slow
def test_a_check_starts_without_the_slips_that_only_a_failure_needs():
    script = "import sys, katabox.feedback.checker; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    loaded = {name.rpartition(".")[2] for name in modules if ".feedback.slips." in name}
    assert loaded == {"notes", "assertions", "unrun_tests", "source_file"}
