/** Opening a saved file or an assignment, and claiming earlier work. Nothing is replaced by it. */

import { opening, python } from "../../engine";
import type { Kept, Merged, MergedWork, Opening, SavedWork } from "../../engine/api";
import {
  ask,
  bytesOf,
  type Child,
  choose,
  chooseFiles,
  dateAndTime,
  h,
  notify,
  withdraw,
} from "../kit";
import { areEditions, type Course, courses, titleOf } from "./course";
import { type EarlierWork, earlierWorkOn, markClaimed } from "./earlier";
import type { Bytes, Files } from "./files";
import type { Student } from "./host";
import { host } from "./hosts";
import { areSameNames, nameOf } from "./names";
import { tellWithUndo, titlesIn } from "./shelf";

const MOST_BYTES = 60_000_000; // A hand-in's 50 MB, and the zip's own records.
const OUTCOMES: Record<Merged["outcome"], string> = {
  added: "It is added from the file.",
  same: "The file has nothing new.",
  theirs: "The file's work is newer, so you go on with that.",
  ours: "The work here is newer, so you go on with that.",
  unknown: "It is not one of these katas, so it is only kept in the files that you save.",
};

export async function chooseAndOpen(): Promise<void> {
  const [file] = await chooseFiles();
  if (file) await openFile(file);
}

/** A hand-in brings its assignment with it, so this takes either. */
export async function openFile(file: File): Promise<void> {
  withdraw("error");
  const content = (await bytesOf(file, MOST_BYTES)) as Bytes;
  const given = { name: file.name, content, fixed: opening.assignment };
  const { assignment, work } = await python.learner_files.open_file(given);
  const pack = assignment ? await python.opening.opening_of({ assignment }) : opening;
  if (work) return openWork(editionFor(pack, work), work, file.name);
  await courses.open(pack);
  notify("good", `Opened the assignment ${titleOf(pack)}.`, { key: "file" });
}

/** The edition that is here is likely the later one, unless the file has katas that it lacks. */
function editionFor(pack: Opening, { katas }: SavedWork): Opening {
  const known = [...courses.packs.values()].find((it) => areEditions(it, pack));
  const has = ({ katas: cards }: Opening, id: string) => cards.some((card) => card.id === id);
  const isWhole = known && katas.every((id) => has(known, id) || !has(pack, id));
  return known && (isWhole || known === opening) ? known : pack;
}

async function openWork(pack: Opening, work: SavedWork, fileName: string): Promise<void> {
  const owner = await ownerOf(work, fileName);
  if (!owner) return;
  const course = courses.courseOf(pack, owner);
  const { store } = course;
  await store.sync();
  const { files, changed } = work;
  const merge = () => python.learner_files.merge({ kept: course.kept(), files, changed });
  let [base, merged] = [store.files, await merge()];
  if (base.size > 0 && !(await ask(`Open ${fileName}?`, planOf(course, merged.katas), "Open it")))
    return;
  // A check, or another tab, may have written meanwhile.
  while (base !== store.files) [base, merged] = [store.files, await merge()];
  const place = takeMerged(course, merged, base, `Before ${fileName} was opened`);
  store.note({
    current: work.current,
    ...(base.size === 0 && { inFileAt: Date.now(), fileFor: pack.space }),
  });
  await courses.open(pack, owner);
  const strangers = work.katas.filter((id) => !course.card(id)).join(", ");
  const news = [
    `Opened the work of ${nameOf(work)}, in ${titleOf(pack)}.`,
    strangers && `These katas are not in it, so they are not shown: ${strangers}.`,
  ];
  tellWithUndo(course, news.join(" ").trim(), place);
}

/** A file under another name goes into the present student's work only if they say so. */
async function ownerOf({ names }: SavedWork, fileName: string): Promise<Student | undefined> {
  const { student } = courses.current;
  if (student && areSameNames(student.names, names)) return student;
  await host.roster?.refresh();
  const named = courses.studentNamed(names);
  if (!student) return named;
  const [theirs, ours] = [nameOf(named), nameOf(student)];
  const question = `${fileName} has the name ${theirs}, and the work here is that of ${ours}.`;
  const choices: [string, Student][] = [[`Add it to the work of ${ours}`, student]];
  if (host.roster) choices.push([`Carry on as ${theirs}`, named]);
  return choose("Whose work is this?", h("p", {}, question), choices);
}

