import pytest

from katabox.files.names import is_clutter, is_litter, is_plain_name, leads_out, portable


@pytest.mark.parametrize(
    "name", [".DS_Store", "._a.py", "desktop.ini", "Icon\r", "#a.py#", "a.py~"]
)
def test_litter_is_clutter_at_any_depth(name):
    assert is_litter(name) and is_clutter(name) and is_clutter(f"ada/{name}")


@pytest.mark.parametrize("path", [".gitignore", ".git/config", "a/__pycache__/b", "node_modules"])
def test_hidden_and_generated_files_are_clutter_but_not_litter(path):
    assert is_clutter(path) and not is_litter(path)


@pytest.mark.parametrize("path", ["ticket.py", "#1 Ada/ticket.py", "../a.py", "htmlcover.py"])
def test_work_is_not_clutter(path):
    assert not is_clutter(path)


def test_paths_that_lead_out():
    assert all(map(leads_out, ["/a", "C:/a", "../a", "a/../b", "a/..", "a\0"]))
    assert not any(map(leads_out, ["a..b/c", "..a", "B: Ada/a.py"]))


@pytest.mark.parametrize(("name", "stored"), [("a?.txt", "a_.txt"), ("a/b", "a_b"), ("..", "._")])
def test_a_name_is_made_portable(name, stored):
    assert (portable(name), is_plain_name(name), is_plain_name(stored)) == (stored, False, True)
