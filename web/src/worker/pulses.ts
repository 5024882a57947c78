// A running Python never returns to the event loop, so it cannot be asked how it is getting on.
// Instead it tells: whenever it looks for Ctrl-C or at the clock, a pulse may be due.
import type { Bytes, Pulse } from "../messages";
import type { Python } from "./python";

const PULSE_MS = 40;
/** Reading the clock at every look for Ctrl-C would make some code four times as slow. */
const LOOKS_A_READING = 32;
const WHERE_MS = 200;
const MOST_STRAY_BYTES = 20_000_000;
const MOST_STRAY_WRITES = 200_000;
const SENT_STRAY_BYTES = 1000;
/** Emscripten sleeps, and waits for a lock, by reading the clock over and over. */
const READINGS_WHEN_WAITING = 500;
const now = performance.now.bind(performance);

/** Thrown through Python, which cannot catch it. */
export class Flood extends Error {}

export class Pulses {
  private said: Pulse["said"] = [];
  private stray = { bytes: 0, writes: 0, isNew: true };
  private board: Bytes = new Uint8Array();
  private where = "";
  private dump: string | null = null;
  private isRunning = false;
  private isCloselyWatched = false;
  private readings = 0;
  private sentAt = 0;
  private locatedAt: number | null = null;

  constructor(
    private readonly python: Python,
    private readonly port: MessagePort,
  ) {
    const pulses = this;
    let looks = 0;
    // Pyodide expects shared memory here, which needs headers that a file cannot have.
    python.setInterruptBuffer({
      get 0() {
        pulses.readings = 0;
        if (++looks % LOOKS_A_READING === 0) pulses.sendIfDue("working");
        return 0;
      },
      set 0(_signal) {},
    });
    performance.now = () => {
      if (++this.readings > READINGS_WHEN_WAITING) this.sendIfDue("waiting");
      return now();
    };
  }

  begin(isCloselyWatched: boolean): void {
    this.isRunning = true;
    this.stray = { bytes: 0, writes: 0, isNew: true };
    this.isCloselyWatched = isCloselyWatched;
    this.send("working");
  }

  end(state: Pulse["state"], isSpent: boolean): void {
    this.isRunning = false;
    if (state !== "done") this.locate();
    this.send(state, isSpent);
  }

  wipe(): void {
    this.board = new Uint8Array();
  }

  event(line: Bytes): void {
    this.said.push([true, line]);
    this.stray.isNew = true;
    if (this.isCloselyWatched) this.send("working");
  }

  /** The judge needs only to know between which events it came. */
  strayOutput(text: Bytes): void {
    const { stray } = this;
    if (this.dump !== null) {
      this.dump += String.fromCharCode(...text);
      return;
    }
    if (stray.isNew) this.said.push([false, text.slice(0, SENT_STRAY_BYTES)]);
    stray.isNew = false;
    stray.bytes += text.length;
    if (stray.bytes > MOST_STRAY_BYTES || ++stray.writes > MOST_STRAY_WRITES) throw new Flood();
  }

  step(board: Bytes): void {
    this.board = board;
    this.locatedAt = null;
    this.reach("");
  }

  reach(where: string): void {
    this.where = where;
    if (this.isCloselyWatched) this.send("working");
  }

  private sendIfDue(state: Pulse["state"]): void {
    const time = Date.now();
    if (Math.abs(time - this.sentAt) < PULSE_MS || !this.isRunning || this.dump !== null) return;
    this.locatedAt ??= time;
    if (Math.abs(time - this.locatedAt) > WHERE_MS) this.locate();
    this.send(state);
  }

  private locate(): void {
    this.dump = "";
    try {
      this.python._module._dump_traceback();
    } catch {
      // A Python that has crashed may be past saying where.
    }
    [this.where, this.dump, this.locatedAt] = [this.dump, null, Date.now()];
  }

  private send(state: Pulse["state"], isSpent = false): void {
    const { board, where } = this;
    const pulse: Pulse = { said: this.said, board, where, state, isSpent };
    this.port.postMessage(pulse);
    [this.said, this.sentAt] = [[], Date.now()];
  }
}