function planOf(course: Course, katas: Merged[]): Child {
  const row = ({ kata, outcome, ours_time, theirs_time, kept, kept_had_passed }: Merged) => {
    const other = `The other${kept_had_passed ? ", which had passed," : ""} is kept in Replay.`;
    return h("tr", {}, [
      h("th", { scope: "row" }, course.card(kata)?.title ?? kata),
      [ours_time, theirs_time].map((time) => h("td", {}, dateAndTime(time))),
      h("td", {}, OUTCOMES[outcome], " ", kept && outcome !== "unknown" && other),
    ]);
  };
  const heads = ["Kata", "Here", "In the file", "What happens"];
  return [
    h("p", {}, `It is joined to the work of ${nameOf(course.student)} on ${titleOf(course.pack)}.`),
    h(
      "table",
      { class: "plan" },
      h(
        "tr",
        {},
        heads.map((it) => h("th", { scope: "col" }, it)),
      ),
      katas.map(row),
    ),
  ];
}

/** Return where the work so far was shelved, if it was. */
function takeMerged(
  course: Course,
  merged: MergedWork,
  base: Files,
  reason: string,
): string | null {
  const place = course.store.takeMerged(merged.changes, base, reason);
  for (const [kata, time] of Object.entries(merged.changed)) course.noteEdit(kata, time);
  return place;
}

/** Earlier work under the student's name is theirs. That with no name is offered. */
export async function offerEarlierWork(course: Course): Promise<void> {
  const { student } = course;
  withdraw("earlier");
  for (const work of student ? await earlierWorkOn(course.pack) : []) {
    const { name } = work.details;
    if (course !== courses.current) return;
    if (!name) {
      const titles = titlesIn(course, work.files);
      const text = `This browser has earlier work with no name on it (${titles}). Is it yours?`;
      const take = () => claim(course, work).then(() => offerEarlierWork(course));
      notify("info", text, { key: "earlier", action: ["Yes, it is mine", take] });
    } else if (areSameNames([name], student?.names ?? [])) await claim(course, work);
  }
}

async function claim(course: Course, work: EarlierWork): Promise<void> {
  const { store } = course;
  const { current = null, changedAt = null, savedToFileAt = null } = work.details;
  const isFirst = store.files.size === 0;
  for (const [place, shelved] of work.shelf) store.shelve(shelved, place);
  await addWork(course, { files: Object.fromEntries(work.files), changed: {} });
  if (isFirst) store.note({ current, changedAt, downloadedAt: savedToFileAt });
  await store.sync();
  if (!store.trouble) await markClaimed(work);
}

/** Someone who joins or leaves a pair may take a copy of their work on this one pack. */
export async function offerWorkOf(before: Course, now: Course): Promise<void> {
  const [was, is] = [before.student?.names ?? [], now.student?.names ?? []];
  const isInBoth = was.some((name) => is.some((other) => areSameNames([name], [other])));
  if (!isInBoth || before.store === now.store || before.store.files.size === 0) return;
  const titles = titlesIn(before, before.store.files);
  const question = h("p", {}, `${nameOf(now.student)} would get a copy of: ${titles}.`);
  const title = `Carry on from the work of ${nameOf(before.student)}?`;
  if (await ask(title, question, "Bring it")) await addWork(now, before.kept());
}

/** Where there is no work yet it needs no Python, so it is there at once. */
async function addWork(course: Course, { files, changed }: Pick<Kept, "files" | "changed">) {
  const base = course.store.files;
  const merged =
    base.size > 0
      ? await python.learner_files.merge({ kept: course.kept(), files, changed })
      : { changes: files, katas: [], changed };
  takeMerged(course, merged, base, "Before other work was added");
}
