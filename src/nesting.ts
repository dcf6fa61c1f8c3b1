/** Code that walks a JSON value recurses, so a deeper one is refused before it can overflow the stack. */
export const MAX_NESTING = 100;

/** How deep the brackets of a JSON text go, outside its strings, and whether they all close. */
export function nestingOf(text: string): { deepest: number; isClosed: boolean } {
  let depth = 0;
  let deepest = 0;
  let quote = "";
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (quote) {
      if (character === "\\") at++;
      else if (character === quote) quote = "";
    } else if (character === '"' || character === "'") quote = character;
    else if (character === "[" || character === "{") deepest = Math.max(deepest, ++depth);
    else if (character === "]" || character === "}") depth--;
  }
  return { deepest, isClosed: depth === 0 };
}
