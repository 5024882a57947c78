/** One student's work on one pack. It lives in memory, and every change goes to storage at once. */

import {
  type Bytes,
  type Changes,
  changesBetween,
  type Files,
  type Merged,
  merged,
  withChanges,
} from "./files";
import type { Space, Storage } from "./host";

export interface Details {
  /** The kata that was last worked on. */
  current?: string | null;
  /** Python's last `Overview` of the files. As JSON, since details are compared with `===`. */
  overview?: string | null;
  changedAt?: number | null;
  /** When a kata's own files were, in ISO form. A merge goes by it. */
  [kata: `edited ${string}`]: string | null;
  /** A browser does not say whether a download became a file. */
  downloadedAt?: number | null;
  /** When the work was last known to be in a file. */
  inFileAt?: number | null;
  /** The pack that those two are about. Assignments of one title share a store. */
  fileFor?: string | null;
  /** For a host with a gradebook: the edition that its score is for, and whether there are newer steps. */
  scoredFor?: string | null;
  isScoreDue?: boolean | null;
}

/** Work that was replaced, and can be brought back. */
export interface Shelved {
  time: number;
  reason: string;
  details: Details;
  files: Files;
}

interface Stored {
  /** It changes with every write, so a tab knows when another has written. */
  revision?: string | undefined;
  files: Files;
}

interface Unwritten {
  details: Details;
  shelf: Record<string, Shelved | null>;
}

/** What is in storage, and the files once this tab's changes are joined to it. */
interface Meeting extends Merged {
  stored: Stored;
  details: Details;
  hasNews?: boolean;
}

/** "files": they changed, other than by `change`. "status": details, `isSaving` or `trouble` did. */
type Topic = "files" | "status" | "clash";

export class Store {
  files: Files = new Map();
  details: Details = {};
  /** Why the last write failed. The work is then only in memory. */
  trouble: unknown = null;
  /** Where another tab's text was kept, after the latest clash. */
  copies: string[] = [];

  private stored: Stored = { files: this.files };
  private readonly unwritten: Unwritten = { details: {}, shelf: {} };
  private syncing: Promise<void> | null = null;
  private isBehind = false;
  private readonly events = new EventTarget();
  private readonly tabs: BroadcastChannel;

  constructor(readonly storage: Storage) {
    this.tabs = new BroadcastChannel(`katabox ${storage.name}`);
    this.tabs.onmessage = () => this.sync();
    addEventListener("focus", () => this.sync()); // Not every browser lets local pages talk.
    this.note({}); // A first write, which finds out whether storage is full or blocked.
  }

  get isSaving(): boolean {
    return this.files !== this.stored.files;
  }

  get isInNoFile(): boolean {
    return this.files.size > 0 && (this.details.changedAt ?? 1) > (this.details.inFileAt ?? 0);
  }

  on(topic: Topic, listener: () => void, signal?: AbortSignal): void {
    this.events.addEventListener(topic, listener, signal && { signal });
  }

  /** Store changes that were made to `base`, which may be older than the present files. */
  change(changes: Changes, base: Files = this.files): void {
    if (Object.keys(changes).length === 0) return;
    this.files = this.join(base, withChanges(base, changes), this.files);
    this.note({ changedAt: Date.now() });
  }

  note(details: Details): void {
    this.details = { ...this.details, ...details };
    this.unwritten.details = { ...this.unwritten.details, ...details };
    this.tell("status");
    void this.sync();
  }

  /** Put other work in place of all this, which goes on the shelf. Return its place there. */
  async replace(files: Files, details: Details, reason: string): Promise<string | null> {
    await this.sync();
    const place = this.files.size ? this.setAside(reason) : null;
    this.files = files;
    const cleared = Object.fromEntries(Object.keys(this.details).map((name) => [name, null]));
    this.note({ ...cleared, ...details });
    this.tell("files");
    return place;
  }

  /** Store what a merge changed. If any file is replaced, the work so far goes on the shelf. */
  takeMerged(changes: Changes, base: Files, reason: string): string | null {
    const isReplacing = Object.keys(changes).some((path) => base.has(path));
    const place = isReplacing ? this.setAside(reason) : null;
    this.change(changes, base);
    this.tell("files");
    return place;
  }

