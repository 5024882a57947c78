/** One run of grading. It goes on while the teacher looks at another screen. */

import { python, withFreshSandboxes } from "../../engine";
import type { ClassBatch, ClassGrades, ClassPlan } from "../../engine/api";
import { isAbort } from "../../ui/kit";
import { inputs } from "./inputs";

const FEWEST_CHECKS_TO_ESTIMATE = 10;

export class Run extends EventTarget {
  state: "running" | "stopped" | "done" = "running";
  /** Why it stopped, unless the teacher stopped it. */
  error: unknown = null;
  grades: ClassGrades | null = null;
  isSaved = false;
  done = 0;
  total = 0;
  /** Checks that an earlier run had done. */
  kept = 0;
  /** The first is being checked. Unknown until Python has said what is left. */
  waiting: ClassBatch[] | null = null;
  kata = "";
  readonly unchecked = new Set<string | null>();
  private readonly stopping = new AbortController();
  private studentsBegan = 0;

  constructor(readonly plan: ClassPlan) {
    super();
  }

  async start(): Promise<void> {
    try {
      this.grades = await this.grade();
      this.state = "done";
    } catch (error) {
      this.error = isAbort(error) ? null : error;
      this.state = "stopped";
    }
  }

  stop(): void {
    this.stopping.abort();
  }

  get secondsLeft(): number | null {
    const checked = this.done - this.kept;
    if (checked < FEWEST_CHECKS_TO_ESTIMATE) return null;
    return ((performance.now() - this.studentsBegan) / 1000 / checked) * (this.total - this.done);
  }

  private async grade(): Promise<ClassGrades> {
    const [plan, options] = [this.plan.number, { signal: this.stopping.signal }];
    const { weights, gradebook } = inputs;
    const { batches, done, total } = await python.teacher_grading.checks_left({ plan }, options);
    Object.assign(this, { done, total, kept: done });
    for (const [place, batch] of batches.entries()) {
      this.waiting = batches.slice(place);
      await this.check(batch);
    }
    this.waiting = [];
    this.dispatchEvent(new Event("progress"));
    return python.teacher_results.grades({ plan, weights, gradebook }, options);
  }

  private check({ place, student, katas }: ClassBatch): Promise<void> {
    if (student !== null) this.studentsBegan ||= performance.now();
    return withFreshSandboxes(async (fresh) => {
      for (const kata of katas) {
        this.kata = kata;
        this.dispatchEvent(new Event("progress"));
        const check = { plan: this.plan.number, batch: place, kata };
        const hasVerdict = await fresh.teacher_grading.check(check, {
          signal: this.stopping.signal,
        });
        if (!hasVerdict) this.unchecked.add(student);
        if (student !== null) this.done++;
      }
    });
  }
}

export interface RunActions {
  /** Check what has no verdict yet. */
  again: () => void;
  back: () => void;
}
