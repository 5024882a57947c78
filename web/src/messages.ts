// All that passes between the page, the trusted worker, and the sandboxes' frames and workers.

export const FIRST_SANDBOX = 1;

export type Bytes = Uint8Array<ArrayBuffer>;

/** A value as katabox/web/serialization.py sends it. */
export interface Packed {
  text: string;
  attached: (Bytes | Blob)[];
}

/** What a Python is made from. */
export interface Runtime {
  wasm: Blob;
  /** The memory of a Python that has just started. It has run no kata and no learner's code. */
  snapshot: Blob;
  archives: Blob[];
}

export interface JudgeStart {
  role: "judge";
  runtime: Runtime;
  /** The page starts the first sandbox unasked, on the core that the judge leaves idle. */
  ports: { page: MessagePort; firstTasks: MessagePort; firstPings: MessagePort };
}

export interface SandboxStart {
  role: "sandbox";
  runtime: Runtime;
  ports: { tasks: MessagePort };
}

export interface FrameStart {
  script: Blob;
  pings: MessagePort;
  worker: JudgeStart | SandboxStart;
}

export type ToJudge =
  | { kind: "call"; call: number; module: string; name: string; given: Packed }
  | { kind: "cancel"; call: number };

export type FromJudge =
  | { kind: "ready" }
  | { kind: "broken"; reason: string }
  | { kind: "result" | "progress" | "running" | "error"; call: number; value: Packed }
  | { kind: "start"; worker: number; tasks: MessagePort; pings: MessagePort }
  | { kind: "end"; worker: number };

export type ToSandbox =
  { kind: "task"; lines: Bytes[]; isCloselyWatched: boolean } | { kind: "wipe" };

/** See `Pulse` in katabox/runners/browser/workers.py. */
export interface Pulse {
  said: [isEvent: boolean, text: Bytes][];
  board: Bytes;
  where: string;
  state: "working" | "waiting" | "done" | "flooded" | "overflowed" | "exited" | "crashed";
  isSpent: boolean;
}

export function lastPulse(reason: unknown): Pulse {
  const said: Pulse["said"] = [[false, new TextEncoder().encode(String(reason))]];
  return { said, board: new Uint8Array(), where: "", state: "crashed", isSpent: true };
}
