/** Where the editor's own indenting would trip a beginner up. */

import { indentService, syntaxTree } from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

const TEST = /^( *)def test/;

/**
 * After a test's last line the cursor is still indented, and a test that is typed there would be
 * inside the other, and never run. So `def test` lines up with the test before it.
 */
export const testsLineUp = [
  EditorState.languageData.of(() => [{ indentOnInput: /^ +def test$/ }]),
  indentService.of((context, position) => {
    const { doc } = context.state;
    const { text, from } = context.lineAt(position);
    if (!TEST.test(text)) return undefined;
    for (let number = doc.lineAt(from).number - 1; number > 0; number--) {
      const earlier = doc.line(number).text;
      const indentation = TEST.exec(earlier)?.[1];
      if (indentation !== undefined) return indentation.length;
      if (/^(class|def) /.test(earlier)) break;
    }
    return undefined;
  }),
];

const UNIT = 4;
const OPENS_A_BLOCK = /^[^#]*:\s*$/;

/** The editor's own rule needs the file parsed, and on a slow machine the parser lags behind. */
export const blocksOpenAtOnce = indentService.of((context, position) => {
  const isEnter = context.simulatedBreak === position;
  const { text } = context.lineAt(position, -1);
  return isEnter && OPENS_A_BLOCK.test(text) ? context.lineIndent(position, -1) + UNIT : undefined;
});

const countSpace = StateEffect.define<number>();

/** How many spaces were typed on a line that Enter has just made. Null after anything else. */
const spacesTyped = StateField.define<number | null>({
  create: () => null,
  update(count, transaction) {
    const { effects, docChanged, selection, newDoc, startState } = transaction;
    const counted = effects.find((effect) => effect.is(countSpace));
    if (counted) return counted.value;
    if (!docChanged && !selection) return count;
    const isTyped = transaction.isUserEvent("input") && !transaction.isUserEvent("input.paste");
    return isTyped && newDoc.lines > startState.doc.lines ? 0 : null;
  },
});

/**
 * A beginner who copies code types its spaces too, on top of those that the editor has added. So
 * spaces on a new line count from the margin, in whole steps, and never leave a block just opened.
 */
export const spacesCountFromTheMargin = [
  spacesTyped,
  EditorView.inputHandler.of((view, from, to, text) => {
    const { state } = view;
    const [count, line] = [state.field(spacesTyped), state.doc.lineAt(from)];
    if (count === null || text !== " " || from !== to || !/^ +$/.test(line.text)) return false;
    if (/String$/.test(syntaxTree(state).resolveInner(from).name)) return false;
    const above = state.doc.line(line.number - 1).text;
    const least = OPENS_A_BLOCK.test(above) ? above.search(/\S/) + UNIT : 0;
    const width = Math.max(least, Math.ceil((count + 1) / UNIT) * UNIT);
    view.dispatch({
      changes: { from: line.from, to: line.to, insert: " ".repeat(width) },
      selection: { anchor: line.from + width },
      effects: countSpace.of(count + 1),
      userEvent: "input.indent",
    });
    return true;
  }),
];
