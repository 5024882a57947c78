/** Students' names, as they are shown and compared. */

import type { Student } from "./host";

export function nameOf(student: Pick<Student, "names"> | null): string {
  return student?.names.join(" and ") ?? "";
}

export function tidiedName(typed: string): string {
  return typed
    .normalize("NFC")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** Neither case nor a pair's order matters. */
export function areSameNames(some: string[], others: string[]): boolean {
  const key = (names: string[]) => names.map((name) => tidiedName(name).toLowerCase()).sort();
  return key(some).join("\n") === key(others).join("\n");
}
