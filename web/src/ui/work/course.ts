/** The pack that the learner is working on, with their work on it. */

import { opening, python } from "../../engine";
import type { KataCard, Kept, Opening, Overview } from "../../engine/api";
import { inSpace } from "./database";
import { type Files, pathFor } from "./files";
import { Store } from "./store";

export class Course {
  readonly store: Store;

  constructor(public pack: Opening) {
    this.store = new Store(pack.space);
  }

  get title(): string {
    return this.pack.assignment ? this.pack.title || "Assignment" : "All the katas";
  }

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

  /** What Python last said of the work. Work that an earlier release stored has none at first. */
  get overview(): Overview | undefined {
    const stored: Overview | null = JSON.parse(this.store.details.overview ?? "null");
    if (stored?.format === opening.overview.format) return stored;
    return this.store.files.size === 0 ? this.pack.overview : undefined;
  }

  async updateOverview(): Promise<void> {
    const overview = JSON.stringify(await python.opening.overview_of({ kept: this.kept() }));
    if (overview !== JSON.stringify(this.overview)) this.store.note({ overview });
  }

  kept(files: Files = this.store.files): Kept {
    const current = this.store.details.current ?? null;
    return { assignment: this.pack.assignment, files: Object.fromEntries(files), current };
  }
}

const PAGE = "page"; // The space for what belongs to no one pack.
const LONGEST_WAIT_MS = 8000;

/** A page with an assignment inside has that alone. Any other also has those that were opened. */
class Courses {
  readonly own = new Course(opening);
  readonly all = new Map([[opening.space, this.own]]);
  readonly isFixed = opening.assignment !== null;
  current = this.own;
  onSwitch = () => {};

  /** Storage that never answers must not keep the page blank. */
  load(): Promise<unknown> {
    const patience = new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS));
    return Promise.race([this.recall(), patience]);
  }

  private async recall(): Promise<void> {
    if (!this.isFixed) {
      await inSpace(PAGE, async (page) => {
        for (const [space, pack] of await page.read<Opening>("assignments")) {
          // The tutorial is this page's own, whichever release stored the assignment.
          const tutorial = pack.tutorial && opening.tutorial;
          this.all.set(space, new Course({ ...pack, tutorial }));
        }
        const last = (await page.read<string>("details")).get("space");
        this.current = this.all.get(last ?? "") ?? this.own;
      }).catch(() => {}); // The store meets the same trouble, and it is told from there.
    }
    await this.current.store.sync();
  }

  courseOf(pack: Opening): Course {
    return this.all.get(pack.space) ?? new Course(pack);
  }

  /** `pack` may be a new edition of the course's assignment, which takes over the work. */
  async switchTo(course: Course, pack = course.pack): Promise<void> {
    const { space, assignment } = pack;
    course.pack = pack;
    this.all.set(space, course);
    location.hash = "#/";
    if (!this.isFixed) {
      await inSpace(PAGE, (page) => {
        if (assignment) page.write("assignments", { [space]: course.pack });
        page.write("details", { space });
      }).catch(() => {});
    }
    await course.store.sync();
    this.current = course;
    this.onSwitch();
  }
}

export const courses = new Courses();
