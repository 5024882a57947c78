/** The first screen: what to do next, and every kata with how far it has got. */

import "./home.css";
import type { KataCard, Opening, Overview, Standing } from "../engine/api";
import { acceptDrops, button, type Child, complain, counted, h, icon, refill } from "./kit";
import { taskName } from "./practice/attempts";
import { lamp } from "./practice/lights";
import { type Course, courses, titleOf } from "./work/course";
import { host } from "./work/hosts";
import { nameOf } from "./work/names";
import { chooseAndOpen, openFile } from "./work/opening-files";
import { showShelf, startAfresh } from "./work/shelf";

const CYCLE: [light: string, title: string, text: string][] = [
  ["red", "Write a test", "Say what your code should do, and watch the test fail."],
  ["green", "Make it pass", "Write just enough code to turn the light green."],
  ["tidy", "Tidy up", "Make the code clearer. Then go round again."],
];

const IN_A_BROWSER =
  "It is saved in this browser as you type. But a browser can clear what it has stored, " +
  "so save to a file at the end of each lesson. Open that file here to carry on.";
const IN_A_PLATFORM =
  "The platform keeps it, and the best total so far goes to your teacher, so there is nothing to hand " +
  "in. Work in one window at a time, and before you leave, see that the top bar says Saved.";

export function homeScreen(course: Course, footer: Child, signal: AbortSignal): HTMLElement {
  const next = h("div", { class: "stack" });
  const katas = h("section", { class: "stack", "aria-label": "Katas" });
  const show = () => {
    const { overview, store } = course;
    const isOfThisKata = overview?.current === (store.details.current ?? null);
    refill(next, isOfThisKata ? leadOf(course, overview) : null);
    refill(katas, listOf(course, overview?.standings ?? {}));
  };
  const update = async () => {
    show();
    if (course.store.files.size === 0 && course.overview?.lead === "begin") return;
    await course.updateOverview();
    if (!signal.aborted) show();
  };
  course.store.on("files", () => update().catch(complain), signal);
  update().catch(complain);

  const title = course.pack.assignment ? titleOf(course.pack) : "Learn Python, one test at a time";
  const page = h(
    "div",
    { class: "page home" },
    courses.packs.size > 1 && switcher(course),
    h(
      "div",
      { class: "hero" },
      h("div", { class: "stack" }, h("h1", {}, title), next),
      h("ol", { class: "cycle card", "aria-label": "How it works" }, CYCLE.map(stageOf)),
    ),
    katas,
    yourWork(course),
    footer,
  );
  acceptDrops(page, ({ files: [file] }) => file && openFile(file).catch(complain));
  return page;
}

function stageOf([light, title, text]: (typeof CYCLE)[number]): HTMLElement {
  const sign = light === "tidy" ? h("span", { class: "lamp tidy" }, icon("again")) : lamp(light);
  return h("li", {}, sign, h("div", {}, h("b", {}, title), h("p", { class: "muted" }, text)));
}

function leadOf(course: Course, overview: Overview): Child {
  const { tutorial, katas, assignment } = course.pack;
  const link = (card: KataCard, label: string, isPrimary = true) => {
    const classes = `button large ${isPrimary ? "primary" : ""}`;
    const attributes = { class: classes, href: `#/kata/${card.id}`, "data-focus": label };
    return h("a", attributes, label, isPrimary && icon("right"));
  };
  const say = (text: string, ...links: Child[]) => [
    h("p", { class: "lead" }, text),
    h("div", { class: "row" }, links),
  ];
  const handIn =
    assignment && !host.gradebook
      ? " When you have finished, press Save to a file, and hand that in."
      : "";
  const [last, next] = [course.card(overview.current), course.card(overview.next)];
  if (overview.lead === "resume" && last) {
    return say(
      `Welcome back, ${nameOf(course.student)}. Your work is as you left it.${handIn}`,
      link(last, `Go on with ${last.title}`),
    );
  }
  if (!next) return say(`You have passed every kata. Well done!${handIn}`);
  if (overview.lead === "go on" || !tutorial) {
    return say(`Ready for another kata?${handIn}`, link(next, `Next kata: ${next.title}`));
  }
  const newcomers = h(
    "p",
    { class: "muted small" },
    "New to tests? The tutorial takes about ten minutes.",
  );
  if (assignment) {
    const task = `You have ${counted(katas.length, "kata")} to do.${handIn}`;
    const links = [link(next, "Start the first kata"), link(tutorial, "Start the tutorial", false)];
    return [say(task, links), newcomers];
  }
  const welcome =
    "A kata is a small programming puzzle. You write the tests and the code, " +
    "and katabox checks both as you type.";
  const links = [link(tutorial, "Start the tutorial"), link(next, "Skip to the first kata", false)];
  return [say(welcome, links), newcomers];
}

