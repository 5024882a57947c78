/** The panel under the editors: the buttons, and the latest result. */

import { PythonError, ready } from "../../engine";
import type { Place, Running, Standing } from "../../engine/api";
import {
  announce,
  button,
  type Child,
  callout,
  fill,
  h,
  prose,
  reasonOf,
  refill,
  sentenceOf,
  spinner,
} from "../kit";
import { lamp } from "./lights";

const MOST_LIGHTS = 8;

type State = "checking" | "running" | "stopped" | "edited" | "checked" | "failed";

let isPythonReady = false;
ready.then(
  () => {
    isPythonReady = true;
  },
  () => {}, // The first check fails with the same error, and shows it.
);

export class Panel {
  readonly element: HTMLElement;
  readonly result = h("div", { class: "result" });
  private readonly status = h("p", { class: "check-status" });
  private readonly running = h("div", { class: "running" });
  private readonly lights = h("span", { class: "lamps", "aria-hidden": true });

  constructor(buttons: Child, trying: HTMLElement, replay: () => unknown) {
    const toReplay = button([this.lights, "Replay"], replay, {
      kind: "quiet",
      title: "Look back at your steps",
    });
    const body = { class: "panel-body", tabindex: 0, role: "group", "aria-label": "Details" };
    this.element = h(
      "section",
      { class: "panel", "aria-label": "Result" },
      h("h2", { class: "visually-hidden" }, "Result"),
      h("div", { class: "panel-bar" }, buttons, this.status, toReplay),
      this.running,
      h("div", body, this.result, trying),
    );
    const words = isPythonReady
      ? "Your result will appear here."
      : "Python is starting. Meanwhile, read the task and start typing.";
    fill(this.result, h("p", { class: "waiting muted" }, words));
  }

  setState(state: State): void {
    if (this.element.dataset.state === state) return;
    this.element.dataset.state = state;
    if (this.running.contains(document.activeElement))
      this.element.querySelector("button")?.focus();
    fill(this.running);
    if (state === "running") this.result.classList.add("outdated");
    const words = {
      checking: [spinner(), isPythonReady ? "Checking…" : "Starting Python…"],
      edited: "It checks when you pause.",
      running: "",
      stopped: "",
      checked: "",
      failed: "",
    };
    fill(this.status, words[state]);
  }

  /** Only the words change from one report to the next, so that Stop stays under the pointer. */
  showRunning({ message }: Running, stop: () => void): void {
    if (this.element.dataset.state !== "running") {
      this.setState("running");
      fill(this.running, spinner(), h("p"), button("Stop", stop, { icon: "stop" }));
      announce(message);
    }
    fill(this.running.querySelector("p") as HTMLElement, prose(message));
  }

  showStopped(place: Place | null): void {
    const where = place ? ` at ${place.file}, line ${place.line}` : "";
    const words = `Stopped${where}. If there is a loop there, see what should end it.`;
    this.setState("stopped");
    fill(this.running, h("p", {}, words));
    announce(words);
  }

  show(result: Child, { lights }: Standing): void {
    this.result.classList.remove("outdated");
    refill(this.result, result);
    fill(this.lights, lights.slice(-MOST_LIGHTS).map(lamp));
  }

  showFailure(error: unknown): void {
    const details = error instanceof PythonError && error.details;
    const words = [
      h("p", {}, h("b", {}, "There is no verdict. "), sentenceOf(error)),
      details && h("details", {}, h("summary", {}, "Details"), h("pre", {}, details)),
    ];
    this.result.classList.remove("outdated");
    refill(this.result, h("div", { class: "waiting" }, callout("warn", words)));
    this.setState("failed");
    announce("There is no verdict.", reasonOf(error));
  }
}
