/** Work that was replaced is set aside, never lost. */

import { ask, button, dateAndTime, dialog, h, iconButton, notify, refill, UserError } from "../kit";
import { type Course, titleOf } from "./course";
import type { Files } from "./files";
import type { Details, Shelved } from "./store";

export function titlesIn(course: Course, files: Files): string {
  const started = course.cards.filter((card) => course.isStarted(card, files));
  return started.map((card) => card.title).join(", ") || "no katas";
}

async function replaceWork(
  course: Course,
  files: Files,
  details: Details,
  words: { reason: string; news: string },
): Promise<void> {
  tellWithUndo(course, words.news, await course.store.replace(files, details, words.reason));
}

/** `place` is where the work so far was shelved, if it was. */
export function tellWithUndo(course: Course, news: string, place: string | null): void {
  if (!place) notify("good", news, { key: "file" });
  else notify("good", news, { key: "file", action: ["Undo", () => bringBack(course, place)] });
}

async function bringBack(course: Course, place: string): Promise<void> {
  const shelved = new Map(await course.store.shelf()).get(place);
  if (!shelved) throw new UserError("That work is no longer set aside.");
  await replaceWork(course, shelved.files, shelved.details, {
    reason: "Before earlier work was brought back",
    news: "The earlier work is back.",
  });
  await course.store.unshelve(place);
}

export async function startAfresh(course: Course): Promise<void> {
  const question =
    `Every kata under the title “${titleOf(course.pack)}” goes back to its start. ` +
    "The work that is here now is set aside, and you can bring it back.";
  if (!(await ask("Clear your work?", h("p", {}, question), "Clear it"))) return;
  const words = { reason: "Before the work was cleared", news: "Your work is cleared." };
  await replaceWork(course, new Map(), {}, words);
}

export async function showShelf(course: Course): Promise<void> {
  const entries = await course.store.shelf();
  void dialog("Work that was set aside", (close) => {
    const list = h("div", { class: "stack" });
    const row = ([place, { time, reason, files }]: [string, Shelved]) => {
      const restore = async () => {
        await bringBack(course, place);
        close();
      };
      const remove = async () => {
        const warning = h("p", {}, `This cannot be undone. It has: ${titlesIn(course, files)}.`);
        if (!(await ask("Delete this work for good?", warning, "Delete it"))) return;
        await course.store.unshelve(place);
        show(await course.store.shelf());
      };
      return h(
        "div",
        { class: "card stack" },
        h("h3", {}, reason),
        h("p", { class: "muted" }, dateAndTime(time)),
        h("p", {}, titlesIn(course, files)),
        h(
          "div",
          { class: "spread" },
          button("Bring it back", restore, { icon: "again" }),
          iconButton("trash", "Delete it", remove),
        ),
      );
    };
    const none =
      "Nothing is set aside. When a file changes your work, a copy from before waits here.";
    const show = (all: typeof entries) =>
      refill(list, all.length ? all.map(row) : h("p", {}, none));
    show(entries);
    return list;
  });
}
