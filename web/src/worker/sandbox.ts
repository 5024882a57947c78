// A worker that runs code under check. katabox/sandbox/webassembly.py is its other half.
import { type Bytes, lastPulse, type Pulse, type SandboxStart, type ToSandbox } from "../messages";
import { Files, REQUEST, STRAY } from "./files";
import { CleanHeap } from "./heap";
import { Flood, Pulses } from "./pulses";
import { capMemory, type Python, run, startPython } from "./python";

const MOST_MEMORY = 256 * 2 ** 20;
const MOST_KEPT_GROWTH = 32 * 2 ** 20;

export async function serveAsSandbox(start: SandboxStart): Promise<void> {
  const { tasks } = start;
  try {
    const sandbox = new Sandbox(await startPython(start.runtime), tasks);
    tasks.onmessage = ({ data }: MessageEvent<ToSandbox>) => {
      if (data.kind === "wipe") sandbox.wipe();
      else sandbox.run(data.lines, data.isCloselyWatched);
    };
  } catch (reason) {
    tasks.postMessage(lastPulse(reason));
  }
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
    let state: Pulse["state"] = "done";
    this.pulses.begin(isCloselyWatched);
    try {
      for (const line of lines) {
        this.python.FS.writeFile(REQUEST, line);
        run(this.python, `take(${Number(isCloselyWatched)})`);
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
