"""What release 0.1.0 offered to programs is still there. surface.json is never made again."""

import json
from pathlib import Path

import pytest

from tests.released.answers import json_keys
from tests.released.surface import commands, exports

RELEASED = json.loads(Path(__file__).with_name("surface.json").read_text("utf-8"))


@pytest.mark.parametrize("module", RELEASED["modules"])
def test_exported_names_keep_their_members_and_parameters(module):
    today = exports(module)
    for name, released in RELEASED["modules"][module].items():
        assert set(released["members"]) <= set(today[name]["members"]), name
        if (parameters := released["parameters"]) is not None:
            kept, added = (today[name]["parameters"][s] for s in halves(len(parameters)))
            assert kept == parameters, name
            assert all(default is not None for _, _, default in added), name


def halves(place):
    return slice(place), slice(place, None)


def test_commands_keep_their_options():
    today = dict(commands())
    lost = {path: set(options) - set(today[path]) for path, options in RELEASED["commands"].items()}
    assert not any(lost.values()), lost


def test_json_keeps_its_keys_and_their_types(kata, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    today = json_keys(kata)
    lost = {name: set(keys) - set(today[name]) for name, keys in RELEASED["json"].items()}
    assert not any(lost.values()), lost
