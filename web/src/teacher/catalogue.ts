/** The katas that a teacher can choose from. */

import { opening, python } from "../engine";
import type { AssignmentFile, Opening } from "../engine/api";
import { type Child, dialog, h, iconButton, prose } from "../ui/kit";

export type Offered = Opening["katas"][number];

export async function katasIn(assignment: AssignmentFile | null): Promise<Offered[]> {
  if (!assignment && !opening.assignment) return opening.katas;
  return (await python.opening.opening_of({ assignment: assignment?.content ?? null })).katas;
}

export function kataChoices(
  katas: Offered[],
  chosen: readonly string[],
  toggle: (kata: string, isChosen: boolean) => void,
): Child {
  const items = katas.map((kata) => {
    const box = h("input", {
      type: "checkbox",
      value: kata.id,
      checked: chosen.includes(kata.id),
      onchange: () => toggle(kata.id, box.checked),
    });
    const words = h(
      "span",
      {},
      h("b", {}, kata.id),
      " ",
      h("span", {}, prose(kata.summary)),
      " ",
      h("span", { class: "muted small" }, prose(kata.practises.join(" · "))),
    );
    const read = iconButton("eye", `Read ${kata.id}`, () => void showStatement(kata));
    return h("li", {}, h("label", {}, box, words), read);
  });
  return h("ul", { class: "teacher-katas" }, items);
}

function showStatement(kata: Offered): Promise<void> {
  return dialog(kata.id, () => h("pre", {}, kata.statement), { wide: true });
}
