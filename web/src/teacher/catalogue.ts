/** The katas that a teacher can choose from. */

import { opening, python } from "../engine";
import type { AssignmentFile, KataCard } from "../engine/api";
import { type Child, dialog, h, iconButton, prose } from "../ui/kit";
import { statementOf } from "../ui/practice/statement";

export async function katasIn(
  assignment: Pick<AssignmentFile, "content"> | null,
): Promise<KataCard[]> {
  if (!assignment && !opening.assignment) return opening.katas;
  return (await python.opening.opening_of({ assignment: assignment?.content ?? null })).katas;
}

export function kataChoices(
  katas: KataCard[],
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
      h("b", {}, kata.title),
      " ",
      h("span", {}, prose(kata.summary)),
      " ",
      h(
        "span",
        { class: "muted small" },
        h("code", {}, kata.id),
        " ",
        prose(kata.practises.join(" · ")),
      ),
    );
    const read = iconButton("eye", `Read ${kata.id}`, () => void showStatement(kata));
    return h("li", {}, h("label", {}, box, words), read);
  });
  return h("ul", { class: "teacher-katas" }, items);
}

function showStatement(kata: KataCard): Promise<void> {
  return dialog(kata.title, () => statementOf(kata.statement), { wide: true });
}
