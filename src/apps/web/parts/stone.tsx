import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Player } from "../../../browser.js";
import { USUAL_RULES } from "../state/rules.js";
import { hasCross } from "../state/sides.js";

/** The sides of the game on the page, for every picture of a stone. */
export const SidesInPlay = createContext(USUAL_RULES.connect4.sides);

/** The player whose mark is a cross. */
export function useCrossPlayer(): Player {
  return hasCross(useContext(SidesInPlay)[0]) ? "first" : "second";
}

/** The two sides differ in their marks as well as their colours. */
export function Stone({ player, look = "" }: { player: Player; look?: string }): JSX.Element {
  const isCross = player === useCrossPlayer();
  return (
    <svg class={`stone ${player} ${look}`} viewBox="-50 -50 100 100" aria-hidden="true">
      <circle class="disc" r="48" />
      <circle class="rim" r="37" />
      {isCross ? <path class="mark" d="M-15-15l30 30m0-30l-30 30" /> : <circle class="mark" r="17" />}
    </svg>
  );
}
