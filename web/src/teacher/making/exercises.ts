/** The teacher's own exercises, and the queue in which they are made. They outlive a visit. */

import { python } from "../../engine";
import type { OwnExercise, OwnKata, Recipe, Review } from "../../engine/api";
import { announce, download, isAbort, notify, reasonOf } from "../../ui/kit";
import type { Bytes } from "../../ui/work/files";

export const HOME = "#/teacher/make";
export const WAITING = "Waiting";
const FILE = "My katas.katabox";

let count = 0;

export class Exercise {
  readonly address = `${HOME}/${++count}`;
  /** That which its kata would have, as its files were first read. */
  readonly id: string | null;
  label: string;
  recipe: Recipe | null;
  /** As it was last made. A refusal leaves it as it was. */
  kata: OwnKata | null;
  review: Review | null = null;
  /** Students' solutions. They are never saved. */
  attempts: Bytes[] = [];
  /** What is being done to it now. */
  activity = "";
  error: unknown = null;
  isUpToDate: boolean;

  constructor(own: OwnExercise) {
    this.id = own.id;
    this.label = own.label;
    this.recipe = own.recipe;
    this.kata = own.kata;
    this.isUpToDate = own.is_up_to_date;
  }

  get title(): string {
    return this.kata?.title ?? (this.recipe?.name.trim() || this.label);
  }

  change(changes: Partial<Recipe>): void {
    this.recipe &&= { ...this.recipe, ...changes };
    this.isUpToDate = exercises.isSaved = false;
    exercises.tell();
  }

  remake(changes: Partial<Recipe> = {}): void {
    this.change(changes);
    exercises.make([this]);
  }
}

class Exercises extends EventTarget {
  all: Exercise[] = [];
  isSaved = true;
  /** Of those that were queued since the queue was last empty. */
  progress = { done: 0, total: 0 };
  private waiting: Exercise[] = [];
  private running: AbortController | null = null;

  get katas(): OwnKata[] {
    return this.all.flatMap(({ kata }) => kata ?? []);
  }

  /** Those that were stopped, or changed since they were made. */
  get unfinished(): Exercise[] {
    return this.all.filter(({ isUpToDate, error }) => !isUpToDate && !error);
  }

  get isBusy(): boolean {
    return this.running !== null;
  }

  tell(): void {
    this.dispatchEvent(new Event("change"));
  }

  /** Call it now, and after each change. */
  watch(show: () => void, signal: AbortSignal): void {
    this.addEventListener("change", show, { signal });
    show();
  }

  remove(exercise: Exercise): void {
    this.all = this.all.filter((other) => other !== exercise);
    this.waiting = this.waiting.filter((other) => other !== exercise);
    this.isSaved ||= this.all.length === 0;
    this.tell();
  }

  /** They go first, since the teacher is looking at them. */
  make(chosen: Exercise[]): void {
    this.waiting = [...new Set([...chosen, ...this.waiting])];
    for (const exercise of chosen) {
      exercise.activity ||= WAITING;
      exercise.error = null;
    }
    if (!this.running) void this.makeAll();
    this.progress.total = this.progress.done + this.waiting.length + 1;
    this.tell();
  }

  stop(): void {
    for (const exercise of this.waiting.splice(0)) exercise.activity = "";
    this.running?.abort();
    announce("Stopped.");
  }

  async save(): Promise<void> {
    const exercises = this.all.map(({ id, label, recipe, kata, isUpToDate }) => {
      return { id, label, recipe, kata, is_up_to_date: isUpToDate };
    });
    download(FILE, await python.teacher_own_katas.save({ exercises }));
    this.isSaved = true;
    this.tell();
    notify("good", `${FILE} is in your downloads. It has your solutions, so do not hand it out.`);
  }

  private async makeAll(): Promise<void> {
    this.progress.done = 0;
    for (let next = this.waiting.shift(); next; next = this.waiting.shift()) {
      this.running = new AbortController();
      await this.makeOne(next, this.running.signal);
      next.activity = this.waiting.includes(next) ? WAITING : "";
      this.progress.done++;
      if (this.waiting.length === 0) this.running = null;
      this.tell();
    }
  }

  private async makeOne(exercise: Exercise, signal: AbortSignal): Promise<void> {
    const { recipe: given, kata: before, attempts } = exercise;
    const taken = this.katas.filter((kata) => kata !== before).map(({ id }) => id);
    const onProgress = (activity: string) => {
      exercise.activity = activity;
      this.tell();
    };
    const how = { signal, onProgress };
    exercise.error = null;
    try {
      if (!given) return;
      const recipe = await python.teacher_recipes.recognised({ recipe: given }, how);
      if (exercise.recipe === given) exercise.recipe = recipe;
      if (attempts.length) await python.teacher_making.learn({ recipe, attempts }, how);
      const made = await python.teacher_making.make({ recipe, before, taken, attempts }, how);
      exercise.kata = made.kata;
      exercise.review = made.review;
      exercise.isUpToDate = exercise.recipe === recipe;
      if (exercise.isUpToDate) exercise.recipe = made.recipe;
      this.isSaved = false;
      announce(`${exercise.title} is made.`);
    } catch (error) {
      if (isAbort(error)) return;
      exercise.error = error;
      announce(`${exercise.title}:`, reasonOf(error));
    }
  }
}

export const exercises = new Exercises();

/** The katas that have been made, as an assignment. */
export async function ownPack(): Promise<Bytes | null> {
  const { katas } = exercises;
  return katas.length ? python.teacher_own_katas.pack({ katas }) : null;
}

addEventListener("beforeunload", (event) => {
  if (!exercises.isSaved) event.preventDefault();
});
