// CodeMirror, as src/ui/editor.rs drives it.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { showBreakpoints } from "./breakpoints.js";
import { diagnosticLayer, showDiagnostics } from "./diagnostics.js";
import { libraryHelp } from "./help.js";
import { markLayer, revealLine, scrollInsideOnly, showMarks } from "./marks.js";
import { syntax } from "./syntax.js";

export * from "./files.js";
export * from "./focus.js";

/** @import { Diagnostic } from "./diagnostics.js" */
/** @import { Declarations } from "./help.js" */
/** @import { LineMark } from "./marks.js" */
/** @import { Language } from "./syntax.js" */

/** Tags a change that the page made, which must not be reported back to it. */
const fromPage = Annotation.define();

export class CodeView {
  #view;

  /**
   * @param {Element} parent
   * @param {string} text
   * @param {{ language: Language, readOnly: boolean, label: string }} options
   * @param {(text: string) => void} onChange
   * @param {() => void} onRun
   * @param {Declarations} declarations
   */
  constructor(parent, text, { language, readOnly, label }, onChange, onRun, declarations) {
    const run = () => {
      onRun();
      return true;
    };
    const extensions = [
      lineNumbers(),
      highlightSpecialChars(),
      history(),
      indentOnInput(),
      bracketMatching(),
      syntax(language),
      language === "c" ? libraryHelp(declarations) : [],
      markLayer.extension,
      diagnosticLayer.extension,
      scrollInsideOnly,
      // Tab stays unbound, so that it leaves the editor. Mod-] and Mod-[ indent.
      keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({ "aria-label": label, "aria-readonly": String(readOnly), tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const typed = transactions.some((transaction) => !transaction.annotation(fromPage));
        if (docChanged && typed) onChange(state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ parent, doc: text, extensions });
  }

  /**
   * Undo brings the old text back.
   * @param {string} text
   * @returns {boolean} whether it differed
   */
  setText(text) {
    const { state } = this.#view;
    const insert = state.toText(text);
    if (insert.eq(state.doc)) return false;
    this.#view.dispatch({
      changes: { from: 0, to: state.doc.length, insert },
      selection: { anchor: 0 },
      annotations: fromPage.of(true),
    });
    return true;
  }

  /** @param {LineMark[]} marks */
  setMarks(marks) {
    showMarks(this.#view, marks);
  }

  /** @param {Diagnostic[]} diagnostics */
  setDiagnostics(diagnostics) {
    showDiagnostics(this.#view, diagnostics);
  }

  /**
   * @param {number[]} lines
   * @param {(lines: number[]) => void} onChange
   */
  setBreakpoints(lines, onChange) {
    showBreakpoints(this.#view, lines, onChange);
  }

  /** @param {number} line */
  reveal(line) {
    revealLine(this.#view, line);
  }

  destroy() {
    this.#view.destroy();
  }
}
