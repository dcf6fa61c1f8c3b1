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
const TURNS = ["@ to move", "It's @'s turn.", "Next player: @", "Bob (@) to play", "Best move for @?", "Waiting for @"];
const REMARKS = ["Bot: @", "[12:03] alice: @", "@   <- look here", "@  (edited)", "@  # a row"];
const SAVINGS = [
  (text) => text,
  (text) => `\`\`\`\n${text}\n\`\`\``,
  (text) => text.replace(/^/gm, "> "),
  (text) => text.replace(/^/gm, "    "),
  (text) => text.replaceAll("\n", "\n\n"),
  (text) => text.replaceAll("\n", "\r\n"),
];

/** The text of a position. When the second mark began and the counts cannot show it, a caption does. */
export function dressed({ board, toMove }, random) {
  const oneIn = (count) => random.below(count) === 0;
  const [empty, ...sides] = random.pick(MARKS);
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
  if (isSwapped || oneIn(3)) add(random.pick(TURNS).replace("@", /\d/.test(mover) ? `player ${mover}` : mover));
  return random.pick(SAVINGS)(lines.join("\n"));
}
