/** Taking what is dropped or chosen. No file is read here: Python reads those that it needs. */

import { python } from "../../engine";
import type { Dropped } from "../../engine/api";
import { h } from "../../ui/kit";

interface Takers {
  files: (files: File[]) => unknown;
  folder: (files: File[]) => unknown;
  refuse: (reason: string) => unknown;
}

export const SEVERAL = "the download";
const ONE_FOLDER = "Drop one folder on its own, with everyone's work inside, or choose it below.";

export function droppedFiles(files: File[]): Dropped {
  const [only] = files;
  if (only && files.length === 1) return { name: only.name, archive: only, files: [] };
  return { name: SEVERAL, archive: null, files: files.map((file) => ({ path: file.name, file })) };
}

export async function droppedFolder(files: File[]): Promise<Dropped> {
  const name = files[0]?.webkitRelativePath.split("/")[0] ?? SEVERAL;
  const paths = files.map((file) => file.webkitRelativePath.slice(name.length + 1));
  const needed = await python.teacher_downloads.may_be_needed({ paths });
  const listed = paths.map((path, place) => ({
    path,
    file: (needed[place] && files[place]) || null,
  }));
  return { name, archive: null, files: listed };
}

/**
 * A drop lands on an unseen folder input that covers the zone, and the browser lists the folder.
 * A script has no sound way to: in Chromium, `webkitGetAsEntry` cannot read from `file://`, and
 * `getAsFileSystemHandle` leaves out, in silence, names such as "Sam Lee Jr.".
 */
export function catchDrops(zone: HTMLElement, take: Takers): void {
  const input = h("input", {
    type: "file",
    class: "teacher-catcher",
    multiple: true,
    webkitdirectory: true,
    tabindex: -1,
    "aria-hidden": true,
  });
  const uncover = () => zone.classList.remove("dropping");
  zone.append(input);
  zone.addEventListener("dragenter", ({ dataTransfer }) => {
    zone.classList.toggle("dropping", dataTransfer?.types.includes("Files") ?? false);
  });
  zone.addEventListener("pointermove", uncover);
  input.addEventListener("dragleave", uncover);
  // The shell cancels these, which would keep the drop from the input.
  input.addEventListener("dragover", (event) => event.stopPropagation());
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    take.folder(files);
  });
  zone.addEventListener("drop", (event) => {
    uncover();
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
    const hasFolder = items.some((item) => item.webkitGetAsEntry()?.isDirectory);
    if (hasFolder && items.length === 1 && event.target === input) event.stopPropagation();
    else if (hasFolder) take.refuse(ONE_FOLDER);
    else take.files([...(event.dataTransfer?.files ?? [])]);
  });
}
