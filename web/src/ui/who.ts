/** Who is working? It is asked when work begins, and when somebody else takes a turn. */

import { ask, button, callout, field, fill, h, refill, sentenceOf, UserError } from "./kit";
import { courses, titleOf } from "./work/course";
import type { Roster, Student } from "./work/host";
import { areSameNames, nameOf, tidiedName } from "./work/names";
import { chooseAndOpen, offerWorkOf } from "./work/opening-files";

const LONGEST_NAME = 48; // A pair's must fit in a hand-in's 100 characters.

export function whoScreen(roster: Roster): HTMLElement {
  const { student, pack } = courses.current;
  const known = h("div");
  const showKnown = () => refill(known, returning(roster));
  showKnown();
  void courses.recallOthers().then(showKnown);
  return h(
    "div",
    { class: "page narrow who" },
    h(
      "div",
      { class: "stack" },
      h("h1", {}, "Who is working?"),
      h(
        "p",
        { class: "lead" },
        pack.assignment && `This is ${titleOf(pack)}. `,
        "Your name keeps your work apart from other people's. It is not a password: " +
          "anyone who uses this browser can choose it, and see or change your work.",
      ),
    ),
    known,
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, courses.hasOthersWork ? "Someone new" : "Start"),
      namesForm([], "Start", (names) => begin(roster, names)),
    ),
    h(
      "div",
      { class: "row" },
      button("Carry on from a saved file", chooseAndOpen, { icon: "folder" }),
    ),
    student &&
      h(
        "details",
        {},
        h("summary", {}, `Correct the name ${nameOf(student)}`),
        h(
          "div",
          { class: "card stack" },
          h(
            "p",
            {},
            "This changes the name on all your work. To work as a pair, start with both names above.",
          ),
          namesForm(student.names, "Change it", (names) => rename(roster, student, names)),
        ),
      ),
  );
}

/** The names that have work here, those that an earlier release stored among them. */
function namesWithWork({ students }: Roster): string[][] {
  const earlier = courses.earlier.flatMap(({ details: { name } }) => (name ? [[name]] : []));
  const all = [...students.map(({ names }) => names), ...earlier];
  const once = all.filter((it, index) => all.findIndex((o) => areSameNames(it, o)) === index);
  return once.sort((one, other) => String(one).localeCompare(String(other)));
}

function returning(roster: Roster): HTMLElement | false {
  const choices = namesWithWork(roster).map((names) =>
    button(nameOf({ names }), () => courses.become(courses.studentNamed(names)), {
      class: "large",
      icon: "person",
      "data-focus": String(names),
    }),
  );
  const parts = [h("h2", {}, "Carry on as"), h("div", { class: "row" }, choices)];
  return choices.length > 0 && h("section", { class: "card stack" }, parts);
}

async function isTaken(roster: Roster, names: string[]): Promise<boolean> {
  await roster.refresh();
  return namesWithWork(roster).some((others) => areSameNames(names, others));
}

async function begin(roster: Roster, names: string[]): Promise<void> {
  if (await isTaken(roster, names)) {
    const advice = "If that is someone else, press Cancel and add more to your name.";
    const title = `${nameOf({ names })} has been here before`;
    if (!(await ask(title, h("p", {}, advice), "That is me"))) return;
  }
  const before = courses.current;
  await courses.become(courses.studentNamed(names));
  await offerWorkOf(before, courses.current);
}

async function rename(roster: Roster, student: Student, names: string[]): Promise<void> {
  if (!areSameNames(student.names, names) && (await isTaken(roster, names))) {
    throw new UserError(`${nameOf({ names })} has work here already, so choose another name.`);
  }
  await courses.become({ ...student, names });
}

function namesForm(
  [name, partner]: string[],
  yes: string,
  take: (names: string[]) => Promise<void>,
): HTMLElement {
  const input = (value?: string) =>
    h("input", { value, maxlength: LONGEST_NAME, autocomplete: "off", spellcheck: "false" });
  const [first, second] = [input(name), input(partner)];
  const problem = h("div", { role: "alert" });
  const submit = async () => {
    const [own, other] = [tidiedName(first.value), tidiedName(second.value)];
    try {
      if (!own) throw new UserError("Type your name first.");
      await take(other && !areSameNames([own], [other]) ? [own, other] : [own]);
    } catch (error) {
      fill(problem, callout("bad", sentenceOf(error)));
      first.focus();
    }
  };
  return h(
    "form",
    { class: "stack", onsubmit: (event) => event.preventDefault() },
    h(
      "div",
      { class: "fields" },
      field("Your name", first, "Write it in full, as your teacher knows it."),
      (!name || partner !== undefined) &&
        field("Partner, if you have one", second, "You work together, and both get the grade."),
    ),
    problem,
    h("div", { class: "row" }, button(yes, submit, { kind: "primary", type: "submit" })),
  );
}
