// The one boundary between the screens and Python.
import {
  type FromJudge,
  type JudgeStart,
  type Pulse,
  sandboxChannels,
  type ToJudge,
} from "../messages";
import type { Api, Opening } from "./api";
import { framed, Sandboxes } from "./frames";
import { fromBase64, pageOpeningWith, part, pieces } from "./parts";
import { Calls, PythonError } from "./rpc";
import { unpacked } from "./serialization";

export { type Options, PythonError } from "./rpc";

const MOST_UNANSWERED_PINGS = 60;
const WORKERS_IN_A_CHECK = 3; // As in katabox/runners/browser/runner.py.
const { port1: judge, port2: judgesEnd } = new MessageChannel();
const send = (message: ToJudge) => judge.postMessage(message);
const calls = new Calls(send);
const stored: { text: string; attached: string[] } = JSON.parse(pieces.opening);
let hasStarted = false;

/** The katas, and any assignment that the file holds. It needs no Python. */
export const opening = unpacked<Opening>({ ...stored, attached: stored.attached.map(fromBase64) });

/** The functions that katabox.web exposes. Calls wait until Python has loaded. */
export const python: Api = calls.api();

export const ready: Promise<void> = start().catch((reason) => {
  throw giveUp(reason);
});
ready.catch(() => {}); // Every call rejects too, so a screen need not ask.

export async function pageWithAssignment(assignment: Uint8Array<ArrayBuffer>): Promise<Blob> {
  return pageOpeningWith(await python.page.opening_text({ assignment }));
}

export async function licences(): Promise<string> {
  return (await part("licences")).text();
}

/** A browser that is short of memory may end the workers' process, and it tells nobody. */
function watchOver(pings: MessagePort, fail: (reason: unknown) => void): void {
  let unanswered = 0;
  pings.onmessage = ({ data }: MessageEvent<Pulse | null>) => {
    unanswered = 0;
    if (data) fail(new TextDecoder().decode(data.said[0]?.[1]));
  };
  setInterval(() => {
    if (!calls.isWaiting) return;
    pings.postMessage(null);
    if (++unanswered > MOST_UNANSWERED_PINGS) fail("its frame does not answer");
  }, 1000);
}

function giveUp(reason: unknown): PythonError {
  const message = hasStarted
    ? "Python has stopped. Reload the page."
    : "Python cannot run here. Reload the page, or open it in a newer Chrome, Edge or Firefox.";
  const failure =
    reason instanceof PythonError ? reason : new PythonError("machine", message, String(reason));
  calls.failAll(failure);
  return failure;
}

async function start(): Promise<void> {
  if (typeof DecompressionStream === "undefined") throw new Error("the browser cannot unzip");
  // The frames come first: their process starts while the file is still being read.
  const [script, wasm, snapshot, shared] = [
    part("worker", "text/javascript"),
    part("wasm"),
    part("snapshot"),
    part("shared"),
  ];
  const runtimeWith = (own: Promise<Blob>) =>
    Promise.all([wasm, snapshot, shared, own]).then(([wasm, snapshot, ...archives]) => ({
      wasm,
      snapshot,
      archives,
    }));
  const [forSandboxes, forTheJudge] = [runtimeWith(part("pytest")), runtimeWith(part("trusted"))];
  const sandboxes = new Sandboxes(script, forSandboxes);
  const started = Array.from({ length: WORKERS_IN_A_CHECK }, (_, index) => {
    const [judges, own] = sandboxChannels();
    sandboxes.start(index + 1, own);
    return judges;
  });
  const pings = new MessageChannel();
  const role = forTheJudge.then(
    (runtime): JudgeStart => ({ role: "judge", runtime, page: judgesEnd, sandboxes: started }),
  );
  framed(script, pings.port2, role);
  await Promise.all([script, forSandboxes, forTheJudge]);
  await new Promise<void>((resolve, reject) => {
    watchOver(pings.port1, (reason) => reject(giveUp(reason)));
    judge.onmessage = ({ data }: MessageEvent<FromJudge>) => {
      if (data.kind === "ready") resolve();
      else if (data.kind === "broken") reject(giveUp(data.reason));
      else if (data.kind === "start") sandboxes.start(data.worker, data.ports);
      else if (data.kind === "end") sandboxes.end(data.worker);
      else calls.answer(data);
    };
  });
  hasStarted = true;
}
