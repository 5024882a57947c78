/** What the page needs from its surroundings: who is working, and somewhere to keep their work. */

import type { Opening } from "../../engine/api";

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

export interface Host {
  /** It ends "Saved ...". */
  place: string;
  /** Null where the host itself names the student. */
  roster: Roster | null;
  /** Null until somebody has said who they are. */
  student(): Promise<Student | null>;
  storageOf(student: Student | null, pack: Opening): Storage;
  /** Ask that what is stored be kept for good, and return whether it will be. */
  keep(): Promise<boolean>;
}
