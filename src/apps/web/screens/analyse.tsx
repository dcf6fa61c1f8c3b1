import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { winnerOf } from "../../views/words.js";
import { Action, Card, Failure } from "../parts/controls.js";
import { GamePicker } from "../parts/game-picker.js";
import { LiveBoard } from "../parts/live-board.js";
import { MoveList } from "../parts/move-list.js";
import { MovesCard } from "../parts/moves-card.js";
import { turnOf, verdictOf } from "../parts/names.js";
import { PositionBox } from "../parts/position-box.js";
import { SearchStatus } from "../parts/search-status.js";
import { Verdict } from "../parts/verdict.js";
import { analyse, type Findings, isFinal, valueOfPosition } from "../solving/analysis.js";
import { useFlag } from "../solving/use-flag.js";
import { useTask } from "../solving/use-task.js";
import { begin, type Page } from "../state/changes.js";
import { go, goAlong, playFrom } from "../state/page.js";
import { isStandard, keyOf } from "../state/rules.js";

export function AnalyseScreen(page: Page): JSX.Element {
  const { line } = page;
  const { rules, position } = line;
  // The first view comes from the book alone: it loads no more code, and keeps no core busy.
  const [isLineAsked, setLineAsked] = useState(false);
  const wantsLine = isLineAsked || !isStandard(position) || position.history?.length !== 0;
  const key = `${keyOf(position)} ${wantsLine}`;
  const [isPaused, setPaused] = useFlag(key);
  const { state, isDone, error } = useTask<Findings>(
    key,
    (task) => analyse(position, task, { estimates: true, bestLine: wantsLine }),
    isPaused,
  );
  const { moves = [], bestLine, progress, fromBook } = state ?? {};
  const value = valueOfPosition(moves);
  const winner = position.result ?? winnerOf(position.toMove, value);
  const isSolving = winner === "unknown" && !isPaused && !isDone;
  const headline = isSolving ? "Solving…" : verdictOf(rules, winner, position.result ? 0 : value.plies);
  const isValued = moves.length > 0 && moves.every(isFinal);
  const follow = (count: number): void => playFrom(position, (bestLine ?? []).slice(0, count));

  return (
    <>
      <section class="stage" aria-label="Analysis">
        <Verdict headline={headline} player={position.result ? undefined : position.toMove}>
          {turnOf(line)}
          {fromBook && " · from the book"}
        </Verdict>
        <LiveBoard page={page} values={moves} onMove={(move) => goAlong((now) => now.play(move))}>
          <Action isOff={line.position.text === "start"} onClick={() => go(begin)}>
            Clear
          </Action>
        </LiveBoard>
        <Failure>{error}</Failure>
        {!isDone && !position.result && (
          <SearchStatus
            key={key}
            doing={isValued ? "Finding the best line" : "Solving"}
            progress={progress}
            isPaused={isPaused}
            onPause={setPaused}
          />
        )}
        <p class="note legend">
          A value is for the player who makes the move, and counts both sides' moves to the end. ★ marks the best. A
          guess, from −1 to +1, is not proven. <span class="keys">Type a move to play it; Z undoes and Y redoes.</span>
        </p>
      </section>
      <aside>
        <MovesCard line={line} />
        <Card title="Best line">
          {!wantsLine && <Action onClick={() => setLineAsked(true)}>Find the best line</Action>}
          {wantsLine && !bestLine && <p class="note">{position.result ? "The game is over." : "Not proven yet."}</p>}
          <MoveList rules={rules} moves={bestLine ?? []} from={position} onChoose={follow} />
        </Card>
        <GamePicker line={line} />
        <PositionBox rules={rules} fault={page.pasteFault} />
      </aside>
    </>
  );
}
