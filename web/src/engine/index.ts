// The one boundary between the screens and Python.
import type { FromJudge, JudgeStart, ToJudge } from "../messages";
import type { Api, Opening } from "./api";
import { Calls, PythonError } from "./calling";
import { unpacked } from "./crossing";
import { Frames } from "./frames";
import { fromBase64, pageOpeningWith, part, pieces } from "./parts";

export { type Options, PythonError } from "./calling";

const { port1: judge, port2: judgesEnd } = new MessageChannel();
const send = (message: ToJudge) => judge.postMessage(message);
const calls = new Calls(send);
const stored: { text: string; attached: string[] } = JSON.parse(pieces.opening);
let scopes = 0;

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

function giveUp(reason: unknown): PythonError {
  const failure =
    reason instanceof PythonError
      ? reason
      : new PythonError(
          "machine",
          "Python cannot run here. Reload the page, or open it in a newer Chrome, Edge or Firefox.",
          String(reason),
        );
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
  const frames = new Frames(script, { wasm, stdlib, archives: [shared, pytest] });
  const worker = new Worker(URL.createObjectURL(script));
  const role: JudgeStart = {
    role: "judge",
    runtime: { wasm, stdlib, archives: [shared, trusted] },
  };
  worker.postMessage(role, [judgesEnd]);
  await new Promise<void>((resolve, reject) => {
    worker.onerror = ({ message }) => reject(giveUp(message));
    judge.onmessage = ({ data }: MessageEvent<FromJudge>) => {
      if (data.kind === "ready") resolve();
      else if (data.kind === "broken") reject(giveUp(data.reason));
      else if (data.kind === "start") frames.start(data.worker, data);
      else if (data.kind === "end") frames.end(data.worker);
      else calls.answer(data);
    };
  });
}
