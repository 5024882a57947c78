/** The files that grading gives back: to look at, and to save. */

import type { ClassGrades } from "../../engine/api";
import { announce, button, dialog, download, h, iconButton } from "../../ui/kit";

const REPORT = "report.html";
const PURPOSES: Record<string, [title: string, use: string]> = {
  "gradebook.csv": ["Your gradebook, filled in", "Import it into your platform."],
  "feedback.zip": ["Feedback for Moodle", "Upload it as multiple feedback files."],
  [REPORT]: ["Class report", "What to reteach, and everyone's work."],
  "grades.csv": ["Scores", "For a spreadsheet."],
  "grades.json": ["Every verdict", "For a program."],
};

export function filesCard(grades: ClassGrades, onSave: () => void): HTMLElement {
  function save(name: string, content: Uint8Array) {
    download(name, content);
    announce(`${name} is in your downloads.`);
    onSave();
  }
  const items = Object.entries(PURPOSES).map(([name, [title, use]]) => {
    const content = grades.files[name];
    const words = h("span", {}, h("b", {}, title), h("span", { class: "muted small" }, use));
    const saver = content && iconButton("download", `Save ${name}`, () => save(name, content));
    return saver && h("li", {}, words, saver);
  });
  return h(
    "section",
    { class: "card stack teacher-side" },
    h("h2", {}, "Files to keep"),
    button("Save all the files", () => save("grades.zip", grades.all_files), {
      kind: "primary",
      icon: "download",
      class: "large",
    }),
    h(
      "p",
      { class: "muted small" },
      "One zip, with the files below and a feedback page for each student. " +
        "Nothing is kept once this tab closes.",
    ),
    button("Read the class report", () => showPage("Class report", grades, REPORT), {
      icon: "eye",
    }),
    h("ul", { class: "teacher-files" }, items),
  );
}

/** The frame can run no script, and has no access to this page. */
export function showPage(title: string, { files }: ClassGrades, path: string): void {
  // In such a frame, a link to a place in the page would lead to katabox's own address.
  const srcdoc = new TextDecoder().decode(files[path]).replaceAll('href="#', 'href="about:srcdoc#');
  const frame = h("iframe", { class: "teacher-preview", title, sandbox: "", srcdoc });
  void dialog(title, () => frame, { wide: true });
}
