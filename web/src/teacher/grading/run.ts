/** One run of grading. It goes on while the teacher looks at another screen. */

import { python } from "../../engine";
import type { ClassGrades, ClassPlan, ClassProgress } from "../../engine/api";
import { isAbort } from "../../ui/kit";
import { inputs } from "./inputs";

const FEWEST_CHECKS_TO_ESTIMATE = 10;

export class Run extends EventTarget {
  state: "running" | "stopped" | "done" = "running";
  /** Why it stopped, unless the teacher stopped it. */
  error: unknown = null;
  grades: ClassGrades | null = null;
  isSaved = false;
  progress: ClassProgress;
  private readonly stopping = new AbortController();
  private studentsBegan = 0;

  constructor(readonly plan: ClassPlan) {
    super();
    this.progress = plan.progress;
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
    const { done, kept, total } = this.progress;
    if (done - kept < FEWEST_CHECKS_TO_ESTIMATE) return null;
    return ((performance.now() - this.studentsBegan) / 1000 / (done - kept)) * (total - done);
  }

  private async grade(): Promise<ClassGrades> {
    const [plan, signal] = [this.plan.number, this.stopping.signal];
    const { weights, gradebook } = inputs;
    const onProgress = (progress: ClassProgress) => {
      if (progress.standings.includes("checking")) this.studentsBegan ||= performance.now();
      this.progress = progress;
      this.dispatchEvent(new Event("progress"));
    };
    await python.teacher_grading.check({ plan }, { signal, onProgress });
    return python.teacher_grading.grades({ plan, weights, gradebook }, { signal });
  }
}

export interface RunActions {
  /** Check what has no verdict yet. */
  again: () => void;
  back: () => void;
}
