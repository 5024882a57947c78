import io
from zipfile import ZipFile

import pytest

from katabox.files.archives import DamageError, zip_members, zipped

FILES = {"Zoë/ticket.py": b"pass", "run": b""}


def test_what_is_zipped_is_read_again():
    entries = zip_members(io.BytesIO(zipped(FILES)))
    assert {entry.path: entry.read() for entry in entries} == FILES


def test_a_zip_keeps_permissions_and_has_a_date_only_if_asked():
    plain = ZipFile(io.BytesIO(zipped(FILES, executable=["run"]))).infolist()
    assert [(info.external_attr >> 16, info.date_time[0]) for info in plain] == [
        (0o100644, 1980),
        (0o100755, 1980),
    ]
    assert ZipFile(io.BytesIO(zipped(FILES, dated=True))).getinfo("run").date_time[0] > 2020


def test_a_file_cannot_drop_out_of_a_damaged_list():
    content = bytearray(zipped(FILES))
    content[content.index(b"PK\1\2") + 32] = 0xFF  # The first file's comment swallows the second.
    with pytest.raises(DamageError):
        list(zip_members(io.BytesIO(content)))
