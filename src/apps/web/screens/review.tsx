import type { JSX } from "preact";
import type { ReviewedMove } from "../../../browser.js";
import { counted, winnerOf } from "../../views/words.js";
import { goToHeadline } from "../keep-focus.js";
import { Card, Failure } from "../parts/controls.js";
import { nameOf } from "../parts/names.js";
import { SearchStatus } from "../parts/search-status.js";
import { solverFor } from "../solving/solver.js";
import { useFlag } from "../solving/use-flag.js";
import { type Task, useTask } from "../solving/use-task.js";
import type { Line } from "../state/line.js";
import { go } from "../state/page.js";
import { keyOf } from "../state/rules.js";

/** For each position. What is not proven by then stays unknown. */
const PATIENCE = "5s";
const CHART = { width: 300, half: 62, margin: 12, label: 16 };
/** The height of the slowest win, so that it stands clear of a draw. */
const LEAST_HEIGHT = 0.35;

/** What is judged of each game, so that it is still there after a visit to another view. */
const reviews = new Map<string, ReviewedMove[]>();

function gameKeyOf({ positions: [start], played }: Line): string {
  return `${keyOf(start)} ${played}`;
}

export function hasReview(line: Line): boolean {
  return reviews.has(gameKeyOf(line));
}

/** The last moves are judged first, so after a pause only the earlier ones are left. */
async function reviewLine(line: Line, { signal, report }: Task<ReviewedMove[]>): Promise<void> {
  const { positions, played } = line;
  const known = reviews.get(gameKeyOf(line)) ?? [];
  const learn = (earlier: readonly ReviewedMove[] = []): void => {
    if (signal.aborted) return;
    const review = [...earlier, ...known];
    reviews.set(gameKeyOf(line), review);
    report(review);
  };
  learn();
  if (known.length === played.length) return;
  const { review } = await solverFor(positions[0]).review(positions[0], {
    moves: played.slice(0, played.length - known.length),
    time: PATIENCE,
    signal,
    onProgress: (progress) => learn(progress.review),
  });
  learn(review);
}

/** A bar for each move: up where the first player then wins, and taller for a quicker win. */
function ValueChart({ line, review }: { line: Line; review: ReviewedMove[] }): JSX.Element {
  const { width, half, margin, label } = CHART;
  const { rules } = line;
  const pitch = (width - 2 * margin) / line.ply;
  const slowest = Math.max(1, ...review.map(({ plies }) => plies ?? 0));
  const bars = review.map(({ ply, player, after, plies }) => {
    const winner = winnerOf(player, { outcome: after });
    const size = half * (1 - ((1 - LEAST_HEIGHT) * (plies ?? slowest)) / slowest);
    const [y, height] = { first: [-size, size], second: [0, size], draw: [-2, 4], unknown: [-6, 12] }[winner];
    return (
      <rect
        key={ply}
        class={winner}
        x={margin + (ply - 0.9) * pitch}
        width={0.8 * pitch}
        y={y}
        height={height}
        rx="1"
      />
    );
  });
  return (
    <svg
      class="value-chart"
      viewBox={`0 ${-half - label} ${width} ${2 * (half + label)}`}
      role="img"
      aria-label="Who was winning after each move. The list below has the turning points."
    >
      <line x1="0" x2={width} />
      {bars}
      <text y={-half - 5}>Bars up: {nameOf(rules, "first")} could force a win</text>
      <text y={half + label - 3}>Bars down: {nameOf(rules, "second")} could force a win</text>
      {review.map(
        ({ ply, player, gaveAway }) =>
          gaveAway && (
            <g
              key={ply}
              class="mistake"
              transform={`translate(${margin + (ply - 0.5) * pitch} ${player === "first" ? -13 : 13})`}
            >
              <circle r="8.5" />
              <text y="3.5">{ply}</text>
            </g>
          ),
      )}
    </svg>
  );
}

function analyseAt(line: Line): void {
  go(() => ({ view: "analyse", line }));
  goToHeadline();
}

export function Review({ line }: { line: Line }): JSX.Element {
  const key = gameKeyOf(line);
  const [isPaused, setPaused] = useFlag(key);
  const {
    state: review = reviews.get(key) ?? [],
    isDone,
    error,
  } = useTask<ReviewedMove[]>(key, (task) => reviewLine(line, task), isPaused);
  const mistakes = review.filter(({ gaveAway }) => gaveAway);
  const unproven = review.filter(({ before, after }) => before === "unknown" || after === "unknown").length;
  return (
    <Card title="Review">
      <ValueChart line={line} review={review} />
      {!isDone && (
        <SearchStatus doing="Reviewing" fraction={review.length / line.ply} isPaused={isPaused} onPause={setPaused} />
      )}
      <Failure>{error}</Failure>
      <ul class="mistakes">
        {mistakes.map(({ ply, player, move, gaveAway, bestMove }) => (
          <li key={ply}>
            <button type="button" onClick={() => analyseAt(line.at(ply - 1))}>
              <b>Move {ply}</b> {nameOf(line.rules, player)} played {move} and threw away a {gaveAway}.
              {bestMove && ` ${bestMove} would have kept it.`}
            </button>
          </li>
        ))}
      </ul>
      {isDone && !error && mistakes.length + unproven === 0 && <p class="note">No move threw away a win or a draw.</p>}
      {unproven > 0 && (
        <p class="note">{counted(unproven, "move")} could not be judged in time. A hollow bar is not proven.</p>
      )}
    </Card>
  );
}
