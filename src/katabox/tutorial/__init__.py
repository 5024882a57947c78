"""The first lesson. Its kata is in no pack, so it is never listed, counted or graded."""

from pathlib import Path

from katabox.packs import Kata

TUTORIAL = Kata(Path(__file__).parent)
