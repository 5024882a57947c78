/** The teacher's katas, and the ways to bring more. */

import { python } from "../../engine";
import type { FoundExercises } from "../../engine/api";
import {
  announce,
  ask,
  button,
  type Child,
  callout,
  choose,
  chooseFiles,
  counted,
  fill,
  h,
  icon,
  iconButton,
  sentenceOf,
  spinner,
} from "../../ui/kit";
import { addToAssignment } from "../assigning";
import { heading, problem } from "../parts";
import { Exercise, exercises } from "./exercises";
import { acceptFiles, asDropped, help, Part, statusOf, stopButton } from "./parts";

export function listScreen(signal: AbortSignal): HTMLElement {
  const message = h("div", { class: "teacher-message" });
  const [progress, actions] = [new Part("div", "stack"), new Part("div", "stack")];
  const list = h("ul", { class: "making-list" });
  const stop = stopButton();
  const rows = new Map<Exercise, Part>();

  async function take(files: File[]) {
    if (!files.length) return;
    fill(message, h("p", { class: "row muted" }, spinner(), "Reading…"));
    try {
      const found = await python.teacher_own_katas.find({ dropped: asDropped(files) });
      fill(message, found.warning && callout("warn", found.warning));
      const [only, ...others] = await add(found);
      const isAlone = only && !others.length && !found.is_saved && !found.warning;
      if (isAlone && !signal.aborted) location.assign(`${only.address}/sources`);
    } catch (error) {
      fill(message, problem(error));
    }
  }

  function show() {
    for (const [exercise, row] of rows) {
      if (!exercises.all.includes(exercise)) row.element.remove();
    }
    for (const exercise of exercises.all) {
      const row = rows.get(exercise) ?? new Part("li");
      if (!rows.has(exercise)) list.append(row.element);
      rows.set(exercise, row);
      row.show(rowOf(exercise));
    }
    stop.hidden = !exercises.isBusy;
    progress.show(progressOfAll());
    actions.show(exercises.katas.length > 0 && actionsOnAll());
  }

  for (const exercise of exercises.all.filter(isBlank)) exercises.remove(exercise);
  exercises.watch(show, signal);
  const screen = h(
    "div",
    { class: "page making" },
    heading("Make a kata", "From an exercise that you already have: a solution and some examples."),
    h(
      "div",
      { class: "making-home" },
      h(
        "section",
        { class: "card stack" },
        h("div", { class: "spread" }, h("h2", {}, "Bring an exercise")),
        message,
        ways(take),
      ),
      h(
        "section",
        { class: "card stack" },
        h("div", { class: "spread" }, h("h2", {}, "Your katas"), stop),
        progress.element,
        actions.element,
        list,
      ),
    ),
  );
  acceptFiles(screen, take, (error) => fill(message, problem(error)));
  return screen;
}

function isBlank({ recipe, kata }: Exercise): boolean {
  return !kata && !Object.keys(recipe?.files ?? {}).length && !recipe?.examples.some(Boolean);
}

function ways(take: (files: File[]) => unknown): Child {
  const chooser = (label: string, name: "file" | "folder", how: object) =>
    button(label, () => void chooseFiles(how).then(take), { icon: name });
  return [
    button("Paste an exercise", paste, { kind: "primary", icon: "plus", class: "large" }),
    h(
      "div",
      { class: "dropzone teacher-drop" },
      icon("upload"),
      h("p", {}, h("b", {}, "Or drop its files here")),
      help(
        "A solution, with any tests, statement and data files. A folder or a zip may hold one " +
          "exercise, or a whole course with a folder for each.",
      ),
      h(
        "div",
        { class: "row" },
        chooser("Choose files…", "file", { multiple: true }),
        chooser("Choose a folder…", "folder", { folder: true }),
      ),
    ),
    chooser("Open katas that you saved…", "folder", { accept: ".katabox,.txt" }),
  ];
}

async function paste(): Promise<void> {
  const recipe = await python.teacher_recipes.blank({});
  const exercise = new Exercise({
    id: null,
    label: "New kata",
    recipe,
    kata: null,
    is_up_to_date: false,
  });
  exercises.all.push(exercise);
  location.assign(`${exercise.address}/sources`);
}

