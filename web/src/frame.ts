// Runs in a worker's frame, which has an origin of its own and may make no request.
import { type FrameStart, lastPulse, portsOf } from "./messages";

addEventListener("message", function start({ source, data }: MessageEvent<FrameStart>) {
  if (source !== parent) return;
  removeEventListener("message", start);
  const { script, pings, worker: role } = data;
  // A busy worker cannot answer. Its frame can, for as long as the browser lets it run.
  pings.onmessage = () => pings.postMessage(null);
  try {
    const worker = new Worker(URL.createObjectURL(script));
    worker.onerror = (error) => pings.postMessage(lastPulse(error.message ?? "it was refused"));
    worker.postMessage(role, portsOf(role));
  } catch (error) {
    pings.postMessage(lastPulse(error));
  }
});
