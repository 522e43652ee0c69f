// The lines on which the cores stand.

import { Decoration, EditorView } from "@codemirror/view";
import { decorationLayer } from "./layer.js";

/** @typedef {{ line: number, label: string, tone: "core" | "current" | "fault" }} LineMark */

/** From the weakest to the strongest: a line with several marks takes the strongest tone. */
const TONES = ["core", "current", "fault"];
const LABELS_SHOWN = 2;

export const markLayer = decorationLayer();

/**
 * @param {EditorView} view
 * @param {LineMark[]} marks
 */
export function showMarks(view, marks) {
  const { doc } = view.state;
  const strongestFirst = marks
    .filter(({ line }) => line >= 1 && line <= doc.lines)
    .sort((a, b) => TONES.indexOf(b.tone) - TONES.indexOf(a.tone));
  const lines = new Set(strongestFirst.map(({ line }) => line));
  const decorations = [...lines].map((line) =>
    decorate(strongestFirst.filter((mark) => mark.line === line)).range(doc.line(line).from),
  );
  markLayer.show(view, decorations);
}

/** @param {LineMark[]} marks those of one line, the strongest first */
function decorate(marks) {
  const labels = [...new Set(marks.map(({ label }) => label).filter(Boolean))];
  const label =
    labels.length > LABELS_SHOWN ? `${labels[0]} +${labels.length - 1}` : labels.join(", ");
  return Decoration.line({
    class: `line-mark line-mark-${marks[0].tone}`,
    attributes: { "data-label": label },
  });
}

/**
 * Scrolls the editor, and never the page around it, until the line shows.
 * @param {EditorView} view
 * @param {number} line
 */
export function revealLine(view, line) {
  const { doc } = view.state;
  if (line < 1 || line > doc.lines) return;
  view.dispatch({ effects: EditorView.scrollIntoView(doc.line(line).from) });
}

/** Keeps `revealLine` from dragging a phone's page away from the stage at every step. */
export const scrollInsideOnly = EditorView.scrollHandler.of((view, range) => {
  if (view.hasFocus && range.eq(view.state.selection.main)) return false;
  const scroller = view.scrollDOM;
  const { top, bottom } = view.lineBlockAt(range.head);
  const margin = Math.min(2 * view.defaultLineHeight, scroller.clientHeight / 4);
  const shown = top - margin >= scroller.scrollTop &&
    bottom + margin <= scroller.scrollTop + scroller.clientHeight;
  if (!shown) scroller.scrollTop = (top + bottom - scroller.clientHeight) / 2;
  return true;
});
