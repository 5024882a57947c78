"""The examples in the docs and docstrings really run, and the solutions stand alone."""

import ast
import doctest
import re
import sys
from importlib import import_module

import pytest

from katabox.packs import BUILT_IN
from tests.outside import PROJECT

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
SOLUTIONS = [
    f"katabox.katas.{kata.id}.{'library' if kata.is_program else 'solution'}"
    for kata in BUILT_IN.katas
]
LADDER = [f"katabox.ladder.{name}" for name in ("dictionary", "search", "opponents")]


@pytest.mark.parametrize("module", [*SOLUTIONS, *LADDER, "katabox.exercise", "katabox.messages"])
def test_docstring_examples(module):
    results = doctest.testmod(import_module(module))
    assert (results.failed, bool(results.attempted)) == (0, True)


def test_the_manuals_python_examples():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, "docs", None, 0)
    )
    assert (results.failed, bool(results.attempted)) == (0, True)


def test_the_manuals_links_lead_somewhere():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


@pytest.mark.parametrize("kata", BUILT_IN.katas, ids=lambda kata: kata.id)
def test_a_solution_imports_only_the_standard_library(kata):
    nodes = list(ast.walk(ast.parse(kata.text("solution.py"))))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {a.name for node in nodes if isinstance(node, ast.Import) for a in node.names}
    assert {module.partition(".")[0] for module in modules} <= sys.stdlib_module_names
