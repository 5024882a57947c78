/** When to check: at once if asked, and otherwise when the learner pauses. One runs at a time. */

import { python } from "../../engine";
import type { Checked, Running } from "../../engine/api";
import { complain, isAbort } from "../kit";
import type { Folder } from "./folder";

export type Occasion = "asked" | "paused" | "looked";

const PAUSE_MS = 1200;
const MID_LINE_PAUSE_MS = 4000;

interface Listeners {
  /** That of the hints on show. */
  topic(): string | null;
  onStart(): void;
  /** The learner's code has been running for a while. */
  onRunning(running: Running): void;
  onResult(checked: Checked, occasion: Occasion, isCurrent: boolean): void;
  onFailure(error: unknown): void;
}

export class Checks {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private running: { stop: AbortController; edits: number; isSlow: boolean } | null = null;
  private waiting: Occasion | null = null;
  private edits = 0;
  private checkedEdits = 0;
  private finishing = Promise.resolve();

  constructor(
    private readonly folder: Folder,
    private readonly listeners: Listeners,
  ) {}

  edited(isMidLine = false): void {
    this.later("paused", isMidLine ? MID_LINE_PAUSE_MS : PAUSE_MS);
  }

  /** The files came from elsewhere, so their step in the history is made there. */
  replaced(): void {
    this.later("looked", PAUSE_MS);
  }

  private later(occasion: Occasion, delay: number): void {
    this.edits++;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.request(occasion), delay);
    this.giveWay();
  }

  /** Stopping a check can cost a new worker, so only a slow one gives way to a newer edit. */
  private giveWay(): void {
    if (this.running?.isSlow && this.running.edits !== this.edits) this.running.stop.abort();
  }

  request(occasion: Occasion): void {
    clearTimeout(this.timer);
    if (this.waiting !== "asked") this.waiting = occasion;
    if (!this.running) this.finishing = this.runAll();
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
      const stop = new AbortController();
      const running = { stop, edits, isSlow: false };
      const onRunning = (news: Running) => {
        running.isSlow = true;
        this.giveWay();
        if (!stop.signal.aborted) this.listeners.onRunning(news);
      };
      this.waiting = null;
      this.checkedEdits = edits;
      this.running = running;
      this.listeners.onStart();
      try {
        const checked = await this.folder.record((given) =>
          python.learner.check(
            { ...given, occasion, topic: this.listeners.topic() },
            { signal: stop.signal, onRunning },
          ),
        );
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
