import { type Child, h } from "../ui/kit";

interface Rung {
  /** The place of the letter to mark. */
  changed?: number | null;
  seat?: number | null;
  isGoal?: boolean;
}

/** A screen reader gets the word whole, not letter by letter. */
export function rung(word: string, caption: Child, { changed, seat, isGoal }: Rung = {}) {
  const letters = [...word].map((letter, place) =>
    h("span", { class: place === changed && "changed" }, letter),
  );
  return h(
    "li",
    { class: `ladder-rung ${isGoal ? "goal" : ""}`, "data-seat": seat },
    h("span", { class: "visually-hidden" }, `${word} `),
    h("span", { class: "ladder-tiles", "aria-hidden": true }, letters),
    h("span", { class: "ladder-caption" }, caption),
  );
}
