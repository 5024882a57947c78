/** The pack that the learner is working on, with their work on it. */

import { opening } from "../../engine";
import type { KataCard, Kept, Opening } from "../../engine/api";
import { inSpace } from "./database";
import type { Files } from "./files";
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
    return [...files.keys()].some((path) => path.startsWith(`${id}/`));
  }

  /** The mark is there to be seen before Python has loaded. */
  isPassed({ id }: KataCard): boolean {
    return this.store.files.has(`${id}/.katabox-pass.json`);
  }

  /** The first kata still to pass, after this one if there is any. */
  after(card?: KataCard): KataCard | undefined {
    const { katas } = this.pack;
    const place = card ? katas.indexOf(card) + 1 : 0;
    const inTurn = [...katas.slice(place), ...katas.slice(0, place)];
    return inTurn.find((each) => each !== card && !this.isPassed(each));
  }

  kept(files: Files = this.store.files): Kept {
    return { assignment: this.pack.assignment, files: Object.fromEntries(files) };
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
        for (const [space, pack] of await page.read<Opening>("assignments"))
          this.all.set(space, new Course(pack));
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
