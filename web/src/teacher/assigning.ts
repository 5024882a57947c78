/** Choosing katas, and saving them as a page or a file for the class. */

import { opening, pageWithAssignment, python } from "../engine";
import type { AssignmentFile } from "../engine/api";
import {
  acceptDrops,
  announce,
  button,
  callout,
  counted,
  download,
  field,
  fill,
  h,
  icon,
  iconButton,
  refill,
  type Screen,
  spinner,
} from "../ui/kit";
import { kataChoices, katasIn } from "./catalogue";
import { exercises, HOME, ownPack } from "./making/exercises";
import { chooseAssignment, heading, lastSaved, problem, readAssignment } from "./parts";

const UNSEAL = "Let students see the solutions";
const SEALED = "The solutions are sealed, as in the assignment that is open";
const TASKS = { write: "Write it", test: "Only test it", fix: "Fix a bug" };
const HINTS = { all: "All", words: "Only words, with no inputs", none: "None" };

/** It outlives a visit, so that a look at another screen loses nothing. */
const draft = {
  source: null as AssignmentFile | null,
  katas: [] as string[],
  title: "",
  withSolutions: false,
  tasks: {} as Record<string, string>,
  catch: "100",
  hints: "all",
};

const sources = () => ({ source: draft.source?.content ?? null, page: opening.assignment });

export function addToAssignment(katas: string[]): void {
  draft.katas = [...new Set([...draft.katas, ...katas])];
  location.assign("#/teacher/assign");
}

export const assignScreen: Screen = () => {
  const catalogue = h("div", {}, h("p", { class: "row muted" }, spinner(), "Loading the katas…"));
  const chosen = h("div");
  const outcome = h("div");
  const opened = h("div", { class: "teacher-message" });
  const title = h("input", { type: "text", placeholder: "Such as Week 1", maxlength: 200 });
  const solutions = h("input", { type: "checkbox" });
  const solutionsLabel = h("span", {}, UNSEAL);
  const bar = h("input", { type: "text", inputmode: "numeric", size: 4 });
  const hints = select(HINTS, draft.hints, (hints) => change({ hints }));

  bar.addEventListener("input", () => change({ catch: bar.value }));
  title.addEventListener("input", () => change({ title: title.value }));
  solutions.addEventListener("change", () => change({ withSolutions: solutions.checked }));

  function change(changes: Partial<typeof draft>) {
    Object.assign(draft, changes);
    fill(outcome);
    refill(chosen, chosenList(change), staleWarning());
    for (const box of catalogue.querySelectorAll("input")) {
      box.checked = draft.katas.includes(box.value);
    }
  }

  async function showDraft() {
    change({});
    [title.value, bar.value, hints.value] = [draft.title, draft.catch, draft.hints];
    solutions.checked = draft.withSolutions;
    const content = await ownPack();
    const packs = [
      content && katasIn({ content }),
      draft.source && katasIn(draft.source),
      katasIn(null),
    ];
    const all = (await Promise.all(packs)).flatMap((katas) => katas ?? []);
    const offered = all.filter((kata) => all.find(({ id }) => id === kata.id) === kata);
    // One of the teacher's own may have been removed or renamed.
    change({ katas: draft.katas.filter((kata) => offered.some(({ id }) => id === kata)) });
    const toggle = (kata: string, isChosen: boolean) =>
      change({ katas: isChosen ? [...draft.katas, kata] : without(kata) });
    fill(catalogue, kataChoices(offered, draft.katas, toggle));
    solutions.disabled = await python.teacher_assignments.is_sealed(sources());
    solutionsLabel.textContent = solutions.disabled ? SEALED : UNSEAL;
    if (solutions.disabled) draft.withSolutions = solutions.checked = false;
  }

  async function open(file: File | undefined) {
    if (!file) return;
    try {
      const source = await readAssignment(file);
      const { katas, shows_solutions, tasks, hints } = source;
      change({ source, katas, title: source.title, withSolutions: shows_solutions });
      change({ tasks, hints, catch: String(source.catch) });
      await showDraft();
      const text = `Opened “${source.title}”, with ${counted(katas.length, "kata")}.`;
      fill(opened, callout("good", text));
      announce(text);
    } catch (error) {
      fill(opened, problem(error));
    }
  }

  async function save(write: (made: AssignmentFile) => Promise<string>) {
    try {
      if (draft.katas.length && !draft.title.trim()) title.focus();
      const made = await python.teacher_assignments.make({
        katas: draft.katas.map((kata) => `${kata}:${draft.tasks[kata] ?? "write"}`),
        catch: draft.catch,
        hints: draft.hints,
        title: draft.title,
        with_solutions: draft.withSolutions,
        own: await ownPack(),
        ...sources(),
      });
      const advice = await write(made);
      lastSaved.assignment = made;
      fill(outcome, callout("good", advice));
      announce(advice);
    } catch (error) {
      fill(outcome, problem(error));
    }
    outcome.scrollIntoView({ block: "nearest" });
  }

  const screen = h(
    "div",
    { class: "page" },
    heading(
      "Make an assignment",
      "Tick the katas for your class. Your own come first, and then the easiest.",
    ),
    h(
      "div",
      { class: "teacher-columns" },
      h(
        "section",
        { class: "card stack" },
        h(
          "div",
          { class: "spread" },
          h("h2", {}, "Katas"),
          h(
            "div",
            { class: "row" },
            h("a", { class: "button", href: HOME }, icon("plus"), "Make a kata"),
            button("Open an assignment…", async () => open(await chooseAssignment()), {
              icon: "file",
            }),
          ),
        ),
        opened,
        catalogue,
      ),
      h(
        "section",
        { class: "card stack teacher-side" },
        h("h2", {}, "Your assignment"),
        field("Title", title),
        chosen,
        h(
          "div",
          { class: "teacher-terms" },
          field("Mistakes to catch, in %", bar),
          field("Hints", hints),
        ),
        h("label", { class: "teacher-tick" }, solutions, solutionsLabel),
        button("Save the class page", () => save(writePage), {
          kind: "primary",
          icon: "download",
          class: "large",
        }),
        outcome,
        h("p", { class: "muted small teacher-rule" }, "For students who have katabox installed:"),
        button("Save the assignment file", () => save(writeFile), { icon: "download" }),
        h(
          "p",
          { class: "muted small teacher-rule" },
          "To run inside Moodle or another learning platform:",
        ),
        button("Save a SCORM package", () => save(writeScorm), { icon: "download" }),
      ),
    ),
  );
  acceptDrops(screen, ({ files }) => open(files[0]));
  showDraft().catch((error) => fill(catalogue, problem(error)));
  return screen;
};

