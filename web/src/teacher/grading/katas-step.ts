/** Step 2: which katas count. */

import { button, type Child, dialog, fill, h, icon } from "../../ui/kit";
import { kataChoices, katasIn } from "../catalogue";
import { chooseAssignment, kataList, lastSaved, problem } from "../parts";
import { inputs, setAssignment, setKatas, whenSettled } from "./inputs";

export function katasStep(): Child {
  const { assignment, assignmentError, katas } = inputs;
  const offered = !assignment && lastSaved.assignment;
  const action = (key: string, label: string, act: () => unknown, kind?: "quiet") =>
    button(label, act, { "data-focus": key, ...(kind && { kind }) });
  return [
    problem(assignmentError),
    assignment && h("p", { class: "teacher-given" }, icon("check"), h("b", {}, assignment.title)),
    h("p", { class: "muted" }, explanation()),
    graded().length > 0 && kataList(graded()),
    h(
      "div",
      { class: "row" },
      offered && action("open", `Use “${offered.title}”`, () => setAssignment(offered)),
      action("open", "Open the assignment…", openAssignment),
      action("choose", "Choose katas…", chooseKatas),
      Boolean(assignmentError) &&
        action("open", "Dismiss", () => setAssignment(assignment), "quiet"),
      !assignmentError &&
        (assignment || katas.length > 0) &&
        action("choose", "Clear", () => setAssignment(null), "quiet"),
    ),
  ];
}

function graded(): readonly string[] {
  if (inputs.plan) return inputs.plan.katas;
  return inputs.katas.length ? inputs.katas : (inputs.assignment?.katas ?? []);
}

function explanation(): string {
  if (inputs.katas.length) return "Those that you chose. One that is not handed in scores 0.";
  if (inputs.assignment) return "All of this assignment. A kata that is not handed in scores 0.";
  return (
    "Every kata that somebody worked on. To grade exactly what you set, open the class page " +
    "or assignment file that you handed out."
  );
}

async function openAssignment(): Promise<void> {
  const file = await chooseAssignment();
  if (file) await setAssignment(file);
}

async function chooseKatas(): Promise<void> {
  await whenSettled();
  const katas = await katasIn(inputs.assignment);
  const chosen = new Set(graded());
  const objection = h("div", { class: "teacher-message" });
  const toggle = (kata: string, isChosen: boolean) => {
    if (isChosen) chosen.add(kata);
    else chosen.delete(kata);
  };
  void dialog("The katas to grade", (close) => {
    const agree = () => {
      if (!chosen.size) return fill(objection, problem("Tick at least one kata."));
      close();
      return setKatas(katas.map(({ id }) => id).filter((id) => chosen.has(id)));
    };
    return [
      h("div", { class: "teacher-picking" }, kataChoices(katas, [...chosen], toggle)),
      objection,
      h(
        "div",
        { class: "actions" },
        button("Cancel", close),
        button("Use these katas", agree, { kind: "primary" }),
      ),
    ];
  });
}
