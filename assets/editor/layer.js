import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** @import { Range, StateEffectType } from "@codemirror/state" */
/** @import { DecorationSet } from "@codemirror/view" */

/** Decorations that are replaced from outside, and move with the text in between. */
export function decorationLayer() {
  /** @type {StateEffectType<DecorationSet>} */
  const replace = StateEffect.define();
  return {
    extension: StateField.define({
      create: () => Decoration.none,
      update: (decorations, { effects, changes }) =>
        effects.find((effect) => effect.is(replace))?.value ?? decorations.map(changes),
      provide: (field) => EditorView.decorations.from(field),
    }),
    /**
     * @param {EditorView} view
     * @param {Range<Decoration>[]} decorations
     */
    show(view, decorations) {
      view.dispatch({ effects: replace.of(Decoration.set(decorations, true)) });
    },
  };
}
