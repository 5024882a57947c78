/** Lists of what Python says about a class. */

import type { ClassRemark } from "../../engine/api";
import { h, prose } from "../../ui/kit";

export function remarkList(remarks: readonly ClassRemark[]): HTMLElement {
  const items = remarks.map(({ student, text }) =>
    h("li", {}, student && h("b", {}, h("bdi", {}, student), ": "), prose(text)),
  );
  return h("ul", { class: "teacher-remarks" }, items);
}

/** The keyboard can scroll only what it can focus. */
export function scrolling(label: string, content: HTMLElement): HTMLElement {
  const named = { role: "group", "aria-label": label, tabindex: 0 };
  return h("div", { class: "teacher-scrolling", ...named }, content);
}
