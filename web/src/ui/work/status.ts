/** Whose work it is and where it is saved, in the top bar. A banner says when it cannot be. */

import { button, type Child, complain, fill, h, icon, notify, timeAgo, withdraw } from "../kit";
import { type Course, courses } from "./course";
import type { Gradebook } from "./host";
import { host } from "./hosts";
import { nameOf } from "./names";
import { chooseAndOpen } from "./opening-files";
import { saveToFile } from "./saving";
import type { Store } from "./store";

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
    setInterval(() => {
      const { store } = courses.current;
      if (store.trouble) void store.sync();
      this.show(store);
    }, REFRESH_MS);
    addEventListener("beforeunload", (event) => {
      const mayLose = (store: Store) => store.isInNoFile && (store.isSaving || !this.isKeptForGood);
      const isAtRisk = [...courses.stores.values()].some(mayLose);
      if (isAtRisk || isScoreOnItsWay(courses.current.store)) event.preventDefault();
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
    const { trouble } = store;
    this.element.dataset.state = trouble ? "failed" : store.isSaving ? "saving" : "saved";
    fill(this.here, trouble ? [icon("warning"), "Not saved here"] : savedWords(store));
    fill(this.inFile, host.gradebook ? scoreWords(store, host.gradebook) : fileWords(store));
    this.warn(trouble ? host.causeOf(trouble) : "");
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

/** A browser saves in a moment, so only a platform's saving is shown. */
function savedWords({ files, isSaving, storage: { lack } }: Store): Child {
  if (isSaving && host.gradebook) return "Saving…";
  const saved = `Saved ${host.place}${lack && `, without ${lack}`}`;
  return [icon("check"), files.size ? saved : "Saves as you type"];
}

function isScoreOnItsWay({ details, trouble }: Store): boolean {
  return !trouble && Boolean(host.gradebook && (details.isScoreDue || host.gradebook.isBehind));
}

function scoreWords(store: Store, { best, isWorkAttached }: Gradebook): string {
  if (isScoreOnItsWay(store)) return "Sending your score…";
  if (best === null) return "No score sent yet";
  return `Best score sent: ${best} of 100${isWorkAttached ? "" : ", but not its files"}`;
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
