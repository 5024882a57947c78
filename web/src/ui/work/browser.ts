/** The browser as the host: several students share it, and each tab has one of them. */

import { databaseEvents, inSpace } from "./database";
import type { Host, Roster, Student } from "./host";

const STUDENTS = "students"; // The space that holds each student's names, by their id.
const CHOSEN = "katabox-student";
const TROUBLES: Record<string, string> = {
  QuotaExceededError: "This browser's storage is full",
  VersionError: "A newer katabox has stored work in this browser, and this page is too old for it",
};
const BLOCKED = "This browser does not let the page store anything";

/** Where nothing can be stored it works from memory, and the store tells of the trouble. */
class BrowserRoster implements Roster {
  private readonly names = new Map<string, string[]>();

  constructor() {
    // An open tab writes its work again after the storage is cleared, and that needs its owner.
    databaseEvents.addEventListener("created", () => this.store(Object.fromEntries(this.names)));
  }

  get students(): Student[] {
    return [...this.names].map(([id, names]) => ({ id, names }));
  }

  async refresh(): Promise<void> {
    const stored = await inSpace(STUDENTS, (it) => it.read<string[]>("details")).catch(() => []);
    for (const [id, names] of stored) this.names.set(id, names);
  }

  async choose({ id, names }: Student): Promise<void> {
    this.names.set(id, names);
    inSession((session) => session.setItem(CHOSEN, JSON.stringify({ id, names })));
    await this.store({ [id]: names });
  }

  private store(names: Record<string, string[]>): Promise<void> {
    return inSpace(STUDENTS, (it) => it.write("details", names)).catch(() => {});
  }
}

/** A session outlasts a reload but not its tab, so whoever opens the page next is asked. */
function inSession<Result>(use: (session: Storage) => Result): Result | null {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

const roster = new BrowserRoster();

export const browser: Host = {
  place: "in this browser",
  roster,
  gradebook: null,

  async student() {
    await roster.refresh();
    const chosen: Student | null = inSession((it) => JSON.parse(it.getItem(CHOSEN) ?? "null"));
    const student = roster.students.find(({ id }) => id === chosen?.id) ?? chosen;
    if (student) await roster.choose(student);
    return student;
  },

  /** An assignment goes by its title, so one with a kata more or less finds its work. */
  storageOf(student, { assignment, title }) {
    const name = `${student?.id ?? "nobody"}/${assignment ? `assignment/${title}` : "built-in"}`;
    return { name, lack: "", use: (use) => inSpace(name, use) };
  },

  keep: async () => (await navigator.storage?.persist().catch(() => false)) ?? false,
  causeOf: (trouble) => TROUBLES[(trouble as Error).name] ?? BLOCKED,
};
