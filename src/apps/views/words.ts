// Results and figures as people say them.

import type { MoveValue, Player, Position, Progress, Result } from "../../api.js";

/** Progress has room for so many moves. */
const MOST_SHOWN = 14;

export function formatCount(count: number | string): string {
  // Intl would do this, but takes longer to load than an endgame takes to solve.
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function formatSeconds(seconds: number): string {
  if (seconds < 1) return `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
  if (seconds < 120) return `${seconds.toFixed(2)} s`;
  return seconds < 7200 ? `${(seconds / 60).toFixed(1)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

const ROUGH_UNITS: [name: string, seconds: number][] = [
  ["year", 31_557_600],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/** An estimate has no more digits than it deserves. */
function formatRoughly(seconds: number): string {
  const [name, length] = ROUGH_UNITS.find(([, unit]) => seconds >= 2 * unit) ?? ["second", 1];
  return seconds / length > 1000
    ? "over 1,000 years"
    : counted(Number(Math.ceil(seconds / length).toPrecision(2)), name);
}

/** The time that a search has left, as a range where it has one. */
export function formatTimeLeft(
  estimate: Pick<Progress, "secondsLeftRange"> & { secondsLeft?: number | null },
): string | undefined {
  const { secondsLeft, secondsLeftRange: range } = estimate;
  if (!secondsLeft) return undefined;
  const [least, most] = [range?.min ?? secondsLeft, range?.max ?? secondsLeft].map(formatRoughly);
  return least === most ? least.replace(/^\d/, "about $&") : `${least} to ${most}`;
}

export function formatRate(nodesPerSecond: number): string {
  return nodesPerSecond < 1e6 ? formatCount(Math.round(nodesPerSecond)) : `${(nodesPerSecond / 1e6).toFixed(2)} M`;
}

export function formatWork({
  nodes,
  seconds,
  nodesPerSecond,
}: Pick<Result, "nodes" | "seconds" | "nodesPerSecond">): string {
  return `${counted(nodes, "node")} in ${formatSeconds(seconds)}, ${formatRate(nodesPerSecond)} nodes/s`;
}

function playerName(player: Player): string {
  return player === "first" ? "First player" : "Second player";
}

function otherThan(player: Player): Player {
  return player === "first" ? "second" : "first";
}

export type Winner = Player | "draw" | "unknown";

/** @param mover whose value it is */
export function winnerOf(mover: Player, { outcome }: Pick<Result, "outcome">): Winner {
  if (outcome === "win") return mover;
  return outcome === "loss" ? otherThan(mover) : outcome;
}

/** A player's stone, in a game that has stones. */
export function stoneOf({ board }: Position, player: Player): string {
  return board ? ` (${player === "first" ? "x" : "o"})` : "";
}

export function formatTurn(position: Position): string {
  return position.result
    ? "The game is over"
    : `${playerName(position.toMove)}${stoneOf(position, position.toMove)} to move`;
}

export function formatBoard(position: Position): string {
  return `${position.game.name}\n\n${position.draw()}\n\n${formatTurn(position)}`;
}

/** Moves run together on a narrow board, as in a position's text. */
export function formatLine({ board }: Position, moves: readonly string[]): string {
  const isNarrow = board !== null && board[0].length <= 9;
  return moves.join(isNarrow && moves.every((move) => move.length === 1) ? "" : ",");
}

export function formatOutcome(position: Position, result: Result): string {
  const { outcome, plies, bounds, margin } = result;
  if (outcome === "unknown") return "Unknown: the search ended before it had a proof";
  if (outcome === "draw") return position.result ? "The game is drawn" : "Draw with best play";
  const winner = playerName(winnerOf(result.toMove, result) as Player);
  if (margin) return `${winner} ${position.result ? "has won" : "wins"} by ${Math.abs(margin)}`;
  if (plies === null) return `${winner} wins`;
  // In a game that has a score, every move leaves a stone.
  const stones = bounds && !position.isSetUp ? position.board?.flat().filter((cell) => cell !== ".").length : undefined;
  const played = stones ?? position.history?.length;
  if (plies === 0) return `${winner} has won${played ? `, on move ${played}` : ""}`;
  if (played === undefined) return `${winner} wins in ${counted(plies, "ply", "plies")}`;
  return `${winner} wins on move ${played + plies}${played > 0 ? `, ${counted(plies, "ply", "plies")} from now` : ""}`;
}

export function moveWords({ outcome, plies, margin }: Pick<MoveValue, "outcome" | "plies" | "margin">): string {
  const words = { win: "wins", draw: "draws", loss: "loses", unknown: "unknown" }[outcome];
  if (margin) return `${words} by ${Math.abs(margin)}`;
  return plies ? `${words} in ${plies}` : words;
}

export function formatScore({ score, bounds }: Pick<Result, "score" | "bounds">): string | undefined {
  if (score !== null) return String(score);
  return bounds ? `between ${bounds.min} and ${bounds.max}` : undefined;
}

/** What is proven so far, for the side to move. */
function formatKnown({ outcome, bounds }: Progress): string {
  if (outcome === "unknown") {
    if (bounds && bounds.min >= 0) return "the mover draws or wins";
    return bounds && bounds.max <= 0 ? "the mover draws or loses" : "who wins is not known yet";
  }
  const range = bounds && bounds.min < bounds.max ? `, by a score from ${bounds.min} to ${bounds.max}` : "";
  return outcome === "draw" ? "it is a draw" : `the mover ${moveWords({ outcome, plies: null })}${range}`;
}

function formatRoughCount(count: number): string {
  if (count >= 1e15) return count.toExponential(0);
  return count.toLocaleString("en", { notation: "compact", compactDisplay: "long", maximumSignificantDigits: 2 });
}

/** The time left, and its range. */
export function formatEstimate(
  estimate: Pick<Progress, "secondsLeftRange"> & { secondsLeft?: number | null },
): string | undefined {
  const { secondsLeft } = estimate;
  return secondsLeft
    ? `about ${formatRoughly(secondsLeft)} (${formatTimeLeft(estimate)})`.replace("about over", "over")
    : undefined;
}

export function formatNodesLeft({ nodesLeft }: Pick<Result, "nodesLeft">): string | undefined {
  return nodesLeft ? `about ${formatRoughCount(nodesLeft)} nodes` : undefined;
}

/** Each part is a line on a terminal. A log has them in one. */
export function formatProgress(progress: Progress): string[] {
  const { positions, line, moves, seconds } = progress;
  const left = formatEstimate(progress);
  const outlook = left ? [`time left, at a guess: ${left}`] : [];
  if (positions !== undefined)
    return [
      `proving a ${progress.outcome}: ${counted(positions, "position")} in ${formatSeconds(seconds)}`,
      ...outlook,
    ];
  const worked = moves.filter(({ nodes }) => nodes > 0).slice(0, MOST_SHOWN);
  const costs = worked.map(
    (value) =>
      `${value.move}: ${formatRoughCount(value.nodes)}${value.outcome === "unknown" ? "" : ` (${moveWords(value)})`}`,
  );
  const shownLine = [...line.slice(0, MOST_SHOWN), ...(line.length > MOST_SHOWN ? ["..."] : [])].join(",");
  return [
    `${formatKnown(progress)}, after ${formatWork(progress)}`,
    ...(line.length > 0 ? [`searching ${shownLine}`] : []),
    ...(progress.isOrdering ? ["choosing the move to try first, which counts few nodes"] : []),
    ...(costs.length > 0 ? [`nodes by move: ${costs.join(", ")}`] : []),
  ];
}

/** Rows of a label and its text, aligned. Rows with no text are left out. */
export function formatFields(fields: [label: string, text: string | undefined][]): string {
  const shown = fields.filter(([, text]) => text !== undefined);
  const width = Math.max(...shown.map(([label]) => label.length)) + 2;
  return shown.map(([label, text]) => label.padEnd(width) + text).join("\n");
}

export function formatClaim(claim: Pick<Result, "position" | "toMove" | "outcome"> & { game: string }): string {
  const value = claim.outcome === "draw" ? "a draw" : `a win for the ${winnerOf(claim.toMove, claim)} player`;
  return `that ${claim.position} is ${value} (${claim.game})`;
}
