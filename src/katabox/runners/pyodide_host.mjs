// Serves sandboxes one after another in one Pyodide, by the same lines as a spawned Python.
// Arguments: the folder of npm's pyodide, the board's file, then the folders to import from.
import { existsSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [pyodideFolder, boardFile, ...folders] = process.argv.slice(2);
const SCRATCH = "/katabox-sandbox";
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", HOME: SCRATCH, TMPDIR: SCRATCH } });
const { FS } = pyodide;
const board = openSync(boardFile, "r+");
let token = "";

// Python speaks through devices, so that its heap holds no reference to anything out here.
function device(path, write) {
  const id = FS.makedev(64 + FS.readdir("/dev").length, 0);
  FS.registerDevice(id, {
    write(_stream, heap, offset, length) {
      write(Buffer.from(heap.buffer, heap.byteOffset + offset, length));
      return length;
    },
  });
  FS.mkdev(path, id);
}

function send(bytes) {
  for (let sent = 0; sent < bytes.length; ) {
    try {
      sent += writeSync(1, bytes, sent);
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  }
}

function removeAllIn(folder) {
  for (const name of FS.readdir(folder).filter((name) => name !== "." && name !== "..")) {
    const path = `${folder}/${name}`;
    if (FS.isDir(FS.lstat(path).mode)) {
      removeAllIn(path);
      FS.rmdir(path);
    } else {
      FS.unlink(path);
    }
  }
}

device("/dev/events", (line) => send(Buffer.concat([Buffer.from(token), line])));
device("/dev/board", (step) => writeSync(board, step, 0, step.length, 0));
for (const set of [pyodide.setStdout, pyodide.setStderr]) {
  set({ write: (bytes) => (send(bytes), bytes.length) });
}
const isNeeded = (folder) => ["katabox", "pytest"].some((name) => existsSync(join(folder, name)));
const mounts = folders.filter(isNeeded).map((root, number) => {
  FS.mkdirTree(`/packages/${number}`);
  FS.mount(FS.filesystems.NODEFS, { root }, `/packages/${number}`);
  return `/packages/${number}`;
});
FS.mkdirTree(SCRATCH);
FS.chdir(SCRATCH);
pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path[:] = [path for path in sys.path if path] + ${JSON.stringify(mounts)}
from katabox.sandbox.webassembly import take
`);
const cleanHeap = pyodide._module.HEAPU8.slice();

for await (const line of createInterface({ input: process.stdin })) {
  if (line === "wipe") {
    pyodide._module.HEAPU8.set(cleanHeap);
    pyodide._module.HEAPU8.fill(0, cleanHeap.length);
    FS.chdir(SCRATCH);
    removeAllIn(SCRATCH);
    for (const stream of FS.streams.slice(3)) if (stream) FS.close(stream);
    token = "";
  } else if (token === "") {
    token = line;
  } else {
    FS.writeFile("/request", line);
    const source = pyodide._module.stringToNewUTF8("take()");
    pyodide._module._PyRun_SimpleString(source);
  }
}
