"""Which Python goes to which of the page's workers."""

import ast
import re
from importlib import import_module
from importlib.metadata import distribution

import pytest

from katabox.web.page import own_files
from tests.web.driving import WEB


@pytest.fixture
def archives(monkeypatch):
    monkeypatch.syspath_prepend(WEB)
    return import_module("building.archives")


def test_a_sandbox_gets_all_that_it_imports_as_it_starts_and_no_kata(archives):
    own = {f"katabox/{name}": content for name, content in own_files().items()}
    given = {name for name in own if archives.IN_A_SANDBOX.match(name)}
    kata_folders = tuple(name.removesuffix("kata.toml") for name in own if "kata.toml" in name)
    assert "katabox/tutorial/" in kata_folders
    assert not any(name.startswith(kata_folders) for name in given)
    imported = {
        node.module.replace(".", "/")
        for name in given
        for node in ast.parse(own[name]).body
        if isinstance(node, ast.ImportFrom) and not node.level and "katabox" in node.module
    }
    assert "katabox/packs/lesson" in imported
    assert [name for name in imported if not {f"{name}.py", f"{name}/__init__.py"} & given] == []


def test_nothing_in_the_page_imports_what_only_the_command_has(archives):
    own = {f"katabox/{name}": content for name, content in own_files().items()}
    modules = [name for name in own if name.endswith(".py") and "/start/" not in name]
    lacking = [
        (name, node.module)
        for name in modules
        if not archives.NOT_IN_A_PAGE.match(name)
        for node in ast.parse(own[name]).body
        if isinstance(node, ast.ImportFrom)
        and archives.NOT_IN_A_PAGE.match(f"{(node.module or '').replace('.', '/')}/")
    ]
    assert lacking == []


def test_only_the_python_of_a_package_with_native_code_goes_in(archives):
    files = archives.files_of(distribution("charset-normalizer"))
    assert "charset_normalizer/md.py" in files
    assert [name for name in files if not name.endswith(".py")] == []


def test_the_snapshot_has_pytest_but_no_kata_and_no_path_of_this_machine(archives, page_file):
    parts = archives.archives(own_files())
    assert b"_pytest.fixtures" in parts["snapshot"]
    assert b"_pytest/fixtures.pyc" not in parts["pytest"].partition(b"\n")[0]
    for secret in ("def ticket(", "bowling", str(WEB.parent)):
        assert secret.encode() not in parts["snapshot"], secret


def test_no_standard_module_imports_one_that_is_left_out(archives, page_file):
    kept, lacking = archives.stdlib(), []
    for name, source in kept.items():
        imports = re.findall(r"(?m)^(?:from|import) ([\w.]+)", source.decode("latin-1"))
        folder = name.rpartition("/")[0]
        paths = [f"{folder * each.startswith('.')}{each.replace('.', '/')}.py" for each in imports]
        lacking += [(name, path) for path in paths if archives.UNUSED.match(path)]
    assert "doctest.py" in kept
    assert [pair for pair in lacking if not pair[0].endswith("__main__.py")] == []
