/** A workspace's files, and how two tabs' versions of them become one. */

import { opening } from "../../engine";

export type Bytes = Uint8Array<ArrayBuffer>;
export type Files = ReadonlyMap<string, Bytes>;
/** Null stands for a file that is gone. */
export type Changes = Record<string, Bytes | null>;

/** Python says where things are. A pack that was stored by an earlier release may not. */
export const { layout } = opening;

/** One of the layout's paths, for this kata. */
export function pathFor(kata: string, part: keyof typeof layout): string {
  return layout[part].replace("{kata}", kata);
}

export interface Merged {
  files: Files;
  /** Where the other side's text was kept, for each file that both sides changed. */
  copies: string[];
}

/** Join two versions that both began as `base`. Nothing that either side wrote is lost. */
export function merged(base: Files, ours: Files, theirs: Files): Merged {
  const files = new Map<string, Bytes>();
  const copies: string[] = [];
  for (const path of new Set([...ours.keys(), ...theirs.keys()])) {
    const [was, our, their] = [base.get(path), ours.get(path), theirs.get(path)];
    let content = isSame(our, was) ? their : isSame(their, was) ? our : (our ?? their);
    const isClash = our && their && ![our, their].some((side) => isSame(side, was));
    if (isClash && !isSame(our, their)) {
      if (path.startsWith(layout.histories)) content = bothHistories(was, our, their);
      else if (!isHidden(path)) {
        const copy = copyName(path, (name) => [files, ours, theirs].some((it) => it.has(name)));
        files.set(copy, their);
        copies.push(copy);
      }
    }
    if (content) files.set(path, content);
  }
  return { files, copies };
}

/** A history only grows at its end, and its steps do not depend on their places. */
function bothHistories(was: Bytes | undefined, our: Bytes, their: Bytes): Bytes {
  const shared = was && isSame(our.subarray(0, was.length), was) ? was.length : 0;
  const both = new Uint8Array(their.length + our.length - shared);
  both.set(their);
  both.set(our.subarray(shared), their.length);
  return both;
}

/** It is not a Python file, so that it cannot change a verdict. */
function copyName(path: string, isTaken: (name: string) => boolean): string {
  for (let number = 1; ; number++) {
    const name = `${path.replace(/\.py$/, "")}.other-tab${number > 1 ? `-${number}` : ""}.txt`;
    if (!isTaken(name)) return name;
  }
}

export function isHidden(path: string): boolean {
  return /(^|\/)\./.test(path);
}

export function isSame(one: Bytes | undefined, other: Bytes | undefined): boolean {
  if (!one || !other || one === other) return one === other;
  return one.length === other.length && one.every((byte, index) => byte === other[index]);
}

export function changesBetween(before: Files, after: Files): Changes {
  const paths = [...new Set([...before.keys(), ...after.keys()])];
  const differing = paths.filter((path) => !isSame(before.get(path), after.get(path)));
  return Object.fromEntries(differing.map((path) => [path, after.get(path) ?? null]));
}

export function withChanges(files: Files, changes: Changes): Files {
  const changed = new Map(files);
  for (const [path, content] of Object.entries(changes)) {
    if (content) changed.set(path, content);
    else changed.delete(path);
  }
  return changed;
}
