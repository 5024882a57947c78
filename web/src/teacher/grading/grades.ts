/** The grades: first what has no score, then what the teacher must look at, then the rest. */

import type { ClassGrades, Message, ScoreCell, ScoreRow } from "../../engine/api";
import { button, type Child, callout, counted, h } from "../../ui/kit";
import { heading } from "../parts";
import { filesCard, showPage } from "./files";
import { remarkList, scrolling } from "./remarks";
import type { Run, RunActions } from "./run";

const LEGEND =
  "Each is out of 100, and the total is their mean. A dash is a kata that was not handed in, " +
  "which counts as 0. A name opens that student's feedback.";
const MOST_UPRIGHT_HEADINGS = 5;

export function gradesView(run: Run, grades: ClassGrades, actions: RunActions): HTMLElement {
  const { title, rows, katas, failures, warnings, notes } = grades;
  const size = `${counted(rows.length, "student")} and ${counted(katas.length, "kata")}`;
  return h(
    "div",
    { class: "page" },
    h(
      "div",
      { class: "spread" },
      heading(title ? `Grades: ${title}` : "Grades", `${size}, from ${run.plan.recognised}.`),
      button("Change the setup", actions.back, { icon: "again" }),
    ),
    failures.length > 0 && unchecked(failures, actions.again),
    warnings.length > 0 &&
      box("warn", "Look at these yourself before you enter grades", remarkList(warnings)),
    h(
      "div",
      { class: "teacher-columns teacher-grades" },
      filesCard(grades, () => {
        run.isSaved = true;
      }),
      h(
        "div",
        { class: "stack" },
        (grades.missing.length > 0 || grades.late.length > 0) &&
          h(
            "div",
            { class: "card stack" },
            namesLine("Handed in nothing", grades.missing),
            namesLine("Late", grades.late),
          ),
        h(
          "section",
          { class: "card stack" },
          h("h2", {}, "Scores"),
          h("p", { class: "muted small" }, LEGEND),
          scrolling("Scores", table(grades)),
        ),
        notes.length > 0 &&
          h("section", { class: "card stack" }, h("h2", {}, "Notes"), remarkList(notes)),
      ),
    ),
  );
}

function box(tone: "warn" | "bad", title: string, ...content: Child[]): HTMLElement {
  const headline = h("h2", { class: "teacher-box-title" }, title);
  return h("section", { "aria-label": title }, callout(tone, headline, content));
}

function unchecked(failures: readonly Message[], again: () => void): HTMLElement {
  return box(
    "bad",
    "Not checked, so no score",
    h(
      "p",
      {},
      "The machine failed, not the student. These cells are empty, and so are the totals. " +
        "If a file could not be read, change the setup and add the download again.",
    ),
    remarkList(failures.map((text) => ({ student: "", text }))),
    button("Check these again", again, { icon: "again" }),
  );
}

function namesLine(label: string, names: readonly string[]): Child {
  return names.length > 0 && h("p", {}, h("b", {}, `${label}: `), `${names.join("; ")}.`);
}

function table(grades: ClassGrades): HTMLElement {
  const doubted = new Set(grades.warnings.map(({ student }) => student));
  const column = (name: string) => h("th", { scope: "col" }, h("span", {}, name));
  const line = ({ student, scores, total, is_late, feedback }: ScoreRow) => {
    const open = () => showPage(`Feedback for ${student}`, grades, feedback);
    const name = h(
      "th",
      { scope: "row" },
      h("button", { type: "button", class: "teacher-name", onclick: open }, student),
      doubted.has(student) && h("span", { class: "badge warn" }, "warning"),
      is_late && h("span", { class: "badge" }, "late"),
    );
    return h("tr", {}, name, [...scores, total].map(cell));
  };
  const isCrowded = grades.katas.length > MOST_UPRIGHT_HEADINGS;
  return h(
    "table",
    { class: `teacher-scores ${isCrowded ? "crowded" : ""}` },
    h("thead", {}, h("tr", {}, ["Student", ...grades.katas, "Total"].map(column))),
    h("tbody", {}, grades.rows.map(line)),
  );
}

function cell({ text, band, reason }: ScoreCell): HTMLElement {
  const isExplained = band === "unchecked" || band === "absent";
  const why = isExplained && h("span", { class: "visually-hidden" }, ` ${reason}`);
  return h("td", { "data-band": band, title: reason || null }, text, why);
}
