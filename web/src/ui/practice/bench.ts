/** The tests and the code, side by side. */

import type { AddedTest, Place } from "../../engine/api";
import type { Editor } from "../editor/editor";
import type { MarkKind } from "../editor/marks";
import { button, h } from "../kit";
import { changesBetween, type Files } from "../work/files";
import type { Folder } from "./folder";
import { askForTest } from "./new-test";
import { Pane } from "./pane";

export class Bench {
  readonly element: HTMLElement;
  private readonly panes: [tests: Pane, code: Pane];
  private shown: Files;

  constructor(
    private readonly folder: Folder,
    onChange: (editor?: Editor) => void,
  ) {
    this.shown = folder.files;
    const onEdit = (editor?: Editor) => {
      this.shown = folder.files;
      onChange(editor);
    };
    const onFiles = (added?: string) => {
      this.refresh();
      if (added) this.goTo({ file: added, line: 1 });
      onEdit();
    };
    const pane = (title: string, mainFile: string, example: string, tool?: HTMLElement) => {
      const holds = (name: string) => folder.holdsTests(name) === folder.holdsTests(mainFile);
      return new Pane(folder, { title, mainFile, example, tool, holds, onEdit, onFiles });
    };
    const add = async () => this.addTest(await askForTest(folder));
    // The tutorial is about typing a test out.
    const adding = folder.card.first_step
      ? undefined
      : button("Add a test", add, { class: "add-test" });
    this.panes = [
      pane("Your tests", folder.path("test_file"), "test_more.py", adding),
      pane("Your code", folder.path("code_file"), "helpers.py"),
    ];
    this.element = h(
      "div",
      { class: "bench" },
      this.panes.map((pane) => pane.element),
    );
    this.showTask();
  }

  /** Whether the stored files differ from those on show, as when another tab has written. */
  get isBehind(): boolean {
    return Object.keys(changesBetween(this.shown, this.folder.files)).length > 0;
  }

  /** Until Python has answered, a further file of tests may be shown with the code. */
  get hasFileOnWrongSide(): boolean {
    return this.panes.some((pane) => pane.names.some((name) => !pane.setup.holds(name)));
  }

  refresh(): void {
    this.shown = this.folder.files;
    for (const pane of this.panes) pane.refresh();
    this.showTask();
  }

  showTask(): void {
    this.panes[1].element.hidden = this.folder.task === "test";
  }

  private addTest(added: AddedTest | undefined): void {
    if (!added) return;
    const editor = this.paneOf(added.file).choose(added.file);
    editor?.edit(added.text);
    editor?.goTo(added.line);
  }

  /** Mark one line, or none. A file is not swapped away under the learner's hands. */
  mark(kind: MarkKind, place: Place | null): void {
    for (const pane of this.panes) pane.unmark();
    const content = place && this.folder.files.get(place.file);
    if (!place || !content) return;
    const pane = this.paneOf(place.file);
    if (!pane.hasFocus) pane.choose(place.file);
    pane.editorOf(place.file, content)?.mark(kind, place.line);
  }

  goTo({ file, line }: Place): void {
    this.paneOf(file).choose(file)?.goTo(line);
  }

  /** Point out the pane that holds this file, or none. */
  pointTo(file: string): void {
    for (const pane of this.panes) {
      pane.element.classList.toggle("pointed", file !== "" && pane === this.paneOf(file));
    }
  }

  close(): void {
    for (const pane of this.panes) pane.closeAll();
  }

  private paneOf(file: string): Pane {
    return this.panes[this.panes[0].setup.holds(file) ? 0 : 1];
  }
}
