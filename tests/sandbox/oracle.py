"""What real pytest makes of some files. It runs in a process of its own."""

import os
from contextlib import redirect_stdout
from pathlib import Path

import pytest


class Statuses(dict):
    def __hash__(self):
        return id(self)

    def pytest_runtest_logreport(self, report):
        is_whole = not isinstance(report, pytest.SubtestReport)
        is_decisive = is_whole and (report.skipped or report.when == "call")
        if report.failed or (is_decisive and self.get(report.nodeid) != "failed"):
            self[report.nodeid] = report.outcome


def statuses_under_pytest(folder):
    os.chdir(folder)
    statuses = Statuses()
    options = ["--rootdir=.", "--confcutdir=.", "--disable-plugin-autoload", "--tb=no", "-q"]
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        pytest.main([*options, f"--basetemp={folder}/.tmp"], plugins=[statuses])
    return dict(statuses)
