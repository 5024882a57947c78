/** Replay: an attempt as a row of lights, and what was changed at each. */

import { python } from "../../engine";
import type { Change, Replay, ReplayStep } from "../../engine/api";
import { textOf } from "../editor/text";
import {
  type Child,
  capitalised,
  codeBlock,
  complain,
  counted,
  dateAndTime,
  dialog,
  fill,
  h,
} from "../kit";
import type { Bytes } from "../work/files";
import type { Folder } from "./folder";
import { lamp } from "./lights";
import { Stepper } from "./stepper";

const MOST_DIFF_LINES = 400;
const MOST_CHOICES = 50;
const DIFF_KINDS: Record<string, string> = { "+": "added", "-": "removed" };

export async function showReplay(folder: Folder): Promise<void> {
  const { course, card } = folder;
  const body = h("div", { class: "stack replay" });
  const show = async (attempt: number | null) => {
    const given = { kept: course.kept(), kata: card.id, attempt };
    const { replay, files, kept } = await python.learner_help.replay(given);
    const { steps } = replay;
    const none = "There are no steps in this attempt. Each check of changed files makes one.";
    const left = setAside("The files as you left them", files, steps.length === 0);
    const others = kept.map((its) =>
      setAside("An older version, kept when a file was opened", its),
    );
    fill(body, steps.length ? storyOf(steps) : h("p", {}, none), left, others);
    return replay;
  };
  const first = await show(null);
  const content = () => [first.attempts > 1 && attemptChooser(first, show), body];
  void dialog(`Replay: ${card.title}`, content, { wide: true });
}

function attemptChooser(
  { attempt, attempts: latest }: Replay,
  show: (attempt: number) => Promise<unknown>,
): HTMLElement {
  const numbers = Array.from({ length: Math.min(latest, MOST_CHOICES) }, (_, ago) => latest - ago);
  const option = (number: number) =>
    h("option", { value: number, selected: number === attempt }, [
      `Attempt ${number}`,
      number === latest ? " (the one that you are on)" : " (set aside)",
    ]);
  const chooser = h("select", { "aria-label": "Attempt" }, numbers.map(option));
  chooser.addEventListener("change", () => show(Number(chooser.value)).catch(complain));
  return h("div", {}, chooser);
}

function storyOf(steps: ReplayStep[]): Child {
  const shown = h("div", { class: "stack" });
  const caption = h("div", { class: "light", "aria-live": "polite" });
  // The stepper is the keyboard's way, so that a long row is not a long detour for Tab.
  const lamps = steps.map(({ number, light }, index) => {
    const named = { "aria-label": `Step ${number}: ${light}`, tabindex: -1 };
    return h("button", { ...named, onclick: () => stepper.goTo(index) }, lamp(light));
  });
  const stepper: Stepper = new Stepper(steps.length, (index) => {
    const step = steps[index] as ReplayStep;
    for (const [place, each] of lamps.entries()) each.ariaCurrent = place === index ? "step" : null;
    const title = `Step ${step.number} of ${steps.length}`;
    const hints = step.hints > 0 && `after ${counted(step.hints, "hint")}`;
    const about = [title, dateAndTime(step.time), hints].filter(Boolean).join(" · ");
    const words = [
      h("p", { class: "light-name" }, about),
      h("p", { class: "headline" }, `${capitalised(step.light)}: ${step.caption}`),
    ];
    fill(caption, lamp(step.light), h("div", {}, words));
    fill(shown, changesOf(step));
    return title;
  });
  stepper.goTo(0);
  return [h("div", { class: "story" }, lamps), stepper.element, caption, shown];
}

function changesOf({ changes }: ReplayStep): Child {
  if (changes === null) return h("p", { class: "muted" }, "The files of this step were not kept.");
  return changes.length ? changes.map(diffOf) : h("p", { class: "muted" }, "No file changed.");
}

function diffOf({ file, kind, diff }: Change): HTMLElement {
  const lines = diff.slice(1, MOST_DIFF_LINES + 1).map((line) => {
    const text = line.startsWith("@@") ? "  …" : `${line.charAt(0)} ${line.slice(1)}`;
    return h("span", { class: DIFF_KINDS[line.charAt(0)] }, `${text}\n`);
  });
  const more = diff.length - 1 - lines.length;
  return h(
    "div",
    { class: "diff" },
    h("h3", {}, kind === "changed" ? file : `${file} (${kind})`),
    lines.length > 0 && h("pre", {}, lines, more > 0 && `  … and ${counted(more, "more line")}`),
  );
}

function setAside(title: string, left: Record<string, Bytes>, open = false): Child {
  const files = Object.entries(left).map(([name, content]) =>
    h("div", { class: "diff" }, h("h3", {}, name), codeBlock(textOf(content) ?? "")),
  );
  const summary = h("summary", {}, title);
  return files.length > 0 && h("details", { open }, summary, h("div", { class: "stack" }, files));
}
