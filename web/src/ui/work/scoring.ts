/** Having the work scored for the host's gradebook, after each step in its history. */

import { python } from "../../engine";
import type { Score } from "../../engine/api";
import { complain } from "../kit";
import type { Course } from "./course";
import { changesBetween, layout } from "./files";
import type { Gradebook } from "./host";
import { host } from "./hosts";

const RETRY_MS = 20_000;

export function keepScoring(course: Course, gradebook: Gradebook): void {
  const { store } = course;
  let [seen, steps, isScoring] = [store.files, 0, false];

  async function scoreOnce(): Promise<void> {
    const names = (await host.student())?.names ?? [];
    const [stepsBefore, kept] = [steps, course.kept()];
    let score: Score | null = null;
    // Each call runs one check at most, so that the learner's own can go in between.
    while (!score) score = await python.score.score({ kept, names });
    gradebook.offer(score);
    store.note({ scoredFor: gradebook.edition, isScoreDue: steps !== stepsBefore });
  }

  async function catchUp(): Promise<void> {
    if (isScoring) return;
    isScoring = true;
    while (store.details.isScoreDue) {
      await scoreOnce().catch((error) => {
        complain(error);
        return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      });
    }
    isScoring = false;
  }

  store.on("status", () => {
    const changed = Object.keys(changesBetween(seen, store.files));
    seen = store.files;
    if (changed.some((path) => path.startsWith(layout.histories))) {
      steps++;
      store.note({ isScoreDue: true });
    }
    void catchUp();
  });
  void catchUp();
}
