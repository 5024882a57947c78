/** What the teacher has given for grading, and what Python makes of it. It outlives a visit. */

import { opening, python } from "../../engine";
import type {
  AssignmentFile,
  ClassPlan,
  Dropped,
  GradebookChoice,
  GradebookFilling,
} from "../../engine/api";
import { readAssignment } from "../parts";

export type Topic = "class" | "gradebook" | "filling";

export const inputs = {
  dropped: null as Dropped | null,
  late: [] as Dropped[],
  /** The codes of the inputs that the teacher has dropped. */
  unfair: [] as string[],
  isReading: false,
  plan: null as ClassPlan | null,
  planError: null as unknown,
  assignment: null as AssignmentFile | null,
  assignmentError: null as unknown,
  /** None leaves it to the assignment, or to what the students worked on. */
  katas: [] as string[],
  gradebook: null as GradebookChoice | null,
  gradebookError: null as unknown,
  filling: null as GradebookFilling | null,
  /** What the teacher must settle first. */
  fillingError: null as unknown,
  weights: {} as Record<string, string>,
};

export const inputChanges = new EventTarget();

const changed = (topic: Topic) => inputChanges.dispatchEvent(new Event(topic));

let settled: Promise<unknown> | undefined;
let plansWanted = 0;

/** Changes take effect in the order that they were made, however long each one takes. */
function inTurn(change: () => Promise<void>): Promise<void> {
  settled ??= startingInputs();
  const done = settled.then(change);
  settled = done.catch(() => {});
  return done;
}

export function whenSettled(): Promise<void> {
  return inTurn(async () => {});
}

async function startingInputs(): Promise<void> {
  inputs.weights = await python.teacher_grading.usual_weights({});
  if (!opening.assignment) return;
  inputs.assignment = await readAssignment(new File([opening.assignment], "This page"));
  changed("class");
}

export function setDownload(listing: () => Promise<Dropped> | Dropped): Promise<void> {
  return replan(async () => {
    Object.assign(inputs, { dropped: null, late: [], unfair: [] });
    inputs.dropped = await listing();
  });
}

export function setMore(more: { late: Dropped[] } | { unfair: string[] }): Promise<void> {
  return replan(async () => {
    Object.assign(inputs, more);
  });
}

export function setKatas(katas: string[]): Promise<void> {
  return replan(async () => {
    inputs.katas = katas;
  });
}

export function setAssignment(given: File | AssignmentFile | null): Promise<void> {
  return replan(async () => {
    try {
      inputs.assignment = given instanceof File ? await readAssignment(given) : given;
      Object.assign(inputs, { katas: [], unfair: [], assignmentError: null });
    } catch (error) {
      inputs.assignmentError = error;
    }
    await findFilling();
  });
}

/** The old plan goes at once, so that nobody can grade by it while the new one is made. */
function replan(change: () => Promise<void>): Promise<void> {
  const mine = ++plansWanted;
  Object.assign(inputs, { isReading: true, plan: null, planError: null });
  changed("class");
  return inTurn(async () => {
    let [plan, planError]: [ClassPlan | null, unknown] = [null, null];
    try {
      await change();
      const { dropped, katas, late, unfair } = inputs;
      const gradebook = inputs.gradebook?.file ?? null;
      const assignment = inputs.assignment?.content ?? null;
      if (dropped && mine === plansWanted) {
        plan = await python.teacher_grading.plan({
          dropped,
          assignment,
          katas,
          late,
          gradebook,
          unfair,
        });
      }
    } catch (error) {
      planError = error;
    }
    if (mine === plansWanted) Object.assign(inputs, { isReading: false, plan, planError });
    changed("class");
  });
}

export function setGradebook(file: File | null): Promise<void> {
  // Its names decide whose late work is whose.
  return (inputs.late.length ? replan : inTurn)(async () => {
    Object.assign(inputs, { gradebook: null, gradebookError: null });
    try {
      const read = file && (await python.teacher_gradebooks.read({ name: file.name, file }));
      inputs.gradebook = read && { file: read, column: "", points: "" };
    } catch (error) {
      inputs.gradebookError = error;
    }
    await findFilling();
    changed("gradebook");
  });
}

export function chooseInGradebook(choice: { column: string } | { points: string }): Promise<void> {
  return inTurn(async () => {
    inputs.gradebook &&= { ...inputs.gradebook, ...choice };
    await findFilling();
  });
}

async function findFilling(): Promise<void> {
  const [choice, title] = [inputs.gradebook, inputs.assignment?.title ?? ""];
  try {
    const filling = choice && (await python.teacher_gradebooks.filling({ choice, title }));
    Object.assign(inputs, { filling, fillingError: null });
  } catch (fillingError) {
    Object.assign(inputs, { filling: null, fillingError });
  }
  changed("filling");
}
