import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { MoveValue } from "../../../browser.js";
import type { Line } from "../state/line.js";
import { boardOf, shapeOf } from "../state/rules.js";
import { Cells, Columns, type Parts } from "./board-layouts.js";
import { cellName, newestCell } from "./marked-cells.js";
import { moveFocus } from "./move-focus.js";
import { nameOf, ownerOf } from "./names.js";
import { SolidPicture } from "./solid-picture.js";
import { Stone } from "./stone.js";
import { spokenValue, ValueLabel } from "./value-label.js";

function sliceName(slice: number, slices: number): string {
  if (slice === 0) return "front";
  return slice === slices - 1 ? "back" : `slice ${slice + 1}`;
}

export interface BoardProps {
  line: Line;
  onMove(move: string): void;
  /** Given, even if empty, where values are to be shown. */
  values?: readonly MoveValue[];
  hint?: string;
  /** Whether moves are refused for now. */
  isLocked?: boolean;
}

/** More labels than this would hide the stones of a large board. */
const MOST_GUESSES = 19;

/** Every proven move, and of the others the most promising. */
function movesToLabel(legal: ReadonlySet<string>, values: readonly MoveValue[]): Set<string> {
  if (legal.size <= 2 * MOST_GUESSES) return new Set(legal);
  const isProven = ({ outcome }: MoveValue): boolean => outcome !== "unknown";
  const guesses = values.flatMap((value) => (isProven(value) ? [] : (value.estimate ?? []))).sort((a, b) => b - a);
  const passedOver = guesses[MOST_GUESSES] ?? -Infinity;
  return new Set(
    values.filter((value) => isProven(value) || (value.estimate ?? -Infinity) > passedOver).map(({ move }) => move),
  );
}

export function Board({ line, onMove, values, hint, isLocked }: BoardProps): JSX.Element {
  const { position, rules } = line;
  const board = boardOf(position);
  const hasGravity = rules.game === "connect4";
  const [focused, setFocused] = useState({ board: "", move: "" });
  const shape = `${rules.game} ${rules.size} ${rules.popout}`;
  const firstMove = hasGravity ? "1" : `a${board.length}`;
  const tabStop = focused.board === shape && focused.move !== "draw" ? focused.move : firstMove;
  const legal = new Set(position.moves());
  const valueOfMove = new Map(values?.map((value) => [value.move, value]));
  const newest = newestCell(line);
  const inLines = new Set(position.completedLines.flat());
  const labelled = values && movesToLabel(legal, values);
  const lookOutsideLines = inLines.size > 0 ? "faded" : "";
  const lookAt = (column: number, row: number): string => {
    const cell = cellName(board, column, row);
    return `${cell === newest ? "newest" : ""} ${inLines.has(cell) ? "in-line" : lookOutsideLines}`;
  };
  const parts: Omit<Parts, "columns"> = {
    line,
    button: (move, look, description, face) => (
      <button
        key={move}
        type="button"
        class={look}
        data-move={move}
        aria-disabled={isLocked || !legal.has(move)}
        tabIndex={move === tabStop ? 0 : -1}
        onFocus={() => setFocused({ board: shape, move })}
        onClick={() => onMove(move)}
      >
        <span class="unseen">
          {description}
          {values && legal.has(move) && `: ${spokenValue(valueOfMove.get(move))}`}
        </span>
        <span class="face" aria-hidden="true">
          {face}
        </span>
      </button>
    ),
    label: (move) =>
      move === hint ? (
        <span class="value win best">hint</span>
      ) : (
        labelled?.has(move) && <ValueLabel value={valueOfMove.get(move)} />
      ),
    stoneAt: (column, row) =>
      board[row][column] !== "." && <Stone player={ownerOf(board[row][column])} look={lookAt(column, row)} />,
    ownerAt: (column, row) => (board[row][column] === "." ? undefined : nameOf(rules, ownerOf(board[row][column]))),
  };
  const { width, slices } = shapeOf(rules.size);
  const Layout = hasGravity ? Columns : Cells;
  const layouts = Array.from({ length: slices }, (_, slice) => (
    <Layout key={slice} {...parts} columns={Array.from({ length: width }, (_, column) => slice * width + column)} />
  ));
  const sliced = layouts.map((layout, slice) => (
    <div key={slice} class="slice">
      {layout}
      <span class="caption">{sliceName(slice, slices)}</span>
    </div>
  ));
  return (
    <div class="board-frame">
      {slices > 1 && <SolidPicture line={line} lookAt={lookAt} onMove={onMove} />}
      <fieldset
        class={`board ${hasGravity ? "upright" : "flat"} ${rules.cylinder ? "cylinder" : ""} ${slices > 1 ? "solid" : ""}`}
        aria-label="The board"
        style={{ "--columns": width, "--rows": board.length, "--slices": slices }}
        onKeyDown={moveFocus}
      >
        {slices > 1 ? sliced : layouts}
      </fieldset>
    </div>
  );
}
