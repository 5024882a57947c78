// A running Python never returns to the event loop, so it cannot be asked how it is getting on.
// Instead it tells: whenever it looks for Ctrl-C or at the clock, a pulse may be due.
import type { Bytes, Pulse } from "../messages";
import type { Python } from "./python";

const PULSE_MS = 40;
const WHERE_MS = 200;
const MOST_UNSENT = 2 ** 20;
/** Emscripten sleeps, and waits for a lock, by reading the clock over and over. */
const READINGS_WHEN_WAITING = 500;
const now = performance.now.bind(performance);

export class Pulses {
  private said: Pulse["said"] = [];
  private unsent = 0;
  private board: Bytes = new Uint8Array();
  private where = "";
  private dump: string | null = null;
  private isRunning = false;
  private isCloselyWatched = false;
  private readings = 0;
  private sentAt = 0;
  private locatedAt = 0;

  constructor(
    private readonly python: Python,
    private readonly port: MessagePort,
  ) {
    const pulses = this;
    // Pyodide expects shared memory here, which needs headers that a file cannot have.
    python.setInterruptBuffer({
      get 0() {
        pulses.readings = 0;
        pulses.sendIfDue("working");
        return 0;
      },
      set 0(_signal) {},
    });
    performance.now = () => {
      if (++this.readings > READINGS_WHEN_WAITING) this.sendIfDue("waiting");
      return now();
    };
    const write = (bytes: Uint8Array) => {
      if (this.dump === null) this.say(false, bytes.slice());
      else this.dump += String.fromCharCode(...bytes);
      return bytes.length;
    };
    python.setStdout({ write });
    python.setStderr({ write });
  }

  begin(isCloselyWatched: boolean): void {
    this.isRunning = true;
    this.isCloselyWatched = isCloselyWatched;
    this.send("working");
  }

  end(state: Pulse["state"], isBloated: boolean): void {
    this.isRunning = false;
    if (state !== "done") this.locate();
    this.send(state, isBloated);
  }

  wipe(): void {
    this.board = new Uint8Array();
  }

  say(isEvent: boolean, text: Bytes): void {
    this.said.push([isEvent, text]);
    this.unsent += text.length;
    if (this.unsent > MOST_UNSENT) {
      this.locate();
      this.send("working");
    } else if (isEvent && this.isCloselyWatched) {
      this.send("working");
    }
  }

  step(board: Bytes): void {
    this.board = board;
    this.locatedAt = Date.now();
    this.reach("");
  }

  reach(where: string): void {
    this.where = where;
    if (this.isCloselyWatched) this.send("working");
  }

  private sendIfDue(state: Pulse["state"]): void {
    const time = Date.now();
    if (Math.abs(time - this.sentAt) < PULSE_MS || !this.isRunning || this.dump !== null) return;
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

  private send(state: Pulse["state"], isBloated = false): void {
    const { board, where } = this;
    const pulse: Pulse = { said: strayJoined(this.said), board, where, state, isBloated };
    this.port.postMessage(pulse);
    [this.said, this.unsent, this.sentAt] = [[], 0, Date.now()];
  }
}

/** A flood of small writes would otherwise keep the trusted worker busier than the sandbox. */
function strayJoined(said: Pulse["said"]): Pulse["said"] {
  const runs: [boolean, Bytes[]][] = [];
  for (const [isEvent, text] of said) {
    const last = runs.at(-1);
    if (last && !last[0] && !isEvent) last[1].push(text);
    else runs.push([isEvent, [text]]);
  }
  return runs.map(([isEvent, texts]) => [isEvent, joined(texts)]);
}

function joined(texts: Bytes[]): Bytes {
  const whole = new Uint8Array(texts.reduce((size, text) => size + text.length, 0));
  let at = 0;
  for (const text of texts) {
    whole.set(text, at);
    at += text.length;
  }
  return whole;
}
