// The trusted worker. It only carries messages: katabox/web/rpc.py decides everything.
import {
  type Bytes,
  type FromJudge,
  type JudgeStart,
  type Pulse,
  type SandboxPorts,
  sandboxChannels,
  type ToJudge,
  type ToSandbox,
} from "../messages";
import { capMemory, startPython } from "./python";

const TICK_MS = 50;
const MOST_MEMORY = 1536 * 2 ** 20;

/** `Bridge` in katabox/web/bridge.py. Each method returns whether it wants ticks. */
interface Bridge {
  call(
    call: number,
    module: string,
    name: string,
    text: string,
    attached: ReturnType<typeof readable>[],
  ): boolean;
  cancel(call: number): boolean;
  receive(worker: number, pulse: Pulse | undefined): boolean;
  tick(seconds: number): boolean;
}

/** Python reads only the parts of a file that it needs, so a download of any size costs little. */
function readable(attached: Bytes | Blob) {
  if (!(attached instanceof Blob)) return attached;
  function read(start: number, end: number) {
    try {
      return new Uint8Array(
        new FileReaderSync().readAsArrayBuffer((attached as Blob).slice(start, end)),
      );
    } catch {
      return undefined; // It has been changed or removed since it was chosen.
    }
  }
  return { size: attached.size, read };
}

export async function serveAsJudge(start: JudgeStart): Promise<void> {
  const { runtime, page } = start;
  const tell = (message: FromJudge, ...ports: MessagePort[]) => page.postMessage(message, ports);
  const sandboxes = new Map<number, SandboxPorts>();
  const toSandbox = (worker: number, message: ToSandbox) =>
    sandboxes.get(worker)?.tasks.postMessage(message);
  let bridge: Bridge;
  let timer: number | undefined;
  let tickedAt = 0;

  function inPython(act: (bridge: Bridge) => boolean): void {
    try {
      if (!act(bridge)) timer = void clearInterval(timer);
      else if (timer === undefined)
        [timer, tickedAt] = [setInterval(tick, TICK_MS), performance.now()];
    } catch (reason) {
      clearInterval(timer);
      tell({ kind: "broken", reason: String(reason) });
    }
  }

  function tick(): void {
    const seconds = (performance.now() - tickedAt) / 1000;
    tickedAt = performance.now();
    inPython((bridge) => bridge.tick(seconds));
  }

  function listenTo(worker: number, { tasks, pings }: SandboxPorts): void {
    for (const port of [tasks, pings]) {
      port.onmessage = ({ data }) => inPython((it) => it.receive(worker, data ?? undefined));
    }
    sandboxes.set(worker, { tasks, pings });
  }

  const control = {
    cores: navigator.hardwareConcurrency || 1,
    start(worker: number) {
      if (worker <= start.sandboxes.length) return;
      const [own, ports] = sandboxChannels();
      listenTo(worker, own);
      tell({ kind: "start", worker, ports }, ports.tasks, ports.pings);
    },
    send: (worker: number, lines: Bytes[], isCloselyWatched: boolean) =>
      toSandbox(worker, { kind: "task", lines, isCloselyWatched }),
    wipe: (worker: number) => toSandbox(worker, { kind: "wipe" }),
    ping: (worker: number) => sandboxes.get(worker)?.pings.postMessage(null),
    end(worker: number) {
      for (const port of Object.values(sandboxes.get(worker) ?? {})) port.close();
      sandboxes.delete(worker);
      tell({ kind: "end", worker });
    },
    answer: (
      call: number,
      kind: "result" | "progress" | "running" | "error",
      text: string,
      attached: Bytes[],
    ) => tell({ kind, call, value: { text, attached } }),
  };

  try {
    const python = await startPython(runtime);
    capMemory(MOST_MEMORY);
    const connect = python.runPython("from katabox.web.bridge import Bridge; Bridge");
    bridge = (connect as (to: typeof control) => Bridge)(control);
  } catch (reason) {
    return tell({ kind: "broken", reason: String(reason) });
  }
  for (const [index, ports] of start.sandboxes.entries()) listenTo(index + 1, ports);
  tell({ kind: "ready" });
  page.onmessage = ({ data }: MessageEvent<ToJudge>) =>
    inPython((bridge) => {
      if (data.kind === "cancel") return bridge.cancel(data.call);
      const { call, module, name, given } = data;
      return bridge.call(call, module, name, given.text, given.attached.map(readable));
    });
}
