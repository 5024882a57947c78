/** Step 1: the platform's download. */

import type { ClassPlan, Dropped } from "../../engine/api";
import {
  announce,
  button,
  type Child,
  chooseFiles,
  counted,
  h,
  icon,
  iconButton,
  spinner,
  UserError,
} from "../../ui/kit";
import { problem } from "../parts";
import { catchDrops, droppedFiles, droppedFolder, SEVERAL } from "./dropping";
import { inputs, setAssignment, setDownload, setGradebook, setMore } from "./inputs";
import { remarkList, scrolling } from "./remarks";

const GRADEBOOK = /\.(csv|tsv|xlsx?)$/i;
const ASSIGNMENT = /\.(katabox|html)$/i;
const NO_EMPTY_FOLDERS =
  "A browser does not see empty folders, so a student who has one is not listed here.";
const PLATFORMS =
  "Moodle, Canvas, Google Classroom, Teams, Blackboard, Brightspace, Schoology or Sakai";

export function acceptDownloads(zone: HTMLElement): void {
  const refuse = (reason: string) => read(() => Promise.reject(new UserError(reason)));
  catchDrops(zone, { files: takeFiles, folder: takeFolder, refuse });
}

/** A gradebook or an assignment, alone or beside one download, goes to its own step. */
async function takeFiles(files: File[]): Promise<void> {
  const named = (ending: RegExp) => files.find(({ name }) => ending.test(name));
  const [gradebook, assignment] = [named(GRADEBOOK), named(ASSIGNMENT)];
  const rest = files.filter((file) => file !== gradebook && file !== assignment);
  if (rest.length > 1) return read(() => droppedFiles(files));
  await Promise.all([
    assignment && setAssignment(assignment),
    gradebook && setGradebook(gradebook),
    rest.length && read(() => droppedFiles(rest)),
  ]);
}

async function takeFolder(files: File[]): Promise<void> {
  if (files.length) await read(() => droppedFolder(files));
}

async function read(listing: Parameters<typeof setDownload>[0]): Promise<void> {
  await setDownload(listing);
  if (inputs.plan) announce(found(inputs.plan));
}

/** Return whether the teacher chose any. */
export async function addLateWork(): Promise<boolean> {
  const added = (await chooseFiles({ multiple: true })).map((file) => droppedFiles([file]));
  if (added.length) await setMore({ late: [...inputs.late, ...added] });
  return added.length > 0;
}

function lateWork(): Child {
  return inputs.late.map((sent) => {
    const remove = () => setMore({ late: inputs.late.filter((other) => other !== sent) });
    const remover = iconButton("close", `Remove ${sent.name}`, remove);
    return h("p", { class: "spread small" }, `Late work: ${sent.name}`, remover);
  });
}

export function downloadStep(): Child {
  const { plan, dropped, isReading, planError } = inputs;
  const choosers = h(
    "div",
    { class: "row" },
    button(
      plan ? "Another zip…" : "Choose the zip…",
      () => void chooseFiles({ multiple: true }).then(takeFiles),
      { icon: "file", "data-focus": "zip" },
    ),
    button(
      plan ? "Another folder…" : "Choose a folder…",
      () => void chooseFiles({ folder: true }).then(takeFolder),
      { icon: "folder", "data-focus": "folder" },
    ),
    plan &&
      button("Add late work", () => void addLateWork(), { icon: "plus", "data-focus": "late" }),
  );
  if (plan && dropped) return [planned(plan, dropped), lateWork(), choosers];
  return [
    problem(planError),
    lateWork(),
    h(
      "div",
      { class: "dropzone teacher-drop" },
      isReading ? spinner() : icon("upload"),
      h("p", {}, h("b", {}, isReading ? "Reading…" : "Drop the download here")),
      h(
        "p",
        { class: "muted small" },
        `On your platform, download all the submissions at once: ${PLATFORMS}. ` +
          "A folder or a zip for each student will do too, and so will Moodle's SCORM report.",
      ),
      choosers,
    ),
  ];
}

function found({ students, recognised }: ClassPlan): string {
  return `Recognised ${recognised}, with ${counted(students.length, "student")}.`;
}

function planned(plan: ClassPlan, { name, archive }: Dropped): Child {
  const names = plan.students.map((student) => h("li", {}, student));
  return [
    h("p", { class: "teacher-given" }, icon("check"), h("b", {}, name)),
    h("p", {}, found(plan)),
    scrolling("Students", h("ul", { class: "teacher-names small" }, names)),
    !archive && name !== SEVERAL && h("p", { class: "muted small" }, NO_EMPTY_FOLDERS),
    plan.warnings.length > 0 &&
      h(
        "details",
        { class: "teacher-doubts warn", open: plan.warnings.some(({ student }) => !student) },
        h("summary", {}, `${counted(plan.warnings.length, "warning")} to look at`),
        scrolling("Warnings", remarkList(plan.warnings)),
      ),
  ];
}
