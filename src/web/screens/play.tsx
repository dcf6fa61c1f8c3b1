import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ChosenMove, Level, Player, Position } from "../../browser.js";
import { moveWords } from "../../views/words.js";
import { Action, Card, Choice, Fault } from "../parts/controls.js";
import { GamePicker } from "../parts/game-picker.js";
import { LiveBoard } from "../parts/live-board.js";
import { nameOf, turnOf } from "../parts/names.js";
import { Verdict } from "../parts/verdict.js";
import { solverFor } from "../solving/solver.js";
import { type Task, useTask } from "../solving/use-task.js";
import { LEVELS, type Page } from "../state/address.js";
import { Line } from "../state/line.js";
import { go } from "../state/page.js";
import { keyOf } from "../state/rules.js";
import { Review } from "./review.js";

/** Long enough to see one's own stone land. */
const LEAST_MILLISECONDS = 400;

/** Its move takes the place of the person's in the history, so that Back takes back both. */
async function reply(position: Position, level: Level, { signal }: Task<never>): Promise<void> {
  const pause = new Promise((resolve) => setTimeout(resolve, LEAST_MILLISECONDS));
  const [{ move }] = await Promise.all([solverFor(position).chooseMove(position, { level, signal }), pause]);
  if (!signal.aborted)
    go(({ line }) => (keyOf(line.position) === keyOf(position) ? { line: line.play(move) } : {}), "replaceState");
}

/** To the person's last turn, or next. */
function step({ line, side }: Page, direction: 1 | -1): Partial<Page> {
  const near = line.at(line.ply + direction);
  const far = near.at(near.ply + direction);
  if (near.position.toMove === side || near.position.result) return { line: near };
  return { line: far === near && direction < 0 ? line : far };
}

function headlineOf({ toMove, result }: Position, side: Player): string {
  if (result) return result === "draw" ? "It is a draw" : result === side ? "You win!" : "arbre wins";
  return toMove === side ? "Your move" : "arbre is thinking";
}

function hintWords(hint: ChosenMove | undefined): string {
  if (!hint) return "Looking for a hint";
  return `Try ${hint.move}: ${hint.result?.bestMove ? `it ${moveWords(hint.result)}` : "a guess, not proven"}`;
}

export function PlayScreen({ line, level, side }: Page): JSX.Element {
  const { rules, position } = line;
  const key = keyOf(position);
  const isOwnTurn = !position.result && position.toMove === side;
  const [asked, setAsked] = useState<{ hint?: string; review?: string }>({});
  const wantsHint = isOwnTurn && asked.hint === key;
  const turn = useTask<never>(
    `${key} ${level} ${side}`,
    (task) => reply(position, level, task),
    isOwnTurn || position.result !== null,
  );
  const hint = useTask<ChosenMove>(
    key,
    async ({ signal, report }) => report(await solverFor(position).chooseMove(position, { signal })),
    !wantsHint,
  );

  return (
    <>
      <section class="stage" aria-label="The game">
        <Verdict headline={headlineOf(position, side)} player={position.result ? undefined : position.toMove}>
          <span role="status">{wantsHint ? hintWords(hint.state) : turnOf(rules, position)}</span>
        </Verdict>
        <LiveBoard
          line={line}
          hint={wantsHint ? hint.state?.move : undefined}
          firstPly={line.positions[0].toMove === side ? 0 : 1}
          isLocked={!isOwnTurn}
          onMove={(move) =>
            go((page) => (page.line.position.toMove === page.side ? { line: page.line.play(move) } : {}))
          }
          onUndo={() => go((page) => step(page, -1))}
          onRedo={() => go((page) => step(page, 1))}
        >
          <Action isOff={!isOwnTurn} onClick={() => setAsked({ ...asked, hint: key })}>
            Hint
          </Action>
          <Action onClick={() => go(() => ({ line: Line.to(rules) }))}>New game</Action>
        </LiveBoard>
        <Fault>{turn.error ?? hint.error}</Fault>
      </section>
      <aside>
        {line.ply > 0 && (position.result || asked.review === key) && <Review line={line} />}
        <Card title="Match">
          <div class="choices">
            <Choice
              label="Level"
              items={LEVELS}
              chosen={level}
              onChoose={(chosen) => go(() => ({ level: chosen }), "replaceState")}
            />
            <Choice
              label="You play"
              items={["first", "second"] as const}
              chosen={side}
              nameOf={(one) => `${nameOf(rules, one)}, ${one}`}
              onChoose={(chosen) => go(() => ({ side: chosen }))}
            />
          </div>
          <p class="note">
            Perfect play and hints are exact where a proof comes within 3 seconds. A review follows the game.
          </p>
          {!position.result && (
            <Action isOff={line.ply === 0 || !isOwnTurn} onClick={() => setAsked({ ...asked, review: key })}>
              Review so far
            </Action>
          )}
        </Card>
        <GamePicker rules={rules} />
      </aside>
    </>
  );
}
