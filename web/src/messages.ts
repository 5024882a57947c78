// All that passes between the page, the trusted worker, and the sandboxes' frames and workers.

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

export interface SandboxPorts {
  tasks: MessagePort;
  pings: MessagePort;
}

export interface JudgeStart {
  role: "judge";
  runtime: Runtime;
  page: MessagePort;
  /** The page starts these unasked, so that the first check need not wait. They count from 1. */
  sandboxes: SandboxPorts[];
}

export interface SandboxStart {
  role: "sandbox";
  runtime: Runtime;
  tasks: MessagePort;
}

export function portsOf(start: JudgeStart | SandboxStart): MessagePort[] {
  if (start.role === "sandbox") return [start.tasks];
  return [start.page, ...start.sandboxes.flatMap(({ tasks, pings }) => [tasks, pings])];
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
  | { kind: "start"; worker: number; ports: SandboxPorts }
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

/** Return the judge's ends of a sandbox's channels, and then its own. */
export function sandboxChannels(): [SandboxPorts, SandboxPorts] {
  const [tasks, pings] = [new MessageChannel(), new MessageChannel()];
  return [
    { tasks: tasks.port1, pings: pings.port1 },
    { tasks: tasks.port2, pings: pings.port2 },
  ];
}

export function lastPulse(reason: unknown): Pulse {
  const said: Pulse["said"] = [[false, new TextEncoder().encode(String(reason))]];
  return { said, board: new Uint8Array(), where: "", state: "crashed", isSpent: true };
}