  /** It is written with the next change, in one transaction. */
  shelve(shelved: Shelved, place = token()): string {
    this.unwritten.shelf[place] = shelved;
    return place;
  }

  private setAside(reason: string): string {
    return this.shelve({ time: Date.now(), reason, details: this.details, files: this.files });
  }

  async shelf(): Promise<[place: string, Shelved][]> {
    await this.sync();
    const stored = await this.storage.use((it) => it.read<Shelved>("shelf")).catch(() => []);
    const all = Object.entries({ ...Object.fromEntries(stored), ...this.unwritten.shelf });
    const present = all.filter((entry): entry is [string, Shelved] => entry[1] !== null);
    return present.sort(([, one], [, other]) => other.time - one.time);
  }

  unshelve(place: string): Promise<void> {
    this.unwritten.shelf[place] = null;
    return this.sync();
  }

  /** Write what is new here, and take in what other tabs wrote. It never rejects. */
  sync(): Promise<void> {
    this.isBehind = true;
    this.syncing ??= this.catchUp();
    return this.syncing;
  }

  private async catchUp(): Promise<void> {
    while (this.isBehind) {
      this.isBehind = false;
      const [ours, unwritten] = [this.files, structuredClone(this.unwritten)];
      try {
        const result = await this.storage.use((space) => this.exchange(space, ours, unwritten));
        if (result.hasNews) this.tabs.postMessage("written");
        this.forget(unwritten);
        this.takeIn(ours, result);
        this.trouble = null;
      } catch (error) {
        this.trouble = error;
        await this.readOnly().catch(() => {});
      }
      this.tell("status");
    }
    this.syncing = null;
  }

  /** Storage that is full still holds the work so far. */
  private async readOnly(): Promise<void> {
    const ours = this.files;
    this.takeIn(ours, await this.storage.use((space) => this.read(space, ours)));
  }

  private async read(space: Space, ours: Files): Promise<Meeting> {
    const { revision, ...details } = Object.fromEntries(await space.read<string>("details"));
    const isAsLeft = revision !== undefined && revision === this.stored.revision;
    const theirs = isAsLeft ? this.stored.files : await space.read<Bytes>("files");
    // With no revision the browser has cleared its storage, and nobody meant to remove a file.
    const base = revision === undefined ? new Map() : this.stored.files;
    const both = isAsLeft ? { files: ours, copies: [] } : merged(base, ours, theirs);
    return {
      ...both,
      stored: { revision, files: theirs },
      details: revision ? details : this.details,
    };
  }

  private async exchange(space: Space, ours: Files, unwritten: Unwritten): Promise<Meeting> {
    const { stored, files, copies, ...found } = await this.read(space, ours);
    const changes = changesBetween(stored.files, files);
    const details = { ...found.details, ...unwritten.details };
    const hasNews = [changes, unwritten.details].some((part) => Object.keys(part).length > 0);
    const revision = hasNews || !stored.revision ? token() : stored.revision;
    space.write("files", changes);
    space.write("shelf", unwritten.shelf);
    space.write("details", { ...details, revision });
    return { stored: { revision, files }, files, copies, details, hasNews };
  }

  private forget(written: Unwritten): void {
    const { details, shelf } = this.unwritten;
    for (const name of Object.keys(written.details) as (keyof Details)[]) {
      if (details[name] === written.details[name]) delete details[name];
    }
    for (const [place, shelved] of Object.entries(written.shelf)) {
      if (!shelf[place] === !shelved) delete shelf[place];
    }
  }

  private takeIn(sent: Files, result: Meeting): void {
    const { files } = result;
    this.stored = result.stored;
    this.details = { ...result.details, ...this.unwritten.details };
    if (files === sent) return;
    // The learner may have typed on while that was being written.
    this.files = this.files === sent ? files : this.join(sent, this.files, files);
    if (Object.keys(changesBetween(sent, files)).length > 0) this.tell("files");
    this.report(result.copies);
  }

  private join(base: Files, ours: Files, theirs: Files): Files {
    const { files, copies } = merged(base, ours, theirs);
    this.report(copies);
    return files;
  }

  private report(copies: string[]): void {
    if (copies.length === 0) return;
    this.copies = copies;
    this.tell("clash");
  }

  private tell(topic: Topic): void {
    this.events.dispatchEvent(new Event(topic));
  }
}

export function token(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
