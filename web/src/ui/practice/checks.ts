/** When to check: at once if asked, and otherwise when the learner pauses. One runs at a time. */

import { python } from "../../engine";
import type { Checked } from "../../engine/api";
import { complain, isAbort } from "../kit";
import type { Folder } from "./folder";

export type Occasion = "asked" | "paused" | "looked";

const PAUSE_MS = 1200;
const MID_LINE_PAUSE_MS = 4000;
/** Stopping a check can cost a new worker, so one is stopped only if it looks stuck. */
const STUCK_MS = 2500;

interface Listeners {
  onStart(): void;
  onResult(checked: Checked, occasion: Occasion, isCurrent: boolean): void;
  onFailure(error: unknown): void;
}

export class Checks {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private running: { stop: AbortController; since: number; edits: number } | null = null;
  private waiting: Occasion | null = null;
  private edits = 0;
  private checkedEdits = 0;
  /** How long the quickest check took. The first also waits for Python, and is never stopped. */
  private quickest: number | null = null;
  private finishing = Promise.resolve();

  constructor(
    private readonly folder: Folder,
    private readonly listeners: Listeners,
  ) {}

  edited(isMidLine = false): void {
    this.edits++;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.request("paused"), isMidLine ? MID_LINE_PAUSE_MS : PAUSE_MS);
  }

  /** The files came from elsewhere, so their step in the history is made there. */
  replaced(): void {
    this.edits++;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.request("looked"), PAUSE_MS);
  }

  request(occasion: Occasion): void {
    clearTimeout(this.timer);
    if (this.waiting !== "asked") this.waiting = occasion;
    const { running } = this;
    if (!running) this.finishing = this.runAll();
    else if (this.quickest !== null && running.edits !== this.edits) {
      const deadline = running.since + this.quickest + STUCK_MS;
      setTimeout(() => running.stop.abort(), deadline - performance.now());
    }
  }

  /** Wait until the result on show is that of the present files. */
  async settled(): Promise<void> {
    if (this.checkedEdits !== this.edits) this.request("paused");
    await this.finishing;
  }

  stop(): void {
    clearTimeout(this.timer);
    this.waiting = null;
    this.running?.stop.abort();
  }

  private async runAll(): Promise<void> {
    for (let occasion = this.waiting; occasion; occasion = this.waiting) {
      const { edits } = this;
      const [stop, since] = [new AbortController(), performance.now()];
      this.waiting = null;
      this.checkedEdits = edits;
      this.running = { stop, since, edits };
      this.listeners.onStart();
      try {
        const checked = await this.folder.record((given) =>
          python.learner.check({ ...given, occasion }, { signal: stop.signal }),
        );
        this.quickest = Math.min(this.quickest ?? Infinity, performance.now() - since);
        await this.folder.updateOverview(checked.standing).catch(complain); // The verdict stands.
        if (!this.waiting && !stop.signal.aborted)
          this.listeners.onResult(checked, occasion, edits === this.edits);
      } catch (error) {
        if (!isAbort(error)) this.listeners.onFailure(error);
      }
    }
    this.running = null;
  }
}
