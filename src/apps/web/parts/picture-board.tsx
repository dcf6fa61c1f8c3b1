import type { JSX } from "preact";
import type { BoardProps } from "./board.js";
import { moveFocus } from "./move-focus.js";
import { onSingleClick } from "./single-click.js";
import { spokenValue, ValueLabel } from "./value-label.js";

/** A user's game: its own picture, as text, and a button for each move. */
export function PictureBoard({ line: { position }, onMove, values, hint, isLocked }: BoardProps): JSX.Element {
  const buttons = position.moves().map((move, index) => {
    const value = values?.find((one) => one.move === move);
    return (
      <button
        key={move}
        type="button"
        data-move={move}
        aria-label={values ? `${move}: ${spokenValue(value)}` : move}
        aria-disabled={isLocked}
        tabIndex={index === 0 ? 0 : -1}
        onClick={onSingleClick(() => onMove(move))}
      >
        <span>{move}</span>{" "}
        {move === hint ? <span class="value win best">hint</span> : values && <ValueLabel value={value} />}
      </button>
    );
  });
  return (
    <div class="picture-board">
      <pre>{position.draw()}</pre>
      <fieldset aria-label="The moves" onKeyDown={moveFocus}>
        {buttons}
      </fieldset>
    </div>
  );
}
