import re

from katabox.cli.report import report_text
from tests.checking import check, lesson, work_of
from tests.outside import PROJECT

GUIDE = (PROJECT / "docs/learning.md").read_text(encoding="utf-8")


def test_the_guides_test_and_code_give_the_report_that_it_shows(small_screen):
    tests, code = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
    kata, work = lesson("elevenish"), work_of("elevenish", code, tests)
    assert f"```text\n{report_text(kata, check(kata, work), work)}\n```" in GUIDE
