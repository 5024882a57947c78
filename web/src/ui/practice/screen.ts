/** The screen on which a kata is done. This file joins its parts. */

import "./practice.css";
import "./result.css";
import { python } from "../../engine";
import type { Checked, Place, Running, Standing, TutorialStep } from "../../engine/api";
import { announce, button, type Child, h, icon, refill } from "../kit";
import { attemptButtons, begin, onwardButtons, taskChooser, wantsToBegin } from "./attempts";
import { Bench } from "./bench";
import { Checks, type Occasion } from "./checks";
import { divider } from "./divider";
import type { Folder, Task } from "./folder";
import { Guide } from "./guide";
import { Panel } from "./panel";
import { showReplay } from "./replay";
import { resultOf, spoken } from "./result";
import { Trying } from "./trying";

export class Practice {
  readonly element: HTMLElement;
  private readonly guide: Guide;
  private readonly bench: Bench;
  private readonly panel: Panel;
  private readonly trying: Trying;
  private readonly checks: Checks;
  private readonly extras = h("div", { class: "guide-tools" });
  private readonly passed = h("span", { class: "badge good" }, icon("check"), "Passed");
  private readonly tryButton = button("Try", () => this.openTrying(), {
    icon: "steps",
    title: "Watch your code run, line by line",
  });
  private failingPlace: Place | null = null;
  private lastSpoken = "";

  constructor(
    private readonly folder: Folder,
    private readonly signal: AbortSignal,
  ) {
    const { course, card } = folder;
    this.guide = new Guide(card);
    this.bench = new Bench(folder, (editor) => {
      this.panel.setState("edited");
      this.checks.edited(editor?.isMidLine);
    });
    this.checks = new Checks(folder, {
      topic: () => this.guide.topic,
      onStart: () => this.panel.setState("checking"),
      onRunning: (running) => this.showRunning(running),
      onResult: (...result) => this.show(...result),
      onFailure: (error) => {
        this.closeTrying();
        this.panel.showFailure(error);
      },
    });
    this.trying = new Trying(folder, {
      onStep: (place) => this.bench.mark("traced", place),
      onClose: () => this.closeTrying(),
    });
    this.panel = new Panel(this.buttons(), this.trying.element, () => showReplay(folder));
    this.element = this.layOut();

    const onKey = (event: KeyboardEvent) => {
      const isCheck = event.key === "Enter" && (event.ctrlKey || event.metaKey);
      if (!isCheck || document.querySelector("dialog")) return;
      event.preventDefault();
      this.checkNow();
    };
    addEventListener("keydown", onKey, { signal });
    course.store.on("files", () => this.followStore(), signal);
    signal.addEventListener("abort", () => {
      this.checks.stop();
      this.trying.close();
      this.bench.close();
    });
    if (card.first_step && !folder.isStarted) this.showStep(card.first_step);
    this.showExtras(folder.standing);
    this.checks.request(folder.isStarted ? "paused" : "looked");
  }

  private layOut(): HTMLElement {
    const exit = this.folder.trialExit;
    const link = { class: "button quiet", href: exit ?? "#/" };
    const back = h("a", link, icon("left"), exit ? "Back to making it" : "All katas");
    return h(
      "div",
      { class: "practice" },
      h(
        "div",
        { class: "guide" },
        h("div", { class: "guide-head" }, back, this.passed),
        this.guide.element,
        this.guide.hints,
        this.extras,
      ),
      divider({ label: "Width of the task", property: "--guide", share: 29, isUpright: true }),
      h(
        "div",
        { class: "work" },
        this.bench.element,
        divider({
          label: "Height of the result",
          property: "--panel",
          share: 48,
          isUpright: false,
        }),
        this.panel.element,
      ),
    );
  }

  private buttons(): Child[] {
    const keys = h("span", { class: "shortcut", "aria-hidden": true }, "Ctrl+Enter");
    const check = { kind: "primary", icon: "play", "aria-keyshortcuts": "Control+Enter" } as const;
    return [
      button(["Check", keys], () => this.checkNow(), check),
      this.folder.card.terms.hints !== "none" &&
        button("Hint", () => this.hint(), { icon: "bulb", title: "Get one more hint" }),
      this.tryButton,
    ];
  }

  private showExtras(standing: Standing | undefined): void {
    const { folder } = this;
    this.guide.showTask(
      folder.task,
      taskChooser(folder, (task) => this.again(task)),
    );
    this.bench.showTask();
    this.tryButton.hidden = folder.task === "test"; // There is no code to follow.
    this.passed.hidden = standing?.state !== "passed";
    refill(
      this.extras,
      attemptButtons(this.folder, standing, () => this.again()),
    );
  }

  private checkNow(): void {
    this.folder.write();
    this.closeTrying();
    this.checks.request("asked");
  }

  private showRunning(running: Running): void {
    this.failingPlace = null;
    this.bench.mark("traced", running.place);
    this.panel.showRunning(running, () => {
      this.checks.stop();
      this.panel.showStopped(running.place);
    });
  }

  private show(checked: Checked, occasion: Occasion, isCurrent: boolean): void {
    const { view, step, standing } = checked;
    const words = spoken(checked);
    if (this.bench.hasFileOnWrongSide) this.bench.refresh();
    if (isCurrent && checked.settled_topic === this.guide.topic) this.guide.clearHints();
    if (words !== this.lastSpoken || occasion === "asked") announce(words);
    // While they copy a step's code, a half-typed line must not take the step away.
    if (step && !(step.is_detour && occasion === "paused" && this.guide.hasStep))
      this.showStep(step);
    this.lastSpoken = words;
    this.failingPlace = isCurrent && (!step || step.is_detour) ? view.place : null;
    if (!this.trying.element.contains(document.activeElement)) this.closeTrying();
    const onward = checked.is_finished && onwardButtons(this.folder, standing);
    this.panel.show(
      resultOf(checked, (place) => this.bench.goTo(place), onward),
      standing,
    );
    this.panel.setState(isCurrent ? "checked" : "edited");
    this.showExtras(standing);
  }

  private showStep(step: TutorialStep): void {
    this.guide.showStep(step);
    this.bench.pointTo(step.file);
  }

  private async hint(): Promise<void> {
    const { folder, signal } = this;
    folder.write();
    await this.checks.settled();
    this.guide.showHints(await folder.record((it) => python.learner_help.hint(it, { signal })));
  }

  private async openTrying(): Promise<void> {
    await this.checks.settled();
    if (this.signal.aborted) return;
    this.panel.result.hidden = true;
    await this.trying.open();
  }

  private closeTrying(): void {
    if (this.trying.element.contains(document.activeElement)) this.tryButton.focus();
    this.trying.close();
    this.panel.result.hidden = false;
    this.bench.mark("failing", this.failingPlace);
  }

  private async again(task?: Task): Promise<void> {
    if (!(await wantsToBegin(this.folder, task))) return;
    this.checks.stop();
    await begin(this.folder, task);
    if (this.signal.aborted) return;
    this.bench.refresh();
    this.guide.clearHints();
    this.showExtras(this.folder.standing);
    this.panel.setState("checking");
    this.checks.request("looked");
  }

  private followStore(): void {
    if (!this.bench.isBehind) return;
    this.bench.refresh();
    this.panel.setState("edited");
    this.checks.replaced();
  }
}
