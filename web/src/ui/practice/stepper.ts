/** Buttons and a slider for going forward and back through steps. */

import { button, h, iconButton } from "../kit";

export class Stepper {
  readonly element: HTMLElement;
  private readonly slider: HTMLInputElement;
  private readonly back: HTMLElement[];
  private readonly forward: HTMLElement[];

  constructor(
    private readonly count: number,
    /** Show a step, and return what a screen reader should call it. */
    private readonly show: (index: number) => string,
  ) {
    const at = () => this.slider.valueAsNumber;
    const plain = { kind: undefined };
    this.slider = h("input", { type: "range", min: 0, max: count - 1, "aria-label": "Step" });
    this.slider.addEventListener("input", () => this.goTo(at()));
    this.back = [
      iconButton("first", "First step", () => this.goTo(0), plain),
      button("Step back", () => this.goTo(at() - 1)),
    ];
    this.forward = [
      button("Step forward", () => this.goTo(at() + 1)),
      iconButton("last", "Last step", () => this.goTo(count - 1), plain),
    ];
    this.element = h("div", { class: "stepper" }, this.back, this.forward, this.slider);
  }

  goTo(index: number): void {
    this.slider.valueAsNumber = index;
    this.slider.ariaValueText = this.show(index);
    for (const control of this.back) control.ariaDisabled = String(index === 0);
    for (const control of this.forward) control.ariaDisabled = String(index === this.count - 1);
  }
}
