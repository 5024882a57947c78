// A worker that runs code under check. katabox/sandbox/webassembly.py is its other half.
import { type Bytes, lastPulse, type Pulse, type SandboxStart, type ToSandbox } from "../messages";
import { Files, REQUEST, SCRATCH, STRAY } from "./files";
import { CleanHeap } from "./heap";
import { Flood, Pulses } from "./pulses";
import { capMemory, type Python, release, startPython } from "./python";

const MOST_MEMORY = 256 * 2 ** 20;
const MOST_KEPT_GROWTH = 32 * 2 ** 20;
const env = { PYTHONHASHSEED: "0", HOME: SCRATCH, TMPDIR: SCRATCH };

export async function serveAsSandbox(start: SandboxStart): Promise<void> {
  const { tasks, snapshots } = start.ports;
  try {
    const sandbox = new Sandbox(await warmPython(start), tasks);
    tasks.onmessage = ({ data }: MessageEvent<ToSandbox>) => {
      if (data.kind === "wipe") sandbox.wipe();
      else sandbox.run(data.lines, data.isCloselyWatched);
    };
  } catch (reason) {
    snapshots.postMessage(null);
    tasks.postMessage(lastPulse(reason));
  }
}

async function warmPython({ runtime, snapshot, ports }: SandboxStart): Promise<Python> {
  if (snapshot) {
    const heap = await snapshot.arrayBuffer();
    const python = await startPython(runtime, { env, _loadSnapshot: new Uint8Array(heap) });
    release(heap);
    return python;
  }
  const python = await startPython(runtime, { env, _makeSnapshot: true });
  python.runPython("from katabox.sandbox.webassembly import take");
  const heap = python.makeMemorySnapshot();
  ports.snapshots.postMessage(new Blob([heap]));
  release(heap.buffer);
  return python;
}

class Sandbox {
  private readonly files: Files;
  private readonly pulses: Pulses;
  private readonly heap: CleanHeap;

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
    this.heap = new CleanHeap(python._module);
  }

  run(lines: Bytes[], isCloselyWatched: boolean): void {
    const { FS, _module: module } = this.python;
    let state: Pulse["state"] = "done";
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
    this.pulses.end(state, this.heap.growth > MOST_KEPT_GROWTH);
  }

  wipe(): void {
    this.heap.restore();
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
