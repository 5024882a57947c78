/** One run of grading. It goes on while the teacher looks at another screen. */

import { python } from "../../engine";
import type { ClassGrades, ClassPlan, ClassProgress } from "../../engine/api";
import { isAbort } from "../../ui/kit";
import { inputs } from "./inputs";
import { Marks } from "./marks";

const FEWEST_CHECKS_TO_ESTIMATE = 10;

export class Run extends EventTarget {
  state: "running" | "stopped" | "done" = "running";
  /** Why it stopped, unless the teacher stopped it. */
  error: unknown = null;
  grades: ClassGrades | null = null;
  isSaved = false;
  /** Whether to keep the grades that the gradebook has, once the teacher has said. */
  keepsGrades: boolean | null = null;
  readonly marks: Marks;
  readonly assignment: string;
  private readonly download = inputs.dropped;
  private latest: Promise<ClassGrades> | undefined;
  progress: ClassProgress;
  private readonly stopping = new AbortController();
  private studentsBegan = 0;

  constructor(
    readonly plan: ClassPlan,
    before: Run | null,
  ) {
    super();
    this.progress = plan.progress;
    this.assignment = inputs.assignment?.title ?? plan.katas.join(", ");
    this.marks = Marks.of(`${this.assignment} (${inputs.dropped?.name})`);
    // Late work, or another choice of katas, may change the label of the same download.
    if (before?.download === this.download) this.marks.add(before.marks.all());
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

  /** Score again after the teacher's word. This checks nothing. */
  async revise(): Promise<ClassGrades> {
    this.isSaved = false;
    this.latest = this.score();
    this.grades = await this.current();
    return this.grades;
  }

  /** The grades with all that has been typed. */
  async current(): Promise<ClassGrades> {
    this.latest ??= this.score();
    const awaited = this.latest;
    const grades = await awaited;
    return awaited === this.latest ? grades : this.current();
  }

  private score(): Promise<ClassGrades> {
    return python.teacher_grading.grades({
      plan: this.plan.number,
      weights: inputs.weights,
      gradebook: inputs.gradebook,
      marks: this.marks.all(),
      keep_grades: this.keepsGrades ?? true,
    });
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
    const onProgress = (progress: ClassProgress) => {
      if (progress.standings.includes("checking")) this.studentsBegan ||= performance.now();
      this.progress = progress;
      this.dispatchEvent(new Event("progress"));
    };
    await python.teacher_grading.check({ plan }, { signal, onProgress });
    return this.current();
  }
}

export interface RunActions {
  /** Check what has no verdict yet. */
  again: () => void;
  back: () => void;
  /** Change the inputs, and grade again if the change says that it made one. */
  regrade: (change: () => Promise<boolean>) => Promise<void>;
}
