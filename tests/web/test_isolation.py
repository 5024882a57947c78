"""What code under check can reach.

Its Python is given no JavaScript, but may dig some up. So these tests also run JavaScript in the
workers themselves, through the browser's debugger.
"""

import pytest

from tests.checking import TICKET, TICKET_TESTS, work_of
from tests.web.driving import Site, call

ROUTES = """async (url) => {
  const routes = {
    fetch: () => Object.getPrototypeOf(self).fetch.call(self, `${url}fetch`, { mode: "no-cors" }),
    xhr() {
      const request = new XMLHttpRequest();
      request.open("GET", `${url}xhr`, false);
      request.send();
    },
    import: () => import(`${url}import`),
    importScripts: () => Object.getPrototypeOf(self).importScripts.call(self, `${url}script`),
    socket: () => opened(new WebSocket(`${url.replace("http", "ws")}socket`)),
    events: () => opened(new EventSource(`${url}events`)),
    font: () => new FontFace("font", `url(${url}font)`).load(),
    worker: () => opened(new Worker(`${url}worker`)),
  };
  const opened = (it) => new Promise((resolve, reject) => {
    it.onopen = resolve;
    it.onerror = (event) => (event.preventDefault(), reject("refused"));
  });
  const refusals = {};
  for (const [name, route] of Object.entries(routes)) {
    refusals[name] = await (async () => route())().then(() => null, String);
  }
  return refusals;
}"""
STORES = """async () => {
  const stores = {
    indexedDB: () => indexedDB.databases(),
    caches: () => caches.keys(),
    files: () => navigator.storage.getDirectory(),
  };
  const reached = [];
  for (const [name, store] of Object.entries(stores)) {
    await (async () => store())().then(() => reached.push(name), () => {});
  }
  return reached;
}"""
NOTE_AUTHORS = """() => {
  const post = MessagePort.prototype.postMessage;
  self.authors = new Map();
  MessagePort.prototype.postMessage = function (message, ...rest) {
    for (const line of message?.lines ?? []) {
      for (const [, name] of new TextDecoder().decode(line).matchAll(/# by (ann|bob|teacher)/g)) {
        authors.set(this, (authors.get(this) ?? new Set()).add(name));
      }
    }
    return post.call(this, message, ...rest);
  };
}"""
GRADE = """async (texts) => {
  const files = Object.entries(texts).map(([path, text]) => ({ path, file: new Blob([text]) }));
  const { plan, check } = katabox.python.teacher_grading;
  const dropped = { name: "class", archive: null, files };
  await check({ plan: (await plan({ dropped, assignment: null, katas: ["ticket"] })).number });
}"""
LEAVING = """import builtins, contextlib
builtins.left_behind = True
for folder in ("..", "/tmp", "/", "/home", "/dev/shm", "/lib/packages"):
    with contextlib.suppress(OSError), open(f"{folder}/left_behind", "w") as file:
        file.write("my answer")
"""
LOOKING = """import builtins, os
assert not hasattr(builtins, "left_behind")
for folder, _, names in (found for top in os.listdir("/") for found in os.walk(f"/{top}")):
    assert "left_behind" not in names and "solution.py" not in names, folder
assert "left_behind" not in os.listdir("/")
"""


def passes(page, prelude):
    files = work_of("ticket", prelude + TICKET, TICKET_TESTS)
    return call(page, "checks.report", kata="ticket", files=files)["passed"]


@pytest.fixture
def server(tmp_path):
    server = Site(tmp_path)
    yield server
    server.stop()


def test_no_worker_reaches_a_server_or_the_pages_storage(open_page, site, server, watch):
    page = open_page(site.url)
    watch.allowed += [server.url, server.url.replace("http", "ws")]  # The policy refuses these.
    watch.expected.append("undefined")  # How the refusal of a worker's own worker is reported.
    from_python = f"""import contextlib, urllib.request
with contextlib.suppress(Exception):
    urllib.request.urlopen("{server.url}python", timeout=0.1)
with contextlib.suppress(ImportError):
    import js
    raise SystemExit
"""
    assert passes(page, from_python)
    assert page.evaluate(STORES) == ["indexedDB", "caches", "files"]
    assert len(page.workers) >= 4
    for worker in page.workers:
        refusals = worker.evaluate(ROUTES, server.url)
        assert all(refusals.values()), refusals
        assert not any("undefined" in refusal for refusal in refusals.values()), refusals
        assert worker.evaluate(STORES) == []
    assert server.requests == []
    page.context.request.get(f"{server.url}control")
    assert "/control" in server.requests


def test_a_check_finds_nothing_of_the_last_one_and_no_solution(engine):
    assert passes(engine, LEAVING)
    assert passes(engine, LOOKING)
    assert not passes(engine, LEAVING + LOOKING)


def test_each_student_gets_workers_that_have_run_nobody_else(engine):
    """The trusted worker has one port to each sandbox, so see whose files go through which."""
    assert passes(engine, "# by teacher\n")
    for worker in engine.workers:
        worker.evaluate(NOTE_AUTHORS)
    assert passes(engine, "# by teacher\n")
    files = {
        f"{name}/{file}": f"# by {name}\n{text}"
        for name in ("ann", "bob")
        for file, text in {"ticket.py": TICKET, "test_ticket.py": TICKET_TESTS}.items()
    }
    (judge,) = [worker for worker in engine.workers if worker.evaluate("self.authors?.size")]
    engine.evaluate(GRADE, files)
    by_worker = judge.evaluate("[...authors.values()].map((names) => [...names])")
    assert {tuple(names) for names in by_worker} == {("teacher",), ("ann",), ("bob",)}
