/** The screen on which a made kata is looked over: its inputs, its mistakes and its statement. */

import { python } from "../../engine";
import type { MistakeCard, ProposedInputs, Recipe, Review } from "../../engine/api";
import {
  askWithForm,
  button,
  type Child,
  callout,
  chooseFiles,
  complain,
  counted,
  dialog,
  field,
  fill,
  h,
  icon,
  iconButton,
  isAbort,
  plainText,
  prose,
  refill,
  spinner,
} from "../../ui/kit";
import { statementOf } from "../../ui/practice/statement";
import { addToAssignment } from "../assigning";
import { heading } from "../parts";
import { type Exercise, exercises, HOME } from "./exercises";
import { asDropped, foot, help, tick, toggled } from "./parts";

export function reviewScreen(exercise: Exercise, signal: AbortSignal): HTMLElement {
  const part = () => h("div", { class: "stack" });
  const [notes, inputs, mistakes, statement] = [part(), part(), part(), part()];
  const top = heading(exercise.title, "Look it over. Each change is made and checked at once.", [
    HOME,
    "Your katas",
  ]);
  const assumable = h("span");
  const assuming = assumptionForm(exercise, assumable);
  const edit = button("Edit", () => void editStatement(exercise), {
    "aria-label": "Edit the statement",
  });
  const onward = [
    button("Try it as a student", () => location.assign(`${exercise.address}/try`), {
      icon: "eye",
    }),
    button("Add to an assignment", () => exercise.kata && addToAssignment([exercise.kata.id]), {
      kind: "primary",
      icon: "plus",
    }),
  ];
  const again = button("Make it again", () => exercise.remake(), { icon: "again" });
  const shown = new Map<HTMLElement, unknown[]>();

  /** A part is drawn again only when what it shows has changed, and not at each step of progress. */
  function draw(element: HTMLElement, from: unknown[], content: () => Child) {
    if (shown.get(element)?.every((each, place) => each === from[place])) return;
    shown.set(element, from);
    refill(element, content());
  }

  function show() {
    const { review, recipe, kata, error, activity, attempts, isUpToDate } = exercise;
    const from = [review, recipe, attempts, error];
    const waiting = () => !error && h("p", { class: "row muted" }, spinner(), "Loading…");
    draw(notes, from, () => notesOn(exercise));
    draw(inputs, from, () => (review ? inputsOf(exercise, review) : waiting()));
    draw(mistakes, from, () => (review ? mistakesOf(exercise, review) : waiting()));
    draw(statement, [kata], () => kata && preview(kata.statement, false));
    assuming.hidden = !review?.parameters.length;
    refill(assumable, review && adviceOnAssuming(review));
    again.hidden =
      !recipe || Boolean(activity) || (isUpToDate && review?.is_open_to_change !== false);
    for (const each of [edit, ...onward]) each.ariaDisabled = String(Boolean(activity));
    edit.hidden = !recipe;
    top.querySelector("h1")?.replaceChildren(exercise.title);
  }

  if (!exercise.review) void lookOver(exercise, signal);
  exercises.watch(show, signal);
  const card = (title: string, action: Child, ...content: Child[]) =>
    h(
      "section",
      { class: "card stack" },
      h("div", { class: "spread" }, h("h2", {}, title), action),
      content,
    );
  const sources = { class: "button", href: `${exercise.address}/sources` };
  return h(
    "div",
    { class: "page making wide" },
    top,
    notes,
    h(
      "div",
      { class: "making-review" },
      card("Inputs that count", null, inputs, assuming),
      card("Mistakes to catch", null, mistakes),
      card("What students read", edit, statement),
    ),
    foot(
      exercise,
      signal,
      again,
      exercise.recipe && h("a", sources, icon("left"), "Change the exercise"),
      button("Save my katas", () => exercises.save(), { icon: "download" }),
      onward,
    ),
  );
}

async function lookOver(exercise: Exercise, signal: AbortSignal): Promise<void> {
  const { kata } = exercise;
  try {
    const review = kata && (await python.teacher_making.review_of({ kata }, { signal }));
    exercise.review ??= review;
  } catch (error) {
    if (!isAbort(error)) exercise.error = error;
  }
  exercises.tell();
}

function notesOn({ review, recipe }: Exercise): Child {
  const asSaved = recipe
    ? "This is the kata as you saved it. To change its inputs or mistakes, press “Make it " +
      "again”. Your choices and edits are kept."
    : "This kata was not made in a page, so it can be tried and handed out here, but not changed.";
  return [
    review?.is_open_to_change === false && callout("info", asSaved),
    review?.notes.map((note) => callout("info", prose(note))),
  ];
}

function inputsOf(exercise: Exercise, review: Review): Child {
  const { accepted = [], assumptions = [] } = exercise.recipe ?? {};
  const proposed = ({ name, label, sentences, oddest }: ProposedInputs) =>
    h(
      "div",
      { class: "stack making-proposed" },
      tick(prose(label), name, accepted.includes(name), (isOn) =>
        exercise.remake({ accepted: toggled(accepted, name, isOn) }),
      ),
      h(
        "ul",
        { class: "teacher-remarks" },
        sentences.map((it) => h("li", {}, prose(it))),
      ),
      help("The oddest of them, with your solution's answers:"),
      h(
        "ul",
        { class: "making-oddest small" },
        oddest.map((it) => h("li", {}, prose(it))),
      ),
    );
  const assumed = (text: string) => {
    const remove = () => exercise.remake({ assumptions: assumptions.filter((it) => it !== text) });
    const remover = iconButton("close", `Stop assuming ${text}`, remove, { "data-focus": text });
    return h("p", { class: "spread" }, h("span", {}, "You assume ", h("code", {}, text)), remover);
  };
  const advice = review.inputs.length
    ? "More inputs find more bugs. Tick them only if a student may fairly fail on these."
    : "No more are proposed, since nothing here shows which would be fair. You can add examples.";
  return [
    review.counting.map((sentence) => h("p", {}, sentence)),
    review.is_open_to_change && help(advice),
    review.inputs.map(proposed),
    assumptions.map(assumed),
  ];
}

