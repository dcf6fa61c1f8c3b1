// The forms of other games' tools, which arbre does not read. Their refusal names them, and not the first move that fails.

import { ArbreError } from "../../errors.js";

const FORMS: [shape: RegExp, refusal: string][] = [
  [/^\s*\(\s*;/, "SGF is not read: write the moves as cells, such as h8,i9"],
  [/^\s*[-xo*.]{36,} +[xo*] *(?:;|$)/i, "OBF is not read: write the board as rows, with / between them"],
  [
    /^\s*(?=\S*\d)(?=\S*[a-z]|(?:[3-9]\/){2})(?:[a-z\d]+\/){2,}[a-z\d]+(?: .*)?\s*$/i,
    "FEN is not read: write a dot for each empty cell",
  ],
  [/^(?=.*#)(?:[-.xo_#] ?){3,}(?:\/|\r?$)|\| ?# ?\|/im, "a cell marked # is not read: arbre has no blocked cells"],
];

/** What `read` gives. If it refuses the text, and that has the shape of such a form, the refusal says so. */
export function namingForeignForms<Out>(text: string, read: () => Out): Out {
  try {
    return read();
  } catch (error) {
    const isRefusal = error instanceof ArbreError && error.code === "BAD_POSITION" && !error.sides;
    const [, refusal] = (isRefusal && FORMS.find(([shape]) => shape.test(text.slice(0, 2000)))) || [];
    throw refusal ? new ArbreError("BAD_POSITION", refusal) : error;
  }
}
