/** The grades: first what has no score, then what the teacher must look at, then the rest. */

import type { ClassGrades, InputQuestion, Message } from "../../engine/api";
import { button, type Child, callout, counted, dialog, fill, h, prose, refill } from "../../ui/kit";
import { heading, problem } from "../parts";
import { addLateWork } from "./download-step";
import { filesCard } from "./files";
import { inputs, setMore } from "./inputs";
import type { Marks } from "./marks";
import { remarkList, scrolling } from "./remarks";
import type { Run, RunActions } from "./run";
import { gradesTable, marksTools } from "./table";

const LEGEND =
  "Each is out of 100, and the total is their mean. A dash is a kata that was not handed in, " +
  "which counts as 0. A name opens that student's feedback. What you type has the last word.";
const CONFLICT = "The gradebook has grades already";

export function gradesView(run: Run, first: ClassGrades, actions: RunActions): HTMLElement {
  const { title, katas } = first;
  const size = `${counted(run.plan.students.length, "student")} and ${counted(katas.length, "kata")}`;
  const part = () => h("div", { class: "stack" });
  const [top, people, notes] = [part(), part(), part()];
  const table = gradesTable(run, first, revise);

  function show(grades: ClassGrades) {
    const { questions, failures, warnings, missing, late, conflicts } = grades;
    const earlier = run.marks.others(
      run.assignment,
      grades.rows.map(({ key }) => key),
    );
    refill(
      top,
      questions.length > 0 && box("warn", "First, are these inputs fair?", questions.map(ask)),
      earlier.length > 0 &&
        box("warn", "You typed marks for these students before", earlier.map(offer)),
      failures.length > 0 && unchecked(failures, actions.again),
      warnings.length > 0 &&
        box("warn", "Look at these yourself before you enter grades", remarkList(warnings)),
      conflicts > 0 &&
        box(
          "warn",
          CONFLICT,
          keepOrReplace(conflicts, () => {}),
        ),
    );
    const lines = [namesLine("Handed in nothing", missing), namesLine("Late", late)];
    fill(people, lines.some(Boolean) && h("div", { class: "card stack" }, lines));
    fill(
      notes,
      grades.notes.length > 0 &&
        h("section", { class: "card stack" }, h("h2", {}, "Notes"), remarkList(grades.notes)),
    );
    table.show(grades);
  }

  async function revise(): Promise<void> {
    try {
      show(await run.revise());
    } catch (error) {
      fill(top, problem(error));
    }
  }

  function ask({ text, code, code_for_all }: InputQuestion): Child {
    const dropper = (label: string, dropped: string) => {
      const drop = () => setMore({ unfair: [...inputs.unfair, dropped] }).then(() => true);
      return button(label, () => actions.regrade(drop));
    };
    const choices = [
      dropper("Drop it and grade again", code),
      dropper("Count only the examples", code_for_all),
    ];
    return [h("p", {}, prose(text)), h("div", { class: "row" }, choices)];
  }

  function offer(earlier: Marks): Child {
    const take = () => {
      run.marks.add(earlier.all());
      return revise();
    };
    return h("p", {}, button(`Use the marks from ${earlier.label}`, take));
  }

  function keepOrReplace(conflicts: number, then: () => void): Child {
    const choice = (label: string, keeps: boolean) => {
      const choose = () => {
        run.keepsGrades = keeps;
        void revise();
        then();
      };
      const isChosen = run.keepsGrades === keeps;
      return button(label, choose, { "data-focus": label, ...(isChosen && { icon: "check" }) });
    };
    return [
      h("p", {}, `It differs from these grades and comments in ${counted(conflicts, "cell")}.`),
      h(
        "div",
        { class: "row" },
        choice("Keep the gradebook's", true),
        choice("Replace them", false),
      ),
    ];
  }

  async function settle(): Promise<boolean> {
    const { conflicts } = await run.current();
    const isOpen = () => conflicts > 0 && run.keepsGrades === null;
    if (isOpen()) await dialog(CONFLICT, (close) => keepOrReplace(conflicts, close));
    return !isOpen();
  }

  show(first);
  return h(
    "div",
    { class: "page" },
    h(
      "div",
      { class: "spread" },
      heading(title ? `Grades: ${title}` : "Grades", `${size}, from ${run.plan.recognised}.`),
      h(
        "div",
        { class: "row" },
        button("Add late work", () => void actions.regrade(addLateWork), { icon: "plus" }),
        button("Change the setup", actions.back, { icon: "again" }),
      ),
    ),
    top,
    h(
      "div",
      { class: "teacher-columns teacher-grades" },
      filesCard(run, first, settle),
      h(
        "div",
        { class: "stack" },
        people,
        h(
          "section",
          { class: "card stack" },
          h("h2", {}, "Scores"),
          h("p", { class: "muted small" }, LEGEND),
          scrolling("Scores", table.element),
          marksTools(run, revise),
        ),
        notes,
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
