/** One kata's files, by their names. Until the learner starts it, they are its starting files. */

import type { KataCard, Kept, Standing } from "../../engine/api";
import type { Course } from "../work/course";
import { type Bytes, type Changes, type Files, isHidden, layout, pathFor } from "../work/files";

export type Task = Standing["task"];

export class Folder {
  constructor(
    readonly course: Course,
    readonly card: KataCard,
    /** Where a teacher goes back to, who is only trying a kata of their own. */
    readonly trialExit: string | null = null,
  ) {}

  get isStarted(): boolean {
    return this.course.isStarted(this.card);
  }

  get standing(): Standing | undefined {
    return this.course.overview?.standings[this.card.id];
  }

  get task(): Task {
    return this.standing?.task ?? this.card.terms.task;
  }

  /** Those that the learner edits. */
  get files(): Files {
    const own = [...this.under(this.path("folder"))];
    const all = [...this.given, ...own];
    return new Map(all.filter(([name]) => name !== layout.statement && !isHidden(name)));
  }

  path(part: keyof typeof layout): string {
    return pathFor(this.card.id, part);
  }

  holdsTests(name: string): boolean {
    const known = this.course.overview?.test_files[this.card.id] ?? [];
    return name === this.path("test_file") || known.includes(name);
  }

  isGiven(name: string): boolean {
    return Object.hasOwn(this.card.starting_files, name);
  }

  /** Null removes a file. The first write starts the kata. */
  write(changes: Record<string, Bytes | null> = {}): void {
    const { store } = this.course;
    const { id } = this.card;
    const folder = this.path("folder");
    const own = Object.entries(changes).map(([name, content]) => [folder + name, content]);
    store.change({ ...Object.fromEntries(this.missing()), ...Object.fromEntries(own) });
    if (own.length > 0) this.course.noteEdit(id);
    if (store.details.current === id) return;
    store.note({ current: id });
    this.course.updateOverview().catch(() => {}); // The check that follows tells of any failure.
  }

  /** What Python needs in order to work on this kata. */
  get kept(): Kept {
    const starts = [this.path("folder"), this.path("history")];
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

  /** An overview reads every kata's files, so it is asked for only when this kata's state changes. */
  async updateOverview({ state, task }: Standing): Promise<void> {
    const isSame = this.standing?.state === state && this.task === task;
    if (this.isStarted && !isSame) await this.course.updateOverview();
  }

  private under(folder: string): Files {
    const inside = [...this.course.store.files].filter(([path]) => path.startsWith(folder));
    return new Map(inside.map(([path, content]) => [path.slice(folder.length), content]));
  }

  /** The starting files stand in for any that are missing, unless the learner chose another task. */
  private get given(): [string, Bytes][] {
    return this.task === this.card.terms.task ? Object.entries(this.card.starting_files) : [];
  }

  private missing(): [string, Bytes][] {
    return this.given
      .map(([name, content]): [string, Bytes] => [this.path("folder") + name, content])
      .filter(([path]) => !this.course.store.files.has(path));
  }
}
