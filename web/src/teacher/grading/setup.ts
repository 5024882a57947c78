/** The three things that grading takes, and the button that starts it. */

import { python } from "../../engine";
import type { ClassPlan } from "../../engine/api";
import { button, capitalised, counted, field, fill, h, refill } from "../../ui/kit";
import { heading, problem, step } from "../parts";
import { acceptDownloads, downloadStep } from "./download-step";
import { gradebookStep } from "./gradebook-step";
import { inputChanges, inputs, whenSettled } from "./inputs";
import { katasStep } from "./katas-step";

export function setupView(start: (plan: ClassPlan) => void, signal: AbortSignal): HTMLElement {
  const [download, katas] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const label = h("span");
  const objection = h("div", { class: "teacher-message" });

  async function grade() {
    await whenSettled();
    const fault = await python.teacher_grading.fault_in_weights({ weights: inputs.weights });
    const reason = reasonNotToStart() || fault;
    fill(objection, problem(reason)).scrollIntoView({ block: "nearest" });
    if (!reason && inputs.plan && !signal.aborted) start(inputs.plan);
  }

  function show() {
    refill(download, downloadStep());
    refill(katas, katasStep());
    const { plan } = inputs;
    label.textContent = `Grade ${plan ? counted(plan.students.length, "student") : "the class"}`;
    fill(objection);
  }
  inputChanges.addEventListener("class", show, { signal });
  inputChanges.addEventListener("filling", () => fill(objection), { signal });
  show();

  const view = h(
    "div",
    { class: "page" },
    heading("Grade a class", "Everything is checked afresh, on this computer."),
    h(
      "div",
      { class: "teacher-setup" },
      step("The students' work", download),
      step("The katas to grade", katas),
      gradebookStep(signal),
    ),
    h(
      "div",
      { class: "stack teacher-foot" },
      objection,
      h(
        "div",
        { class: "teacher-start" },
        weightsForm(() => fill(objection)),
        button(label, grade, { kind: "primary", icon: "play", class: "large" }),
      ),
    ),
  );
  acceptDownloads(view);
  return view;
}

function reasonNotToStart(): string {
  if (inputs.planError) return "The students' work cannot be graded yet: step 1 says why.";
  if (!inputs.plan) return "Add the students' work first, in step 1.";
  if (inputs.assignmentError) return "The assignment was not opened: see step 2.";
  if (inputs.gradebookError) return "The gradebook cannot be used: see step 3.";
  if (inputs.fillingError) return "The gradebook needs a choice from you, in step 3.";
  return "";
}

function weightsForm(onChange: () => void): HTMLElement {
  const summary = h("summary", {}, "Scores");
  const fields = h("div", { class: "row" });
  const describe = () => {
    const parts = Object.entries(inputs.weights).map(([name, weight]) => `${name} ${weight}`);
    fill(summary, `Each kata scores up to 100: ${parts.join(", ")}`);
  };
  const weightField = ([name, value]: [string, string]) => {
    const input = h("input", { type: "text", inputmode: "numeric", size: 4, maxlength: 3, value });
    input.addEventListener("input", () => {
      inputs.weights = { ...inputs.weights, [name]: input.value };
      describe();
      onChange();
    });
    return field(capitalised(name), input);
  };
  whenSettled().then(
    () => {
      describe();
      fill(fields, Object.entries(inputs.weights).map(weightField));
    },
    (error) => fill(fields, problem(error)),
  );
  const help =
    "Code is whether it gives the right answers. Tests is how many wrong programs the " +
    "student's own tests catch. Rules is keeping the kata's rules, such as not printing.";
  return h(
    "details",
    { class: "teacher-weights" },
    summary,
    h("div", { class: "stack" }, fields, h("p", { class: "muted small" }, help)),
  );
}
