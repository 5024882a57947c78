/** Step 3: the platform's gradebook, and the column to fill in it. */

import type { GradebookChoice } from "../../engine/api";
import {
  acceptDrops,
  button,
  type Child,
  chooseFiles,
  counted,
  field,
  fill,
  h,
  icon,
  refill,
  sentenceOf,
} from "../../ui/kit";
import { problem } from "../parts";
import { chooseInGradebook, inputChanges, inputs, setGradebook } from "./inputs";

export function gradebookStep(signal: AbortSignal): HTMLElement {
  const content = h("div", { class: "stack" });
  const filling = h("p", { role: "status" });

  function showFilling() {
    const { fillingError: error } = inputs;
    const { column, points } = inputs.filling ?? {};
    filling.className = error ? "teacher-doubts warn" : "muted small";
    fill(filling, error ? sentenceOf(error) : `Grades go into “${column}”, out of ${points}.`);
  }
  const show = () => {
    showFilling();
    refill(content, inputs.gradebook ? given(inputs.gradebook, filling) : wanted());
  };
  inputChanges.addEventListener("gradebook", show, { signal });
  inputChanges.addEventListener("filling", showFilling, { signal });
  show();

  const title = h("h2", {}, "Your gradebook ", h("span", { class: "badge" }, "optional"));
  const step = h("section", { class: "card teacher-step teacher-gradebook" }, title, content);
  acceptDrops(step, ({ files }) => files[0] && setGradebook(files[0]));
  // What is dropped here is the gradebook whatever its name, so the page around must not take it.
  for (const name of ["dragenter", "dragover", "drop"] as const) {
    step.addEventListener(name, (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
  }
  return step;
}

async function choose(): Promise<void> {
  const [file] = await chooseFiles();
  if (file) await setGradebook(file);
}

function remover(label: string): HTMLElement {
  return button(label, () => setGradebook(null), { kind: "quiet", "data-focus": "gradebook" });
}

function wanted(): Child {
  return [
    problem(inputs.gradebookError),
    h(
      "p",
      { class: "muted" },
      "Drop the platform's export here, or a class list in CSV. You get it back with one " +
        "column filled, and learn who handed in nothing.",
    ),
    h(
      "div",
      { class: "row" },
      button("Choose the gradebook…", choose, { "data-focus": "gradebook" }),
      Boolean(inputs.gradebookError) && remover("Go on without one"),
    ),
  ];
}

function given({ file, column, points }: GradebookChoice, filling: HTMLElement): Child {
  const option = (name: string) => h("option", { value: name, selected: name === column }, name);
  const columns = file.columns.length
    ? h("select", {}, h("option", { value: "" }, "Automatic"), file.columns.map(option))
    : h("input", { type: "text", value: column, placeholder: "A new column" });
  const outOf = h("input", { type: "text", inputmode: "decimal", size: 8, value: points });
  outOf.placeholder = "Automatic";
  columns.addEventListener("input", () => chooseInGradebook({ column: columns.value }));
  outOf.addEventListener("input", () => chooseInGradebook({ points: outOf.value }));
  return [
    h(
      "div",
      { class: "spread" },
      h(
        "p",
        { class: "teacher-given" },
        icon("check"),
        h(
          "span",
          {},
          h("b", {}, file.name),
          h(
            "span",
            { class: "muted" },
            ` · ${file.platform}, ${counted(file.students, "student")}`,
          ),
        ),
      ),
      remover("Remove"),
    ),
    h("div", { class: "teacher-filling" }, field("Column", columns), field("Points", outOf)),
    filling,
  ];
}
