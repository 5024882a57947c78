/** A check's result. Its words are Python's: this only lays them out. */

import type { Checked, Example, LinePair, Place, VerdictLine } from "../../engine/api";
import {
  button,
  type Child,
  callout,
  capitalised,
  h,
  highlighted,
  type IconName,
  icon,
  type Prose,
  paragraph,
  plainText,
  prose,
} from "../kit";
import { lamp } from "./lights";

const STATUS_SIGNS: Record<string, IconName> = { passed: "check", failed: "cross" };

// Most of a kata is spent with verdicts that have not passed, and that is no failure.
const STATUS_WORDS: Record<string, string> = { failed: "not yet", skipped: "not checked" };

export function resultOf(checked: Checked, goTo: (place: Place) => void, onward: Child): Child {
  const { view, step } = checked;
  const isGuided = step !== null && !step.is_detour;
  const { place } = view;
  const link =
    place &&
    !isGuided &&
    button(`Go to ${place.file}, line ${place.line}`, () => goTo(place), {
      class: "link",
      "data-focus": "place",
    });
  const heading = h(
    "div",
    { class: "light" },
    lamp(view.light),
    h(
      "div",
      {},
      h("p", { class: "light-name" }, h("span", {}, lightWords(checked)), link),
      h("p", { class: "headline" }, prose(headlineOf(checked))),
    ),
  );
  const explanation = [
    paragraph(view.detail),
    facts([...exampleFacts(view.example), ["It printed", view.printed.join("\n")]]),
    lineByLine(view.example?.lines ?? []),
    view.next_step.length > 0 && next(view.next_step),
  ];
  const findings = h(
    "div",
    { class: "findings" },
    isGuided
      ? step.task.length > 0 && next("read this step of the lesson, and type its code.")
      : explanation,
    onward,
    !isGuided && [list("Notes", view.notes), list("If you like, tidy up", view.suggestions)],
  );
  return [
    h(
      "div",
      { class: checked.is_finished ? "verdict-main finished" : "verdict-main" },
      heading,
      findings,
    ),
    // The tutorial brings in one idea at a time, and the verdicts come last.
    (!step || view.passed) &&
      h(
        "div",
        { class: "verdict-side" },
        h("h3", {}, "To pass this kata"),
        h("ul", { class: "verdicts" }, view.verdicts.map(verdictOf)),
      ),
  ];
}

function next(words: Prose): HTMLElement {
  return h("div", { class: "next" }, callout("info", h("b", {}, "Next: "), prose(words)));
}

export function spoken(checked: Checked): string {
  const { view, step } = checked;
  const advice = step && !step.is_detour ? [...step.text, step.task] : [view.next_step];
  const verdicts = view.verdicts
    .map(({ label, status }) => `${label} ${STATUS_WORDS[status] ?? status}`)
    .join(", ");
  return plainText(`${lightWords(checked)}.`, headlineOf(checked), ...advice, `${verdicts}.`);
}

function lightWords({ view, light_meaning }: Checked): string {
  return `${capitalised(view.light)}: ${light_meaning}`;
}

function headlineOf({ view, step }: Checked): Prose {
  if (!step || step.is_detour || step.is_done) return view.headline;
  return `Step ${step.number} of ${step.total}: ${step.title}`;
}

type Fact = [label: string, value: Child];

function exampleFacts(example: Example | null): Fact[] {
  if (!example) return [];
  if (example.lines.length > 0) return [["Example", highlighted(example.code)]];
  return [
    [example.expected === null ? "Code" : "Example", highlighted(example.code)],
    ["Expected", example.expected],
    ["Actual", example.actual],
  ];
}

/** What a program should print, beside what it did. A sign marks each line that differs. */
function lineByLine(lines: LinePair[]): Child {
  const cell = (text: string | null) =>
    h("td", {}, text === null ? h("i", { class: "muted" }, "no line") : h("samp", {}, text));
  const row = ({ number, expected, actual, is_same }: LinePair) => {
    const sign = !is_same && [icon("cross"), h("span", { class: "visually-hidden" }, "differs")];
    const head = h("th", { scope: "row" }, number, sign);
    return h("tr", { class: !is_same && "differs" }, head, cell(expected), cell(actual));
  };
  const heads = ["Line", "Should print", "Prints"].map((it) => h("th", { scope: "col" }, it));
  return lines.length > 0 && h("table", { class: "printout" }, h("tr", {}, heads), lines.map(row));
}

/** Labelled pieces of code or output. Those with no value are left out. */
export function facts(all: Fact[]): Child {
  const rows = all.filter(([, value]) => value);
  const row = ([label, value]: Fact) => [h("dt", {}, label), h("dd", {}, value)];
  return rows.length > 0 && h("dl", { class: "facts" }, rows.map(row));
}

function list(title: string, items: readonly Prose[]): Child {
  if (items.length === 0) return null;
  const rows = items.map((item) => h("li", {}, prose(item)));
  return h("div", { class: "remarks" }, h("h3", {}, title), h("ul", {}, rows));
}

function verdictOf({ name, label, meaning, status, text }: VerdictLine): HTMLElement {
  return h(
    "li",
    { class: `verdict ${status}`, "data-verdict": name },
    h("span", { class: "verdict-sign" }, icon(STATUS_SIGNS[status] ?? "dash")),
    h(
      "div",
      {},
      h(
        "p",
        { class: "verdict-name" },
        h("b", {}, capitalised(label)),
        " ",
        h("span", {}, meaning),
      ),
      " ",
      h(
        "p",
        { class: "verdict-text" },
        h("b", {}, STATUS_WORDS[status] ?? status),
        text.length > 0 && [": ", prose(text)],
      ),
    ),
  );
}
