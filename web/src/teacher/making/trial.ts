/** Trying a kata on the students' own screen. Its work is held in memory, apart from theirs. */

import { python } from "../../engine";
import type { OwnKata } from "../../engine/api";
import { fill, focusOn, h, icon, spinner } from "../../ui/kit";
import { Folder } from "../../ui/practice/folder";
import { Practice } from "../../ui/practice/screen";
import { Course } from "../../ui/work/course";
import type { Storage } from "../../ui/work/host";
import { MemorySpace } from "../../ui/work/memory";
import { Store, token } from "../../ui/work/store";
import { problem } from "../parts";
import type { Exercise } from "./exercises";

/** A trial goes on where it was left, until the kata is made again. */
const trials = new WeakMap<OwnKata, Course>();

export function trialScreen(exercise: Exercise, kata: OwnKata, signal: AbortSignal): HTMLElement {
  const stage = h("div", {}, h("p", { class: "page muted" }, spinner(), "Loading…"));

  async function begin() {
    const course = trials.get(kata) ?? (await courseOf(kata));
    const card = course.card(kata.id);
    trials.set(kata, course);
    if (signal.aborted || !card) return;
    const practice = new Practice(new Folder(course, card, exercise.address), signal);
    const title = fill(stage, practice.element).querySelector("h1");
    if (title) focusOn(title);
  }

  begin().catch((error) => fill(stage, problem(error)));
  return h(
    "div",
    { class: "making-trial" },
    h(
      "p",
      { class: "small" },
      icon("eye"),
      "This is what a student sees. What you type here is not saved, and touches nobody's work.",
    ),
    stage,
  );
}

async function courseOf(kata: OwnKata): Promise<Course> {
  const assignment = await python.teacher_own_katas.pack({ katas: [kata] });
  const pack = await python.opening.opening_of({ assignment });
  return new Course({ ...pack, tutorial: null }, null, new Store(inMemory()));
}

function inMemory(): Storage {
  const space = new MemorySpace();
  return { name: `trial ${token()}`, lack: "", use: async (use) => use(space) };
}
