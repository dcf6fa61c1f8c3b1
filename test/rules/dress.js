// A board as someone might paste it: in random marks, walls, labels, remarks and captions.

const MARKS = [
  [".", "X", "O"],
  ["-", "x", "o"],
  ["_", "X", "O"],
  [" ", "X", "O"],
  ["0", "1", "2"],
  [".", "R", "Y"],
  ["·", "●", "○"],
  ["⚪", "🔴", "🟡"],
  ["🟦", "🔴", "🟡"],
  ["⬜", "❌", "⭕"],
  [":white_circle:", ":red_circle:", ":yellow_circle:"],
  ["🤍", "❤️", "💛"],
  ["e", "X", "O"],
  ["blank", "red", "yellow"].map((name) => `![](https://example.com/${name}.png)`),
];
/** Marks that only the option `marks` explains. */
const STRANGE_MARKS = [
  ["-1", "0", "1"],
  ["0", "2", "1"],
  ["9", "3", "4"],
  [".", "A", "B"],
  ["🌑", "🐱", "🐶"],
];
/** What stands before, between and after the cells of a row. */
const WALLS = [
  ["", "", ""],
  ["", " ", ""],
  ["", ",", ""],
  ["", "\t", ""],
  ["", " | ", ""],
  ["|", "|", "|"],
  ["| ", " | ", " |"],
  ["| ", " || ", " |"],
  ["│ ", " │ ", " │"],
  ["|", " ", "|"],
  ["[", "][", "]"],
  ["⬛", "", "⬛"],
];
const TITLES = ["Connect 4", "Game 12, round 3", "Alice vs Bob", "=== Board ===", "Who is winning?", "Score: 1 - 0"];
const TURNS = [
  "@ to move",
  "Your move. @'s turn!",
  "Turn: @",
  "**@** to move",
  // These are not understood, and must not be passed over.
  "Bob (@) to play",
  "Waiting for @",
];
const REMARKS = ["Bot: @", "[12:03] alice: @", "@   <- look here", "@  (edited)", "@  # a row"];
const SAVINGS = [
  (text) => text,
  (text) => `\`\`\`\n${text}\n\`\`\``,
  (text) => text.replace(/^/gm, "> "),
  (text) => text.replace(/^/gm, "    "),
  (text) => text.replaceAll("\n", "\n\n"),
  (text) => text.replaceAll("\n", "\r\n"),
];

/** The text of a position, and the options that it needs. If no convention says whose turn it is, a caption does. */
export function dressed({ board, toMove }, random) {
  const oneIn = (count) => random.below(count) === 0;
  const isStrange = oneIn(6);
  const [empty, ...sides] = random.pick(isStrange ? STRANGE_MARKS : MARKS);
  const isSwapped = oneIn(3);
  const [x, o] = isSwapped ? sides.toReversed() : sides;
  // Spaces alone cannot show where a board ends.
  const [left, between, right] = random.pick(WALLS.filter((wall) => empty !== " " || /[|│[]/.test(wall[0])));
  const write = (cells) => left + cells.join(between) + right;

  let lines = board.map((row) => write(row.map((cell) => ({ ".": empty, x, o })[cell])));
  const rule = random.pick(["-", "=", "─", "+-"]).repeat(lines[0].length + 1);
  if (oneIn(4)) lines = lines.map((line, row) => `${board.length - row} ${line}`);
  if (oneIn(3)) {
    const row = random.pick([0, board.length - 1, random.below(board.length)]);
    lines[row] = random.pick(REMARKS).replace("@", lines[row]);
  }
  if (oneIn(6)) lines = lines.flatMap((line) => [rule, line]).slice(1);
  if (oneIn(4)) lines = [rule, ...lines, rule];

  const add = (line) => lines[random.pick(["push", "unshift"])](line);
  const label = random.pick([(column) => column + 1, (column) => "abcdefghi"[column]]);
  if (oneIn(3)) add(board[0].map((_, column) => label(column)).join(" "));
  if (oneIn(3)) add(random.pick([...TITLES, `${x} vs ${o}`]));
  const mover = toMove === "first" ? x : o;
  const isColoured = /R|red|🔴|❤/u.test(sides[0]);
  if (!isStrange && (isSwapped || isColoured || oneIn(3)))
    add(random.pick(TURNS).replace("@", /\d/.test(mover) ? `player ${mover}` : mover));
  return { text: random.pick(SAVINGS)(lines.join("\n")), options: isStrange ? { marks: [x, o, empty] } : {} };
}

/** A solid board as slices or levels, and those stacked, side by side or nested. */
export function dressedSolid({ board, size }, random) {
  const [width, , depth] = size.split("x").map(Number);
  const marks = random.pick([".XO", "-xo", "012"]);
  const cells = board.map((row) => row.map((cell) => marks[".xo".indexOf(cell)]));
  const partOf = (row, slice) => row.slice(slice * width, (slice + 1) * width);
  const slices = Array.from({ length: depth }, (_, slice) => cells.map((row) => partOf(row, slice)));
  const levels = cells.map((_, row) => slices.map((slice) => slice[row]).reverse());
  const [name, blocks] = random.pick([
    ["Slice", slices],
    ["Level", levels],
    ["Level", levels.toReversed()],
  ]);
  const headings = blocks.map((_, index) => `${name} ${index + 1}`);
  const hasHeadings = random.below(2) === 0;
  const drawn = blocks.map((block) => block.map((row) => row.join(" ")));
  return random.pick([
    JSON.stringify(blocks),
    drawn.map((rows, index) => [hasHeadings ? headings[index] : "", ...rows].join("\n")).join("\n"),
    [hasHeadings ? headings : [], ...drawn[0].map((_, row) => drawn.map((rows) => rows[row]))]
      .map((parts) => parts.join("   "))
      .join("\n"),
  ]);
}
