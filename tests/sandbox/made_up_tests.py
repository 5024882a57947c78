"""Test files for `ticket`, put together at random from pytest's and unittest's features.

In a template, N is a number that makes its names unique, CALL a call to the kata, WANT an answer
that may be right or wrong, and CHECK an assertion. A second WANT or CHECK is drawn anew.
"""

import re
from random import Random
from textwrap import dedent

DRAWS = [
    (9, 1, 0),
    (4, 11, 1),
    (12, 1, 0),
    (1, 1, 1),
    (13, 7, 3),
    (20, 1, 0),
    (4, 1, 6),
    (11, 4, 1),
]
IMPORTS = [
    *["from ticket import ticket"] * 6,
    "from ticket import *",
    "import ticket as module\nticket = module.ticket",
    "import importlib, ticket\nimportlib.reload(ticket)\nfrom ticket import ticket",
    "import importlib\nticket = importlib.import_module('ticket').ticket",
    "import runpy\nticket = runpy.run_path('ticket.py')['ticket']",
    "import runpy\nticket = runpy.run_module('ticket')['ticket']",
    "exec(open('ticket.py').read())",
    "from importlib import util\nspec = util.spec_from_file_location('mine', 'ticket.py')\n"
    "mine = util.module_from_spec(spec)\nspec.loader.exec_module(mine)\nticket = mine.ticket",
]
PLAIN = """
def test_N(): CHECK
--
def test_N():
    CHECK
    CHECK
--
@pytest.mark.parametrize("draw, want", [(DRAW, WANT), (DRAW, WANT), (DRAW, WANT)])
def test_N(draw, want): assert ticket(*draw) == want
--
@pytest.mark.parametrize("a", [9, 12, 20])
@pytest.mark.parametrize("b", [1, pytest.param(11, id="far")])
def test_N(a, b): assert ticket(a, b, 0) == WANT
--
@pytest.mark.parametrize("seen", [[]])
@pytest.mark.parametrize("n", [1, 2])
def test_N(seen, n):
    seen.append(CALL)
    assert seen == [WANT]
--
class TestN:
    def test_one(self): self.got = CALL; assert self.got == WANT
    def test_two(self): assert not hasattr(self, "got")
    @staticmethod
    def test_static(): CHECK
--
seen_N = []
def test_first_N(): seen_N.append(CALL)
def test_second_N(): assert seen_N == [WANT]
--
def test_N():
    with pytest.raises(TypeError): CALL + (None if CALL == WANT else 1)
--
def test_N():
    if CALL != pytest.approx(WANT): pytest.fail("no")
--
def test_N(): return CALL == WANT
--
def test_N(want=WANT): assert CALL == want
--
class TestN:
    def test_it(self): CHECK
    class TestInner:
        def test_it(self): CHECK
--
@pytest.mark.parametrize("want", [WANT, WANT], ids=["same", "same"])
class TestN:
    def test_it(self, want): assert CALL == want
--
def aliased_N(): CHECK
test_N = aliased_N
"""
OF_PYTEST = """
got_N = CALL
def test_N(): assert got_N == WANT
--
@pytest.mark.parametrize("got, want", [(CALL, WANT), (CALL, WANT), (CALL, WANT)])
def test_N(got, want): assert got == want
--
@pytest.fixture(scope=SCOPE)
def got_N(): return [CALL]
def test_a_N(got_N): got_N.append(1); assert got_N[0] == WANT
def test_b_N(got_N): assert got_N == [WANT]
--
@pytest.fixture(scope=SCOPE, params=[DRAW, DRAW])
def draw_N(request): return request.param
def test_a_N(draw_N): assert ticket(*draw_N) == WANT
def test_b_N(draw_N): assert ticket(*draw_N) != WANT
--
@pytest.fixture(scope=SCOPE)
def late_N():
    yield
    CHECK
def test_N(late_N): CHECK
--
@pytest.fixture
def early_N(): CHECK
@pytest.mark.usefixtures("early_N")
def test_N(): pass
--
@pytest.fixture
def given_N(request): return ticket(*request.param)
@pytest.mark.parametrize("given_N", [DRAW, DRAW], indirect=True)
def test_N(given_N): assert given_N == WANT
--
@pytest.mark.skipif(CALL == WANT, reason="so")
def test_N(): CHECK
--
@pytest.mark.xfail(strict=BOOL)
def test_N(): CHECK
--
@pytest.mark.parametrize("want", [WANT, pytest.param(WANT, marks=pytest.mark.xfail)])
def test_N(want): assert CALL == want
--
@pytest.mark.parametrize("want", [])
def test_N(want): CHECK
--
@pytest.mark.slow
def test_slow_N(): CHECK
--
def test_N():
    if CALL == WANT: pytest.skip()
    CHECK
--
class TestN:
    @classmethod
    def setup_class(cls): cls.first = CALL
    def setup_method(self): self.second = CALL
    def teardown_method(self): CHECK
    def test_one(self): assert self.first == WANT
    def test_two(self): assert self.second == WANT
class TestMoreN(TestN):
    def test_two(self): CHECK
--
def setup_function():
    global ready_N
    ready_N = CALL
def test_N(): assert ready_N == WANT
--
def test_N(subtests):
    with subtests.test("a"): CHECK
    with subtests.test("b"): CHECK
--
def test_N(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("PRIZE", "1")
    print(CALL)
    (tmp_path / "out").write_text(capsys.readouterr().out)
    assert int((tmp_path / "out").read_text()) == WANT
--
@pytest.mark.filterwarnings("error")
def test_N():
    import warnings
    if CALL != WANT: warnings.warn("other")
--
def test_N():
    from aids import check
    check(DRAW, WANT)
--
def test_N(nothing): CHECK
--
async def test_N(): CHECK
--
def check_N(): CHECK
--
import random
random.seed(N)
def test_N(): assert random.random() < 0.5 or CALL != WANT
--
def test_N():
    import warnings
    with warnings.catch_warnings(record=True) as told: warnings.warn(str(CALL))
    assert int(str(told[0].message)) == WANT
    warnings.simplefilter("error")
--
def test_N():
    import warnings
    with pytest.warns(match=str(CALL)): warnings.warn(str(WANT))
    warnings.warn("harmless")
--
import sys
sys.path.insert(0, "lib")
from far import asked
def test_N(): assert asked(DRAW) == WANT
--
def test_N(request, caplog):
    import logging
    request.addfinalizer(lambda: logging.info("done"))
    logging.error(CALL)
    assert caplog.messages == [str(WANT)]
--
pytestmark = pytest.mark.xfail(CALL != WANT, reason="so", raises=AssertionError)
--
def test_N():
    if CALL == WANT: raise SystemExit
"""
OF_UNITTEST = """
class CaseN(unittest.TestCase):
    def setUp(self): self.got = CALL
    def tearDown(self): CHECK
    def test_b(self): self.assertEqual(self.got, WANT)
    def test_a(self): self.assertTrue(CALL == WANT)
--
class CaseN(unittest.TestCase):
    @classmethod
    def setUpClass(cls): cls.got = CALL
    def test_a(self): self.assertEqual(self.got, WANT)
    def test_b(self): self.addCleanup(self.assertEqual, CALL, WANT)
--
class CaseN(unittest.TestCase):
    def test_a(self):
        for draw, want in [(DRAW, WANT), (DRAW, None), (DRAW, WANT)]:
            with self.subTest(draw=draw):
                if want is None: self.skipTest("later")
                self.assertEqual(ticket(*draw), want)
--
class CaseN(unittest.TestCase):
    @unittest.expectedFailure
    def test_a(self): CHECK
    @unittest.skipIf(CALL == WANT, "so")
    def test_b(self): CHECK
    def test_c(self): self.assertRaises(ZeroDivisionError, lambda: 1 / CALL)
--
def setUpModule():
    global ready_N
    ready_N = CALL
class CaseN(unittest.TestCase):
    def runTest(self): self.assertAlmostEqual(ready_N, WANT)
--
class CaseN(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self): self.got = CALL
    async def test_a(self): self.assertIn(self.got, [WANT])
--
class MixinN:
    def test_a(self): self.assertEqual(self.got, WANT)
class CaseN(MixinN, unittest.TestCase):
    @pytest.fixture(autouse=True)
    def ask(self): self.got = CALL
--
@unittest.mock.patch("builtins.print")
def test_N(fake): print(CALL); fake.assert_called_once_with(WANT)
"""
WITH_A_CONFTEST = """
def test_N(shared): shared.append(CALL); assert shared[0] == WANT and len(shared) < 4
--
class TestN:
    @pytest.fixture
    def shared(self, shared): return [*shared, CALL]
    def test_it(self, shared): assert sum(shared) == WANT
--
def test_N(made): assert ticket(*made) == WANT
"""
CONFTEST = """
import pytest
from ticket import ticket
@pytest.fixture(scope=SCOPE)
def shared(): return [CALL]
@pytest.fixture(scope=SCOPE, autouse=BOOL)
def always():
    yield
    assert CALL != 5
def pytest_generate_tests(metafunc):
    if "made" in metafunc.fixturenames: metafunc.parametrize("made", [DRAW, DRAW])
"""
AIDS = "from ticket import ticket\ndef check(draw, want): assert ticket(*draw) == want\n"
FAR = "from ticket import ticket\ndef asked(draw): return ticket(*draw)\n"
SETTINGS = [
    {"tox.ini": "[pytest]\naddopts = --runxfail\ntestpaths = more test_a.py\n"},
    {"pytest.toml": '[pytest]\naddopts = ["-q", "test_a.py"]\npython_classes = ["*More*"]\n'},
    {"pytest.ini": "[pytest]\naddopts = -m 'not slow' -k 'not b_'\n"},
    {"pytest.ini": "[pytest]\npython_functions = test_* check_*\nxfail_strict = true\n"},
    {"setup.cfg": "[tool:pytest]\naddopts = --deselect test_a.py::test_1 --ignore=test_b.py\n"},
    {"pyproject.toml": '[tool.pytest.ini_options]\npython_files = ["test_a.py"]\n'},
]


