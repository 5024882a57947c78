/** What may follow an attempt: the next kata, the solution, or another attempt. */

import { python } from "../../engine";
import { textOf } from "../editor/text";
import { ask, button, type Child, codeBlock, dialog, h, icon } from "../kit";
import { saveToFile } from "../work/saving";
import type { Folder } from "./folder";

/** Those that are always at hand. */
export function attemptButtons(folder: Folder, isPassed: boolean, again: () => unknown): Child {
  return [
    button("Start again", again, { kind: "quiet", icon: "again", "data-focus": "again" }),
    isPassed && solutionButton(folder, "Solution", "quiet"),
  ];
}

/** Those that come with a pass. */
export function onwardButtons(folder: Folder): Child {
  const next = folder.course.after(folder.card);
  const first = { class: "button primary", "data-focus": "next" };
  return h(
    "div",
    { class: "row" },
    next
      ? h("a", { ...first, href: `#/kata/${next.id}` }, `Next kata: ${next.title}`, icon("right"))
      : button("Save to a file", () => saveToFile(), { ...first, icon: "download" }),
    solutionButton(folder, "See a solution"),
  );
}

function solutionButton(folder: Folder, label: string, kind?: "quiet"): Child {
  const hasSolution = folder.course.pack.shows_solutions && !folder.card.first_step;
  const options = { kind, icon: "eye", "data-focus": "solution" } as const;
  return hasSolution && button(label, () => showSolution(folder), options);
}

async function showSolution(folder: Folder): Promise<void> {
  const { code } = await folder.record((given) => python.learner_history.solution(given));
  const own = folder.files.get(`${folder.card.id}.py`);
  const side = (title: string, python: string) =>
    h("div", { class: "stack" }, h("h3", {}, title), codeBlock(python));
  const content = () => [
    h(
      "p",
      { class: "muted" },
      "There are many right ways to write it. Compare this one with yours.",
    ),
    h("div", { class: "comparison" }, [
      side("One solution", code),
      side("Your code", (own && textOf(own)) ?? ""),
    ]),
  ];
  void dialog(`Solution: ${folder.card.title}`, content, { wide: true });
}

export function wantsToStartAgain({ card }: Folder): Promise<boolean> {
  const explanation =
    "You get the starting files back, and the kata counts as not passed until you pass it again. " +
    "This attempt is kept, and Replay shows it.";
  return ask(`Start ${card.title} again?`, h("p", {}, explanation), "Start again");
}

export async function startAgain(folder: Folder): Promise<void> {
  folder.write();
  const { course, card } = folder;
  const base = course.store.files;
  const changes = await python.learner_history.again({ kept: course.kept(), kata: card.id });
  course.store.change(changes, base);
}
