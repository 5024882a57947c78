from katabox.workspace.files import read_work


def test_an_environment_made_right_in_the_folder_is_not_work(tmp_path):
    for name in ("ticket.py", "lib/helper.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert set(read_work(tmp_path)) == {"ticket.py", "lib/helper.py"}
    (tmp_path / "pyvenv.cfg").touch()
    assert set(read_work(tmp_path)) == {"ticket.py", "pyvenv.cfg"}
