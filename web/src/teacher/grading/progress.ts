/** A run that is going on, or has been stopped. */

import type { ClassProgress } from "../../engine/api";
import { button, counted, fill, h, icon, spinner } from "../../ui/kit";
import { heading, problem } from "../parts";
import type { Run, RunActions } from "./run";

const MARKS = {
  waiting: () => icon("dash"),
  checking: spinner,
  "nothing to check": () => icon("cross"),
  checked: () => icon("check"),
  "not checked": () => icon("warning"),
};

export function progressView(run: Run, actions: RunActions, signal: AbortSignal): HTMLElement {
  const isRunning = run.state === "running";
  const bar = h("progress", { "aria-label": "Checks done" });
  const [doing, count] = [h("b"), h("span", { class: "muted" })];
  const students = run.plan.students.map((name) => [name, h("li")] as const);

  function show() {
    const { progress } = run;
    Object.assign(bar, { max: progress.total || 1, value: progress.done });
    doing.textContent = isRunning ? progress.activity : "Stopped";
    count.textContent = tally(progress, isRunning ? run.secondsLeft : null);
    for (const [place, [name, item]] of students.entries()) {
      const latest = progress.standings[place] ?? "waiting";
      const standing = latest === "checking" && !isRunning ? "waiting" : latest;
      if (item.dataset.standing === standing) continue;
      item.dataset.standing = standing;
      item.title = `${name}: ${standing}`;
      const said = h("span", { class: "visually-hidden" }, `: ${standing}`);
      fill(item, MARKS[standing](), h("span", {}, name), said);
    }
  }
  run.addEventListener("progress", show, { signal });
  show();

  const buttons = isRunning
    ? button("Stop", () => run.stop())
    : [
        button("Continue", actions.again, { kind: "primary", icon: "play" }),
        button("Back to the setup", actions.back),
      ];
  return h(
    "div",
    { class: "page" },
    isRunning
      ? heading("Grading", "Keep this tab open. You can do other things meanwhile.")
      : heading("Grading has stopped", "What is checked is kept while this tab stays open."),
    problem(run.error),
    h(
      "section",
      { class: "card stack" },
      h("div", { class: "spread" }, doing, count),
      bar,
      h("div", { class: "row" }, buttons),
    ),
    h(
      "ul",
      { class: "teacher-queue", "aria-label": "Students" },
      students.map(([, item]) => item),
    ),
  );
}

function tally({ done, total, kept }: ClassProgress, secondsLeft: number | null): string {
  const parts = [`${done} of ${counted(total, "check")}`];
  if (kept) parts.push(`${kept} unchanged since last time`);
  if (secondsLeft !== null) {
    const minutes = counted(Math.round(secondsLeft / 60), "minute");
    parts.push(secondsLeft < 60 ? "under a minute left" : `about ${minutes} left`);
  }
  return parts.join(" · ");
}