function adviceOnAssuming({ parameters }: Review): Child {
  const names = parameters.map((name, place) => [place > 0 && ", ", h("code", {}, name)]);
  const example = h("code", {}, "low <= high");
  return ["A Python condition like ", example, ", about your ", names, ". Students are told it."];
}

function assumptionForm(exercise: Exercise, advice: Child): HTMLElement {
  const text = h("input", { type: "text", class: "code", spellcheck: "false" });
  const assume = (event: Event) => {
    event.preventDefault();
    const assumptions = exercise.recipe?.assumptions ?? [];
    if (text.value.trim()) exercise.remake({ assumptions: toggled(assumptions, text.value, true) });
    text.value = "";
  };
  return h(
    "form",
    { class: "making-assuming", onsubmit: assume },
    field("Assume", text, advice),
    h("button", { class: "button" }, "Narrow"),
  );
}

function mistakesOf(exercise: Exercise, review: Review): Child {
  const recipe = review.is_open_to_change ? exercise.recipe : null;
  const item = (mistake: MistakeCard) => {
    const { key, name, caught_by } = mistake;
    const isDropped = recipe?.names[key] === null;
    const setName = (to: string | null) =>
      exercise.remake({ names: { ...recipe?.names, [key]: to } });
    const action = (label: string, act: () => unknown, focus: string) =>
      button(label, act, {
        kind: "quiet",
        "aria-label": `${label}: ${plainText(name)}`,
        "data-focus": `${focus} ${key}`,
      });
    return h(
      "li",
      {},
      h(
        "div",
        {},
        h(isDropped ? "s" : "span", {}, prose(name)),
        !isDropped && help(prose(caught_by)),
      ),
      recipe &&
        h(
          "div",
          {},
          !isDropped && action("Rename", () => void rename(mistake, setName), "rename"),
          action(isDropped ? "Put back" : "Drop", () => setName(isDropped ? "" : null), "drop"),
        ),
    );
  };
  return [
    help("Each is a wrong version of your solution. A student's tests must catch them all."),
    h("ul", { class: "making-mistakes" }, review.mistakes.map(item)),
    recipe && learning(exercise, recipe),
  ];
}

async function rename(mistake: MistakeCard, setName: (name: string) => void) {
  const text = h("textarea", { autofocus: true, rows: 2, maxlength: 200 }, mistake.text);
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    text.form?.querySelector<HTMLElement>("[type=submit]")?.click();
  });
  const advice = "Students read it when their tests miss this mistake. Say when it goes wrong.";
  const name = await askWithForm({
    title: "Rename the mistake",
    content: field("Its name", text, advice),
    yes: "Rename",
    answer: async () => text.value,
  });
  if (name !== undefined) setName(name);
}

function learning(exercise: Exercise, { learnt }: Recipe): Child {
  async function learn(how: object) {
    const [files, { kata }] = [await chooseFiles(how), exercise];
    if (!files.length || !kata) return;
    exercise.attempts = await python.teacher_making.attempts_in({
      dropped: asDropped(files),
      kata,
    });
    exercise.remake();
  }
  const forget = () => {
    exercise.attempts = [];
    exercise.remake({ learnt: [] });
  };
  const { attempts, isUpToDate } = exercise;
  const among = attempts.length ? ` among ${attempts.length}` : "";
  const hasLearnt = attempts.length + learnt.length > 0;
  return [
    h("h3", {}, "Learn from your students"),
    help(
      "Give a class's solutions, as Python files or as your platform's download. Only the inputs " +
        "that they fail on are used, and none of their text. The more inputs count, the more is learnt.",
    ),
    hasLearnt &&
      isUpToDate &&
      h("p", {}, `Learnt from ${counted(learnt.length, "partly wrong solution")}${among}.`),
    h(
      "div",
      { class: "row" },
      button("Their files or zip…", () => learn({ multiple: true }), { "data-focus": "files" }),
      button("Their folder…", () => learn({ folder: true }), { "data-focus": "folder" }),
      hasLearnt && button("Forget them", forget, { kind: "quiet" }),
    ),
  ];
}

function preview(statement: string, isTitled: boolean): HTMLElement {
  const element = h("div");
  python.teacher_making
    .preview({ statement })
    .then(
      ([title, html]) => fill(element, isTitled && h("h3", {}, title), statementOf(html)),
      complain,
    );
  return element;
}

/** However the dialog is closed, what was typed is kept. */
async function editStatement(exercise: Exercise): Promise<void> {
  const text = h("textarea", { class: "code", autofocus: true });
  const before = exercise.recipe?.statement || exercise.kata?.statement || "";
  const shown = h("div", {}, preview(before, true));
  text.value = before;
  text.setSelectionRange(0, 0);
  text.addEventListener("input", () => {
    exercise.change({ statement: text.value });
    fill(shown, preview(text.value, true));
  });
  const content = (close: () => void) => {
    const undo = () => {
      text.value = "";
      close();
    };
    return [
      h(
        "div",
        { class: "making-statement" },
        field("The statement, in Markdown", text, "Examples that you write here are not checked."),
        shown,
      ),
      h(
        "div",
        { class: "actions" },
        button("Undo all my edits", undo),
        button("Done", close, { kind: "primary" }),
      ),
    ];
  };
  await dialog("What students read", content, { wide: true });
  if (text.value !== before) exercise.remake({ statement: text.value });
}
