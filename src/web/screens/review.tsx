import type { JSX } from "preact";
import type { Result } from "../../browser.js";
import { counted, winnerOf } from "../../views/words.js";
import { Card, Fault } from "../parts/controls.js";
import { nameOf } from "../parts/names.js";
import { SearchStatus } from "../parts/search-status.js";
import { type Mistake, mistakesIn, review } from "../solving/review.js";
import { usePause } from "../solving/use-pause.js";
import { useTask } from "../solving/use-task.js";
import type { Line } from "../state/line.js";
import { go } from "../state/page.js";
import { keyOf, type Rules } from "../state/rules.js";

type Results = (Result | undefined)[];

const CHART = { width: 300, half: 62, margin: 12, label: 16 };
/** The height of the slowest win, so that it stands clear of a draw. */
const LEAST_HEIGHT = 0.35;

/** A bar for each position: up where the first player wins, and taller for a quicker win. */
function ValueChart({
  rules,
  results,
  mistakes,
}: {
  rules: Rules;
  results: Results;
  mistakes: Mistake[];
}): JSX.Element {
  const { width, half, margin, label } = CHART;
  const pitch = (width - 2 * margin) / results.length;
  const topScore = Math.max(1, ...results.map((result) => Math.abs(result?.score ?? 0)));
  const bars = results.map((result, ply) => {
    const winner = result ? winnerOf(result.toMove, result) : "unknown";
    const size = half * (LEAST_HEIGHT + ((1 - LEAST_HEIGHT) * Math.abs(result?.score ?? 0)) / topScore);
    const [y, height] = { first: [-size, size], second: [0, size], draw: [-2, 4], unknown: [-6, 12] }[winner];
    return (
      <rect
        key={ply}
        class={winner}
        x={margin + (ply + 0.1) * pitch}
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
      <text y={-half - 5}>▲ {nameOf(rules, "first")} wins</text>
      <text y={half + label - 3}>▼ {nameOf(rules, "second")} wins</text>
      {mistakes.map(({ ply, player }) => (
        <g
          key={ply}
          class="mistake"
          transform={`translate(${margin + (ply + 1.5) * pitch} ${player === "first" ? -13 : 13})`}
        >
          <circle r="8.5" />
          <text y="3.5">{ply + 1}</text>
        </g>
      ))}
    </svg>
  );
}

export function Review({ line }: { line: Line }): JSX.Element {
  const { rules, moves } = line;
  const positions = line.positions.slice(0, line.ply + 1);
  const key = `${keyOf(positions[0])} ${line.played}`;
  const [isPaused, setPaused] = usePause(key);
  const { state, isDone, error } = useTask<Results>(key, (task) => review(positions, task), isPaused);
  const results = state ?? positions.map(() => undefined);
  const mistakes = mistakesIn(results);
  const unproven = results.filter((result) => result?.outcome === "unknown").length;
  return (
    <Card title="Review">
      <ValueChart rules={rules} results={results} mistakes={mistakes} />
      {!isDone && (
        <SearchStatus
          doing="Reviewing"
          fraction={results.filter(Boolean).length / results.length}
          isPaused={isPaused}
          onPause={setPaused}
        />
      )}
      <Fault>{error}</Fault>
      <ul class="mistakes">
        {mistakes.map(({ ply, player, threwAway, better }) => (
          <li key={ply}>
            <button type="button" onClick={() => go(() => ({ view: "analyse", line: line.at(ply) }))}>
              <b>Move {ply + 1}</b> {nameOf(rules, player)} played {moves[ply]} and threw away a {threwAway}.
              {better && ` ${better} would have kept it.`}
            </button>
          </li>
        ))}
      </ul>
      {isDone && !error && mistakes.length + unproven === 0 && <p class="note">No move threw away a win or a draw.</p>}
      {unproven > 0 && (
        <p class="note">{counted(unproven, "position")} could not be proven in time, and got a hollow bar.</p>
      )}
    </Card>
  );
}