def made_up(seed: int, right) -> dict[str, str]:
    """`right` is the kata's function, so that most expected answers can be right."""
    random = Random(seed)
    if random.random() < 0.25:
        return {"test_a.py": one_file(random, right, [PLAIN], IMPORTS[:8], "pytest")}
    groups, files = [PLAIN, OF_PYTEST, OF_UNITTEST], {"aids.py": AIDS, "lib/far.py": FAR}
    if random.random() < 0.5:
        files["more/__init__.py"] = ""
    if random.random() < 0.4:
        groups, files["conftest.py"] = (
            [*groups, *[WITH_A_CONFTEST] * 3],
            filled(CONFTEST, random, right),
        )
    if random.random() < 0.25:
        files |= random.choice(SETTINGS)
    for name in ["test_a.py", "test_b.py", "more/test_c.py"][: random.choice([1, 1, 2, 3])]:
        files[name] = one_file(random, right, groups, IMPORTS, "pytest, unittest, unittest.mock")
    return files


def one_file(random, right, groups, imports, modules):
    templates = [template for group in groups for template in group.split("\n--\n")]
    chosen = random.sample(templates, random.randint(1, 5))
    parts = [re.sub(r"N\b", str(number), dedent(part)) for number, part in enumerate(chosen)]
    return filled("\n".join([f"import {modules}", random.choice(imports), *parts]), random, right)


def filled(template, random, right):
    draw = random.choice(DRAWS)

    def filling(found):
        nonlocal draw
        if found[0] in ("CALL", "DRAW"):
            draw = random.choice(DRAWS)
        return {
            "CALL": f"ticket{draw}",
            "DRAW": str(draw),
            "WANT": str(right(*draw) if random.random() < 0.8 else random.choice([0, 5, 10])),
            "BOOL": str(random.random() < 0.5),
            "SCOPE": repr(random.choice(["function", "class", "module", "package", "session"])),
        }[found[0]]

    return re.sub(
        "CALL|DRAW|WANT|BOOL|SCOPE", filling, template.replace("CHECK", "assert CALL == WANT")
    )