function listOf(course: Course, standings: Record<string, Standing>): Child {
  const { katas, tutorial } = course.pack;
  const isPassed = (card: KataCard) => standings[card.id]?.state === "passed";
  const passed = katas.filter(isPassed).length;
  const count = `${passed} of ${katas.length} passed`;
  const cardOf = (card: KataCard) => {
    const number = card === tutorial ? "Tutorial" : `Kata ${katas.indexOf(card) + 1}`;
    const state = isPassed(card)
      ? h("span", { class: "badge good" }, icon("check"), "Passed")
      : course.isStarted(card) && h("span", { class: "badge info" }, "Started");
    const link = h(
      "a",
      { class: "card kata", href: `#/kata/${card.id}`, "data-focus": card.id },
      h("div", { class: "spread" }, h("span", { class: "kata-number" }, number), state),
      h("h3", {}, card.title),
      h("p", {}, card.summary),
      h("p", { class: "muted small" }, card.practises.join(" · ")),
      recordOf(standings[card.id]),
    );
    return h("li", {}, link);
  };
  return [
    h(
      "div",
      { class: "spread" },
      h("h2", {}, course.pack.assignment ? "Katas" : "Katas, easiest first"),
      h(
        "p",
        { class: "tally" },
        count,
        h("progress", { max: katas.length, value: passed, "aria-label": "Katas passed" }),
      ),
    ),
    h("ul", { class: "cards" }, course.cards.map(cardOf)),
  ];
}

function recordOf(standing: Standing | undefined): Child {
  if (!standing) return null;
  const { task, is_test_first, attempt, hints, saw_solution, lights } = standing;
  const parts = [
    task !== "write" && taskName(task),
    lights.length > 0 && counted(lights.length, "step"),
    is_test_first && "test first",
    attempt > 1 && `attempt ${attempt}`,
    hints > 0 && counted(hints, "hint"),
    saw_solution && "solution seen",
  ].filter(Boolean);
  return parts.length > 0 && h("p", { class: "kata-record small" }, parts.join(" · "));
}

function switcher(current: Course): HTMLElement {
  const choice = (pack: Opening) =>
    button(titleOf(pack), () => courses.open(pack), { "aria-pressed": pack === current.pack });
  const choices = [...courses.packs.values()].map(choice);
  return h("div", { class: "row switcher", role: "group", "aria-label": "Assignments" }, choices);
}

function yourWork(course: Course): HTMLElement {
  return h(
    "section",
    { class: "card stack", "aria-label": "Your work" },
    h("h2", {}, "Your work"),
    h("p", { class: "muted" }, host.gradebook ? IN_A_PLATFORM : IN_A_BROWSER),
    h(
      "div",
      { class: "row" },
      button(
        courses.isFixed ? "Open saved work" : "Open saved work or an assignment",
        chooseAndOpen,
        {
          icon: "folder",
        },
      ),
      course.student &&
        host.roster && [
          button("Work that was set aside", () => showShelf(course), { kind: "quiet" }),
          button("Clear my work", () => startAfresh(course), { kind: "quiet" }),
        ],
    ),
  );
}
