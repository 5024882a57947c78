/** Try: one call on the learner's code, to step through line by line. */

import { python } from "../../engine";
import type { Place, Trace, TraceStep } from "../../engine/api";
import {
  announce,
  button,
  type Child,
  callout,
  codeBlock,
  fill,
  h,
  highlighted,
  icon,
  iconButton,
  isAbort,
  paragraph,
  reasonOf,
  sentenceOf,
  spinner,
  uniqueId,
} from "../kit";
import type { Folder } from "./folder";
import { facts } from "./result";
import { Stepper } from "./stepper";

interface Listeners {
  onStep(place: Place | null): void;
  onClose(): void;
}

export class Trying {
  readonly element: HTMLElement;
  /** For a program, it holds the lines that are typed. */
  private readonly call: HTMLInputElement | HTMLTextAreaElement;
  private readonly body = h("div", { class: "trace" });
  private running = new AbortController();

  constructor(
    private readonly folder: Folder,
    private readonly listeners: Listeners,
  ) {
    const { is_program } = folder.card;
    this.call = h(is_program ? "textarea" : "input", {
      id: uniqueId(),
      autocapitalize: "off",
      autocomplete: "off",
      spellcheck: "false",
      placeholder: is_program
        ? "One line for each input(). Then press Run"
        : "Type a call, or leave it empty to see what fails",
    });
    const onsubmit = (event: Event) => {
      event.preventDefault();
      void this.run(this.call.value);
    };
    this.element = h(
      "div",
      { class: "trying", hidden: true },
      h(
        "form",
        { onsubmit },
        h("label", { for: this.call.id }, is_program ? "Lines to type" : "Try a call"),
        this.call,
        button("Run", () => {}, { type: "submit" }),
        iconButton("close", "Back to the result", listeners.onClose),
      ),
      this.body,
    );
  }

  open(): Promise<void> {
    this.element.hidden = false;
    this.call.value = "";
    if (matchMedia("(pointer: fine)").matches) this.call.focus(); // On a tablet, keys would cover it.
    return this.run(null);
  }

  close(): void {
    this.running.abort();
    this.element.hidden = true;
  }

  private async run(call: string | null): Promise<void> {
    this.running.abort();
    this.running = new AbortController();
    const { signal } = this.running;
    this.listeners.onStep(null);
    fill(this.body, h("p", { class: "row muted" }, spinner(), "Running…"));
    try {
      const { kept, card } = this.folder;
      const trace = await python.learner_help.trace({ kept, kata: card.id, call }, { signal });
      if (!this.call.value && !card.is_program && isOneCall(trace)) this.call.value = trace.call;
      fill(this.body, this.stepsOf(trace), outcomeOf(trace, this.call.value));
      const result = trace.result && `${trace.call}: ${trace.result}.`;
      const expected = trace.expected && `Expected: ${trace.expected}.`;
      announce(result, expected, trace.remark);
    } catch (error) {
      if (isAbort(error)) return;
      fill(this.body, callout("bad", sentenceOf(error)));
      announce(reasonOf(error));
    }
  }

  private stepsOf({ steps, total }: Trace): Child {
    if (steps.length === 0) return null;
    const shown = h("div", { class: "stack", "aria-live": "polite" });
    const stepper = new Stepper(steps.length, (index) => {
      const step = steps[index] as TraceStep;
      const title = `Step ${step.number.toLocaleString("en")} of ${total.toLocaleString("en")}`;
      const skipped = step.number - (steps[index - 1]?.number ?? 0) - 1;
      fill(shown, stepOf(step, title, skipped));
      this.listeners.onStep(step.place);
      return title;
    });
    stepper.goTo(0);
    return h("div", { class: "stack" }, stepper.element, shown);
  }
}

function isOneCall({ call }: Trace): boolean {
  return call.includes("(") && !call.includes("\n");
}

function stepOf(step: TraceStep, title: string, skipped: number): Child {
  const what = { call: `${step.function} starts`, line: "", back: "back from a call" }[step.kind];
  const where = [`${step.place.file}, line ${step.place.line}`, what].filter(Boolean).join(", ");
  const gap = skipped > 0 && ` (${skipped.toLocaleString("en")} steps before it were not kept)`;
  const variable = ([name, value]: [string, string]) => {
    const isNew = Object.hasOwn(step.changed, name);
    const news = isNew && h("span", { class: "visually-hidden" }, " (just set)");
    return h("li", { class: isNew && "changed" }, `${name} = ${value}`, news);
  };
  const variables = Object.entries(step.variables).map(variable);
  return [
    h("p", { class: "small" }, h("b", {}, title), h("span", { class: "muted" }, ` ${where}`, gap)),
    facts([
      ["Line", highlighted(step.source.trim())],
      ["Condition", step.condition !== null && (step.condition ? "is true" : "is false")],
      ["Values", variables.length > 0 && h("ul", { class: "values" }, variables)],
      ["Prints", step.printed.trimEnd()],
      ["Returns", step.returned],
      ["Raises", step.raised],
    ]),
  ];
}

function outcomeOf(trace: Trace, typed: string): HTMLElement {
  const judgement =
    trace.is_right !== null &&
    (trace.is_right
      ? h("span", { class: "badge good" }, icon("check"), "Right")
      : h("span", { class: "badge bad" }, icon("cross"), "Wrong"));
  return h(
    "div",
    { class: "stack outcome" },
    h("div", { class: "row" }, h("h3", {}, "In the end"), judgement),
    facts([
      ["Call", trace.call !== typed.trim() && highlighted(trace.call)],
      ["Result", trace.result],
      ["Expected", trace.expected],
      ["It printed", trace.printed.trimEnd()],
    ]),
    [trace.about, trace.remark].map((text) => paragraph(text, { class: "small" })),
    trace.slip?.mended && codeBlock(trace.slip.mended),
  );
}
