// The colours or marks of the two sides. A pasted board keeps its own, whichever of them began.

/** Each side, and its usual opponent. */
const OPPONENTS = {
  red: "yellow",
  yellow: "red",
  blue: "red",
  black: "white",
  white: "black",
  x: "o",
  o: "x",
} as const;

export type Side = keyof typeof OPPONENTS;
/** The side that began, and the other. */
export type Sides = readonly [first: Side, second: Side];

export const SIDE_NAMES = Object.keys(OPPONENTS) as Side[];

export function sidesFrom(first: Side, second: Side = OPPONENTS[first]): Sides {
  return [first, second === first ? OPPONENTS[first] : second];
}

export function swapped([first, second]: Sides): Sides {
  return [second, first];
}

/** The sides of a board that was read. Marks that are no colours stand for the game's usual sides. */
export function sidesOfBoard([first, second]: readonly string[], usual: Sides): Sides {
  if (["x", "1"].includes(first)) return usual;
  return ["o", "-1"].includes(first) ? [usual[1], usual[0]] : sidesFrom(first as Side, second as Side);
}

/** The sides differ in their shapes too: one has a cross, and the other a ring. */
export function hasCross(side: Side): boolean {
  return side === "red" || side === "black" || side === "x";
}

/** The style's variables for each player, from those that the theme has for each colour. */
export function coloursOf(sides: Sides): Record<string, string> {
  const entries = sides.flatMap((side, index) => {
    const colour = side === "x" ? "red" : side === "o" ? "yellow" : side;
    return ["", "-mark", "-ink", "-tint"].map((part) => [
      `--${index ? "second" : "first"}${part}`,
      `var(--${colour}${part})`,
    ]);
  });
  return Object.fromEntries(entries);
}
