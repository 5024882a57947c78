/** A student's work as one short text, which is all that a platform will keep. */

import type { Opening } from "../../engine/api";
import { type Bytes, type Files, isSame, pathFor } from "./files";
import type { Details } from "./store";

const FORMAT = 1;
const HEADING = /^katabox (\d+) /;

export interface Suspended {
  files: Files;
  details: Details;
}

/** A file is its bytes as characters, or null while it is as the pack gave it. */
interface Written {
  files: Record<string, string | null>;
  details: Details;
}

export async function suspendData({ files, details }: Suspended, pack: Opening): Promise<string> {
  const given = startingFiles(pack);
  const texts = [...files].map(([path, content]) => [
    path,
    isSame(content, given.get(path)) ? null : characters(content),
  ]);
  const written: Written = { files: Object.fromEntries(texts), details };
  const deflated = through(JSON.stringify(written), new CompressionStream("deflate"));
  return `katabox ${FORMAT} ${btoa(characters(new Uint8Array(await deflated.arrayBuffer())))}`;
}

/** It rejects if the text is katabox's and cannot be read. Any other text holds no work. */
export async function workIn(text: string, pack: Opening): Promise<Suspended> {
  const heading = HEADING.exec(text);
  if (!heading) return { files: new Map(), details: {} };
  if (Number(heading[1]) > FORMAT) throw new Error(`it has format ${heading[1]}`);
  const deflated = bytesOf(atob(text.slice(heading[0].length)));
  const written: Written = await through(deflated, new DecompressionStream("deflate")).json();
  const [files, given] = [new Map<string, Bytes>(), startingFiles(pack)];
  for (const [path, stored] of Object.entries(written.files)) {
    const content = stored === null ? given.get(path) : bytesOf(stored);
    if (content) files.set(path, content);
  }
  return { files, details: written.details };
}

function startingFiles({ katas, tutorial }: Opening): Files {
  const entries = [...katas, ...(tutorial ? [tutorial] : [])].flatMap(({ id, starting_files }) =>
    Object.entries(starting_files).map(([name, it]) => [pathFor(id, "folder") + name, it] as const),
  );
  return new Map(entries);
}

function through(content: BlobPart, filter: GenericTransformStream): Response {
  return new Response(new Blob([content]).stream().pipeThrough(filter));
}

function characters(content: Bytes): string {
  return Array.from(content, (byte) => String.fromCharCode(byte)).join("");
}

function bytesOf(text: string): Bytes {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}
