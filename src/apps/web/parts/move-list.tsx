import type { JSX } from "preact";
import type { Player } from "../../../browser.js";
import { otherThan } from "../../views/words.js";
import type { Rules } from "../state/rules.js";
import { moveFocus } from "./move-focus.js";
import { nameOf } from "./names.js";

interface MoveListProps {
  rules: Rules;
  moves: readonly string[];
  /** Who makes the first of them. */
  starter: Player;
  /** How many have been played, where some may have been undone. */
  played?: number;
  /** Hears how many moves lead to the one that was chosen, itself included. */
  onChoose(count: number): void;
}

export function MoveList({ rules, moves, starter, played, onChoose }: MoveListProps): JSX.Element {
  return (
    <ol class="moves" onKeyDown={moveFocus}>
      {moves.map((move, index) => {
        const player = index % 2 === 0 ? starter : otherThan(starter);
        return (
          <li key={index}>
            <button
              type="button"
              class={`${player} ${index >= (played ?? Infinity) ? "undone" : ""}`}
              aria-label={`Move ${index + 1}: ${nameOf(rules, player)} plays ${move}`}
              aria-current={index + 1 === played ? "step" : undefined}
              tabIndex={index + 1 === (played || 1) ? 0 : -1}
              onClick={() => onChoose(index + 1)}
            >
              {move}
            </button>
          </li>
        );
      })}
    </ol>
  );
}
