// Help with the libraries: on hover, as completions, and for the call that is being typed.

import { autocompletion } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { Prec, StateEffect, StateField } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, showTooltip } from "@codemirror/view";
import { appendWithCode } from "./diagnostics.js";

/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @import { EditorState } from "@codemirror/state" */
/** @import { Tooltip } from "@codemirror/view" */

/** @typedef {{ name: string, kind: string, code: string, help: string }} Declaration */
/** @typedef {(program: string) => Declaration[]} Declarations what a program's libraries declare */
/** @typedef {(state: EditorState) => Declaration[]} Known */

/** How many characters back the start of a call is looked for. */
const LONGEST_CALL = 400;
const SHORTEST_PREFIX = 3;

/**
 * @param {Declaration} declaration
 * @param {number} [argument] the one to stress, counted from 0
 */
function card({ name, code, help }, argument) {
  const dom = document.createElement("div");
  dom.className = "api-help";
  const line = dom.appendChild(document.createElement("code"));
  const [, before = code, own = "", after = ""] = code.match(`^(.*)\\b(${name})\\b(.*)$`) ?? [];
  line.append(before, Object.assign(document.createElement("b"), { textContent: own }));
  // A parameter may have parameters of its own.
  const parts = after.match(/(?:[^(), ](?:[^(),]|\([^()]*\))*)|./g) ?? [];
  let index = 0;
  for (const part of parts) {
    const isCurrent = part.length > 1 && index++ === argument;
    line.append(isCurrent ? Object.assign(document.createElement("mark"), { textContent: part }) : part);
  }
  if (help) appendWithCode(dom.appendChild(document.createElement("p")), help);
  return dom;
}

/**
 * @param {EditorState} state
 * @param {number} position
 */
const isCode = (state, position) => !/comment|string/i.test(syntaxTree(state).resolveInner(position, -1).name);

/**
 * @param {Known} known
 * @param {EditorState} state
 * @param {number} position
 * @param {number} [argument]
 * @returns {Tooltip | null}
 */
function tipAt(known, state, position, argument) {
  const word = state.wordAt(position);
  if (!word) return null;
  const text = state.sliceDoc(word.from, word.to);
  const found = known(state).find(({ name }) => name === text);
  return found ? { pos: word.from, end: word.to, above: true, create: () => ({ dom: card(found, argument) }) } : null;
}

/**
 * @param {Known} known
 * @param {EditorState} state
 */
function tipForOpenCall(known, state) {
  const { head } = state.selection.main;
  let [depth, argument] = [0, 0];
  for (let at = head; at > Math.max(head - LONGEST_CALL, 0); at--) {
    const character = state.sliceDoc(at - 1, at);
    if (!"(),;{}".includes(character) || !isCode(state, at)) continue;
    if (";{}".includes(character)) break;
    if (character === ")") depth++;
    if (character === "," && depth === 0) argument++;
    if (character === "(" && depth-- === 0) return tipAt(known, state, at - 1, argument);
  }
  return null;
}

/** @param {Known} known */
function callHelp(known) {
  /** @type {import("@codemirror/state").StateEffectType<Tooltip | null>} */
  const setTip = StateEffect.define();
  const tip = StateField.define({
    create: () => /** @type {Tooltip | null} */ (null),
    update(shown, transaction) {
      const set = transaction.effects.find((effect) => effect.is(setTip));
      if (set) return set.value;
      const edited = transaction.isUserEvent("input.type") || (shown && transaction.isUserEvent("delete"));
      if (edited) return tipForOpenCall(known, transaction.state);
      return transaction.selection || transaction.docChanged ? null : shown;
    },
    provide: (field) => showTooltip.from(field),
  });
  /** @param {EditorView} view */
  const explain = (view) => {
    const { state } = view;
    const found = tipAt(known, state, state.selection.main.head) ?? tipForOpenCall(known, state);
    const spoken = found?.create(view).dom.textContent ?? "No help here.";
    view.dispatch({ effects: [setTip.of(found), EditorView.announce.of(spoken)] });
    return true;
  };
  /** @param {EditorView} view */
  const dismiss = (view) => {
    if (view.state.field(tip)) view.dispatch({ effects: setTip.of(null) });
    return false;
  };
  return [
    tip,
    keymap.of([{ key: "Mod-i", run: explain }]),
    // Completion keeps Esc to itself, even while it shows nothing.
    Prec.highest(keymap.of([{ key: "Escape", run: dismiss }])),
    EditorView.focusChangeEffect.of((_, isFocused) => (isFocused ? null : setTip.of(null))),
  ];
}

/**
 * @param {Known} known
 * @param {CompletionContext} context
 */
function complete(known, context) {
  const typed = context.matchBefore(/\w*/);
  if (!typed || !isCode(context.state, context.pos)) return null;
  if (!context.explicit && typed.text.length < SHORTEST_PREFIX) return null;
  const declarations = known(context.state);
  // Loose matching waits for a library's prefix, or it would offer something for every name.
  const stem = typed.text.toLowerCase().replace(/_.*/, "_");
  if (!context.explicit && !declarations.some(({ name }) => name.toLowerCase().startsWith(stem))) return null;
  const options = declarations.map((declaration) => ({
    label: declaration.name,
    boost: declaration.kind === "function" ? 1 : 0,
    info: () => card(declaration),
  }));
  return { from: typed.from, options, validFor: /^\w*_\w*$/ };
}

/** @param {Declarations} declarations */
export function libraryHelp(declarations) {
  /** @type {Known} */
  const known = (state) => declarations(state.doc.toString());
  return [
    hoverTooltip((view, position) => tipAt(known, view.state, position), { hideOnChange: true }),
    callHelp(known),
    autocompletion({ override: [(context) => complete(known, context)], icons: false }),
  ];
}
