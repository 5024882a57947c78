/** CodeMirror, set up for a beginner: it indents and closes brackets, and nothing pops up. */

import "./editor.css";
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
} from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
  syntaxTree,
} from "@codemirror/language";
import { closeSearchPanel, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  type KeyBinding,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { highlighter } from "../kit";
import { blocksOpenAtOnce, spacesCountFromTheMargin, testsLineUp } from "./indenting";
import { type MarkKind, marking, setMark } from "./marks";

/** After Esc, Tab leaves the editor. Any other key ends that, so nobody needs to hurry. */
const WAY_OUT_MS = 3_600_000;

/** The words on leaving the editor lie over its foot, and must not hide the cursor. */
const ROOM_BELOW_PX = 32;

const undoing = new Compartment();

const keys: KeyBinding[] = [
  { key: "Mod-Enter", run: () => true }, // The screen checks, and no line is added.
  { key: "Tab", run: indentMore, shift: indentLess },
  {
    key: "Escape",
    run(view) {
      if (!closeSearchPanel(view)) view.setTabFocusMode(WAY_OUT_MS);
      return true;
    },
  },
];

interface Setup {
  text: string;
  label: string;
  /** The id of the words that say how to leave. */
  describedBy: string;
  isPython: boolean;
  onEdit(text: string): void;
}

export class Editor {
  readonly view: EditorView;

  constructor({ text, label, describedBy, isPython, onEdit }: Setup) {
    const extensions = [
      marking,
      lineNumbers(),
      undoing.of(history()),
      highlightActiveLine(),
      highlightSpecialChars(),
      EditorView.lineWrapping,
      EditorView.scrollMargins.of(() => ({ bottom: ROOM_BELOW_PX })),
      EditorState.tabSize.of(4),
      indentUnit.of("    "),
      isPython
        ? [testsLineUp, blocksOpenAtOnce, spacesCountFromTheMargin, python(), indentOnInput()]
        : [],
      isPython ? [bracketMatching(), closeBrackets()] : [],
      syntaxHighlighting(highlighter),
      keymap.of([keys, closeBracketsKeymap, defaultKeymap, historyKeymap, searchKeymap].flat()),
      EditorView.contentAttributes.of({
        "aria-label": label,
        "aria-describedby": describedBy,
        tabindex: "0",
      }),
      EditorView.domEventHandlers({ blur: (_, view) => view.setTabFocusMode(false) }),
      EditorView.updateListener.of(({ transactions, state }) => {
        const isEdit = transactions.some(
          (it) => it.docChanged && !it.annotation(Transaction.remote),
        );
        if (isEdit) onEdit(state.doc.toString());
      }),
    ];
    this.view = new EditorView({ doc: text, extensions });
  }

  /** Show text from elsewhere. Undoing earlier edits would splice the two, so they are forgotten. */
  follow(text: string): void {
    if (this.view.state.doc.toString() === text) return;
    this.view.dispatch({
      changes: this.changeTo(text),
      effects: undoing.reconfigure([]),
      annotations: Transaction.remote.of(true),
    });
    this.view.dispatch({ effects: undoing.reconfigure(history()) });
  }

  /** Change the text for the learner, as one edit that they can undo. */
  edit(text: string): void {
    this.view.dispatch({ changes: this.changeTo(text), annotations: isolateHistory.of("full") });
  }

  /** Only the part that differs is replaced, so the cursor stays. */
  private changeTo(text: string) {
    const old = this.view.state.doc.toString();
    const shorter = Math.min(old.length, text.length);
    let [from, tail] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
  }

  mark(kind: MarkKind, line: number | null): void {
    const position = line === null ? null : this.line(line).from;
    const effects = setMark.of(position === null ? null : { kind, position });
    this.view.dispatch({ effects });
    if (position !== null && !this.view.hasFocus) this.reveal(position);
  }

  goTo(line: number): void {
    const anchor = this.line(line).to;
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }

  /** Whether the cursor's line looks half typed. It only sets how long a pause is. */
  get isMidLine(): boolean {
    const { state } = this.view;
    const { from, to, text } = state.doc.lineAt(state.selection.main.head);
    let isBroken = /^\s+$|:\s*$/.test(text);
    const enter = ({ type }: { type: { isError: boolean } }) => {
      isBroken ||= type.isError;
    };
    syntaxTree(state).iterate({ from, to, enter });
    return isBroken;
  }

  private reveal(position: number): void {
    this.view.dispatch({ effects: EditorView.scrollIntoView(position, { yMargin: 40 }) });
  }

  private line(number: number) {
    const { doc } = this.view.state;
    return doc.line(Math.min(Math.max(number, 1), doc.lines));
  }
}
