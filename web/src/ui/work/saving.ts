/** Saving the work to a file, which is also the way to hand it in. */

import { python } from "../../engine";
import { askForText, download, notify } from "../kit";
import { courses } from "./course";

export async function saveToFile(course = courses.current): Promise<void> {
  const { store } = course;
  if (!course.cards.some((card) => course.isStarted(card))) {
    notify("info", "There is nothing to save yet. Start a kata first.", { key: "error" });
    return;
  }
  let savedToFileAt = 0;
  const packed = await askForText({
    title: "Save to a file",
    introduction:
      "You get one zip file with all your katas in it. " +
      "Hand it in to your teacher, or open it on another computer to carry on there.",
    label: "Your name",
    help: "Write it as your teacher knows it.",
    value: store.details.name ?? "",
    yes: "Save",
    async answer(name) {
      await store.sync();
      savedToFileAt = Date.now();
      return python.learner.pack_work({ kept: course.kept(), name });
    },
  });
  if (!packed) return;
  download(packed.file_name, packed.content);
  store.note({ name: packed.name, savedToFileAt });
  const isWhole = packed.left_out.length === 0;
  const lacking = isWhole ? "" : ` These were too large to go in: ${packed.left_out.join(", ")}.`;
  const text = `Look for ${packed.file_name} in your downloads.${lacking}`;
  notify(isWhole ? "good" : "warn", text, { key: "file" });
}
