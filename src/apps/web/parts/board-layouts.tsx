// The two shapes of a board: columns that stones fall into, and cells that they are put on.

import type { ComponentChildren, JSX } from "preact";
import type { Line } from "../state/line.js";
import { boardOf } from "../state/rules.js";
import { cellName, poppedColumn } from "./marked-cells.js";
import { Stone } from "./stone.js";

/** What a layout is made of. Rows count from the top. */
export interface Parts {
  readonly line: Line;
  /** The columns to show, from 0: those of one slice. */
  readonly columns: readonly number[];
  /** A move's button. A screen reader hears the description, and the move's value, in place of the face. */
  button(move: string, look: string, description: string, face: ComponentChildren): JSX.Element;
  label(move: string): ComponentChildren;
  stoneAt(column: number, row: number): ComponentChildren;
  ownerAt(column: number, row: number): string | undefined;
}

export function Columns({ line, columns, button, label, stoneAt, ownerAt }: Parts): JSX.Element {
  const { position, rules } = line;
  const board = boardOf(position);
  const numbers = columns.map((column) => String(column + 1));
  const drops = columns.map((column) => {
    const number = String(column + 1);
    const owners = board.flatMap((_, row) => ownerAt(column, row) ?? []).reverse();
    const slots = board.map((_, row) => (
      <span key={row} class="slot" style={{ "--fall": row + 1 }}>
        {stoneAt(column, row)}
        {row === board.length - 1 - owners.length && <Stone player={position.toMove} look="ghost" />}
      </span>
    ));
    const description = `Column ${number}, ${owners.length > 0 ? `from the bottom ${owners.join(", ")}` : "empty"}`;
    return button(
      number,
      number === poppedColumn(line) ? "column popped" : "column",
      description,
      <>
        <span class="above">{label(number)}</span>
        <span class="shaft">{slots}</span>
        <span class="number">{number}</span>
      </>,
    );
  });
  const below = (move: string, look: string, description: string, text: string): JSX.Element =>
    button(
      move,
      look,
      description,
      <>
        <span class="verb">{text}</span> {label(move)}
      </>,
    );
  return (
    <>
      {drops}
      {rules.popout && numbers.map((number) => below(`p${number}`, "pop", `Pop column ${number}`, "pop"))}
      {position.moves().includes("draw") && below("draw", "pop claim", "Claim the draw", "Claim the draw")}
    </>
  );
}

export function Cells({ line, columns, button, label, stoneAt, ownerAt }: Parts): JSX.Element {
  const board = boardOf(line.position);
  const cells = board.flatMap((_, row) =>
    columns.map((column) => {
      const move = cellName(board, column, row);
      const face = (
        <>
          <span class="coordinate">{move}</span> {stoneAt(column, row) || label(move)}
        </>
      );
      return button(
        move,
        column === columns[0] || row === board.length - 1 ? "cell outer" : "cell",
        `${move}, ${ownerAt(column, row) ?? "empty"}`,
        face,
      );
    }),
  );
  return <>{cells}</>;
}
