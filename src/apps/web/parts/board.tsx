import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { MoveValue } from "../../../browser.js";
import type { Line } from "../state/line.js";
import { boardOf } from "../state/rules.js";
import { Cells, Columns, type Parts } from "./board-layouts.js";
import { cellsInLines, newestCell } from "./marked-cells.js";
import { moveFocus } from "./move-focus.js";
import { nameOf, ownerOf } from "./names.js";
import { Stone } from "./stone.js";
import { spokenValue, ValueLabel } from "./value-label.js";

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
  const tabStop =
    focused.board === shape && focused.move !== "draw" ? focused.move : hasGravity ? "1" : `a${board.length}`;
  const legal = new Set(position.moves());
  const valueOfMove = new Map(values?.map((value) => [value.move, value]));
  const [newest, inLines] = [newestCell(line), cellsInLines(line)];
  const labelled = values && movesToLabel(legal, values);
  const parts: Parts = {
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
    stoneAt: (column, row) => {
      const cell = `${column},${row}`;
      const look = `${cell === newest ? "newest" : ""} ${inLines.has(cell) ? "in-line" : inLines.size > 0 ? "faded" : ""}`;
      return board[row][column] !== "." && <Stone player={ownerOf(board[row][column])} look={look} />;
    },
    ownerAt: (column, row) => (board[row][column] === "." ? undefined : nameOf(rules, ownerOf(board[row][column]))),
  };
  return (
    <div class="board-frame">
      <fieldset
        class={`board ${hasGravity ? "upright" : "flat"} ${rules.cylinder ? "cylinder" : ""}`}
        aria-label="The board"
        style={{ "--columns": board[0].length, "--rows": board.length }}
        onKeyDown={(event) => moveFocus(event, board[0].length)}
      >
        {hasGravity ? <Columns {...parts} /> : <Cells {...parts} />}
      </fieldset>
    </div>
  );
}
