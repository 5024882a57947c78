/** What the screens for making katas share. */

import type { Dropped } from "../../engine/api";
import { button, type Child, h, icon, refill, spinner, UserError } from "../../ui/kit";
import { catchDrops } from "../grading/dropping";
import { problem } from "../parts";
import { type Exercise, exercises, WAITING } from "./exercises";

/** It is drawn again only when it would look different, so that progress swallows no click. */
export class Part {
  readonly element: HTMLElement;

  constructor(tag: "div" | "li", classes = "") {
    this.element = h(tag, { class: classes });
  }

  show(...content: Child[]): void {
    const fresh = h("div", {}, content);
    if (fresh.innerHTML !== this.element.innerHTML) refill(this.element, [...fresh.childNodes]);
  }
}

/** Several loose files have no name, since a kata may be named after its folder. */
export function asDropped(files: File[]): Dropped {
  const [first] = files;
  const name = first?.webkitRelativePath.split("/")[0] ?? "";
  if (first && !name && files.length === 1) return { name: first.name, archive: first, files: [] };
  const pathOf = (file: File) => file.webkitRelativePath.slice(name.length + 1) || file.name;
  return { name, archive: null, files: files.map((file) => ({ path: pathOf(file), file })) };
}

export function acceptFiles(
  zone: HTMLElement,
  take: (files: File[]) => unknown,
  refuse: (error: unknown) => unknown,
): void {
  const several = new UserError("Drop one folder at a time, or the folder that holds them all.");
  catchDrops(zone, { files: take, folder: take, refuse: () => refuse(several) });
}

export function stopButton(): HTMLElement {
  return button("Stop", () => exercises.stop(), { icon: "stop" });
}

/** The foot of an exercise's screens: what went wrong, how it stands, and what can be done. */
export function foot(exercise: Exercise, signal: AbortSignal, ...actions: Child[]): HTMLElement {
  const [message, status, stop] = [
    new Part("div", "teacher-message"),
    new Part("div", "row"),
    stopButton(),
  ];
  exercises.watch(() => {
    message.show(problem(exercise.error));
    status.show(statusOf(exercise));
    stop.hidden = !exercise.activity;
  }, signal);
  const sides = [[status.element, stop], actions].map((side) => h("div", { class: "row" }, side));
  return h(
    "div",
    { class: "stack teacher-foot" },
    message.element,
    h("div", { class: "spread" }, sides),
  );
}

export function statusOf({ activity, error, kata, isUpToDate }: Exercise): HTMLElement {
  const status = (tone: string, mark: Child, words: string) =>
    h("span", { class: `making-status ${tone}` }, mark, words);
  if (activity === WAITING) return status("muted", icon("dash"), activity);
  if (activity) return status("info", spinner(), activity);
  if (error) return status("bad", icon("warning"), kata ? "Not made again" : "Not made");
  if (!kata) return status("muted", icon("dash"), "Not made yet");
  if (!isUpToDate) return status("warn", icon("warning"), "Changed since it was made");
  return status("good", icon("check"), "Made and checked");
}

export function help(...words: Child[]): HTMLElement {
  return h("p", { class: "muted small" }, words);
}

export function tick(
  label: Child,
  key: string,
  checked: boolean,
  set: (isChecked: boolean) => void,
): HTMLElement {
  const box = h("input", { type: "checkbox", checked, "data-focus": key });
  box.addEventListener("change", () => set(box.checked));
  return h("label", { class: "teacher-tick" }, box, h("span", {}, label));
}

export function toggled(items: readonly string[], item: string, isIn: boolean): string[] {
  return [...items.filter((other) => other !== item), ...(isIn ? [item] : [])].sort();
}
