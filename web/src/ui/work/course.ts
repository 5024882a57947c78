/** Who is working and on which pack, with their work on it. */

import { opening, python } from "../../engine";
import type { KataCard, Kept, Opening, Overview } from "../../engine/api";
import { inSpace } from "./database";
import { type EarlierWork, earlierWorkOn } from "./earlier";
import { type Files, pathFor } from "./files";
import type { Student } from "./host";
import { host } from "./hosts";
import { areSameNames } from "./names";
import { Store, token } from "./store";

export class Course {
  constructor(
    readonly pack: Opening,
    readonly student: Student | null,
    readonly store: Store,
  ) {}

  /** The tutorial, then the katas. */
  get cards(): KataCard[] {
    return this.pack.tutorial ? [this.pack.tutorial, ...this.pack.katas] : this.pack.katas;
  }

  card(id: string | null | undefined): KataCard | undefined {
    return this.cards.find((card) => card.id === id);
  }

  isStarted({ id }: KataCard, files = this.store.files): boolean {
    const folder = pathFor(id, "folder");
    return [...files.keys()].some((path) => path.startsWith(folder));
  }

  /** What Python last said of the work, unless that was in another release or edition. */
  get overview(): Overview | undefined {
    const stored: Overview | null = JSON.parse(this.store.details.overview ?? "null");
    const fresh = [stored, this.store.files.size === 0 ? this.pack.overview : null];
    const isUsable = (it: Overview | null): it is Overview =>
      it?.format === opening.overview.format && it.space === this.pack.space;
    return fresh.find(isUsable);
  }

  async updateOverview(): Promise<void> {
    const overview = JSON.stringify(await python.opening.overview_of({ kept: this.kept() }));
    if (overview !== JSON.stringify(this.overview)) this.store.note({ overview });
  }

  kept(files: Files = this.store.files): Kept {
    const { details } = this.store;
    return {
      assignment: this.pack.assignment,
      files: Object.fromEntries(files),
      current: details.current ?? null,
      changed: Object.fromEntries(this.cards.map(({ id }) => [id, details[`edited ${id}`] ?? ""])),
    };
  }

  noteEdit(kata: string, time = new Date().toISOString()): void {
    this.store.note({ [`edited ${kata}`]: time });
  }
}

export function titleOf(pack: Opening): string {
  return pack.assignment ? pack.title || "Assignment" : "All the katas";
}

/** Whether two packs are one assignment, which may have been handed out again with other katas. */
export function areEditions(one: Opening, other: Opening): boolean {
  const isShared = one.katas.some(({ id }) => other.katas.some((card) => card.id === id));
  return !one.assignment === !other.assignment && one.title === other.title && isShared;
}

const PAGE = "page"; // The space for what belongs to no one pack.
/** What the katas of a stored assignment lack, if release 0.2.0 stored it. */
const BEFORE_TERMS: Partial<KataCard> = {
  terms: { task: "write", catch: 100, hints: "all", bug: null },
  tasks: { write: "" },
  is_program: false,
};
const LONGEST_WAIT_MS = 8000;

/** A page with an assignment inside opens with that alone. Any other has those that were opened. */
class Courses {
  readonly packs = new Map([[opening.space, opening]]);
  readonly isFixed = opening.assignment !== null;
  /** Each that was used in this tab. Where nothing can be stored, they alone hold the work. */
  readonly stores = new Map<string, Store>();
  current = this.courseOf(opening, null);
  /** What a release without names left on these packs. */
  earlier: EarlierWork[] = [];
  onSwitch = () => {};

  get hasOthersWork(): boolean {
    return this.earlier.length > 0 || Boolean(host.roster?.students.length);
  }

  /** Storage that never answers must not keep the page blank. */
  load(): Promise<unknown> {
    const patience = new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS));
    return Promise.race([this.recall(), patience]);
  }

  private async recall(): Promise<void> {
    // The store meets the same trouble, and it is told from there.
    const pack = this.isFixed ? opening : await this.recallPacks().catch(() => opening);
    const student = await host.student();
    if (!student) await this.recallOthers();
    await this.enter(this.courseOf(pack, student));
  }

  async recallOthers(): Promise<void> {
    await host.roster?.refresh();
    this.earlier = (await Promise.all([...this.packs.values()].map(earlierWorkOn))).flat();
  }

  /** Return the one that was last open. */
  private recallPacks(): Promise<Opening> {
    return inSpace(PAGE, async (page) => {
      for (const [space, pack] of await page.read<Opening>("assignments")) {
        // The tutorial is this page's own, whichever release stored the assignment.
        const katas = pack.katas.map((card) => ({ ...BEFORE_TERMS, ...card }));
        this.packs.set(space, { ...pack, katas, tutorial: pack.tutorial && opening.tutorial });
      }
      return this.packs.get((await page.read<string>("details")).get("space") ?? "") ?? opening;
    });
  }

  courseOf(pack: Opening, student: Student | null): Course {
    const storage = host.storageOf(student, pack);
    const store = this.stores.get(storage.name) ?? new Store(storage);
    this.stores.set(storage.name, store);
    return new Course(pack, student, store);
  }

  /** The student of these names, who is new if the roster has none. */
  studentNamed(names: string[]): Student {
    const known = host.roster?.students.find((student) => areSameNames(student.names, names));
    return known ?? { id: token(), names };
  }

  async become(student: Student): Promise<void> {
    await host.roster?.choose(student);
    if (location.hash === "#/who") history.replaceState(null, "", "#/");
    await this.enter(this.courseOf(this.current.pack, student));
  }

  /** A pack takes the place of its other editions. */
  async open(pack: Opening, student = this.current.student): Promise<void> {
    const replaced = [...this.packs.values()].filter(
      (it) => it !== opening && areEditions(it, pack),
    );
    for (const { space } of replaced) if (space !== pack.space) this.packs.delete(space);
    this.packs.set(pack.space, pack);
    if (!this.isFixed) {
      await inSpace(PAGE, (page) => {
        page.write("assignments", Object.fromEntries(replaced.map(({ space }) => [space, null])));
        if (pack.assignment) page.write("assignments", { [pack.space]: pack });
        page.write("details", { space: pack.space });
      }).catch(() => {});
    }
    if (student) await host.roster?.choose(student);
    if (location.hash !== "#/") history.pushState(null, "", "#/");
    await this.enter(this.courseOf(pack, student));
  }

  private async enter(course: Course): Promise<void> {
    const { store, pack } = course;
    await store.sync();
    if ((store.details.fileFor ?? pack.space) !== pack.space) {
      store.note({ fileFor: null, downloadedAt: null, inFileAt: null });
    }
    this.current = course;
    this.onSwitch();
  }
}

export const courses = new Courses();
