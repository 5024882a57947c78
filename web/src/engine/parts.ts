// Reading the page's own file.
import type { Bytes } from "../messages";
import { fromBase91, toBase91 } from "./base91";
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
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

/** Blobs, unlike the document's text, can be handed to a worker without a copy. */
async function takenFromTheDocument(): Promise<Record<Part, Blob>> {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  if (!document.getElementById("end")) throw new Error("its end is missing");
  const blobs = PARTS.map((name) => {
    const blob = new Blob([fromBase91(textOf(`part-${name}`))]);
    document.getElementById(`part-${name}`)?.remove();
    return [name, blob];
  });
  return Object.fromEntries(blobs);
}

const stored = takenFromTheDocument();

export async function part(name: Part, type = ""): Promise<Blob> {
  const blob = (await stored)[name];
  const stream = blob.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Blob([await new Response(stream).arrayBuffer()], { type });
}

export async function pageOpeningWith(opening: string): Promise<Blob> {
  const blobs = await stored;
  const texts = documentOf({ ...pieces, opening }, async (name) =>
    toBase91(new Uint8Array(await blobs[name].arrayBuffer())),
  );
  return new Blob(await Promise.all(texts), { type: "text/html" });
}
