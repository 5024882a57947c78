/** A learning platform's SCORM 1.2 interface. Its "true" does not always mean that it kept a thing. */

interface Api {
  LMSInitialize(nothing: ""): unknown;
  LMSGetValue(element: string): unknown;
  LMSSetValue(element: string, value: string): unknown;
  LMSCommit(nothing: ""): unknown;
  LMSFinish(nothing: ""): unknown;
}

type Player = Window & { API: Api };

const SCORE = "cmi.core.score.raw";
const PIECE = 252; // The standard allows 255 characters in a response.
const MOST_PIECES = 250;

export function findPlayer(): Player | undefined {
  const above = (it: Window | null): Window[] =>
    it ? [it, ...(it.parent === it ? [] : above(it.parent))] : [];
  const hasApi = (it: Window): it is Player => {
    try {
      return Boolean((it as Player).API);
    } catch {
      return false; // It is another site's window.
    }
  };
  return [...above(window), ...above(window.top?.opener ?? null)].find(hasApi);
}

export class Session {
  private readonly uncommitted = new Map<string, string>();
  private wasRefused = false;
  private readonly canProbe: Promise<boolean>;

  constructor(private readonly player: Player) {
    player.API.LMSInitialize("");
    this.canProbe = this.probe();
    addEventListener("pagehide", () => player.API.LMSFinish(""));
  }

  get(element: string): string {
    return String(this.player.API.LMSGetValue(element) ?? "");
  }

  /** A value that is too long is refused here, and the next commit succeeds all the same. */
  set(element: string, value: string): boolean {
    const isTaken = isTrue(this.player.API.LMSSetValue(element, value));
    if (isTaken) this.uncommitted.set(element, value);
    return isTaken;
  }

  score(percent: number): boolean {
    this.set("cmi.core.score.min", "0");
    this.set("cmi.core.score.max", "100");
    return this.set(SCORE, String(percent));
  }

  /** Write the text as one interaction's response, or else in pieces as those of several. */
  respond(text: string): boolean {
    const write = (piece: string, place: number) =>
      this.set(`cmi.interactions.${place}.id`, `work-${place}`) &&
      this.set(`cmi.interactions.${place}.student_response`, piece);
    // The full stop marks the end, since a longer text may have left pieces behind.
    const pieces = `${text}.`.match(new RegExp(`.{1,${PIECE}}`, "g")) ?? [];
    const isWritten = write(text, 0) || (pieces.length <= MOST_PIECES && pieces.every(write));
    if (!isWritten) write("", 0);
    return isWritten;
  }

  /** Return whether the platform has kept all that was set. */
  async commit(): Promise<boolean> {
    const values = [...this.uncommitted];
    const send = (form: (element: string, value: string) => string) => {
      for (const [name, value] of values) this.player.API.LMSSetValue(name, form(name, value));
      return isTrue(this.player.API.LMSCommit(""));
    };
    const isSent = (!this.wasRefused || send(altered)) && send((_, value) => value);
    // Someone who logs in again does so in another tab, and this one's session stays dead.
    const isInDoubt = this.wasRefused && document.hidden;
    const isKept = isSent && !isInDoubt && (!(await this.canProbe) || (await this.probe()));
    this.wasRefused = !isKept;
    for (const [name, value] of isKept ? values : []) {
      if (this.uncommitted.get(name) === value) this.uncommitted.delete(name);
    }
    return isKept;
  }

  /**
   * Moodle answers "true" without knowing when the network is down or the tab is hidden. So ask
   * whether it still serves this page, through its own window: the page may make no requests.
   */
  private probe(): Promise<boolean> {
    const request = { method: "HEAD", cache: "no-store", redirect: "manual" } as const;
    return this.player.fetch(location.href, request).then(
      ({ type, status }) => type !== "opaqueredirect" && status < 500,
      () => false,
    );
  }
}

function isTrue(answer: unknown): boolean {
  return String(answer) === "true";
}

/** Moodle sends a value only once, even if that failed. A harmless change has it sent again. */
function altered(element: string, value: string): string {
  if (element === SCORE) return Math.abs(Number(value) - 0.01).toFixed(2);
  return /suspend_data|student_response/.test(element) ? `${value} ` : value;
}
