/** One marked line: a tint, and a sign in the margin for those who cannot see the tint. */

import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import { h, icon } from "../kit";

export type MarkKind = "failing" | "traced";

interface Mark {
  kind: MarkKind;
  position: number;
}

export const setMark = StateEffect.define<Mark | null>();

const mark = StateField.define<Mark | null>({
  create: () => null,
  update(old, transaction) {
    const effect = transaction.effects.findLast((each) => each.is(setMark));
    if (effect) return effect.value;
    if (!old || !transaction.docChanged) return old;
    const moved = transaction.changes.mapPos(old.position, 1);
    return { ...old, position: transaction.newDoc.lineAt(moved).from };
  },
});

class Sign extends GutterMarker {
  constructor(private readonly kind: MarkKind) {
    super();
  }

  override toDOM(): Node {
    return h(
      "span",
      { class: `sign-${this.kind}` },
      icon(this.kind === "failing" ? "cross" : "play"),
    );
  }
}

const SIGNS = { failing: new Sign("failing"), traced: new Sign("traced") };

export const marking = [
  mark,
  EditorView.decorations.from(mark, (it) =>
    Decoration.set(it ? Decoration.line({ class: `line-${it.kind}` }).range(it.position) : []),
  ),
  gutter({
    class: "signs",
    markers(view) {
      const it = view.state.field(mark);
      return RangeSet.of(it ? SIGNS[it.kind].range(it.position) : []);
    },
  }),
];
