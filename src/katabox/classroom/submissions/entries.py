from katabox.files.archives import Entry
from katabox.files.names import tidy_path

from .downloads import Download, download_in, download_of

__all__ = ["Download", "Entry", "download_in", "download_of", "tidy_path"]
