/** The files that grading gives back: to look at, and to save. */

import type { ClassGrades } from "../../engine/api";
import { announce, button, dialog, download, h, iconButton } from "../../ui/kit";
import type { Run } from "./run";

const [ALL, GRADEBOOK, REPORT] = ["grades.zip", "gradebook.csv", "report.html"];
const PURPOSES: Record<string, [title: string, use: string]> = {
  "gradebook.csv": ["Your gradebook, filled in", "Import it first. A regrade needs a new export."],
  "feedback.zip": ["Feedback for Moodle", "Upload it only after the gradebook."],
  "marks.csv": ["Your marks", "Your rows, totals and comments."],
  [REPORT]: ["Class report", "What to reteach, and everyone's work."],
  "grades.csv": ["Scores", "For a spreadsheet."],
  "grades.json": ["Every verdict", "For a program."],
};

/** `settle` asks what must be answered before the gradebook is saved, and says if it was. */
export function filesCard(
  run: Run,
  grades: ClassGrades,
  settle: () => Promise<boolean>,
): HTMLElement {
  async function save(name: string) {
    if ([ALL, GRADEBOOK].includes(name) && !(await settle())) return;
    const { files, all_files } = await run.current();
    const content = name === ALL ? all_files : files[name];
    if (!content) return;
    download(name, content);
    announce(`${name} is in your downloads.`);
    run.isSaved ||= name === ALL;
  }
  const items = Object.entries(PURPOSES).map(([name, [title, use]]) => {
    const words = h("span", {}, h("b", {}, title), h("span", { class: "muted small" }, use));
    const saver = name in grades.files && iconButton("download", `Save ${name}`, () => save(name));
    return saver && h("li", {}, words, saver);
  });
  return h(
    "section",
    { class: "card stack teacher-side" },
    h("h2", {}, "Files to keep"),
    button("Save all the files", () => save(ALL), {
      kind: "primary",
      icon: "download",
      class: "large",
    }),
    h(
      "p",
      { class: "muted small" },
      "One zip, with the files below and a feedback page for each student. " +
        "Only your marks are kept once this tab closes.",
    ),
    button(
      "Read the class report",
      async () => showPage("Class report", await run.current(), REPORT),
      {
        icon: "eye",
      },
    ),
    h("ul", { class: "teacher-files" }, items),
  );
}

/** The frame can run no script. It shares this page's origin only so that it can be printed. */
export function showPage(title: string, { files }: ClassGrades, path: string): void {
  // In such a frame, a link to a place in the page would lead to katabox's own address.
  const srcdoc = new TextDecoder().decode(files[path]).replaceAll('href="#', 'href="about:srcdoc#');
  const frame = h("iframe", {
    class: "teacher-preview",
    title,
    sandbox: "allow-same-origin allow-modals",
    srcdoc,
  });
  const print = button("Print", () => frame.contentWindow?.print());
  void dialog(title, () => [h("div", { class: "row" }, print), frame], { wide: true });
}
