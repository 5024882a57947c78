// The one boundary between the screens and Python.
import type { FromJudge, Pulse, ToJudge } from "../messages";
import type { Api, Opening } from "./api";
import { Calls, PythonError } from "./calling";
import { unpacked } from "./crossing";
import { framed, Sandboxes } from "./frames";
import { fromBase64, pageOpeningWith, part, pieces } from "./parts";

export { type Options, PythonError } from "./calling";

const MOST_UNANSWERED_PINGS = 60;
const { port1: judge, port2: judgesEnd } = new MessageChannel();
const send = (message: ToJudge) => judge.postMessage(message);
const calls = new Calls(send);
const stored: { text: string; attached: string[] } = JSON.parse(pieces.opening);
let scopes = 0;
let hasStarted = false;

/** The katas, and any assignment that the file holds. It needs no Python. */
export const opening = unpacked<Opening>({ ...stored, attached: stored.attached.map(fromBase64) });

/** The functions that katabox.web exposes. Calls wait until Python has loaded. */
export const python: Api = calls.api(scopes);

export const ready: Promise<void> = start().catch((reason) => {
  throw giveUp(reason);
});
ready.catch(() => {}); // Every call rejects too, so a screen need not ask.

/** For one student's code: its workers have run nobody else's, and end with the scope. */
export async function withFreshSandboxes<Result>(use: (python: Api) => Promise<Result>) {
  const scope = ++scopes;
  try {
    return await use(calls.api(scope));
  } finally {
    send({ kind: "close scope", scope });
  }
}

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
  const [script, wasm, stdlib, shared, pytest, trusted] = await Promise.all([
    part("worker", "text/javascript"),
    part("wasm"),
    part("stdlib"),
    part("shared"),
    part("pytest"),
    part("trusted"),
  ]).catch((reason) => {
    const message = "This copy of katabox is damaged or incomplete. Download it again.";
    throw new PythonError("input", message, String(reason));
  });
  const sandboxes = new Sandboxes(script, { wasm, stdlib, archives: [shared, pytest] });
  const runtime = { wasm, stdlib, archives: [shared, trusted] };
  const { port1: pings, port2: framesEnd } = new MessageChannel();
  framed(
    script,
    framesEnd,
    Promise.resolve({ role: "judge", runtime, ports: { page: judgesEnd } }),
  );
  await new Promise<void>((resolve, reject) => {
    watchOver(pings, (reason) => reject(giveUp(reason)));
    judge.onmessage = ({ data }: MessageEvent<FromJudge>) => {
      if (data.kind === "ready") resolve();
      else if (data.kind === "broken") reject(giveUp(data.reason));
      else if (data.kind === "start") sandboxes.start(data.worker, data.tasks, data.pings);
      else if (data.kind === "end") sandboxes.end(data.worker);
      else calls.answer(data);
    };
  });
  hasStarted = true;
}
