/** Adding and deleting a learner's further files. */

import { python } from "../../engine";
import { ask, askForText, h } from "../kit";
import type { Folder } from "./folder";

export async function askForNewFile(
  folder: Folder,
  example: string,
  onAdded: (name: string) => void,
) {
  const name = await askForText({
    title: "Add a file",
    label: "Name",
    help: `Such as ${example}. A file of tests has a name that starts with test_.`,
    yes: "Add",
    answer: (typed) => python.learner.new_file_name({ typed, present: [...folder.files.keys()] }),
  });
  if (!name) return;
  if (!folder.files.has(name)) folder.write({ [name]: new Uint8Array() });
  await folder.course.updateOverview(); // It says which side the file is on.
  onAdded(name);
}

export async function removeFile(folder: Folder, name: string, onRemoved: () => void) {
  const warning = h("p", {}, "What is in it will be lost.");
  const isEmpty = !folder.files.get(name)?.length;
  if (!isEmpty && !(await ask(`Delete ${name}?`, warning, "Delete it"))) return;
  folder.write({ [name]: null });
  onRemoved();
}
