// Reading the page's own file.
import type { Bytes } from "../messages";
import { documentOf, PARTS, type Part, type Pieces } from "./document";
import { PythonError } from "./rpc";

const textOf = (id: string) => document.getElementById(id)?.textContent ?? "";
const contentOf = (selector: string) => document.querySelector(selector)?.getAttribute("content");

export const pieces: Pieces = {
  sources: contentOf('meta[name="katabox-sources"]') ?? "",
  policy: contentOf("#policy") ?? "",
  style: textOf("style"),
  opening: textOf("opening"),
  script: textOf("script"),
};

export function fromBase64(text: string): Bytes {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

function damaged(reason: string): PythonError {
  const message = "This copy of katabox is damaged or incomplete. Download it again.";
  return new PythonError("input", message, reason);
}

/** Blobs, unlike the document's text, can be handed to a worker without a copy. */
async function takenFromTheDocument(): Promise<Record<Part, Blob>> {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  if (!document.getElementById("end")) throw damaged("its end is missing");
  const blobs = PARTS.map((name) => {
    const blob = new Blob([textOf(`part-${name}`)]);
    document.getElementById(`part-${name}`)?.remove();
    return [name, blob];
  });
  return Object.fromEntries(blobs);
}

const stored = takenFromTheDocument();

export async function part(name: Part, type = ""): Promise<Blob> {
  const letters = (await stored)[name];
  const script = URL.createObjectURL(new Blob([UNPACKER_SCRIPT], { type: "text/javascript" }));
  const worker = new Worker(script);
  try {
    worker.postMessage(letters);
    const unpacked = await new Promise<Blob | string>((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => reject(new Error("the browser refused a worker"));
    });
    if (typeof unpacked === "string") throw damaged(unpacked);
    return new Blob([unpacked], { type });
  } finally {
    worker.terminate();
    URL.revokeObjectURL(script);
  }
}

export async function pageOpeningWith(opening: string): Promise<Blob> {
  const blobs = await stored;
  const texts = documentOf({ ...pieces, opening }, (name) => blobs[name]);
  return new Blob(texts, { type: "text/html" });
}
