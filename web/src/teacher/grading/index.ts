/** Grading a class: first the setup, then the progress, then the grades. */

import "./setup.css";
import "./progress.css";
import "./grades.css";
import type { ClassPlan } from "../../engine/api";
import { fill, focusOn, h, notify, type Screen, withdraw } from "../../ui/kit";
import { gradesView } from "./grades";
import { inputs } from "./inputs";
import { progressView } from "./progress";
import { Run } from "./run";
import { setupView } from "./setup";

const NOTICE = "grading";

let run: Run | null = null;
/** Also after going back to the setup, which takes the grades off the screen. */
let lastRun: Run | null = null;
let showStage: (() => void) | null = null;

addEventListener("beforeunload", (event) => {
  if (lastRun && !lastRun.isSaved) event.preventDefault();
});

function start(plan: ClassPlan): void {
  const started = new Run(plan, lastRun);
  run = lastRun = started;
  showStage?.();
  started.start().then(() => {
    if (showStage) return showStage();
    const [tone, text] = started.grades
      ? (["good", "The class is graded."] as const)
      : (["bad", "Grading has stopped."] as const);
    notify(tone, text, { key: NOTICE, action: ["Show", () => location.assign("#/teacher/grade")] });
  });
}

/** The grades go before anything can be changed, so they never stand beside other inputs. */
function backToSetup(): void {
  run = null;
  showStage?.();
}

async function regrade(change: () => Promise<boolean>): Promise<void> {
  if (!(await change())) return;
  if (inputs.plan) start(inputs.plan);
  else backToSetup(); // It says what is wrong.
}

export const gradeScreen: Screen = (visit) => {
  const screen = h("div");
  let stage = new AbortController();

  function view(): HTMLElement {
    stage.abort();
    stage = new AbortController();
    if (!run) return setupView(start, stage.signal);
    const { plan, grades } = run;
    const actions = { again: () => start(plan), back: backToSetup, regrade };
    return grades ? gradesView(run, grades, actions) : progressView(run, actions, stage.signal);
  }

  showStage = () => {
    const title = fill(screen, view()).querySelector("h1");
    screen.scrollIntoView();
    if (title) focusOn(title);
  };
  visit.signal.addEventListener("abort", () => {
    stage.abort();
    showStage = null;
  });
  withdraw(NOTICE);
  return fill(screen, view());
};
