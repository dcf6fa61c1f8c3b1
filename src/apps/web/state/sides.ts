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

const PAINTS: Partial<Record<Side, Side>> = { x: "red", o: "yellow" };
/** The marks that usually move second. */
const SECOND_MARKS = ["o", "2", "-1"];
/** The reader leaves a letter in "Marks" as it is. B is not here, since it could be blue or black. */
const INITIALS = new Map([
  ["r", "red"],
  ["y", "yellow"],
  ["w", "white"],
]);

function paintOf(side: Side): Side {
  return PAINTS[side] ?? side;
}

/** Two sides that can be told apart. */
export function sidesFrom(first: Side, second: Side = OPPONENTS[first]): Sides {
  return [first, paintOf(second) === paintOf(first) ? OPPONENTS[first] : second];
}

export function swapped([first, second]: Sides): Sides {
  return [second, first];
}

/** The sides for any two names that the reader gives. A colour stays, and other marks stand for the usual sides. */
export function sidesNamed(names: readonly string[], usual: Sides): Sides {
  const [first, second] = names.map((name) =>
    SIDE_NAMES.find((side) => side === (INITIALS.get(name) ?? name) && !PAINTS[side]),
  );
  if (first) return sidesFrom(first, second);
  if (second) return swapped(sidesFrom(second));
  return SECOND_MARKS.includes(names[0]) || names[1] === "x" ? swapped(usual) : usual;
}

/** The sides differ in their shapes too: one has a cross, and the other a ring. */
export function hasCross(side: Side): boolean {
  return side === "red" || side === "black" || side === "x";
}

/** The style's variables for each player, from those that the theme has for each colour. */
export function coloursOf(sides: Sides): Record<string, string> {
  const entries = sides.flatMap((side, index) =>
    ["", "-mark", "-ink", "-tint"].map((part) => [
      `--${index ? "second" : "first"}${part}`,
      `var(--${paintOf(side)}${part})`,
    ]),
  );
  return Object.fromEntries(entries);
}
