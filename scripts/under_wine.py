"""Take init, start, check and grade through a Windows Python under Wine.

    python scripts/under_wine.py FOLDER

It needs x86-64 Linux, Wine (`apt install wine wine64`) and micromamba. FOLDER keeps the Windows
Python between runs, and takes about 1 GB. It is too slow and too large for `.ci/run`.
"""

import csv
import json
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[1]
RIGHT_WORK = PROJECT / "tests/learners/ticket"
FOR_WINDOWS = ["--platform", "win_amd64", "--python-version", "3.12", "--only-binary", ":all:"]
ACCIDENTS = {
    "while True: pass": "endless loop (ticket.py, line 3)",
    "time.sleep(600)": "waits for something",
    "return ticket(a, b, c)": "runaway recursion",
    "os.abort()": "crashed",
    "multiprocessing.Pool(2)": "another program",
}


class Windows:
    def __init__(self, folder: Path) -> None:
        self.python = folder / "python/python.exe"
        self.home = folder / "prefix/drive_c/users/pupil"
        self.folder = folder
        self.variables = os.environ | {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",  # Or Wine offers to download them.
            "LANG": "C.UTF-8",
        }

    def quietly(self, *command: object) -> None:
        """Wine's services keep the first command's streams open, so they get none of ours."""
        streams: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.call(list(map(str, command)), env=self.variables, **streams)

    def install(self) -> None:
        if not self.python.exists():
            conda = ["micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge"]
            where = ["--root-prefix", self.folder / "mamba", "--prefix", self.python.parent]
            subprocess.check_call([*conda, *where, "--platform", "win-64", "python=3.12"])
        (self.folder / "prefix").mkdir(exist_ok=True)
        self.quietly("wineserver", "--persistent")
        self.quietly("wine", "winecfg", "-v", "win10")
        # Windows's own pip crashes under Wine 8, which lacks CopyFile2.
        pip, wheels = [sys.executable, "-m", "pip", "--quiet"], self.folder / "wheel"
        subprocess.check_call([*pip, "wheel", "--no-deps", "--wheel-dir", wheels, PROJECT])
        target = ["--upgrade", "--no-compile", "--target", self.python.parent / "Lib/site-packages"]
        subprocess.check_call(
            [*pip, "install", *FOR_WINDOWS, *target, *wheels.iterdir(), "colorama"]
        )
        shutil.rmtree(self.home, ignore_errors=True)
        self.home.mkdir(parents=True)

    def start(self, *arguments: str, cwd: Path) -> "subprocess.Popen[str]":
        at_home = "import os, runpy; os.environ['USERPROFILE'] = r'C:\\users\\pupil'; "
        script = at_home + "runpy.run_module('katabox', run_name='__main__')"
        return self.python_doing(script, *arguments, cwd=cwd)

    def python_doing(self, script: str, *arguments: str, cwd: Path) -> "subprocess.Popen[str]":
        """Python cannot start under Wine when its output is a plain file, so it gets pipes."""
        streams: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = ["wine", str(self.python), "-c", script, *arguments]
        return subprocess.Popen(command, cwd=cwd, env=self.variables, encoding="cp1252", **streams)

    def kata(self, *arguments: str, cwd: Path | None = None) -> str:
        return "".join(self.start(*arguments, cwd=cwd or self.home).communicate())


def practising(windows: Windows) -> Iterator[tuple[str, bool, str]]:
    workspace = windows.home / "my-katas"
    said = windows.kata("init", "~/my-katas")
    yield "init expands ~", workspace.is_dir() and not (windows.home / "~").exists(), said
    said = windows.kata("start", "ticket", cwd=workspace)
    yield "start", (workspace / "ticket/ticket.py").is_file(), said
    said = windows.kata("check", cwd=workspace)
    yield "the starter is told what to do", "parameters" in said and "\x1b" not in said, said
    shutil.copytree(RIGHT_WORK, workspace / "ticket", dirs_exist_ok=True)
    said = windows.kata("check", "--json", cwd=workspace)
    yield "right work passes", '"passed": true' in said, said
    said = windows.kata("handin", "--name", "Ada", "--out", "ada.zip", cwd=workspace)
    yield "handin", zipfile.is_zipfile(workspace / "ada.zip"), said
    for line, cause in ACCIDENTS.items():
        code = f"import multiprocessing, os, time\ndef ticket(a, b, c):\n    {line}\n"
        (workspace / "ticket/ticket.py").write_text(code)
        said = windows.kata("check", "--json", cwd=workspace)
        yield line, said[:1] == "{" and cause in json.dumps(json.loads(said)["code"]), said
    said = windows.kata("try", "ticket(1, 2, 3)", cwd=workspace)
    yield "try", "multiprocessing.Pool(2)" in said, said
    with windows.start("run", "fizzbuzz", "9999999", cwd=workspace) as counting:
        assert counting.stdout and counting.stderr
        counting.stdout.readline()
        counting.stdout.close()
        said = counting.stderr.read()
    yield "a closed pipe is quiet", said == "", said


def grading(windows: Windows) -> Iterator[tuple[str, bool, str]]:
    with zipfile.ZipFile(windows.home / "download.zip", "w") as download:
        for student in ("Ada", "Zoë: who?"):
            for file in RIGHT_WORK.glob("*.py"):
                download.write(file, f"{student}/HW 12:10/{file.name}")
            download.writestr(f"{student}/HW 12:10/why?.txt", "Because.")
    said = windows.kata("grade", "download.zip", "--out", "grades")
    yield "the refusal to grade fits Windows", "kata web" in said and "apt" not in said, said
    said = windows.kata("grade", "download.zip", "--out", "grades", "--no-isolation")
    table = windows.home / "grades/grades.csv"
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines())) if table.exists() else []
    yield "grade, with names that Windows forbids", [r["total"] for r in rows] == ["100"] * 2, said
    yield "a feedback page each", len(list(table.parent.glob("feedback/*.html"))) == 2, said
    holding = "file = open('grades/grades.csv'); print('open', flush=True); input()"
    with windows.python_doing(holding, cwd=windows.home) as excel:
        assert excel.stdout
        excel.stdout.readline()
        weights = ["--weights", "code=60,tests=30", "--katas", "ticket,bowling"]
        said = windows.kata("grade", "download.zip", "--out", "grades", "--no-isolation", *weights)
        excel.communicate("\n")
    yield "a file held open costs no work", len(list(table.parent.glob("grades*.csv"))) == 2, said


def main(folder: Path) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    windows, failures = Windows(folder.resolve()), 0
    try:
        windows.install()
        for part in (practising, grading):
            for name, is_right, said in part(windows):
                print(f"ok      {name}" if is_right else f"FAILED  {name}\n{said}", flush=True)
                failures += not is_right
    finally:
        windows.quietly("wineserver", "--kill")  # Only the server of this folder's prefix.
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
