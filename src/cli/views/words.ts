// Results and figures as people say them.

import { type Game, opponentOf, type Player, pictureOf, type State } from "../../games/game.js";
import { EMPTY, isScored, LineGame } from "../../games/line-game.js";
import type { Position } from "../../notation/position.js";
import type { Progress } from "../../solver/options.js";
import type { Result, Throughput, Valuation } from "../../solver/result.js";

export function formatCount(count: number | bigint): string {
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

export function formatRate(nodesPerSecond: number): string {
  return nodesPerSecond < 1e6 ? formatCount(Math.round(nodesPerSecond)) : `${(nodesPerSecond / 1e6).toFixed(2)} M`;
}

export function formatWork({ nodes, seconds, nodesPerSecond }: Throughput): string {
  return `${counted(nodes, "node")} in ${formatSeconds(seconds)}, ${formatRate(nodesPerSecond)} nodes/s`;
}

export function playerName(player: Player): string {
  return player === "first" ? "First player" : "Second player";
}

export function formatTurn(game: Game, state: State): string {
  if (game.result(state) !== undefined) return "The game is over";
  const player = game.toMove(state);
  const stone = game instanceof LineGame ? ` (${player === "first" ? "x" : "o"})` : "";
  return `${playerName(player)}${stone} to move`;
}

export function formatBoard(game: Game, { state }: Position): string {
  return `${game.name}\n\n${pictureOf(game, state)}\n\n${formatTurn(game, state)}`;
}

function pliesPlayed(game: Game, { state, history }: Position): number | undefined {
  return isScored(game) ? game.cells - game.count(state, EMPTY) : history?.length;
}

export function formatOutcome(game: Game, position: Position, { outcome, plies, toMove }: Result): string {
  if (outcome === "unknown") return "Unknown: the search ended before it had a proof";
  if (outcome === "draw") return plies === 0 ? "The game is drawn" : "Draw with best play";
  const winner = playerName(outcome === "win" ? toMove : opponentOf(toMove));
  if (plies === null) return `${winner} wins`;
  const played = pliesPlayed(game, position);
  if (plies === 0) return `${winner} has won${played ? `, on move ${played}` : ""}`;
  if (played === undefined) return `${winner} wins in ${counted(plies, "ply", "plies")}`;
  return `${winner} wins on move ${played + plies}${played > 0 ? `, ${counted(plies, "ply", "plies")} from now` : ""}`;
}

export function formatScore({ score, bounds }: Pick<Valuation, "score" | "bounds">): string | undefined {
  if (score !== null) return String(score);
  return bounds ? `between ${bounds.min} and ${bounds.max}` : undefined;
}

export function formatProgress(progress: Progress): string {
  const known = progress.bounds
    ? `score ${progress.bounds.min} to ${progress.bounds.max}`
    : `outcome ${progress.outcome}`;
  return `${known} | ${counted(progress.subtreesSettled, "subtree")} settled | ${formatWork(progress)}`;
}

/** Rows of a label and its text, aligned. Rows with no text are left out. */
export function formatFields(fields: [label: string, text: string | undefined][]): string {
  const shown = fields.filter(([, text]) => text !== undefined);
  const width = Math.max(...shown.map(([label]) => label.length)) + 2;
  return shown.map(([label, text]) => label.padEnd(width) + text).join("\n");
}

export function formatClaim(
  game: Game,
  { position, toMove, outcome }: Pick<Result, "position" | "toMove" | "outcome">,
): string {
  const claim =
    outcome === "draw" ? "a draw" : `a win for the ${outcome === "win" ? toMove : opponentOf(toMove)} player`;
  return `that ${position} is ${claim} (${game.name})`;
}
