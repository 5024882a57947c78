/** Adding and deleting a learner's further files. */

import { python } from "../../engine";
import { ask, askWithForm, field, h } from "../kit";
import type { Folder } from "./folder";

export async function askForNewFile(
  folder: Folder,
  example: string,
  onAdded: (name: string) => void,
) {
  const input = h("input", { autofocus: true, autocapitalize: "off", spellcheck: "false" });
  const help = `Such as ${example}. A file of tests has a name that starts with test_.`;
  const name = await askWithForm({
    title: "Add a file",
    content: field("Name", input, help),
    yes: "Add",
    answer: () =>
      python.learner_files.new_file_name({ typed: input.value, present: [...folder.files.keys()] }),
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
