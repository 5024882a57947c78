/**
 * After a test's last line the cursor is still indented, and a test that is typed there would be
 * inside the other, and never run. So `def test` lines up with the test before it.
 */

import { indentService } from "@codemirror/language";
import { EditorState } from "@codemirror/state";

const TEST = /^( *)def test/;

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
