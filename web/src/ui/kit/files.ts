/** Files that come from, and go to, the user's own disk. */

import { h } from "./dom";
import { UserError } from "./notices";

const DOWNLOAD_LIFE_MS = 60_000;

export function download(name: string, content: Uint8Array | Blob): void {
  const type = "application/octet-stream"; // With no type, a browser may add ".txt" to the name.
  const blob = content instanceof Blob ? content : new Blob([content as BlobPart], { type });
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}

export function chooseFiles({ accept = "", multiple = false, folder = false } = {}) {
  const input = h("input", { type: "file", accept, multiple, webkitdirectory: folder });
  return new Promise<File[]>((resolve) => {
    input.addEventListener("change", () => resolve([...(input.files ?? [])]));
    input.addEventListener("cancel", () => resolve([]));
    input.click();
  });
}

export async function bytesOf(file: File, mostBytes: number): Promise<Uint8Array> {
  if (file.size > mostBytes) {
    const limit = Math.floor(mostBytes / 1_000_000).toLocaleString("en");
    throw new UserError(`${file.name} is too large: the limit is ${limit} MB.`);
  }
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new UserError(`${file.name} cannot be read. It may be a folder, or have been moved.`);
  }
}

export function acceptDrops(zone: HTMLElement, take: (transfer: DataTransfer) => void): void {
  zone.addEventListener("dragover", (event) => {
    zone.classList.toggle("dropping", holdsFiles(event));
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("dropping");
    if (event.dataTransfer && holdsFiles(event)) take(event.dataTransfer);
  });
}

/** Left alone, a browser would leave the page to show a file that is dropped on it. */
export function ignoreStrayDrops(): void {
  for (const name of ["dragover", "drop"] as const) {
    addEventListener(name, (event) => holdsFiles(event) && event.preventDefault());
  }
}

function holdsFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}
