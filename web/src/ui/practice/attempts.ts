/** What may follow an attempt: the next kata, the solution, or another attempt. */

import { python } from "../../engine";
import type { Standing } from "../../engine/api";
import { textOf } from "../editor/text";
import { ask, button, type Child, codeBlock, dialog, h, icon } from "../kit";
import { saveToFile } from "../work/saving";
import type { Folder } from "./folder";

/** Those that are always at hand. */
export function attemptButtons(
  folder: Folder,
  standing: Standing | undefined,
  again: () => unknown,
): Child {
  return [
    button("Start again", again, { kind: "quiet", icon: "again", "data-focus": "again" }),
    standing?.offers_solution && solutionButton(folder, "Solution", "quiet"),
  ];
}

/** Those that come with a pass. */
export function onwardButtons(folder: Folder, standing: Standing): Child {
  const next = folder.course.card(folder.course.overview?.next);
  const first = { class: "button primary", "data-focus": "next" };
  return h(
    "div",
    { class: "row" },
    next
      ? h("a", { ...first, href: `#/kata/${next.id}` }, `Next kata: ${next.title}`, icon("right"))
      : button("Save to a file", () => saveToFile(), { ...first, icon: "download" }),
    standing.offers_solution && solutionButton(folder, "See a solution"),
  );
}

function solutionButton(folder: Folder, label: string, kind?: "quiet"): Child {
  const options = { kind, icon: "eye", "data-focus": "solution" } as const;
  return button(label, () => showSolution(folder), options);
}

async function showSolution(folder: Folder): Promise<void> {
  const { code } = await folder.record((given) => python.learner.solution(given));
  const own = folder.files.get(folder.path("code_file"));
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
  const changes = await python.learner.again({ kept: course.kept(), kata: card.id });
  course.store.change(changes, base);
}
