/** The word ladder: setting a game up, and playing it. Python knows the rules. */

import "./ladder.css";
import type { LadderBoard } from "../engine/api";
import { fill, h, type Screen } from "../ui/kit";
import { gameView } from "./game";
import { setupView } from "./setup";

/** A game outlives a visit. */
const table: { board: LadderBoard | null } = { board: null };

export const ladderScreen: Screen = (visit) => {
  const stage = h("div", { class: "ladder-columns" });
  let shown = new AbortController();
  visit.signal.addEventListener("abort", () => shown.abort());

  function show() {
    shown.abort();
    shown = new AbortController();
    const { signal } = shown;
    const keep = (board: LadderBoard) => {
      table.board = board;
    };
    fill(
      stage,
      table.board ? gameView(table.board, { keep, leave: turnTo, signal }) : setupView(turnTo),
    );
  }

  function turnTo(board: LadderBoard | null = null) {
    table.board = board;
    if (visit.signal.aborted) return;
    show();
    stage.querySelector<HTMLElement>("[data-first]")?.focus();
  }

  show();
  return h("div", { class: "page ladder" }, h("h1", {}, "Word ladder"), stage);
};
