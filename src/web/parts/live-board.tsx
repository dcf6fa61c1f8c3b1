import type { ComponentChildren, JSX } from "preact";
import { startOf } from "../state/rules.js";
import { Board, type BoardProps } from "./board.js";
import { Action } from "./controls.js";
import { nameOf, turnOf } from "./names.js";
import { useKeys } from "./use-keys.js";

interface LiveBoardProps extends BoardProps {
  /** The earliest ply that Undo can reach. */
  firstPly?: number;
  onUndo(): void;
  onRedo(): void;
  children?: ComponentChildren;
}

/** A board to play on, by pointer or by keys, with its buttons. */
export function LiveBoard({ firstPly = 0, onUndo, onRedo, children, ...board }: LiveBoardProps): JSX.Element {
  const { rules, ply, moves, positions, position } = board.line;
  const names = (): string[] => {
    const drops = startOf(rules).moves();
    return rules.popout ? [...drops, ...drops.map((move) => `p${move}`), "draw"] : drops;
  };
  useKeys({ names, play: board.onMove, undo: onUndo, redo: onRedo });
  return (
    <>
      <Board {...board} />
      <p class="unseen" role="status">
        {ply > 0 && `${nameOf(rules, positions[ply - 1].toMove)} played ${moves[ply - 1]}. `}
        {turnOf(rules, position)}.
      </p>
      <div class="actions">
        <Action isOff={ply <= firstPly} onClick={onUndo}>
          Undo
        </Action>
        <Action isOff={ply === moves.length} onClick={onRedo}>
          Redo
        </Action>
        {children}
      </div>
    </>
  );
}
