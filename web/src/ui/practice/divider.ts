/** A line between two parts of the screen, which a pointer or the arrow keys move. */

import { h } from "../kit";

const [LEAST, MOST, KEY_STEP] = [15, 70, 4];

interface Divider {
  label: string;
  /** The CSS property that holds the part's share of the screen, in percent. */
  property: string;
  share: number;
  /** An upright line sets the width of the part to its left; a level one, the height below it. */
  isUpright: boolean;
}

export function divider({ label, property, share, isUpright }: Divider): HTMLElement {
  const { style } = document.documentElement; // There it lasts from one kata to the next.
  const line = h("div", {
    class: `divider ${isUpright ? "upright" : "level"}`,
    role: "separator",
    tabindex: 0,
    "aria-label": label,
    "aria-orientation": isUpright ? "vertical" : "horizontal",
    "aria-valuemin": LEAST,
    "aria-valuemax": MOST,
  });
  const move = (wanted: number) => {
    const percent = Math.round(Math.min(Math.max(wanted, LEAST), MOST) * 10) / 10;
    style.setProperty(property, `${percent}%`);
    line.ariaValueNow = String(percent);
  };
  move(Number.parseFloat(style.getPropertyValue(property)) || share);
  line.addEventListener("keydown", (event) => {
    const keys = isUpright ? ["ArrowLeft", "ArrowRight"] : ["ArrowDown", "ArrowUp"];
    if (!keys.includes(event.key)) return;
    event.preventDefault();
    move(Number(line.ariaValueNow) + (event.key === keys[0] ? -KEY_STEP : KEY_STEP));
  });
  line.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    line.setPointerCapture(event.pointerId);
  });
  line.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const box = line.parentElement?.getBoundingClientRect();
    if (!box || !line.hasPointerCapture(pointerId)) return;
    move(
      100 * (isUpright ? (clientX - box.left) / box.width : (box.bottom - clientY) / box.height),
    );
  });
  return line;
}
