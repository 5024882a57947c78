/** A run that is going on, or has been stopped. */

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
type Standing = keyof typeof MARKS;

export function progressView(run: Run, actions: RunActions, signal: AbortSignal): HTMLElement {
  const isRunning = run.state === "running";
  const bar = h("progress", { "aria-label": "Checks done" });
  const [doing, count] = [h("b"), h("span", { class: "muted" })];
  const students = new Map(run.plan.students.map((name) => [name, h("li")]));

  function show() {
    Object.assign(bar, { max: run.total || 1, value: run.done });
    doing.textContent = isRunning ? activity(run) : "Stopped";
    count.textContent = run.waiting && tally(run);
    const waiting = new Set(run.waiting?.map(({ student }) => student) ?? students.keys());
    for (const [name, item] of students) {
      let standing: Standing = run.unchecked.has(name) ? "not checked" : "checked";
      if (waiting.has(name)) standing = "waiting";
      if (run.plan.with_nothing_to_check.includes(name)) standing = "nothing to check";
      if (isRunning && run.waiting?.[0]?.student === name) standing = "checking";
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
    h("ul", { class: "teacher-queue", "aria-label": "Students" }, [...students.values()]),
  );
}

function activity({ waiting, kata }: Run): string {
  if (!waiting) return "Starting…";
  if (!waiting[0]) return "Writing the report…";
  const { student } = waiting[0];
  return student === null ? `Trying ${kata} on its model solution` : `Checking ${student}: ${kata}`;
}

function tally({ done, total, kept, secondsLeft, state }: Run): string {
  const parts = [`${done} of ${counted(total, "check")}`];
  if (kept) parts.push(`${kept} unchanged since last time`);
  if (state === "running" && secondsLeft !== null) {
    const minutes = counted(Math.round(secondsLeft / 60), "minute");
    parts.push(secondsLeft < 60 ? "under a minute left" : `about ${minutes} left`);
  }
  return parts.join(" · ");
}
