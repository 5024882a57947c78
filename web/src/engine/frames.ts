// Each sandbox's worker lives in a frame of its own, so that it shares an origin with nothing.
import type { FrameStart, Runtime } from "../messages";

// This adds to the page's own policy, which a frame inherits.
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";
const SOURCE = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<script>${FRAME_SCRIPT}</script>`;

export class Frames {
  private readonly frames = new Map<number, HTMLIFrameElement>();
  /** Starting Python and pytest takes seconds, so one sandbox does it and the others copy it. */
  private snapshot: Promise<Blob | null> = Promise.resolve(null);
  private readonly givingUp = new Map<number, () => void>();

  constructor(
    private readonly script: Blob,
    private readonly runtime: Runtime,
  ) {}

  start(worker: number, ports: { tasks: MessagePort; pings: MessagePort }): void {
    const frame = document.createElement("iframe");
    Object.assign(frame, { hidden: true, title: "A sandbox for checks", srcdoc: SOURCE });
    frame.sandbox.add("allow-scripts");
    const { port1: founded, port2: founding } = new MessageChannel();
    const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
    const ended = new Promise<null>((resolve) => this.givingUp.set(worker, () => resolve(null)));
    // Only the first message counts: it is sent before any code is checked.
    const made = new Promise<Blob | null>((resolve) => {
      founded.onmessage = ({ data }) => resolve(data);
    });
    const earlier = this.snapshot;
    this.snapshot = earlier
      .then((snapshot) => snapshot ?? Promise.race([made, ended]))
      .finally(() => founded.close());
    void Promise.all([earlier, loaded]).then(([snapshot]) => {
      const { script, runtime } = this;
      const { tasks, pings } = ports;
      const sandbox = { role: "sandbox", runtime, snapshot, founding, tasks } as const;
      const start: FrameStart = { script, pings, sandbox };
      frame.contentWindow?.postMessage(start, "*", [pings, founding, tasks]);
    });
    this.frames.set(worker, frame);
    document.body.append(frame);
  }

  /** Its worker ends with it, even in an endless loop. */
  end(worker: number): void {
    this.frames.get(worker)?.remove();
    this.frames.delete(worker);
    this.givingUp.get(worker)?.();
    this.givingUp.delete(worker);
  }
}
