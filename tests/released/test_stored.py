"""Files that release 0.1.0 stored still open whole. They are never made again."""

import json
import shutil
from pathlib import Path

import pytest

STORED = Path(__file__).with_name("stored")


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED / "workspace", tmp_path / "workspace"))


def progress(kata, kata_id):
    row = json.loads(kata("status", "--json").out)["katas"][kata_id]
    return [row[key] for key in ("state", "red", "green", "test_first")]


def test_history_reads_as_it_did(kata, workspace):
    assert progress(kata, "ticket") == ["passed", 2, 1, True]
    assert progress(kata, "elevenish") == ["started", 1, 0, False]
    assert progress(kata, "bowling") == ["not started", 0, 0, False]
    assert kata("solution", "ticket").status == 0


def test_work_goes_on_and_the_old_history_is_kept(kata, workspace):
    Path("elevenish/elevenish.py").write_text("def elevenish(n):\n    return n % 11 == 0\n")
    assert kata("check", "elevenish").status == 1
    assert progress(kata, "elevenish") == ["started", 2, 0, False]
    assert kata("check", "ticket", "--no-commit").status in (0, 1)
    assert progress(kata, "ticket")[0] == "passed"


def test_a_pack_still_passes_and_can_be_practised(kata, tmp_path, monkeypatch):
    assert kata("pack", "check", STORED / "pack").status == 0
    monkeypatch.chdir(tmp_path)
    Path("katabox.toml").write_text(f"format = 1\npack = {json.dumps(str(STORED / 'pack'))}\n")
    kata("start")
    shutil.copy(STORED / "pack/leap_year/solution.py", "leap_year/leap_year.py")
    assert json.loads(kata("check", "--json").out)["code"]["status"] == "passed"
