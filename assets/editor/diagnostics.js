// The compiler's complaints: an underline, and the message below the line.

import { Decoration, WidgetType } from "@codemirror/view";
import { decorationLayer } from "./layer.js";

/** @import { Text } from "@codemirror/state" */
/** @import { EditorView } from "@codemirror/view" */

/** @typedef {[line: number, column: number]} Place both counted from 1, in characters */
/** @typedef {{ severity: "error" | "warning", from: Place, to: Place, message: string }} Diagnostic */

export const diagnosticLayer = decorationLayer();

/**
 * @param {Element} parent
 * @param {string} text in which code stands in backticks
 */
export function appendWithCode(parent, text) {
  text.split("`").forEach((part, index) => {
    parent.appendChild(document.createElement(index % 2 ? "code" : "span")).textContent = part;
  });
}

class Message extends WidgetType {
  /** @param {Diagnostic} diagnostic */
  constructor({ severity, message }) {
    super();
    this.severity = severity;
    this.message = message;
  }

  /** @param {Message} other */
  eq(other) {
    return other.severity === this.severity && other.message === this.message;
  }

  toDOM() {
    const box = document.createElement("div");
    box.className = `diagnostic diagnostic-${this.severity}`;
    const heading = document.createElement("strong");
    heading.textContent = `${this.severity}: `;
    box.append(heading);
    appendWithCode(box, this.message);
    return box;
  }
}

/**
 * The text may have changed since it was compiled, so a place may lie past its end.
 * @param {Text} doc
 * @param {Place} place
 */
function offset(doc, [line, column]) {
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  // CodeMirror counts UTF-16 units, of which a character may take two.
  return from + [...text].slice(0, Math.max(column - 1, 0)).join("").length;
}

/**
 * @param {EditorView} view
 * @param {Diagnostic[]} diagnostics
 */
export function showDiagnostics(view, diagnostics) {
  const { doc } = view.state;
  const decorations = diagnostics.flatMap((diagnostic) => {
    const start = offset(doc, diagnostic.from);
    const line = doc.lineAt(start);
    // Something missing at the end of a line is shown on the line's last character.
    const from = Math.max(Math.min(start, line.to - 1), line.from);
    const to = Math.min(Math.max(offset(doc, diagnostic.to), from + 1), line.to);
    const message = Decoration.widget({ widget: new Message(diagnostic), block: true, side: 1 });
    const underline = Decoration.mark({ class: `underline-${diagnostic.severity}` });
    return [message.range(line.to), ...(from < to ? [underline.range(from, to)] : [])];
  });
  diagnosticLayer.show(view, decorations);
}
