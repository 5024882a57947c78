/** Saving the work to a file, which is also the way to hand it in. */

import { python } from "../../engine";
import { download, notify } from "../kit";
import { courses } from "./course";

export async function saveToFile(course = courses.current): Promise<void> {
  const { store, student } = course;
  if (!student || !course.cards.some((card) => course.isStarted(card))) {
    notify("info", "There is nothing to save yet. Start a kata first.", { key: "error" });
    return;
  }
  await store.sync();
  const time = Date.now();
  const packed = await python.learner_files.pack_work({
    kept: course.kept(),
    names: student.names,
  });
  download(packed.file_name, packed.content);
  store.note({ downloadedAt: time, fileFor: course.pack.space });
  const isWhole = packed.left_out.length === 0;
  const lacking = isWhole ? "" : ` These were too large to go in: ${packed.left_out.join(", ")}.`;
  // The download may be cancelled or blocked, and only the learner can see that.
  notify(isWhole ? "info" : "warn", `Is ${packed.file_name} in your downloads?${lacking}`, {
    key: "file",
    action: ["Yes, it is there", () => store.note({ inFileAt: time })],
  });
}
