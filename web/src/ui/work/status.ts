/** Where the work is saved, in the top bar, and a banner as soon as it cannot be. */

import { button, fill, h, icon, notify, timeAgo, withdraw } from "../kit";
import { courses } from "./course";
import { chooseAndOpen } from "./opening-files";
import { saveToFile } from "./saving";
import type { Store } from "./store";

const TROUBLES: Record<string, string> = {
  QuotaExceededError: "This browser's storage is full",
  VersionError: "A newer katabox has stored work in this browser, and this page is too old for it",
};
const BLOCKED = "This browser does not let the page store anything";
const REFRESH_MS = 20_000;

export class WorkStatus {
  private readonly here = h("span", { class: "saved-here" });
  private readonly inFile = h("span", { class: "saved-in-file" });
  private watching = new AbortController();
  private warning = "";

  readonly element = h(
    "div",
    { class: "work-status" },
    h("p", {}, this.here, this.inFile),
    button("Save to a file", () => saveToFile(), { icon: "download" }),
    button(h("span", { class: "when-wide" }, "Open a file"), chooseAndOpen, {
      kind: "quiet",
      icon: "folder",
      title: "Open a file",
    }),
  );

  constructor() {
    setInterval(() => this.show(courses.current.store), REFRESH_MS);
    addEventListener("beforeunload", (event) => {
      if ([...courses.all.values()].some(({ store }) => wouldLose(store))) event.preventDefault();
    });
    addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key !== "s") return;
      event.preventDefault();
      if (!this.element.hidden && !document.querySelector("dialog")) void saveToFile();
    });
  }

  watch(store: Store): void {
    this.watching.abort();
    this.watching = new AbortController();
    store.on("status", () => this.show(store), this.watching.signal);
    store.on("clash", () => tellOfClash(store.copies), this.watching.signal);
    this.show(store);
  }

  private show(store: Store): void {
    const { trouble, files, details } = store;
    this.element.dataset.state = trouble ? "failed" : store.isSaving ? "saving" : "saved";
    const here = files.size ? "Saved in this browser" : "Saves as you type";
    fill(this.here, icon(trouble ? "warning" : "check"), trouble ? "Not saved here" : here);
    const when = details.savedToFileAt;
    const since = hasChangedSinceFile(store) ? ", changed since" : "";
    fill(
      this.inFile,
      when ? `Saved to a file ${timeAgo(when)}${since}` : "Not yet saved to a file",
    );
    this.warn(trouble ? (TROUBLES[(trouble as Error).name] ?? BLOCKED) : "");
  }

  private warn(cause: string): void {
    if (cause === this.warning) return;
    this.warning = cause;
    withdraw("storage");
    if (!cause) return;
    const text = `${cause}, so your work is not being saved. Save it to a file before you leave.`;
    const action: [string, () => void] = ["Save to a file", () => saveToFile()];
    notify("bad", text, { key: "storage", isLasting: true, action });
  }
}

function hasChangedSinceFile({ details }: Store): boolean {
  return (details.changedAt ?? 0) > (details.savedToFileAt ?? 0);
}

function wouldLose(store: Store): boolean {
  return store.isSaving && hasChangedSinceFile(store);
}

function tellOfClash(copies: string[]): void {
  notify("warn", `Another tab changed the same file. Its version is kept as ${copies.join(", ")}.`);
}
