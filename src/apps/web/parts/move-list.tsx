import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Position } from "../../../browser.js";
import type { Rules } from "../state/rules.js";
import { moveFocus } from "./move-focus.js";
import { nameOf } from "./names.js";
import { onSingleClick } from "./single-click.js";

interface MoveListProps {
  rules: Rules;
  moves: readonly string[];
  /** The position before the first of them. */
  from: Position;
  /** How many have been played, where some may have been undone. */
  played?: number;
  /** Hears how many moves lead to the one that was chosen, itself included. */
  onChoose(count: number): void;
}

export function MoveList({ rules, moves, from, played, onChoose }: MoveListProps): JSX.Element {
  // In a user's game, a player may move twice running.
  const positions = useMemo(() => {
    const before = [from];
    for (const [ply, move] of moves.entries()) before.push(before[ply].play(move));
    return before;
  }, [from, moves]);
  return (
    <ol class="moves" onKeyDown={moveFocus}>
      {moves.map((move, index) => {
        const player = positions[index].toMove;
        return (
          <li key={index}>
            <button
              type="button"
              class={`${player} ${index >= (played ?? Infinity) ? "undone" : ""}`}
              aria-label={`Move ${index + 1}: ${nameOf(rules, player)} plays ${move}`}
              aria-current={index + 1 === played ? "step" : undefined}
              tabIndex={index + 1 === (played || 1) ? 0 : -1}
              onClick={onSingleClick(() => onChoose(index + 1))}
            >
              {move}
            </button>
          </li>
        );
      })}
    </ol>
  );
}
