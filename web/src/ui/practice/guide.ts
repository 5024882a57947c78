/** What the learner reads: the statement or the tutorial's step, and any hints. */

import type { Hinted, KataCard, TutorialStep } from "../../engine/api";
import { announce, type Child, codeBlock, fill, h, icon, paragraph } from "../kit";
import { statementOf } from "./statement";

export class Guide {
  readonly element: HTMLElement;
  private readonly lesson = h("div", { class: "lesson" });
  private readonly hints = h("div", { class: "hints" });
  private readonly whole = h("details", { open: true });
  private shownStep = "";

  constructor(card: KataCard) {
    const statement = statementOf(card.statement);
    const task = card.first_step
      ? [this.lesson, fill(this.whole, h("summary", {}, "The whole task"), statement)]
      : statement;
    this.element = h(
      "section",
      { class: "guide-text", tabindex: 0, "aria-label": "The task" },
      h("h1", {}, card.title),
      task,
      this.hints,
    );
  }

  get hasStep(): boolean {
    return this.shownStep !== "";
  }

  showStep(step: TutorialStep): void {
    if (!this.hasStep) this.whole.open = false;
    if (JSON.stringify(step) === this.shownStep) return;
    this.shownStep = JSON.stringify(step);
    const count = `Step ${step.number} of ${step.total}`;
    const words = h(
      "div",
      { class: "stack" },
      h("h2", {}, h("span", { class: "step-count" }, count), " ", step.title),
      step.text.map((text) => paragraph(text)),
    );
    const task = h(
      "div",
      { class: "lesson-task" },
      paragraph(step.task),
      step.code && codeBlock(step.code),
      paragraph(step.then),
    );
    fill(
      this.lesson,
      h("progress", { max: step.total, value: step.number, "aria-label": count }),
      h("div", { class: "lesson-step" }, words, step.task.length > 0 && task),
    );
    this.element.scrollTop = 0;
  }

  showHints({ given, total }: Hinted): void {
    const title = (index: number) => `Hint ${index + 1} of ${total}`;
    const cards = given.map(({ text, code }, index) =>
      hintCard(title(index), paragraph(text), code && codeBlock(code)),
    );
    const none = "The kata passes, so there is nothing to hint at.";
    if (given.length < total) cards.at(-1)?.append(more());
    fill(this.hints, cards.length ? cards : hintCard("No hint", h("p", {}, none)));
    this.hints.lastElementChild?.scrollIntoView({ block: "nearest" });
    const last = given.at(-1);
    if (last) announce(`${title(given.length - 1)}:`, last.text, last.code);
    else announce(none);
  }

  clearHints(): void {
    fill(this.hints);
  }
}

function hintCard(title: string, ...content: Child[]): HTMLElement {
  return h("div", { class: "hint" }, h("h2", {}, icon("bulb"), title), content);
}

function more(): HTMLElement {
  return h("p", { class: "muted small" }, "Still stuck? Press Hint again.");
}
