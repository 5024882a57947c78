// A worker that runs code under check. katabox/sandbox/webassembly.py is its other half.
import { type Bytes, lastPulse, type Pulse, type SandboxStart, type ToSandbox } from "../messages";
import { Files, REQUEST, SCRATCH, STRAY } from "./files";
import { Flood, Pulses } from "./pulses";
import { capMemory, type Python, startPython } from "./python";

const MOST_MEMORY = 256 * 2 ** 20;
const MOST_KEPT_GROWTH = 32 * 2 ** 20;
const env = { PYTHONHASHSEED: "0", HOME: SCRATCH, TMPDIR: SCRATCH };

export async function serveAsSandbox(start: SandboxStart): Promise<void> {
  const { tasks } = start;
  try {
    const sandbox = new Sandbox(await warmPython(start), tasks);
    tasks.onmessage = ({ data }: MessageEvent<ToSandbox>) => {
      if (data.kind === "wipe") sandbox.wipe();
      else sandbox.run(data.lines, data.isCloselyWatched);
    };
  } catch (reason) {
    start.founding.postMessage(null);
    tasks.postMessage(lastPulse(reason));
  }
}

async function warmPython({ runtime, snapshot, founding }: SandboxStart): Promise<Python> {
  if (snapshot) {
    const _loadSnapshot = new Uint8Array(await snapshot.arrayBuffer());
    return startPython(runtime, { env, _loadSnapshot });
  }
  const python = await startPython(runtime, { env, _makeSnapshot: true });
  python.runPython("from katabox.sandbox.webassembly import take");
  founding.postMessage(new Blob([python.makeMemorySnapshot()]));
  return python;
}

class Sandbox {
  private readonly files: Files;
  private readonly pulses: Pulses;
  private readonly cleanHeap: Uint8Array;

  constructor(
    private readonly python: Python,
    port: MessagePort,
  ) {
    this.files = new Files(python.FS);
    this.pulses = new Pulses(python, port);
    this.files.addDevice("/dev/events", (line) => this.pulses.event(line));
    this.files.addDevice(STRAY, (text) => this.pulses.strayOutput(text));
    this.files.addDevice("/dev/board", (step) => this.pulses.step(step));
    this.files.addDevice("/dev/where", (at) => this.pulses.reach(new TextDecoder().decode(at)));
    this.files.confine();
    this.files.wipe();
    capMemory(MOST_MEMORY);
    this.cleanHeap = python._module.HEAPU8.slice();
  }

  run(lines: Bytes[], isCloselyWatched: boolean): void {
    const { FS, _module: module } = this.python;
    let state: Pulse["state"] = "done";
    const stack = module._emscripten_stack_get_current();
    this.pulses.begin(isCloselyWatched);
    try {
      for (const line of lines) {
        FS.writeFile(REQUEST, line);
        // Unlike runPython, this makes no JavaScript object that a wipe would leave dangling.
        module._PyRun_SimpleString(module.stringToNewUTF8(`take(${Number(isCloselyWatched)})`));
      }
    } catch (reason) {
      state = endingOf(reason);
    }
    this.pulses.end(state, module.HEAPU8.length > this.cleanHeap.length + MOST_KEPT_GROWTH);
    module.__emscripten_stack_restore(stack); // With that, a wipe mends even a crash.
  }

  wipe(): void {
    const heap = this.python._module.HEAPU8;
    heap.set(this.cleanHeap);
    heap.fill(0, this.cleanHeap.length);
    this.files.wipe();
    this.pulses.wipe();
  }
}

/** Recursion through C fills the browser's own stack long before Python's limit. */
function endingOf(reason: unknown): Pulse["state"] {
  if (reason instanceof Flood) return "flooded";
  const { name, message } = Object(reason);
  if (/call stack|too much recursion/i.test(message)) return "overflowed";
  return /Exit/.test(name) ? "exited" : "crashed";
}
