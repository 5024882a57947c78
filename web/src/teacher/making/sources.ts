/** The screen on which an exercise's solution, examples, tests, statement and files are given. */

import { python } from "../../engine";
import type { Boxes, Recipe } from "../../engine/api";
import { Editor } from "../../ui/editor/editor";
import { encoded, textOf } from "../../ui/editor/text";
import {
  announce,
  button,
  type Child,
  chooseFiles,
  complain,
  counted,
  field,
  h,
  iconButton,
  refill,
  uniqueId,
} from "../../ui/kit";
import { heading, step } from "../parts";
import { type Exercise, exercises, HOME } from "./exercises";
import { acceptFiles, asDropped, foot, help, tick, toggled } from "./parts";

const IGNORABLE = {
  case: "Capital letters do not matter",
  punctuation: "Punctuation does not matter",
  words: "Only the numbers matter",
};

export function sourcesScreen(exercise: Exercise, first: Recipe, signal: AbortSignal): HTMLElement {
  const form = new SourcesForm(exercise, first);
  let wasBusy = false;

  function show() {
    const { activity, error, isUpToDate, address } = exercise;
    if (wasBusy && !activity && !error && isUpToDate) location.assign(address);
    wasBusy = Boolean(activity);
    form.follow();
  }

  const take = (files: File[]) => form.add(files).catch(complain);
  const make = () => void (exercise.activity || exercise.remake());
  const onKey = (event: KeyboardEvent) =>
    event.key === "Enter" && (event.ctrlKey || event.metaKey) && make();
  addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", () => form.close());
  exercises.watch(show, signal);
  const screen = h(
    "div",
    { class: "page making" },
    heading(
      exercise.title,
      "It needs a solution, and either examples or tests. The rest is optional.",
      [HOME, "Your katas"],
    ),
    form.layOut(() => chooseFiles({ multiple: true }).then(take)),
    foot(
      exercise,
      signal,
      exercise.kata &&
        h("a", { class: "button quiet", href: exercise.address }, "Back to the kata"),
      button(exercise.kata ? "Make it again" : "Make the kata", make, {
        kind: "primary",
        icon: "play",
        "aria-keyshortcuts": "Control+Enter",
      }),
    ),
  );
  acceptFiles(screen, take, complain);
  return screen;
}

class SourcesForm {
  private readonly editors = new Map<keyof Boxes, Editor>();
  private readonly examples = h("div", { class: "stack" });
  private readonly files = h("ul", { class: "teacher-chips", "aria-label": "Other files" });
  private readonly wayOut = uniqueId();
  private recipe: Recipe;

  constructor(
    private readonly exercise: Exercise,
    recipe: Recipe,
  ) {
    this.recipe = recipe;
    this.redraw();
  }

  layOut(chooseMore: () => unknown): HTMLElement {
    const name = h("input", { type: "text", value: this.recipe.name, maxlength: 60 });
    name.placeholder = this.exercise.kata?.id ?? this.exercise.id ?? "Such as Bus fare";
    name.addEventListener("input", () => this.exercise.change({ name: name.value }));
    const starter = h(
      "details",
      { open: this.textIn("starter") !== "" },
      h("summary", {}, "Starting code for students"),
      help("Without any, they get the outline of your solution."),
      this.box("starter", "Starting code"),
    );
    return h(
      "div",
      { class: "making-sources" },
      step("Your solution", [
        h("div", { class: "making-name" }, field("Name", name)),
        this.box("solution", "Your solution"),
        h("p", { class: "muted small", id: this.wayOut }, "To leave an editor: Esc, then Tab."),
      ]),
      step("Examples", this.examples),
      step("Your tests, if you have some", [
        help(
          "pytest, unittest or plain asserts. Students' code must pass them. They are not given " +
            "the file, but see some as examples, and the lines of one that fails.",
        ),
        this.box("tests", "Your tests"),
      ]),
      step("The task, in words", [
        help("Plain text or Markdown. Left empty, it comes from your solution's docstrings."),
        this.box("statement", "The task"),
      ]),
      step("Other files", [
        help(
          "Data files, modules and more tests. Students get only those that the exercise names.",
        ),
        this.files,
        h("div", {}, button("Add files…", chooseMore, { icon: "plus" })),
        starter,
      ]),
    );
  }

