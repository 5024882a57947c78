/** One kata's files, by their names. Until the learner starts it, they are its starting files. */

import type { KataCard, Kept } from "../../engine/api";
import type { Course } from "../work/course";
import { type Bytes, type Changes, type Files, HISTORY, isHidden } from "../work/files";

const STATEMENT = "README.md";

export class Folder {
  constructor(
    readonly course: Course,
    readonly card: KataCard,
  ) {}

  get isStarted(): boolean {
    return this.course.isStarted(this.card);
  }

  /** Those that the learner edits. */
  get files(): Files {
    const own = [...this.under(`${this.card.id}/`)];
    const all = [...Object.entries(this.card.starting_files), ...own];
    return new Map(all.filter(([name]) => name !== STATEMENT && !isHidden(name)));
  }

  get takenNames(): string[] {
    return [STATEMENT, ...this.files.keys()];
  }

  isGiven(name: string): boolean {
    return Object.hasOwn(this.card.starting_files, name);
  }

  /** The files that "Start again" set aside at the end of this attempt. */
  setAside(attempt: number): Files {
    const files = [...this.under(`attempts/${this.card.id}-${attempt}/`)];
    return new Map(files.filter(([name]) => name !== STATEMENT && !isHidden(name)));
  }

  /** Null removes a file. The first write starts the kata. */
  write(changes: Record<string, Bytes | null> = {}): void {
    const { store } = this.course;
    const { id } = this.card;
    const own = Object.entries(changes).map(([name, content]) => [`${id}/${name}`, content]);
    store.change({ ...Object.fromEntries(this.missing()), ...Object.fromEntries(own) });
    if (store.details.current !== id) store.note({ current: id });
  }

  /** What Python needs in order to work on this kata. */
  get kept(): Kept {
    const { id } = this.card;
    const starts = [`${id}/`, `${HISTORY}${id}.`];
    const files = [...this.course.store.files];
    const own = files.filter(([path]) => starts.some((start) => path.startsWith(start)));
    return this.course.kept(new Map([...this.missing(), ...own]));
  }

  /** Call Python, and store what it changed in the history. */
  async record<Result extends { changes: Changes }>(
    call: (given: { kept: Kept; kata: string }) => Promise<Result>,
  ): Promise<Result> {
    const base = this.course.store.files;
    const result = await call({ kept: this.kept, kata: this.card.id });
    this.course.store.change(result.changes, base);
    return result;
  }

  private under(folder: string): Files {
    const inside = [...this.course.store.files].filter(([path]) => path.startsWith(folder));
    return new Map(inside.map(([path, content]) => [path.slice(folder.length), content]));
  }

  private missing(): [string, Bytes][] {
    return Object.entries(this.card.starting_files)
      .map(([name, content]): [string, Bytes] => [`${this.card.id}/${name}`, content])
      .filter(([path]) => !this.course.store.files.has(path));
  }
}
