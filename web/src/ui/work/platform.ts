/** A learning platform as the host. It names the student, and keeps their work and their score. */

import { opening } from "../../engine";
import type { Score } from "../../engine/api";
import { type Bytes, changesBetween, type Files, pathFor } from "./files";
import type { Gradebook, Host, Space, Storage } from "./host";
import { MemorySpace } from "./memory";
import { tidiedName } from "./names";
import type { Session } from "./scorm";
import type { Details } from "./store";
import { type Suspended, suspendData, workIn } from "./suspend-data";

const PAUSE_MS = 3000; // A commit freezes the page until the platform answers.
const KEPT_DETAILS = /^(current|edited |scoredFor|isScoreDue)/;

/** Its message says why the work is not saved. */
class Refusal extends Error {}

const REFUSALS = {
  commit: "The platform does not answer, or you are logged out of it",
  size: "The platform has no room for more",
  unreadable: "The platform holds work of yours that this page cannot read",
  preview: "The platform has opened this as a preview or a review",
  otherPack: "The platform keeps only its own assignment",
};

async function keptIn(space: Space): Promise<Suspended> {
  const details = [...(await space.read<string>("details"))];
  const kept = details.filter(([name]) => KEPT_DETAILS.test(name));
  return { files: await space.read<Bytes>("files"), details: Object.fromEntries(kept) };
}

class PlatformStorage implements Storage, Gradebook {
  readonly name = "platform";
  lack = "";
  best: number | null = null;
  isWorkAttached = true;

  private space: Promise<MemorySpace>;
  private unsent: Score | null = null;
  private hasCommitted = false;
  private pause: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly session: Session,
    readonly edition: string,
  ) {
    this.space = this.load();
  }

  private async load(): Promise<MemorySpace> {
    const { session } = this;
    const { files, details } = await workIn(session.get("cmi.suspend_data"), opening).catch(() => {
      throw new Refusal(REFUSALS.unreadable);
    });
    // An earlier score is no measure, once the teacher has changed the assignment.
    const isForThese = (details.scoredFor ?? this.edition) === this.edition;
    const score = Number.parseFloat(session.get("cmi.core.score.raw"));
    this.best = isForThese && score >= 0 ? score : null;
    const space = new MemorySpace({ files: new Map(files) });
    space.write("details", { ...details, revision: this.name });
    if (!isForThese) space.write("details", { isScoreDue: true } satisfies Details);
    return space;
  }

  get isBehind(): boolean {
    return this.unsent !== null;
  }

  offer(score: Score): void {
    if (score.total >= Math.max(this.best ?? 0, this.unsent?.total ?? 0)) this.unsent = score;
  }

  async use<Result>(use: (space: Space) => Result | Promise<Result>): Promise<Result> {
    const before = await this.space;
    const after = new MemorySpace({ ...before.tables });
    const result = await use(after);
    if (after.tables.details === before.tables.details) return result; // It was only read.
    const [was, is] = [await keptIn(before), await keptIn(after)];
    if (this.unsent || !this.hasCommitted || !isSameWork(was, is)) await this.send(is);
    this.space = Promise.resolve(after);
    return result;
  }

  private async send(work: Suspended): Promise<void> {
    const { session, unsent } = this;
    if (/browse|review/.test(session.get("cmi.core.lesson_mode"))) {
      throw new Refusal(REFUSALS.preview);
    }
    // After "passed" or "completed", the next visit would be a review.
    session.set("cmi.core.lesson_status", "incomplete");
    session.set("cmi.core.exit", "suspend");
    const isAttached = unsent && session.respond(unsent.response);
    const isScored = unsent && session.score(unsent.total);
    const lack = await this.suspend(work);
    await this.pause;
    this.pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    this.hasCommitted = await session.commit();
    if (!this.hasCommitted) throw new Refusal(REFUSALS.commit);
    if (isScored) [this.best, this.isWorkAttached] = [unsent.total, Boolean(isAttached)];
    if (this.unsent === unsent) this.unsent = null;
    if (lack === null) throw new Refusal(REFUSALS.size);
    this.lack = lack;
  }

  /** Return what had to be left out, or null if even the katas' own files do not fit. */
  private async suspend({ files, details }: Suspended): Promise<string | null> {
    const element = "cmi.suspend_data";
    const before = this.session.get(element);
    for (const [lack, kept] of portions(files)) {
      const text = await suspendData({ files: kept, details }, opening);
      if (this.session.set(element, text) && this.session.get(element) === text) return lack;
    }
    this.session.set(element, before); // A platform may have cut the text short, and kept that.
    return null;
  }
}

function isSameWork(one: Suspended, other: Suspended): boolean {
  const hasSameFiles = Object.keys(changesBetween(one.files, other.files)).length === 0;
  return hasSameFiles && JSON.stringify(one.details) === JSON.stringify(other.details);
}

/** All the files, and then ever fewer. */
function portions(files: Files): [lack: string, Files][] {
  const folders = [...opening.katas, opening.tutorial].map((it) => it && pathFor(it.id, "folder"));
  const where = (isKept: (path: string) => boolean) =>
    new Map([...files].filter(([path]) => isKept(path)));
  return [
    ["", files],
    ["Replay", where((path) => !path.startsWith(opening.layout.histories))],
    [
      "Replay and earlier attempts",
      where((path) => folders.some((it) => it && path.startsWith(it))),
    ],
  ];
}

/** The standard's form is "Last, First". */
function nameIn(session: Session): string {
  const name = session.get("cmi.core.student_name").split(",").reverse().join(" ");
  return [...(tidiedName(name) || session.get("cmi.core.student_id") || "Student")]
    .slice(0, 100)
    .join("");
}

export function platformOf(session: Session, edition: string): Host {
  const storage = new PlatformStorage(session, edition);
  const student = { id: session.get("cmi.core.student_id"), names: [nameIn(session)] };
  return {
    place: "in the platform",
    roster: null,
    gradebook: storage,
    student: async () => student,
    storageOf: (_, { assignment, title }) =>
      assignment && title === opening.title
        ? storage
        : { name: title, lack: "", use: () => Promise.reject(new Refusal(REFUSALS.otherPack)) },
    keep: async () => true,
    causeOf: (trouble) => (trouble instanceof Refusal ? trouble.message : REFUSALS.commit),
  };
}