  follow(): void {
    if (!this.exercise.recipe || this.exercise.recipe === this.recipe) return;
    const old = this.recipe;
    this.recipe = this.exercise.recipe;
    for (const [part, editor] of this.editors) editor.follow(this.textIn(part));
    if (outline(old) !== outline(this.recipe)) this.redraw();
  }

  async add(files: File[]): Promise<void> {
    if (!files.length) return;
    const given = { recipe: this.recipe, dropped: asDropped(files) };
    this.exercise.change(await python.teacher_own_katas.add_files(given));
    announce(`Added ${counted(files.length, "file")}.`);
  }

  close(): void {
    for (const editor of this.editors.values()) editor.view.destroy();
  }

  private textIn(part: keyof Boxes): string {
    const content = this.recipe.files[this.recipe.boxes[part]];
    return (content && textOf(content)) ?? "";
  }

  private box(part: keyof Boxes, label: string): HTMLElement {
    const onEdit = (text: string) =>
      this.exercise.change({
        files: { ...this.recipe.files, [this.recipe.boxes[part]]: encoded(text) },
      });
    const [text, isPython] = [this.textIn(part), part !== "statement"];
    const editor = new Editor({ text, label, describedBy: this.wayOut, isPython, onEdit });
    this.editors.set(part, editor);
    return h("div", { class: "making-editor" }, editor.view.dom);
  }

  private redraw(): void {
    refill(this.examples, this.examplesPart());
    refill(
      this.files,
      otherFiles(this.recipe).map((path) => this.fileChip(path)),
    );
  }

  private fileChip(path: string): HTMLElement {
    const remove = () => {
      const { [path]: _, ...files } = this.recipe.files;
      this.exercise.change({ files });
    };
    return h(
      "li",
      { class: "row" },
      h("code", {}, path),
      iconButton("close", `Remove ${path}`, remove),
    );
  }

  private examplesPart(): Child {
    const { exercise } = this;
    const { is_program, examples, ignore } = this.recipe;
    const addRun = () => {
      exercise.change({ examples: [...this.recipe.examples, ""] });
      [...this.examples.querySelectorAll("textarea")].at(-1)?.focus();
    };
    const comparing = Object.entries(IGNORABLE).map(([key, label]) =>
      tick(label, key, ignore.includes(key), (isOn) =>
        exercise.change({ ignore: toggled(this.recipe.ignore, key, isOn) }),
      ),
    );
    return [
      tick("It is a program that uses input() and print()", "program", is_program, (is_program) =>
        exercise.change({ is_program }),
      ),
      is_program
        ? help(
            "In each box, type what a user would in one run. Your solution gives the output. To end with an empty line, press Enter twice.",
          )
        : help(
            "One call on each line. Your solution gives the answers, and its doctests count too. " +
              "For a class, write a few steps, with an empty line between two examples.",
          ),
      h(
        "div",
        { class: is_program ? "making-runs" : "making-calls" },
        examples.map((_, place) => this.exampleBox(place)),
        is_program && button("Another run", addRun, { icon: "plus", "data-focus": "run" }),
      ),
      h(
        "details",
        { open: is_program || ignore.length > 0 },
        h("summary", {}, "How printed text is compared"),
        help("Prompts, spaces at the ends of lines and blank lines at the end never matter."),
        h("div", { class: "making-comparing" }, comparing),
      ),
    ];
  }

  private exampleBox(place: number): HTMLElement {
    const { is_program, examples } = this.recipe;
    const box = h("textarea", {
      "aria-label": is_program ? `Typed in run ${place + 1}` : "Examples",
      placeholder:
        place === 0 && (is_program ? "Such as\n3\n4" : "Such as\nfare(4)\nfare(30) == 3"),
      spellcheck: "false",
      "data-focus": `example ${place}`,
    });
    box.value = examples[place] ?? "";
    box.addEventListener("input", () => {
      const changed = this.recipe.examples.map((text, at) => (at === place ? box.value : text));
      this.exercise.change({ examples: changed });
    });
    return box;
  }
}

function otherFiles({ files, boxes }: Recipe): string[] {
  return Object.keys(files).filter((path) => !Object.values(boxes).includes(path));
}

/** Typing changes none of this, so nothing is redrawn under the cursor. */
function outline(recipe: Recipe): string {
  return JSON.stringify([recipe.is_program, recipe.examples.length, otherFiles(recipe)]);
}
