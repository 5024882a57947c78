"""`kata web`: the browser page, served here or written out."""

import threading
from contextlib import suppress
from pathlib import Path

import click

from katabox.console.paths import UserPath
from katabox.console.terminal import harmless
from katabox.errors import InputError

from .assign import PAGE_ENDINGS

# Always the same, since a browser keeps a page's storage by its port.
USUAL_PORT = 8423


@click.command("web", epilog="Example: kata web --out katabox.html")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help=f"Serve it here ({USUAL_PORT})."
)
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
@click.option(
    "--out", type=UserPath(), help="Write it instead: one NAME.html, or a folder for a website."
)
def web_command(port: int | None, no_open: bool, out: Path | None) -> None:
    """Open katabox in a browser, or write it as one file or a site."""
    from katabox.web.page import built_page

    if out is None:
        serve(built_page(), USUAL_PORT if port is None else port, opens=not no_open)
    elif port is not None:
        raise click.UsageError("--port is for serving the page, and --out for writing it")
    elif out.suffix.lower() in PAGE_ENDINGS and not out.is_dir():
        write_all({out: built_page()})
        print(harmless(f"Wrote {out}. It opens in a browser, with no network."))
    else:
        write_site(built_page(), out)


def serve(page: bytes, port: int, opens: bool) -> None:
    import webbrowser

    from katabox.web.server import PageServer

    with PageServer(page, port) as server, suppress(KeyboardInterrupt):
        print(f"katabox is at {server.url}")
        print("Your work is kept in the browser, under that address. Ctrl-C stops.", flush=True)
        if opens:  # Some browsers' commands return only when they are closed.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()


def write_site(page: bytes, folder: Path) -> None:
    from katabox.web.page import site_files

    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file: --out takes NAME.html, or a folder")
    write_all({folder / name: content for name, content in site_files(page).items()})
    print(harmless(f"Wrote a site in {folder}. Put it on any HTTPS host, under any path."))
    print("After one visit it works offline.")


def write_all(files: dict[Path, bytes]) -> None:
    from katabox.files.writing import write_whole
    from katabox.web.page import is_ours

    for path in files:
        if path.is_file() and path.stat().st_size and not is_ours(path):
            raise InputError(f"{path} exists and is not katabox's: choose another name")
    for path, content in files.items():
        write_whole(path, content)