function select(labels: Record<string, string>, value: string, choose: (value: string) => void) {
  const options = Object.entries(labels).map(([name, label]) =>
    h("option", { value: name, selected: name === value }, label),
  );
  const element = h("select", {}, options);
  element.addEventListener("change", () => choose(element.value));
  return element;
}

function chosenList(change: (changes: Partial<typeof draft>) => void): HTMLElement {
  if (!draft.katas.length) return h("p", { class: "teacher-empty muted" }, "No katas ticked yet.");
  const items = draft.katas.map((kata, place) => {
    const moveUp = () => {
      const katas = without(kata);
      katas.splice(place - 1, 0, kata);
      change({ katas });
    };
    const task = select(TASKS, draft.tasks[kata] ?? "write", (chosen) =>
      change({ tasks: { ...draft.tasks, [kata]: chosen } }),
    );
    task.ariaLabel = task.dataset.focus = `Task for ${kata}`;
    return h(
      "li",
      {},
      h("span", { title: kata }, kata),
      task,
      iconButton("left", `Move ${kata} earlier`, moveUp, {
        class: "square teacher-up",
        "aria-disabled": place === 0,
        "data-focus": `up ${kata}`,
      }),
      iconButton("close", `Remove ${kata}`, () => change({ katas: without(kata) }), {
        "data-focus": `remove ${place}`,
      }),
    );
  });
  return h("ol", { class: "teacher-chosen", "aria-label": "Chosen katas, in order" }, items);
}

function staleWarning(): HTMLElement | false {
  const stale = exercises.all.filter(
    ({ kata, isUpToDate }) => kata && !isUpToDate && draft.katas.includes(kata.id),
  );
  const titles = stale.map(({ title }) => title).join(", ");
  return (
    stale.length > 0 && callout("warn", `Your last changes are not in ${titles}: make it again.`)
  );
}

function without(kata: string): string[] {
  return draft.katas.filter((other) => other !== kata);
}

async function writePage({ stem, content }: AssignmentFile): Promise<string> {
  download(`${stem}.html`, await pageWithAssignment(content));
  return (
    `${stem}.html is in your downloads. Hand it out: students download it and open it in a ` +
    "browser. Keep a copy, to grade exactly these katas."
  );
}

async function writeFile({ stem, content }: AssignmentFile): Promise<string> {
  download(`${stem}.katabox`, content);
  return (
    `${stem}.katabox is in your downloads. Students open it in this page, or with the katabox ` +
    "that they installed. Keep a copy, to grade exactly these katas."
  );
}

async function writeScorm({ stem, content }: AssignmentFile): Promise<string> {
  const class_page = new Uint8Array(await (await pageWithAssignment(content)).arrayBuffer());
  const zip = await python.scorm.package({ class_page, assignment: content });
  download(`${stem}-scorm.zip`, zip);
  return (
    `${stem}-scorm.zip is in your downloads. Add it to your course as a SCORM package: the ` +
    `platform must allow uploads of ${Math.ceil(zip.length / 1e6)} MB. Students' browsers report ` +
    "the scores. To check them afresh, keep the assignment file too."
  );
}
