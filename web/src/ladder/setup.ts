/** Who plays, and with which words. */

import { python } from "../engine";
import type { LadderBoard } from "../engine/api";
import { announce, button, type Child, callout, field, fill, h, sentenceOf } from "../ui/kit";
import { rung } from "./tiles";

const FRIEND = "friend";
const OPPONENTS = [
  [FRIEND, "A friend", "Take turns here"],
  ["easy", "Easy", "Computer"],
  ["normal", "Normal", "Computer"],
  ["perfect", "Perfect", "Computer"],
] as const;
const LENGTHS = [3, 4, 5];

/** The last choices are offered again. */
const choices = { opponent: "easy", first: "", second: "", start: "CAT", end: "DOG" };
let isComputerFirst = false;

export function setupView(begin: (board: LadderBoard) => void): Child {
  const objection = h("div", { role: "alert" });
  const players = h("div");
  const [start, end] = [wordBox("start"), wordBox("end")];

  const showPlayers = () => fill(players, choices.opponent === FRIEND ? names() : whoIsFirst());

  async function deal(length: number) {
    [choices.start, choices.end] = await python.ladder.deal({ length });
    [start.value, end.value] = [choices.start, choices.end];
    fill(objection);
    announce(`From ${choices.start} to ${choices.end}.`);
  }

  async function play() {
    const level = choices.opponent === FRIEND ? null : choices.opponent;
    const names: [string, string] = level ? ["", ""] : [choices.first, choices.second];
    const words = { start: choices.start, end: choices.end };
    try {
      const setup = { ...words, names, level, computer_first: isComputerFirst };
      begin(await python.ladder.begin({ setup }));
    } catch (error) {
      fill(objection, callout("bad", sentenceOf(error)));
    }
  }

  const opponents = OPPONENTS.map(([value, title, detail]) => {
    const isChosen = value === choices.opponent;
    const choose = () => {
      choices.opponent = value;
      showPlayers();
    };
    const radio = { type: "radio", name: "opponent", checked: isChosen, "data-first": isChosen };
    return h(
      "label",
      { class: "card" },
      h("input", { ...radio, onchange: choose }),
      h("b", {}, title),
      " ",
      h("span", { class: "muted small" }, detail),
    );
  });
  const dealers = LENGTHS.map((length) => button(`${length} letters`, () => deal(length)));
  showPlayers();
  return [
    h(
      "form",
      { class: "card ladder-setup", onsubmit: (event) => event.preventDefault() },
      h(
        "fieldset",
        {},
        h("legend", {}, "Play against"),
        h("div", { class: "ladder-opponents" }, opponents),
      ),
      players,
      h("div", { class: "ladder-pair" }, field("Start word", start), field("End word", end)),
      h(
        "div",
        { class: "row", role: "group", "aria-label": "Deal new words" },
        h("span", { class: "muted" }, "Or deal new words:"),
        dealers,
      ),
      objection,
      button("Start the game", play, {
        kind: "primary",
        icon: "play",
        class: "large",
        type: "submit",
      }),
    ),
    howToPlay(),
  ];
}

function textBox(key: keyof typeof choices, attributes: object): HTMLInputElement {
  const box = h("input", { type: "text", value: choices[key], autocomplete: "off", ...attributes });
  box.addEventListener("input", () => {
    choices[key] = box.value;
  });
  return box;
}

function wordBox(key: "start" | "end"): HTMLInputElement {
  return textBox(key, { class: "ladder-word", spellcheck: "false", autocapitalize: "characters" });
}

function names(): HTMLElement {
  return h(
    "div",
    { class: "ladder-pair" },
    field("First player", textBox("first", { placeholder: "Player 1" })),
    field("Second player", textBox("second", { placeholder: "Player 2" })),
  );
}

function whoIsFirst(): HTMLElement {
  const box = h("input", { type: "checkbox", checked: isComputerFirst });
  box.addEventListener("change", () => {
    isComputerFirst = box.checked;
  });
  return h("label", { class: "row" }, box, "The computer moves first");
}

function howToPlay(): HTMLElement {
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "How to play"),
    h(
      "p",
      {},
      "Take turns to change one letter. Each move must make a real word, not used before. Here the end word is HEN:",
    ),
    h(
      "ol",
      { class: "ladder-rungs ladder-example", "aria-label": "An example" },
      rung("PIG", "Start"),
      rung("PIN", "Player 1", { changed: 2, seat: 0 }),
      rung("PEN", "Player 2", { changed: 1, seat: 1 }),
      rung("HEN", "Player 1 wins", { changed: 0, seat: 0 }),
    ),
    h(
      "p",
      {},
      "Whoever makes the end word wins, so try not to leave it one letter away. " +
        "If no move is left, it is a tie.",
    ),
  );
}
