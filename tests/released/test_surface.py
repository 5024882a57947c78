"""What each release offered to programs is still there."""

import json

import pytest

from tests.released.answers import json_keys
from tests.released.releases import RELEASES, STORED
from tests.released.surface import arguments, commands, exports, flags, options

SURFACES = {name: json.loads((STORED / name / "surface.json").read_bytes()) for name in RELEASES}


def released(part):
    """Yield the release, the name and the description of each module, command or answer."""
    for release, surface in SURFACES.items():
        for name, description in surface.get(part, {}).items():
            yield release, name, description


def lost(part, today):
    missing = {(release, name): {*old} - {*today[name]} for release, name, old in released(part)}
    return {where: names for where, names in missing.items() if names}


@pytest.mark.parametrize(
    ("module", "names"),
    [pytest.param(*found, id=f"{release}-{found[0]}") for release, *found in released("modules")],
)
def test_exported_names_keep_their_members_and_parameters(module, names):
    today = exports(module)
    for name, old in names.items():
        assert set(old["members"]) <= set(today[name]["members"]), name
        if (parameters := old["parameters"]) is not None:
            kept, added = (today[name]["parameters"][s] for s in halves(len(parameters)))
            for (*was, old_default), (*now, default) in zip(parameters, kept, strict=True):
                assert now == was, name
                assert old_default in (None, default), name  # One that had none may gain one.
            assert all(default is not None for _, _, default in added), name


def halves(place):
    return slice(place), slice(place, None)


def test_commands_keep_their_options():
    assert lost("commands", {path: options(command) for path, command in commands()}) == {}
    assert lost("flags", {path: flags(command) for path, command in commands()}) == {}


def test_commands_take_as_few_and_as_many_arguments():
    today = {path: arguments(command) for path, command in commands()}
    for _, path, (old_fewest, old_most) in released("arguments"):
        fewest, most = today[path]
        assert fewest <= old_fewest, path
        assert most is None or (old_most is not None and most >= old_most), path


@pytest.mark.slow
def test_json_keeps_its_keys_and_their_types(kata, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert lost("json", json_keys(kata)) == {}
