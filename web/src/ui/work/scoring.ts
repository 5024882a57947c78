/** Having the work scored for the host's gradebook, after each step in its history. */

import { python } from "../../engine";
import type { Score } from "../../engine/api";
import { complain } from "../kit";
import type { Course } from "./course";
import { changesBetween, layout } from "./files";
import type { Gradebook } from "./host";

export function keepScoring(course: Course, gradebook: Gradebook): void {
  const { store, student } = course;
  let [seen, steps, isScoring] = [store.files, 0, false];

  async function scoreOnce(): Promise<void> {
    const [stepsBefore, given] = [steps, { kept: course.kept(), names: student?.names ?? [] }];
    let score: Score | null = null;
    // Each call runs one check at most, so that the learner's own can go in between.
    while (!score) score = await python.score.score(given);
    gradebook.offer(score);
    store.note({ scoredFor: course.pack.space, isScoreDue: steps !== stepsBefore });
  }

  async function catchUp(): Promise<void> {
    if (isScoring) return;
    isScoring = true;
    try {
      while (store.details.isScoreDue) await scoreOnce();
    } catch (error) {
      complain(error); // The next step, or the next visit, tries again.
    }
    isScoring = false;
  }

  store.on("status", () => {
    const changed = Object.keys(changesBetween(seen, store.files));
    seen = store.files;
    if (!changed.some((path) => path.startsWith(layout.histories))) return;
    steps++;
    store.note({ isScoreDue: true });
    void catchUp();
  });
  void catchUp();
}
