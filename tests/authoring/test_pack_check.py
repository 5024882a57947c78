"""An `exercise.py` with the wrong kind of value gets a message that names the part."""

import shutil

import pytest

from katabox.authoring.pack_check import kata_faults
from katabox.cli.pack import EXAMPLE_PACK
from katabox.packs import open_pack

EDIT = '{"year % 400": "year % 4"}'


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('["leap_year"]', '"leap_year"', "`names` must be a list"),
        ('["calendar"]', '"calendar"', "`forbidden` must be a list"),
        ("rules=[", "rules=[None,", "`rules` must hold only Rule(...), but has None"),
        ("mistakes=[M", "mistakes=['even', M", "must hold only Mistake(...), but has 'even'"),
        ('"leap_year(2022)"', "2022", "must hold only text, but has 2022"),
        ("leap_year(2022)", "leap_year(2022", "was never closed): leap_year(2022"),
        (EDIT, EDIT.replace(":", ","), "from old text to new text"),
        ("lambda year: integers(year) and year >= 1", "True", "from names to functions"),
        ("exercise = ", "raise SystemExit\nexercise = ", "does not load: it exits"),
        ("    yield from", "    yield 4\n    yield from", "`generate(random)` must yield cases"),
    ],
)
def test_a_malformed_exercise(tmp_path, old, new, fault):
    pack = shutil.copytree(EXAMPLE_PACK, tmp_path / "pack")
    file = pack / "leap_year" / "exercise.py"
    file.write_text(file.read_text().replace(old, new))
    (found,) = kata_faults(open_pack(pack).find("leap_year"))
    assert fault in found
