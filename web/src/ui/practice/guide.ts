/** What the learner reads: the statement or the tutorial's step, and any hints. */

import type { Hinted, KataCard, TutorialStep } from "../../engine/api";
import {
  announce,
  type Child,
  codeBlock,
  fill,
  h,
  icon,
  iconButton,
  paragraph,
  refill,
} from "../kit";
import type { Task } from "./folder";
import { statementOf } from "./statement";

export class Guide {
  readonly element: HTMLElement;
  /** They have a place of their own, so they stay in view while the task is scrolled. */
  readonly hints = h("section", {
    class: "hints",
    tabindex: 0,
    "aria-label": "Hints",
    hidden: true,
  });
  /** What the hints on show are about. */
  topic: string | null = null;
  private readonly lesson = h("div", { class: "lesson" });
  private readonly task = h("div", { class: "stack task" });
  private readonly whole = h("details", { open: true });
  private shownStep = "";

  constructor(private readonly card: KataCard) {
    const statement = statementOf(card.statement);
    const task = card.first_step
      ? [this.lesson, fill(this.whole, h("summary", {}, "The whole task"), statement)]
      : statement;
    this.element = h(
      "section",
      { class: "guide-text", tabindex: 0, "aria-label": "The task" },
      h("h1", {}, card.title),
      this.task,
      task,
    );
  }

  get hasStep(): boolean {
    return this.shownStep !== "";
  }

  showTask(task: Task, chooser: Child): void {
    const { tasks, terms } = this.card;
    const note = tasks[task];
    const bar = `To pass, your tests must catch ${terms.catch}% of the wrong programs.`;
    refill(
      this.task,
      chooser,
      note && h("div", { class: "lesson-task" }, statementOf(note)),
      terms.catch < 100 && task !== "fix" && h("p", { class: "muted small" }, bar),
    );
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

  showHints({ given, total, topic }: Hinted): void {
    const title = (index: number) => `Hint ${index + 1} of ${total}`;
    const cards = given.map(({ text, code }, index) =>
      hintCard(title(index), paragraph(text), code && codeBlock(code)),
    );
    const none = "The kata passes, so there is nothing to hint at.";
    if (given.length < total) cards.at(-1)?.append(more());
    const hide = iconButton("close", "Hide the hints", () => this.clearHints());
    fill(this.hints, hide, cards.length ? cards : hintCard("No hint", h("p", {}, none)));
    this.hints.hidden = false;
    this.topic = topic;
    this.hints.scrollTop = (this.hints.lastElementChild as HTMLElement).offsetTop;
    const last = given.at(-1);
    if (last) announce(`${title(given.length - 1)}:`, last.text, last.code);
    else announce(none);
  }

  clearHints(): void {
    if (this.hints.contains(document.activeElement)) this.element.focus();
    fill(this.hints).hidden = true;
    this.topic = null;
  }
}

function hintCard(title: string, ...content: Child[]): HTMLElement {
  return h("div", { class: "hint" }, h("h2", {}, icon("bulb"), title), content);
}

function more(): HTMLElement {
  return h("p", { class: "muted small" }, "Still stuck? Press Hint again.");
}
