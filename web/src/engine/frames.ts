// Each worker lives in a frame of its own, so that it shares an origin with nothing. A browser
// keeps such frames in one process, where they share Python's compiled code.
import {
  type FrameStart,
  type JudgeStart,
  portsOf,
  type Runtime,
  type SandboxPorts,
  type SandboxStart,
} from "../messages";

// This adds to the page's own policy, which a frame inherits.
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";
const SOURCE = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<script>${FRAME_SCRIPT}</script>`;

/** Removing the frame ends its worker, even in an endless loop. */
export function framed(
  script: Promise<Blob>,
  pings: MessagePort,
  role: Promise<JudgeStart | SandboxStart>,
): HTMLIFrameElement {
  const frame = document.createElement("iframe");
  Object.assign(frame, { hidden: true, title: "A sandbox for Python", srcdoc: SOURCE });
  frame.sandbox.add("allow-scripts");
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
  Promise.all([script, role, loaded]).then(
    ([script, worker]) => {
      const start: FrameStart = { script, pings, worker };
      frame.contentWindow?.postMessage(start, "*", [pings, ...portsOf(worker)]);
    },
    () => frame.remove(), // The file is damaged, which `ready` reports.
  );
  return document.body.appendChild(frame);
}

export class Sandboxes {
  private readonly frames = new Map<number, HTMLIFrameElement>();

  constructor(
    private readonly script: Promise<Blob>,
    private readonly runtime: Promise<Runtime>,
  ) {}

  start(worker: number, { tasks, pings }: SandboxPorts): void {
    const role = this.runtime.then(
      (runtime): SandboxStart => ({ role: "sandbox", runtime, tasks }),
    );
    this.frames.set(worker, framed(this.script, pings, role));
  }

  end(worker: number): void {
    this.frames.get(worker)?.remove();
    this.frames.delete(worker);
  }
}
