import type { ComponentChildren, JSX } from "preact";
import { everyMove } from "../../views/every-move.js";
import { type Page, redo, undo } from "../state/changes.js";
import { amend, go } from "../state/page.js";
import { startOf } from "../state/rules.js";
import { Board, type BoardProps } from "./board.js";
import { Action } from "./controls.js";
import { nameOf, turnOf } from "./names.js";
import { PictureBoard } from "./picture-board.js";
import { useKeys } from "./use-keys.js";

interface LiveBoardProps extends Omit<BoardProps, "line"> {
  page: Page;
  children?: ComponentChildren;
}

/** A board to play on, by pointer or by keys, with its buttons. */
export function LiveBoard({ page, children, ...board }: LiveBoardProps): JSX.Element {
  const { rules, ply, moves, positions, position } = page.line;
  const onUndo = () => go(undo);
  const onRedo = () => go(redo);
  const names = (): string[] => everyMove(startOf(rules)) ?? position.moves();
  const refuse = (text: string): void => {
    if (/\d/.test(text)) amend(() => ({ notice: `this board has no move ${text}` }));
  };
  useKeys({ names, play: board.onMove, refuse, undo: onUndo, redo: onRedo });
  const Shown = position.board ? Board : PictureBoard;
  return (
    <>
      <Shown line={page.line} {...board} />
      <p class="unseen" role="status">
        {ply > 0 && `${nameOf(rules, positions[ply - 1].toMove)} played ${moves[ply - 1]}. `}
        {turnOf(page.line)}.
      </p>
      <div class="actions">
        <Action isOff={undo(page).line === page.line} onClick={onUndo}>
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
