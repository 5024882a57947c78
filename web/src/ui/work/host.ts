/** What the page needs from its surroundings: who is working, and somewhere to keep their work. */

import type { Opening, Score } from "../../engine/api";

export interface Student {
  id: string;
  /** A pair has two. */
  names: string[];
}

export type Table = "files" | "details" | "shelf" | "assignments";

export interface Space {
  read<Value>(table: Table): Promise<Map<string, Value>>;
  /** Null removes an entry. */
  write(table: Table, entries: object): void;
}

/** Where one student's work on one pack is kept. */
export interface Storage {
  /** Storages of one name hold the same work. */
  name: string;
  /** What it had no room for, though the katas' files are kept. */
  lack: string;
  /** All that `use` writes is kept, or else none of it is and the promise rejects. */
  use<Result>(use: (space: Space) => Result | Promise<Result>): Promise<Result>;
}

/** The students who share a computer, and who say for themselves who they are. */
export interface Roster {
  readonly students: Student[];
  /** Take in those whom other tabs have added. */
  refresh(): Promise<void>;
  /** Add or rename a student, and make them this tab's. */
  choose(student: Student): Promise<void>;
}

/** It has the best total that the work has had at any one time. */
export interface Gradebook {
  /** Names the assignment, with its terms, that the score is for. */
  readonly edition: string;
  readonly best: number | null;
  /** Whether a score that was offered is still to be sent. */
  readonly isBehind: boolean;
  /** Whether it also has the work that earned it, for the teacher to check. */
  readonly isWorkAttached: boolean;
  /** Unless it is lower, it goes with the storage's next write. */
  offer(score: Score): void;
}

export interface Host {
  /** It ends "Saved ...". */
  place: string;
  /** Null where the host itself names the student. */
  roster: Roster | null;
  /** Null where work is handed in as a file. */
  gradebook: Gradebook | null;
  /** Null until somebody has said who they are. */
  student(): Promise<Student | null>;
  storageOf(student: Student | null, pack: Opening): Storage;
  /** Ask that what is stored be kept for good, and return whether it will be. */
  keep(): Promise<boolean>;
  /** Say why a storage rejected. */
  causeOf(trouble: unknown): string;
}
