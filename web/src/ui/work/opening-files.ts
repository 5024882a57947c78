/** Opening a saved file or an assignment. Work that it replaces goes on the shelf. */

import { python } from "../../engine";
import type { Opening, SavedWork } from "../../engine/api";
import { ask, bytesOf, callout, chooseFiles, h, notify, withdraw } from "../kit";
import { courses } from "./course";
import type { Bytes } from "./files";
import { replaceWork, titlesIn } from "./shelf";

const MOST_BYTES = 60_000_000; // A hand-in's 50 MB, and the zip's own records.

export async function chooseAndOpen(): Promise<void> {
  const [file] = await chooseFiles();
  if (file) await openFile(file);
}

export async function openFile(file: File): Promise<void> {
  withdraw("error");
  await openAssignment(await bytesOf(file, MOST_BYTES), file.name);
}

/** A hand-in brings its assignment with it, so this takes either. */
export async function openAssignment(bytes: Uint8Array, name: string): Promise<void> {
  const content = bytes as Bytes;
  const fixed = courses.own.pack.assignment;
  const { assignment, work } = await python.learner.open_file({ name, content, fixed });
  const pack = assignment ? await python.opening.opening_of({ assignment }) : courses.own.pack;
  if (work) return openWork(pack, work, name);
  const course = courses.courseOf(pack);
  await courses.switchTo(course, pack);
  notify("good", `Opened the assignment ${course.title}.`, { key: "file" });
}

async function openWork(pack: Opening, work: SavedWork, fileName: string): Promise<void> {
  const course = courses.courseOf(pack);
  const { strangers } = work;
  await course.store.sync();
  const files = new Map(Object.entries(work.files));
  const leftOut = strangers.length
    ? ` Not in this page, so left out: ${strangers.join(", ")}.`
    : "";
  if (course.store.files.size > 0) {
    const question = [
      h("p", {}, h("b", {}, "In the file: "), `${titlesIn(course, files)}, by ${work.name}.`),
      h("p", {}, h("b", {}, "Here now: "), `${titlesIn(course, course.store.files)}.`),
      course.store.trouble
        ? callout("warn", "This browser cannot store the work that is here now. Save it first.")
        : callout("info", "The work that is here now is set aside, and you can bring it back."),
    ];
    if (!(await ask(`Open ${fileName}?`, question, "Open it"))) return;
  }
  await courses.switchTo(course);
  const details = { name: work.name, current: work.current, savedToFileAt: Date.now() };
  await replaceWork(course, files, details, {
    reason: `Before ${fileName} was opened`,
    news: `Opened the work of ${work.name}.${leftOut}`,
  });
}
