import type { JSX } from "preact";
import type { Player } from "../../../browser.js";

/** The two sides differ in their marks as well as their colours. */
export function Stone({ player, look = "" }: { player: Player; look?: string }): JSX.Element {
  return (
    <svg class={`stone ${player} ${look}`} viewBox="-50 -50 100 100" aria-hidden="true">
      <circle class="disc" r="48" />
      <circle class="rim" r="37" />
      {player === "first" ? <path class="mark" d="M-15-15l30 30m0-30l-30 30" /> : <circle class="mark" r="17" />}
    </svg>
  );
}
