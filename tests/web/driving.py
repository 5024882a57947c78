"""Building the page, and driving it in Chromium."""

import json
import shutil
import subprocess
import sys
import threading
from base64 import b64encode
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

WEB = Path(__file__).parents[2] / "web"
AXE = WEB / "node_modules" / "axe-core" / "axe.min.js"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
SCREEN = {"width": 1366, "height": 768}
# Playwright turns off what slows a hidden page, but the page must cope with it.
AS_USERS_HAVE_IT = [
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
]
LAUNCH = {"executable_path": CHROMIUM, "ignore_default_args": AS_USERS_HAVE_IT}
CALL = """async ([calls]) => {
  const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const revived = (_, it) => (it?.base64 === undefined ? it : bytes(it.base64));
  const called = ([room, name, text]) => katabox.python[room][name](JSON.parse(text, revived));
  return Promise.all(calls.map(called));
}"""


def can_build():
    return bool(shutil.which("node")) and AXE.exists()


@cache
def built_page():
    done = subprocess.run([sys.executable, WEB / "build.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return WEB / "katabox_web" / "katabox.html"


def call(page, function, /, **given):
    """Call one of the functions that katabox.web exposes, such as "checks.report"."""
    return page.evaluate(CALL, [[call_of(function, given)]])[0]


def call_of(function, given):
    text = json.dumps(given, default=lambda data: {"base64": b64encode(data).decode()})
    return [*function.split("."), text]


def serious_faults(page):
    """Return what axe-core finds serious or critical in the page as it now is."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
    found = page.evaluate("axe.run({ iframes: false, preload: false })")["violations"]
    return [
        f"{fault['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


class Site:
    """A plain server of files on loopback, with no special headers. It notes each request."""

    def __init__(self, root, path=""):
        self.folder, self.requests = root / path, []
        site = self

        class Handler(SimpleHTTPRequestHandler):
            def log_message(self, *_):
                site.requests.append(getattr(self, "path", ""))

            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                answer = site.answer(self.path, body)
                self.send_response(200)
                self.end_headers()
                self.wfile.write(answer.encode())

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root))
        self.url = f"http://127.0.0.1:{self.server.server_port}/{path}"
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()

    def answer(self, path, body):
        return ""

    def stop(self):
        self.server.shutdown()
        self.server.server_close()


class Watch:
    """Notes each error that a page leaves uncaught, and each request for anything but itself."""

    def __init__(self):
        self.faults, self.expected = [], []
        self.allowed = ["blob:", "data:", "about:"]

    def over(self, context):
        context.set_default_timeout(60_000)
        context.on("weberror", lambda it: self.faults.append(it.error.stack or it.error.message))
        context.on("request", self.note)
        return context

    def note(self, request):
        if not request.url.startswith(tuple(self.allowed)):
            self.faults.append(f"an outside request: {request.url}")

    def visit(self, page, url):
        self.allowed.append(url.partition("#")[0])
        page.goto(url)
        return page
