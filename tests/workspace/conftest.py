import json

import pytest


@pytest.fixture
def root(kata, tmp_path, monkeypatch):
    """A workspace with ticket started, which is also the current folder."""
    folder = tmp_path / "Zoë's katas"
    kata("init", folder)
    monkeypatch.chdir(folder)
    kata("start", "ticket")
    return folder


@pytest.fixture
def progress(kata):
    def of_ticket(*keys):
        row = json.loads(kata("status", "--json").out)["katas"]["ticket"]
        return [row[key] for key in keys]

    return of_ticket
