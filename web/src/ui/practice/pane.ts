/** One side of the bench, tests or code: its files' names, and the editor of the chosen one. */

import { Editor } from "../editor/editor";
import { encoded, textOf } from "../editor/text";
import { button, fill, h, iconButton, refill, uniqueId } from "../kit";
import type { Bytes } from "../work/files";
import type { Folder } from "./folder";
import { askForNewFile, removeFile } from "./own-files";

interface PaneSetup {
  title: string;
  mainFile: string;
  /** A name to suggest for a further file. */
  example: string;
  /** A further button for its head. */
  tool?: HTMLElement | undefined;
  holds(name: string): boolean;
  onEdit(editor: Editor): void;
  /** A file was added, which is then named, or removed. */
  onFiles(added?: string): void;
}

export class Pane {
  readonly element: HTMLElement;
  private readonly editors = new Map<string, Editor>();
  private readonly tabs = h("div", { class: "file-names" });
  private readonly tools = h("div", { class: "file-tools" });
  private readonly body = h("div", { class: "pane-body" });
  private readonly wayOut = h("p", { class: "way-out", id: uniqueId() }, [
    "To leave the editor: ",
    h("kbd", {}, "Esc"),
    " then ",
    h("kbd", {}, "Tab"),
  ]);
  private chosen: string;
  names: string[] = [];

  constructor(
    private readonly folder: Folder,
    readonly setup: PaneSetup,
  ) {
    const heading = h("h2", { id: uniqueId() }, setup.title);
    this.chosen = setup.mainFile;
    this.element = h(
      "section",
      { class: "pane", "aria-labelledby": heading.id },
      h("div", { class: "pane-head" }, heading, this.tabs, setup.tool, this.tools),
      this.body,
      this.wayOut,
    );
    this.refresh();
  }

  get hasFocus(): boolean {
    return this.body.contains(document.activeElement);
  }

  /** Show the files as they are stored now. */
  refresh(): void {
    const files = new Map([...this.folder.files].filter(([name]) => this.setup.holds(name)));
    for (const [name, editor] of this.editors) {
      const content = files.get(name);
      const text = content ? textOf(content) : null;
      if (text === null) this.close(name);
      else editor.follow(text);
    }
    if (!files.has(this.chosen)) this.chosen = this.setup.mainFile;
    const others = [...files.keys()].filter((name) => name !== this.setup.mainFile).sort();
    this.names = [this.setup.mainFile, ...others];
    this.showNames();
    const shown =
      this.editorOf(this.chosen, files.get(this.chosen) ?? new Uint8Array())?.view.dom ??
      h("p", { class: "not-text" }, "This file cannot be edited here. It is kept as it is.");
    if (shown.parentNode !== this.body) fill(this.body, shown);
  }

  choose(name: string): Editor | undefined {
    if (name !== this.chosen) {
      this.chosen = name;
      this.refresh();
    }
    return this.editors.get(name);
  }

  /** A file's editor, which need not be on show. */
  editorOf(name: string, content: Bytes | undefined): Editor | undefined {
    const text = this.editors.has(name) || !content ? null : textOf(content);
    if (text !== null) {
      const editor: Editor = new Editor({
        text,
        label: name,
        describedBy: this.wayOut.id,
        isPython: name.endsWith(".py"),
        onEdit: (edited) => {
          this.folder.write({ [name]: encoded(edited) });
          this.setup.onEdit(editor);
        },
      });
      this.editors.set(name, editor);
    }
    return this.editors.get(name);
  }

  unmark(): void {
    for (const editor of this.editors.values()) editor.mark("failing", null);
  }

  closeAll(): void {
    for (const name of this.editors.keys()) this.close(name);
  }

  private close(name: string): void {
    this.editors.get(name)?.view.destroy();
    this.editors.delete(name);
  }

  private showNames(): void {
    const { folder, chosen, names, setup } = this;
    const tab = (name: string) =>
      button(name, () => this.choose(name), {
        class: "file-name",
        "aria-pressed": name === chosen,
        "data-focus": name,
      });
    refill(this.tabs, names.length > 1 ? names.map(tab) : h("span", {}, chosen));
    const add = () => askForNewFile(folder, setup.example, setup.onFiles);
    const remove = () => removeFile(folder, chosen, setup.onFiles);
    refill(
      this.tools,
      !folder.isGiven(chosen) && iconButton("trash", `Delete ${chosen}`, remove),
      iconButton("plus", `Add a file to ${setup.title.toLowerCase()}`, add, {
        "data-focus": "add",
      }),
    );
  }
}
