"""Serving the page, and nothing else, to this computer alone."""

import errno
import os
import socketserver
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler

from katabox.errors import InputError

LOOPBACK = "127.0.0.1"


class PageServer(socketserver.ThreadingTCPServer):
    """Not an HTTPServer, which looks its own name up and so can hang behind a school's filter."""

    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # There it would let two servers share a port.

    def __init__(self, page: bytes, port: int) -> None:
        self.page = page
        try:
            super().__init__((LOOPBACK, port), PageHandler)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise InputError(f"cannot serve on port {port}: {error.strerror}") from None
            raise InputError(
                f"port {port} is in use. If that is `kata web`, open http://{LOOPBACK}:{port}/. "
                "Otherwise choose another with --port"
            ) from None

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.server_address[1]}/"


class PageHandler(BaseHTTPRequestHandler):
    server: PageServer

    def handle(self) -> None:
        with suppress(ConnectionError):  # The tab was closed or reloaded.
            super().handle()

    def do_GET(self) -> None:
        if self.path.partition("?")[0] not in ("/", "/index.html"):
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(self.server.page)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(self.server.page)

    do_HEAD = do_GET  # noqa: N815

    def log_message(self, *_: object) -> None:
        return None
