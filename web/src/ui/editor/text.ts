/** A file's bytes as text. They are stored unchanged until the learner edits them. */

import type { Bytes } from "../work/files";

const MOST_BYTES = 2_000_000;

/** Return null for what is not text, or is too long to edit. */
export function textOf(content: Bytes): string | null {
  if (content.length > MOST_BYTES) return null;
  const text = decoded(content);
  return text === null || text.includes("\0") ? null : text.replace(/\r\n?/g, "\n");
}

export function encoded(text: string): Bytes {
  return new TextEncoder().encode(text);
}

function decoded(content: Bytes): string | null {
  const mark = String(content.subarray(0, 2));
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(content);
  } catch {
    // An edit stores UTF-8, which a file that declares its own encoding would misread.
    const text = new TextDecoder("windows-1252").decode(content);
    return /^(.*\r?\n)?\s*#.*coding[:=]/.test(text) ? null : text;
  }
}
