// Highlighting. The colours are in assets/styles/editor.css.

import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { c } from "@codemirror/legacy-modes/mode/clike";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { tagHighlighter, tags } from "@lezer/highlight";

// Tokenisers, not grammars: a fraction of the size, and unmoved by half-typed code.
const tokenisers = { c, rust };

const classes = tagHighlighter([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.typeName, class: "code-type" },
  { tag: [tags.number, tags.atom, tags.bool], class: "code-constant" },
  { tag: tags.string, class: "code-string" },
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.meta, class: "code-directive" },
]);

/** @typedef {keyof typeof tokenisers} Language */

/** @param {Language} language */
export function syntax(language) {
  return [StreamLanguage.define(tokenisers[language]), syntaxHighlighting(classes)];
}
