/** The three lights. Each has a shape and a sign of its own, so none is told by colour alone. */

import { h, type IconName, icon } from "../kit";

const SIGNS: Record<string, IconName> = { red: "cross", amber: "exclamation", green: "check" };

export function lamp(light: string): HTMLElement {
  return h("span", { class: `lamp ${light}` }, icon(SIGNS[light] ?? "dash"));
}
