/** One game. Each move goes to Python, which works in a thread of its own. */

import { python } from "../engine";
import type { LadderBoard } from "../engine/api";
import {
  announce,
  button,
  type Child,
  callout,
  fill,
  h,
  isAbort,
  type Prose,
  prose,
  reasonOf,
  spinner,
} from "../ui/kit";
import { rung } from "./tiles";

/** A reply that came at once would be missed. */
const SHORTEST_THOUGHT_MS = 600;

interface Surroundings {
  keep: (board: LadderBoard) => void;
  leave: () => void;
  signal: AbortSignal;
}

export function gameView(first: LadderBoard, { keep, leave, signal }: Surroundings): Child {
  let board = first;
  let isWaiting = false;
  const { setup } = first;
  const game = () => ({ setup, moves: board.rungs.slice(1).map(({ word }) => word) });

  const rungs = h("ol", { class: "ladder-rungs", "aria-label": "The ladder", tabindex: 0 });
  const goal = h("ul", { class: "ladder-rungs" }, rung(setup.end, "End", { isGoal: true }));
  const prompt = h("label", { for: "ladder-move" });
  const typed = h("input", {
    id: "ladder-move",
    type: "text",
    class: "ladder-word",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    "data-first": true,
  });
  const message = h("div", { class: "ladder-message" });
  const result = h("p", { class: "ladder-result" });
  const again = button("Play again", () => leave(), { kind: "primary", class: "large" });
  const hinter = button("Hint", hint, { icon: "bulb" });
  const undoer = button("Undo", () => move(python.ladder.undo), { icon: "again" });
  const resigner = button("Resign", () => move(python.ladder.resign));
  const player = button("Play", play, { kind: "primary", type: "submit" });
  const entry = h(
    "form",
    { class: "ladder-entry", onsubmit: (event) => event.preventDefault() },
    prompt,
    h("div", {}, typed, player),
  );
  const ending = h("div", { class: "ladder-entry" }, result, again);

  function say(tone: "info" | "bad", text: Prose) {
    fill(message, callout(tone, prose(text)));
    announce(text);
  }

  function show() {
    const { turn, is_computers_turn: isThinking } = board;
    const name = (seat: number | null) => (seat === null ? "Start" : setup.names[seat]);
    fill(
      rungs,
      board.rungs.map(({ word, changed, seat }) => rung(word, name(seat), { changed, seat })),
    );
    const whose = setup.level ? "Your" : `${name(turn)}'s`;
    fill(prompt, isThinking ? [spinner(), "The computer is thinking…"] : `${whose} turn`);
    entry.dataset.seat = String(turn);
    typed.placeholder = isThinking ? "" : `Change one letter of ${board.rungs.at(-1)?.word}`;
    result.textContent = board.result;
    [entry.hidden, ending.hidden] = [turn === null, turn !== null];
    goal.hidden = board.rungs.at(-1)?.word === setup.end;
    for (const control of [player, hinter, resigner]) {
      control.ariaDisabled = String(turn === null || isThinking);
    }
    undoer.ariaDisabled = String(!board.can_undo || isThinking);
    requestAnimationFrame(() => rungs.scrollTo({ top: rungs.scrollHeight }));
    if (isThinking) void move(reply);
  }

  /** One move at a time, so that none is made on a board that has since changed. */
  async function move(
    ask: (given: ReturnType<typeof game>, options: { signal: AbortSignal }) => Promise<LadderBoard>,
  ) {
    if (isWaiting) return;
    isWaiting = true;
    try {
      board = await ask(game(), { signal });
    } catch (error) {
      if (!isAbort(error)) say("bad", reasonOf(error));
      return typed.select();
    } finally {
      isWaiting = false;
    }
    if (signal.aborted) return;
    keep(board);
    fill(message);
    show();
    announce(`${board.rungs.at(-1)?.word}. ${board.result || prompt.textContent}`);
    (board.result ? again : typed).focus();
  }

  function play() {
    const word = typed.value;
    void move(async (given, options) => {
      const next = await python.ladder.play({ ...given, word }, options);
      if (typed.value === word) typed.value = "";
      return next;
    });
  }

  async function reply(given: ReturnType<typeof game>) {
    const pause = new Promise((resolve) => setTimeout(resolve, SHORTEST_THOUGHT_MS));
    return (await Promise.all([python.ladder.reply(given, { signal }), pause]))[0];
  }

  async function hint() {
    const askedOn = board;
    const text = await python.ladder.hint(game(), { signal });
    if (board === askedOn) say("info", text);
  }

  show();
  return [
    h(
      "section",
      { class: "card ladder-board", style: `--letters: ${setup.end.length}` },
      rungs,
      entry,
      message,
      goal,
      ending,
    ),
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, `From ${setup.start} to ${setup.end}`),
      h("p", {}, "Change one letter to make a real word, not used before. ", board.goal),
      h("p", { class: "muted" }, board.shortest),
      h("div", { class: "row" }, hinter, undoer),
      h(
        "div",
        { class: "row ladder-leave" },
        resigner,
        button("New game", () => leave(), { icon: "plus" }),
      ),
    ),
  ];
}
