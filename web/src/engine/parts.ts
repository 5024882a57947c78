// Reading the page's own file.
import type { Bytes } from "../messages";
import { documentOf, PARTS, type Part, type Pieces } from "./document";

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
  const quick = Uint8Array as { fromBase64?: (text: string) => Bytes };
  if (quick.fromBase64) return quick.fromBase64(text);
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

function base64Of(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** Blobs, unlike the document's text, can be handed to a worker without a copy. */
async function takenFromTheDocument(): Promise<Record<Part, Blob>> {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  if (!document.getElementById("end")) throw new Error("its end is missing");
  const blobs = PARTS.map((name) => {
    const blob = new Blob([fromBase64(textOf(`part-${name}`))]);
    document.getElementById(`part-${name}`)?.remove();
    return [name, blob];
  });
  return Object.fromEntries(blobs);
}

const stored = takenFromTheDocument();

export async function part(name: Part, type = ""): Promise<Blob> {
  const blob = (await stored)[name];
  if (name === "stdlib") return blob;
  const stream = blob.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Blob([await new Response(stream).arrayBuffer()], { type });
}

export async function pageOpeningWith(opening: string): Promise<Blob> {
  const blobs = await stored;
  const texts = documentOf({ ...pieces, opening }, (name) => base64Of(blobs[name]));
  return new Blob(await Promise.all(texts), { type: "text/html" });
}
