"""Small katas of each kind, held in memory."""

from pathlib import Path
from textwrap import dedent

from katabox.authoring.pack_check import findings_in
from katabox.packs import Kata
from katabox.packs.lesson import lesson_of
from tests.checking import check_code


class MadeUpKata(Kata):
    def __init__(self, solution, fields, settings="", **files):
        """A keyword such as `tests__a_py` stands for the file tests/a.py."""
        super().__init__(Path("nowhere", "task"))
        texts = {
            "kata.toml": f'summary = "A task"\n{settings}',
            "statement.md": "# Task\n",
            "solution.py": solution,
            "exercise.py": f"from katabox.exercise import *\nexercise = Exercise({fields})",
            "start/task.py": "",
            "start/test_task.py": "",
        }
        for name, text in files.items():
            texts[".".join(name.replace("__", "/").rsplit("_", 1))] = text
        self.files = {name: dedent(text) for name, text in texts.items()}

    def has(self, name):
        return name in self.files

    def text(self, name):
        return self.files[name]

    def files_in(self, folder):
        inside = (name for name in self.files if name.startswith(f"{folder}/"))
        return {name.partition("/")[2]: self.files[name].encode() for name in inside}

    def verdict(self, code):
        return check_code(lesson_of(self), dedent(code))

    def faults(self):
        return findings_in(self).faults


def with_cases(name, *cases, more=""):
    return f"names=[{name!r}], rules=[Rule('It works.', 'Try it.', {list(cases)!r})], {more}"
