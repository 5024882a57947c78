/** What may follow an attempt: the next kata, the solution, or another attempt. */

import { python } from "../../engine";
import type { Standing } from "../../engine/api";
import { textOf } from "../editor/text";
import { ask, button, type Child, codeBlock, dialog, h, icon } from "../kit";
import { withChanges } from "../work/files";
import { host } from "../work/hosts";
import { saveToFile } from "../work/saving";
import type { Folder, Task } from "./folder";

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
  if (folder.trialExit) return h("a", { ...first, href: folder.trialExit }, "Back to making it");
  return h(
    "div",
    { class: "row" },
    next
      ? h("a", { ...first, href: `#/kata/${next.id}` }, `Next kata: ${next.title}`, icon("right"))
      : !host.gradebook &&
          button("Save to a file", () => saveToFile(), { ...first, icon: "download" }),
    standing.offers_solution && solutionButton(folder, "See a solution"),
  );
}

function solutionButton(folder: Folder, label: string, kind?: "quiet"): Child {
  const options = { kind, icon: "eye", "data-focus": "solution" } as const;
  return button(label, () => showSolution(folder), options);
}

async function showSolution(folder: Folder): Promise<void> {
  const { code } = await folder.record((given) => python.learner_help.solution(given));
  const own = folder.files.get(folder.path("code_file"));
  const side = (title: string, python: string) =>
    h("div", { class: "stack" }, h("h3", {}, title), codeBlock(python));
  const content = () => [
    h(
      "p",
      { class: "muted" },
      "There are many right ways to write it.",
      own && " Compare this one with yours.",
    ),
    h("div", { class: "comparison" }, [
      side("One solution", code),
      own && side("Your code", textOf(own) ?? ""),
    ]),
  ];
  void dialog(`Solution: ${folder.card.title}`, content, { wide: true });
}

const TASK_NAMES: Record<Task, string> = {
  write: "Write tests and code",
  test: "Write only tests",
  fix: "Find the bug",
};

export function taskName(task: Task): string {
  return TASK_NAMES[task];
}

/** In free practice the learner chooses the task. Arrow keys change a list at once, so these are buttons. */
export function taskChooser(folder: Folder, choose: (task: Task) => unknown): Child {
  const tasks = Object.keys(folder.card.tasks) as Task[];
  const choice = (task: Task) =>
    button(taskName(task), () => task !== folder.task && choose(task), {
      "aria-pressed": task === folder.task,
      "data-focus": task,
    });
  const group = { class: "tasks switcher", role: "group", "aria-label": "Ways to do this kata" };
  return tasks.length > 1 && h("div", group, tasks.map(choice));
}

/** Nothing is asked where there is nothing to set aside. */
export async function wantsToBegin(folder: Folder, task?: Task): Promise<boolean> {
  if (!folder.isStarted) return true;
  const { id, title } = folder.card;
  if (task && (await python.learner.is_untouched({ kept: folder.kept, kata: id }))) return true;
  const files = (task ?? folder.task) === "fix" ? "code with a new bug" : "the starting files";
  const explanation =
    `You get ${files}, and the kata counts as not passed until you pass it again. ` +
    "This attempt is kept, and Replay shows it.";
  const question = task
    ? `Start ${title} again, to ${taskName(task).toLowerCase()}?`
    : `Start ${title} again?`;
  return ask(question, h("p", {}, explanation), "Start again");
}

export async function begin(folder: Folder, task: Task | null = null): Promise<void> {
  const { course, card } = folder;
  const base = course.store.files;
  const changes = await python.learner.begin({ kept: course.kept(), kata: card.id, task });
  // The overview says which task it now is, so it is stored together with the files.
  const kept = { ...course.kept(withChanges(base, changes)), current: card.id };
  const overview = JSON.stringify(await python.opening.overview_of({ kept }));
  course.store.change(changes, base);
  course.store.note({ current: card.id, overview });
  course.noteEdit(card.id);
}
