/** What the teacher's screens share. */

import { python } from "../engine";
import type { AssignmentFile } from "../engine/api";
import { type Child, callout, chooseFiles, h, icon, sentenceOf } from "../ui/kit";

export function heading(
  title: string,
  lead: Child,
  [href, back] = ["#/teacher", "For teachers"],
): HTMLElement {
  return h(
    "header",
    { class: "teacher-heading" },
    h("a", { class: "teacher-back small", href }, icon("left"), back),
    h("h1", {}, title),
    h("p", { class: "muted" }, lead),
  );
}

export function step(title: string, content: Child): HTMLElement {
  return h("section", { class: "card teacher-step" }, h("h2", {}, title), content);
}

export function problem(error: unknown): HTMLElement | null {
  return error ? h("div", { role: "alert" }, callout("bad", sentenceOf(error))) : null;
}

export function kataList(katas: readonly string[]): HTMLElement {
  const items = katas.map((kata) => h("li", {}, h("code", {}, kata)));
  return h("ul", { class: "teacher-chips", "aria-label": "Katas" }, items);
}

export async function chooseAssignment(): Promise<File | undefined> {
  return (await chooseFiles({ accept: ".katabox,.html,.htm,.txt" }))[0];
}

export function readAssignment(file: File): Promise<AssignmentFile> {
  return python.teacher_assignments.read({ name: file.name, file });
}

/** The assignment that was saved last, which grading offers but never assumes. */
export const lastSaved: { assignment?: AssignmentFile } = {};
