// Starts a sandbox's Python and saves its memory: in a browser, that start would take seconds.
// Its argument is a folder with an `archive`. It writes `snapshot` there: a line of the files that
// were imported, and then what web/src/worker/python.ts loads.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";
import { ENV, NO_STDLIB, staticsOf, toggle, unpack } from "../src/worker/layout.mjs";

const path = (name) => join(process.argv[2], name);
process.env.TZ = "UTC"; // Nothing of this machine may be left in the page.

let asGiven;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...given) => {
  const made = await instantiate(...given);
  if (made.instance?.exports.memory) asGiven = staticsOf(made.instance);
  return made;
};

writeFileSync(path("stdlib"), NO_STDLIB);
const python = await loadPyodide({
  _makeSnapshot: true,
  _sysExecutable: "python",
  jsglobals: {},
  stdLibURL: path("stdlib"),
  env: { ...ENV, LANG: "C.UTF-8" },
  fsInit: async (FS) => unpack(readFileSync(path("archive")), FS),
});
python.runPython("from katabox.sandbox.webassembly import take");
const loaded = python.runPython(`(lambda sys, json: json.dumps(
    [str(getattr(module.__spec__, "origin", "")) for module in sys.modules.values()
     if hasattr(module, "__spec__")]
))(__import__("sys"), __import__("json"))`);

const module = python._module;
const whole = python.makeMemorySnapshot();
const header = whole.subarray(0, -module.HEAPU8.length);
const memory = whole.subarray(header.length);
// The stack lies between these two, and holds nothing now.
const statics = memory.subarray(0, module._emscripten_stack_get_end());
const objects = memory.subarray(module._emscripten_stack_get_base(), module._sbrk(0));
toggle(statics, asGiven);
writeFileSync(
  path("snapshot"),
  Buffer.concat([Buffer.from(`${loaded}\n`), header, statics, objects]),
);
