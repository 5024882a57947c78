import { licences } from "../engine";
import { button, dialog, fill, h } from "./kit";
import { host } from "./work/hosts";

const KEYS: [keys: string[], action: string][] = [
  [["Ctrl", "Enter"], "Check now"],
  [["Tab"], "In the editor, indent. Anywhere else, go to the next button"],
  [["Esc", "Tab"], "Leave the editor: press one, then the other"],
  [["Ctrl", "Z"], "Undo"],
  [["Ctrl", "F"], "Find and replace, in the editor"],
  [["Ctrl", "S"], "Save to a file"],
];

export function showAbout(): void {
  const but = host.gradebook ? " but to your learning platform" : "";
  const legal = h("div");
  const showLicences = async () => {
    const text = h("pre", { class: "licences", tabindex: 0 }, await licences());
    fill(legal, text);
    text.focus();
  };
  void dialog("Help", () => [
    h(
      "p",
      {},
      "A kata is a small programming task, done for practice. You write a test, watch it fail, " +
        "and then write the code that makes it pass. katabox checks both your code and your tests.",
    ),
    h("p", {}, `All of it runs on this computer. Nothing that you type is sent anywhere${but}.`),
    h(
      "table",
      {},
      h("caption", {}, "Keys (on a Mac, ⌘ for Ctrl)"),
      KEYS.map(([keys, action]) =>
        h(
          "tr",
          {},
          h(
            "th",
            { scope: "row", class: "keys" },
            keys.map((key) => h("kbd", {}, key)),
          ),
          h("td", {}, action),
        ),
      ),
    ),
    fill(legal, button("Licences", showLicences, { icon: "file" })),
  ]);
}
