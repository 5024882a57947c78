/** Telling the user something: in a banner, or to a screen reader. */

import { PythonError } from "../../engine";
import { type Child, h } from "./dom";
import { type IconName, icon } from "./icons";
import { capitalised, type Prose, plainText, prose } from "./text";

type Tone = "info" | "good" | "warn" | "bad";

/** Its message is one line for the user. */
export class UserError extends Error {}

const ICONS: Record<Tone, IconName> = {
  info: "info",
  good: "check",
  warn: "warning",
  bad: "warning",
};

const FILE_NAME = /^\S*[./_]\w/;
const GOOD_NEWS_MS = 20_000;

export const banners = h("div", { class: "banners" });
export const announcer = h("div", { class: "visually-hidden", role: "status", id: "announcer" });

const shown = new Map<string, HTMLElement>();

export function callout(tone: Tone, ...children: Child[]): HTMLElement {
  return h("div", { class: `callout ${tone}` }, icon(ICONS[tone]), h("div", {}, children));
}

export function announce(...pieces: (Prose | null)[]): void {
  // A new node is read out even when it repeats the last words.
  announcer.replaceChildren(h("p", {}, plainText(...pieces)));
}

interface Notice {
  action?: [label: string, act: () => unknown];
  /** A banner replaces the one with the same key. */
  key?: string;
  /** It stays until `withdraw`, since what it says stays true. */
  isLasting?: boolean;
}

export function notify(tone: Tone, text: Prose, notice: Notice = {}): void {
  const { action, key = plainText(text), isLasting } = notice;
  const act = async () => {
    if (!isLasting) withdraw(key);
    await action?.[1]();
  };
  const dismiss = { class: "button quiet", "aria-label": "Dismiss", onclick: () => withdraw(key) };
  const banner = h(
    "div",
    { class: `banner ${tone}`, role: "alert" },
    icon(ICONS[tone]),
    h("p", {}, prose(text)),
    action && h("button", { class: "button", onclick: () => act().catch(complain) }, action[0]),
    !isLasting && h("button", dismiss, icon("close")),
  );
  withdraw(key);
  shown.set(key, banner);
  banners.append(banner);
  if (tone !== "good" || action) return;
  setTimeout(() => shown.get(key) === banner && withdraw(key), GOOD_NEWS_MS);
}

export function withdraw(key: string): void {
  const hadFocus = shown.get(key)?.contains(document.activeElement);
  shown.get(key)?.remove();
  shown.delete(key);
  if (hadFocus) document.querySelector("main")?.focus();
}

export function isAbort(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

export function reasonOf(error: unknown): Prose {
  if (error instanceof PythonError) return error.spans;
  return error instanceof Error ? error.message : String(error);
}

/** Python's one line has neither a capital nor a full stop, as it follows "kata:" in a terminal. */
export function sentenceOf(error: unknown): Child[] {
  const message = reasonOf(error);
  const [first, ...rest] = prose(message);
  const stop = /[.?!]$/.test(plainText(message)) ? "" : ".";
  const isWord = typeof first === "string" && !FILE_NAME.test(first);
  return [isWord ? capitalised(first) : first, ...rest, stop];
}

export function complain(error: unknown): void {
  if (!isAbort(error)) notify("bad", reasonOf(error), { key: "error" });
}
