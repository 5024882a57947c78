// A worker that unpacks one of the page's parts, so that the editor need not wait for that.
import { fromBase91 } from "./engine/base91";

self.onmessage = async ({ data: letters }: MessageEvent<Blob>) => {
  try {
    const gzipped = new Blob([fromBase91(new Uint8Array(await letters.arrayBuffer()))]);
    const stream = gzipped.stream().pipeThrough(new DecompressionStream("gzip"));
    postMessage(new Blob([await new Response(stream).arrayBuffer()]));
  } catch (reason) {
    postMessage(String(reason));
  }
};
