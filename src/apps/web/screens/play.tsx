import type { JSX } from "preact";
import type { ChosenMove, Level, Position } from "../../../browser.js";
import { moveWords } from "../../views/words.js";
import { bringIntoView } from "../keep-focus.js";
import { Action, Card, Choice, Failure } from "../parts/controls.js";
import { GamePicker } from "../parts/game-picker.js";
import { LiveBoard } from "../parts/live-board.js";
import { MovesCard } from "../parts/moves-card.js";
import { nameOf, turnOf, verdictOf } from "../parts/names.js";
import { Verdict } from "../parts/verdict.js";
import { solverFor } from "../solving/solver.js";
import { useFlag } from "../solving/use-flag.js";
import { type Task, useTask } from "../solving/use-task.js";
import { LEVELS } from "../state/address.js";
import { begin, changeSide, moveInPlay, type Page } from "../state/changes.js";
import { amend, go } from "../state/page.js";
import { keyOf } from "../state/rules.js";
import { hasReview, Review } from "./review.js";

/** Long enough to see one's own stone land. */
const LEAST_MILLISECONDS = 400;

/** Its move takes the place of the person's in the history, so that Back takes back both. */
async function reply(position: Position, level: Level, { signal }: Task<never>): Promise<void> {
  const pause = new Promise((resolve) => setTimeout(resolve, LEAST_MILLISECONDS));
  const [{ move }] = await Promise.all([solverFor(position).chooseMove(position, { level, signal }), pause]);
  if (!signal.aborted) amend((now) => (keyOf(now.line.position) === keyOf(position) ? moveInPlay(now, move) : {}));
}

function hasTheMove({ line, side }: Page): boolean {
  return !line.position.result && line.position.toMove === side;
}

function headlineOf({ line: { rules, position, positions }, side, reachedInPlay }: Page): string {
  const { result } = position;
  if (!result) return position.toMove === side ? "Your move" : "arbre is thinking";
  if (result === "draw") return "It is a draw";
  const hasWinnerPlayed = positions.some((one) => one === reachedInPlay?.[result]);
  if (!hasWinnerPlayed) return verdictOf(rules, result, 0);
  return result === side ? "You win!" : "arbre wins";
}

function hintWords(hint: ChosenMove | undefined): string {
  if (!hint) return "Looking for a hint";
  return `Try ${hint.move}: ${hint.result?.bestMove ? `it ${moveWords(hint.result)}` : "a guess, not proven"}`;
}

export function PlayScreen(page: Page): JSX.Element {
  const { line, level, side = "first" } = page;
  const { rules, position, occurrences } = line;
  const { result } = position;
  const key = keyOf(position);
  const isOwnTurn = hasTheMove(page);
  const [wantsHint, setWantsHint] = useFlag(`${key} ${side}`);
  const [wantsReview, setWantsReview] = useFlag(key);
  const turn = useTask<never>(
    `${key} ${level} ${side}`,
    (task) => reply(position, level, task),
    isOwnTurn || result !== null,
  );
  const hint = useTask<ChosenMove>(
    key,
    async ({ signal, report }) => report(await solverFor(position).chooseMove(position, { signal })),
    !wantsHint,
  );
  const reviewSoFar = (): void => {
    setWantsReview(true);
    bringIntoView(".card:has(.value-chart)");
  };

  return (
    <>
      <section class="stage" aria-label="The game">
        <Verdict
          headline={turn.error ? "arbre cannot move" : headlineOf(page)}
          player={result ? undefined : position.toMove}
        >
          <span role="status">{wantsHint && !hint.error ? hintWords(hint.state) : turnOf(line)}</span>
        </Verdict>
        <LiveBoard
          page={page}
          hint={wantsHint ? hint.state?.move : undefined}
          isLocked={!isOwnTurn}
          onMove={(move) => go((now) => (hasTheMove(now) ? moveInPlay(now, move) : {}))}
        >
          <Action isOff={!isOwnTurn} onClick={() => setWantsHint(true)}>
            Hint
          </Action>
          <Action onClick={() => go(begin)}>New game</Action>
        </LiveBoard>
        {occurrences > 2 && (
          <p class="note legend">
            This position has occurred {occurrences} times. Play goes on, and is a draw only if it repeats for ever.
          </p>
        )}
        <Failure>{turn.error ?? hint.error}</Failure>
      </section>
      <aside>
        {line.ply > 0 && (result || wantsReview || hasReview(line)) && <Review line={line} />}
        <MovesCard line={line} />
        <Card title="Match">
          <div class="choices">
            <Choice
              label="Level"
              items={LEVELS}
              chosen={level}
              onChoose={(chosen) => amend(() => ({ level: chosen }))}
            />
            <Choice
              label="You play"
              items={["first", "second"] as const}
              chosen={side}
              nameOf={(one) => `${nameOf(rules, one)}, ${one}`}
              onChoose={(chosen) => go((now) => changeSide(now, chosen))}
            />
          </div>
          <p class="note">
            Perfect play and hints are exact where a proof comes within 3 seconds. A review follows the game.
          </p>
          {!result && (
            <Action isOff={line.ply === 0 || !isOwnTurn} onClick={reviewSoFar}>
              Review so far
            </Action>
          )}
        </Card>
        <GamePicker line={line} />
      </aside>
    </>
  );
}