/** Return those that were added or replaced. Those that are not from a saved file are then made. */
async function add({ exercises: found, is_saved }: FoundExercises): Promise<Exercise[]> {
  const known = new Map(exercises.all.map((it) => [it.kata?.id ?? it.id, it]));
  const again = found.flatMap(({ id }) => (id && known.has(id) ? id : []));
  const isReplacing = again.length > 0 && (await wantsToReplace(again, is_saved));
  if (isReplacing === undefined) return [];
  exercises.isSaved &&= is_saved && exercises.all.length === 0;
  const added: Exercise[] = [];
  for (const own of found) {
    const old = own.id ? known.get(own.id) : undefined;
    if (old && !isReplacing) continue;
    if (old?.recipe && own.recipe && !is_saved && !added.includes(old)) {
      const { files, boxes, folder } = own.recipe;
      old.change({ files, boxes, folder });
      added.push(old);
    } else {
      if (old && !added.includes(old)) exercises.remove(old);
      added.push(new Exercise(own));
    }
  }
  exercises.all = [...new Set([...exercises.all, ...added])];
  if (!is_saved && added.length) exercises.make(added);
  exercises.tell();
  announce(`Found ${counted(found.length, is_saved ? "kata" : "exercise")}.`);
  return added;
}

function wantsToReplace(ids: string[], isSaved: boolean): Promise<boolean | undefined> {
  const effect = isSaved
    ? "The file's version can take the place of the one here."
    : "The new files can take the place of those here. Your choices and edits are kept.";
  return choose(
    "Some of these are here already",
    [h("p", {}, `You have ${ids.join(", ")}.`), h("p", {}, effect)],
    [
      ["Keep what is here", false],
      [isSaved ? "Use the file's" : "Use the new files", true],
    ],
  );
}

function rowOf(exercise: Exercise): Child {
  const { address, title, kata, error, review, recipe } = exercise;
  const facts = review && [
    counted(review.mistakes.filter(({ key }) => recipe?.names[key] !== null).length, "mistake"),
    review.inputs.some(({ name }) => !recipe?.accepted.includes(name)) && "more inputs could count",
    review.notes.length > 0 && `${counted(review.notes.length, "note")} to read`,
  ];
  return [
    h(
      "div",
      {},
      h("a", { href: address, "data-focus": address }, title),
      kata && help(h("code", {}, kata.id), " ", facts?.filter(Boolean).join(" · ")),
      Boolean(error) && h("p", { class: "small" }, sentenceOf(error)),
    ),
    statusOf(exercise),
    iconButton("trash", `Remove ${title}`, () => remove(exercise), {
      "data-focus": `remove ${address}`,
    }),
  ];
}

async function remove(exercise: Exercise): Promise<void> {
  const effect = h("p", {}, "Files that you saved or handed out still have it.");
  if (!(await ask(`Remove ${exercise.title}?`, effect, "Remove"))) return;
  exercises.isSaved = false;
  exercises.remove(exercise);
  document.querySelector("main")?.focus();
}

function progressOfAll(): Child {
  const { all, katas, isBusy, progress } = exercises;
  if (!all.length) return h("p", { class: "teacher-empty muted" }, "None yet.");
  if (isBusy) {
    return [
      h("p", {}, `Making ${progress.done + 1} of ${progress.total}`),
      h("progress", { "aria-label": "Exercises done", max: progress.total, value: progress.done }),
    ];
  }
  const refused = all.filter(({ error }) => error).length;
  const told = [
    `${katas.length} of ${counted(all.length, "exercise")} made.`,
    refused > 0 && ` Open ${refused > 1 ? "each" : "the one"} that is marked in red, to mend it.`,
  ];
  const goOn = button("Make the rest", () => exercises.make(exercises.unfinished), {
    icon: "play",
  });
  return h("div", { class: "spread" }, h("p", {}, told), exercises.unfinished.length > 0 && goOn);
}

function actionsOnAll(): Child {
  const addAll = () => addToAssignment(exercises.katas.map(({ id }) => id));
  return [
    h(
      "div",
      { class: "row" },
      button("Save my katas", () => exercises.save(), {
        kind: "primary",
        icon: "download",
        "data-focus": "save",
      }),
      button("Add all to an assignment", addAll, {
        icon: "plus",
        "data-focus": "assign",
      }),
    ),
    help(
      exercises.isSaved
        ? "They are as in your saved file."
        : "Not yet saved. They last only until this tab closes, so that no student finds them.",
    ),
  ];
}
