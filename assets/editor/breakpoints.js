// Breakpoints on the line numbers: set by a click or by F9, and moved along with the text.

import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { EditorView, GutterMarker, gutterLineClass, keymap, lineNumbers } from "@codemirror/view";

/** @import { EditorState, StateEffectType } from "@codemirror/state" */

const marker = new (class extends GutterMarker {
  /** @override */
  elementClass = "breakpoint";
})();

/** @type {StateEffectType<number[]>} */
const replace = StateEffect.define();

/** @type {StateField<number[]>} The lines, in ascending order. */
const breakpoints = StateField.define({
  create: () => /** @type {number[]} */ ([]),
  update(lines, { effects, changes, startState, newDoc }) {
    const given = effects.find((effect) => effect.is(replace))?.value;
    if (given) return given.filter((line) => line <= newDoc.lines);
    if (changes.empty) return lines;
    const moved = lines.flatMap((number) => {
      const { from, to, text } = startState.doc.line(number);
      const start = from + Math.max(text.search(/\S/), 0);
      let isGone = false;
      changes.iterChangedRanges((first, last) => {
        isGone ||= first <= start && last >= to && last > first;
      });
      return isGone ? [] : [newDoc.lineAt(changes.mapPos(start, 1)).number];
    });
    return [...new Set(moved)];
  },
});

/** @param {EditorState} state */
function markers(state) {
  const lines = state.field(breakpoints);
  return RangeSet.of(lines.map((line) => marker.range(state.doc.line(line).from)));
}

/** @param {(lines: number[]) => void} onChange */
function extension(onChange) {
  /** @type {(view: EditorView, position: number) => boolean} */
  const toggle = ({ state }, position) => {
    const lines = new Set(state.field(breakpoints));
    const { number } = state.doc.lineAt(position);
    if (!lines.delete(number)) lines.add(number);
    onChange([...lines]);
    return true;
  };
  return [
    breakpoints,
    gutterLineClass.compute([breakpoints, "doc"], markers),
    lineNumbers({ domEventHandlers: { click: (view, line) => toggle(view, line.from) } }),
    keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main.head) }]),
    EditorView.editorAttributes.of({ class: "takes-breakpoints" }),
    EditorView.updateListener.of(({ docChanged, startState, state }) => {
      const lines = state.field(breakpoints);
      if (docChanged && String(lines) !== String(startState.field(breakpoints))) onChange(lines);
    }),
  ];
}

/**
 * The first call lets the editor take breakpoints.
 * @param {EditorView} view
 * @param {number[]} lines in ascending order
 * @param {(lines: number[]) => void} onChange
 */
export function showBreakpoints(view, lines, onChange) {
  if (!view.state.field(breakpoints, false)) {
    view.dispatch({ effects: StateEffect.appendConfig.of(extension(onChange)) });
  }
  view.dispatch({ effects: replace.of(lines) });
}
