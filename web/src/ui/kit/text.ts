/** Showing the words and the code that Python gives. */

import { pythonLanguage } from "@codemirror/lang-python";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import type { Message } from "../../engine/api";
import { type Attributes, type Child, h } from "./dom";

const LONGEST_HIGHLIGHTED = 50_000;

/** The editor and the blocks of code share these classes, and so their colours. */
export const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.self], class: "syntax-keyword" },
  { tag: [tags.string, tags.escape], class: "syntax-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "syntax-value" },
  { tag: tags.comment, class: "syntax-comment" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    class: "syntax-name",
  },
]);

export function highlighted(python: string): Child[] {
  if (python.length > LONGEST_HIGHLIGHTED) return [python];
  const parts: Child[] = [];
  highlightCode(
    python,
    pythonLanguage.parser.parse(python),
    highlighter,
    (text, classes) => parts.push(classes ? h("span", { class: classes }, text) : text),
    () => parts.push("\n"),
  );
  return parts;
}

export function codeBlock(python: string): HTMLElement {
  return h("pre", {}, h("code", {}, highlighted(python.trimEnd())));
}

/** A sentence from Python, or plain words. Test its `length`, since an empty array is true. */
export type Prose = Message | string;

/** Only a span's kind makes it code, so a backtick in someone's text stays a backtick. */
export function prose(text: Prose): Child[] {
  if (typeof text === "string") return [text];
  return text.map((span) => (span.kind === "code" ? h("code", {}, span.text) : span.text));
}

export function paragraph(text: Prose | null, attributes: Attributes = {}): Child {
  return text !== null && text.length > 0 && h("p", attributes, prose(text));
}

/** The pieces as one string, without those that are empty. */
export function plainText(...pieces: (Prose | null)[]): string {
  const flat = (it: Prose) => (typeof it === "string" ? it : it.map(({ text }) => text).join(""));
  return pieces
    .map((it) => flat(it ?? ""))
    .filter(Boolean)
    .join(" ");
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function dateAndTime(time: number | string): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return "";
  const parts = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" } as const;
  return date.toLocaleString(undefined, parts);
}

export function timeAgo(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${counted(minutes, "minute")} ago`;
  const hours = Math.floor(minutes / 60);
  return `${hours < 24 ? counted(hours, "hour") : counted(Math.floor(hours / 24), "day")} ago`;
}
