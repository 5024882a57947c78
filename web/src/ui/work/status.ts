/** Whose work it is and where it is saved, in the top bar. A banner says when it cannot be. */

import { button, complain, fill, h, icon, notify, timeAgo, withdraw } from "../kit";
import { type Course, courses } from "./course";
import { host } from "./hosts";
import { nameOf } from "./names";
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
  private readonly who = h("div", { class: "student" });
  private readonly here = h("span", { class: "saved-here" });
  private readonly inFile = h("span", { class: "saved-in-file" });
  private watching = new AbortController();
  private warning = "";
  private isKeptForGood = false;

  readonly element = h(
    "div",
    { class: "work-status" },
    this.who,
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
      const mayLose = (store: Store) => store.isInNoFile && (store.isSaving || !this.isKeptForGood);
      if ([...courses.stores.values()].some(mayLose)) event.preventDefault();
    });
    addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key !== "s") return;
      event.preventDefault();
      if (!this.element.hidden && !document.querySelector("dialog")) saveToFile().catch(complain);
    });
  }

  watch({ store, student }: Course): void {
    this.watching.abort();
    this.watching = new AbortController();
    withdraw("file"); // Its button would act on the last student's work.
    store.on("status", () => this.show(store), this.watching.signal);
    store.on("clash", () => tellOfClash(store.copies), this.watching.signal);
    const name = [icon("person"), h("bdi", {}, nameOf(student))];
    const change = {
      class: "button quiet",
      href: "#/who",
      title: "Not you? Change who is working",
    };
    fill(
      this.who,
      student && (host.roster ? h("a", change, name, h("small", {}, "Not you?")) : name),
    );
    this.show(store);
    if (!student) return;
    void host.keep().then((isKept) => {
      this.isKeptForGood = isKept;
    });
  }

  private show(store: Store): void {
    const { trouble, files } = store;
    this.element.dataset.state = trouble ? "failed" : store.isSaving ? "saving" : "saved";
    const here = files.size ? `Saved ${host.place}` : "Saves as you type";
    fill(this.here, icon(trouble ? "warning" : "check"), trouble ? "Not saved here" : here);
    fill(this.inFile, fileWords(store));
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

function fileWords({ details }: Store): string {
  const [downloaded, inFile] = [details.downloadedAt ?? 0, details.inFileAt ?? 0];
  const when = Math.max(downloaded, inFile);
  if (!when) return "Not yet saved to a file";
  const what = inFile >= downloaded ? "Saved to a file" : "Download started";
  return `${what} ${timeAgo(when)}${(details.changedAt ?? 0) > when ? ", changed since" : ""}`;
}

function tellOfClash(copies: string[]): void {
  notify("warn", `Another tab changed the same file. Its version is kept as ${copies.join(", ")}.`);
}
